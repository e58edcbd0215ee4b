"""Top-down parsing that tries each production in turn, and goes back when one fails.

It is a depth-first search of the leftmost derivations, so it ends on any grammar without left
recursion. An error is placed at the furthest token that any attempt reached.

Cost: exponential in the text, so it stops at `work`.
"""

from collections.abc import Iterator

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.subjects.parser.algorithms.parsing.outcome import (
    Action,
    Outcome,
    Rejection,
    Step,
    Trace,
    Tree,
)
from soapwort.subjects.parser.algorithms.parsing.tokens import Tokens

# In units of `work`. A prediction also costs the length of its body.
_WORK_PER_MATCH, _WORK_PER_PREDICTION = 2, 6

# Linked lists, so that going back to an earlier choice costs nothing.
_Linked = tuple[int, "_Linked"] | None


def parse_backtracking(
    grammar: Grammar, tokens: Tokens, budget: Budget, trace: Trace | None = None
) -> Outcome:
    def note(action: Action, production: int | None = None) -> None:
        if trace:
            names = map(grammar.names.__getitem__, _listed(stack))
            trace.add(Step(" ".join(trace.shown(names)), position, action, production))

    meter, furthest, expected = Meter(budget), 0, 0
    # A stack, the tokens read, the productions used, and which of the top's productions to try.
    choices: list[tuple[_Linked, int, _Linked, int]] = [((grammar.start, (END, None)), 0, None, 0)]
    while choices:
        stack, position, used, turn = choices.pop()
        while stack:
            symbol, below = stack
            if symbol == tokens.terminals[position] == END:
                note("accept")
                return Outcome(_tree(grammar, [*_listed(used)], tokens))
            if symbol == tokens.terminals[position]:
                meter.spend(_WORK_PER_MATCH)
                note("match")
                stack, position = below, position + 1
            elif alternatives := grammar.alternatives[symbol]:
                if turn + 1 < len(alternatives):
                    choices.append((stack, position, used, turn + 1))
                note("predict", alternatives[turn])
                body = grammar.productions[alternatives[turn]].body
                meter.spend(_WORK_PER_PREDICTION + len(body))
                stack, used, turn = below, (alternatives[turn], used), 0
                for pushed in reversed(body):
                    stack = (pushed, stack)
            else:
                note("backtrack" if choices else "error")
                if position >= furthest and grammar.is_terminal(symbol):
                    if position > furthest:
                        furthest, expected = position, 0
                    expected |= 1 << symbol
                break
    return Outcome(None, [Rejection(tokens[furthest], expected)])


def _listed(linked: _Linked) -> Iterator[int]:
    while linked:
        first, linked = linked
        yield first


def _tree(grammar: Grammar, last_first: list[int], tokens: Tokens) -> Tree:
    """The tree of a leftmost derivation."""
    roots: list[Tree] = []
    pending, leaves = [(grammar.start, roots)], iter(tokens)
    while pending:
        symbol, siblings = pending.pop()
        if grammar.is_terminal(symbol):
            siblings.append(Tree(symbol, None, (), next(leaves)))
            continue
        production = last_first.pop()
        children: list[Tree] = []
        siblings.append(Tree(symbol, production, children))
        pending += [(each, children) for each in reversed(grammar.productions[production].body)]
    return roots[0]
