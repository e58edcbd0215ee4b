"""The predictive parser, for LL(1) and LL(k) tables.

In panic mode, a nonterminal with no production to predict is popped once the input is skipped up to
a terminal of its FOLLOW, and a terminal that does not match is taken to be missing. An error that
comes before the next match is part of the same one. The last nonterminal on the stack is not popped
while input is left, since the rest would go unchecked: tokens are skipped until it can go on.

Cost: linear in the tree that it builds.
"""

from collections.abc import Iterator

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import MAX_DIAGNOSTICS
from soapwort.subjects.parser.algorithms.grammars.model import END
from soapwort.subjects.parser.algorithms.parsing.ll_table import LlTable
from soapwort.subjects.parser.algorithms.parsing.llk_table import LlkTable
from soapwort.subjects.parser.algorithms.parsing.loops import LoopGuard
from soapwort.subjects.parser.algorithms.parsing.outcome import (
    Action,
    Outcome,
    Rejection,
    Step,
    Trace,
    Tree,
)
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Token, Tokens

# In units of `work`.
_WORK_PER_PREDICTION, _WORK_PER_PUSH = 8, 4

# A terminal or a row, the list that its tree will join, the height, and the rest of the stack. A
# linked stack can be kept as it was at the last match, which says what was expected.
_Stack = tuple[int, list[Tree], int, "_Stack | None"]


def parse_ll(
    table: LlTable | LlkTable,
    tokens: Tokens,
    budget: Budget,
    trace: Trace | None = None,
    recover: bool = False,
) -> Outcome:
    return _Parser(table, tokens, Meter(budget), trace).run(recover)


class _Parser:
    def __init__(
        self, table: LlTable | LlkTable, tokens: Tokens, meter: Meter, trace: Trace | None
    ) -> None:
        self.table, self.grammar, self.meter, self.trace = table, table.grammar, meter, trace
        self.tokens = tokens
        self.terminals = tokens.terminals
        self.position = 0
        self.guard = LoopGuard()
        self.roots: list[Tree] = []
        self.stack: _Stack = (table.start, self.roots, 1, (END, self.roots, 0, None))

    def run(self, recover: bool) -> Outcome:
        errors: list[Rejection] = []
        at_last_match, panicking = self.stack, False
        while not self.stack[0] == self.terminals[self.position] == END:
            if self.stack[0] == self.terminals[self.position]:
                self.note("match")
                self.pop(self.tokens[self.position])
                self.advance()
                at_last_match, panicking = self.stack, False
            elif not self.predict():
                if not panicking:
                    self.note("error")
                    errors.append(self.rejection(at_last_match))
                if not recover or len(errors) > MAX_DIAGNOSTICS:
                    return Outcome(None, errors)
                self.panic()
                panicking = True
        if not errors:
            self.note("accept")
        return Outcome(self.roots[0], errors)

    def predict(self) -> bool:
        row, siblings, height, below = self.stack
        if not (choice := self.table.choice(row, self.terminals, self.position)):
            return False
        number, body = choice
        self.meter.spend(_WORK_PER_PREDICTION + _WORK_PER_PUSH * len(body))
        self.guard.note(row, height, number)
        self.note("predict", number)
        children: list[Tree] = []
        siblings.append(Tree(self.table.symbol(row), number, children))
        for offset, pushed in enumerate(reversed(body)):
            below = (pushed, children, height + offset, below)
        assert below
        self.stack = below
        return True

    def panic(self) -> None:
        row, _, height, _ = self.stack
        top = self.table.symbol(row)
        if self.grammar.is_terminal(top):
            keeps_top = top == END or self.at(UNKNOWN)
        else:
            keeps_top = height == 1 and not self.at(END)
        if keeps_top:
            self.skip()
            return
        while not self.grammar.is_terminal(top) and not self.may_follow(top):
            self.skip()
        self.note("pop")
        self.pop(None)
        self.guard.token_read()  # The stack is lower, so no loop is under way.

    def at(self, terminal: int) -> bool:
        return self.terminals[self.position] == terminal

    def may_follow(self, nonterminal: int) -> bool:
        follow = self.table.sets.follow[nonterminal] | 1 << END
        return not self.at(UNKNOWN) and bool(follow >> self.terminals[self.position] & 1)

    def skip(self) -> None:
        self.note("skip")
        self.advance()

    def advance(self) -> None:
        self.position += 1
        self.guard.token_read()

    def pop(self, token: Token | None) -> None:
        row, siblings, _, below = self.stack
        siblings.append(Tree(self.table.symbol(row), None, (), token))
        assert below
        self.stack = below

    def rejection(self, at_last_match: _Stack) -> Rejection:
        if isinstance(self.table, LlkTable) and self.stack[0] in self.table.rows:
            offset, expected = self.table.misfit(self.stack[0], self.terminals, self.position)
            return Rejection(self.tokens[self.position + offset], expected)
        expected, _ = self.table.sets.first_of(self.symbols(at_last_match))
        return Rejection(self.tokens[self.position], expected)

    def symbols(self, stack: _Stack | None) -> Iterator[int]:
        while stack:
            row, _, _, stack = stack
            yield self.table.symbol(row)

    def note(self, action: Action, production: int | None = None) -> None:
        if self.trace:
            names = map(self.grammar.names.__getitem__, self.symbols(self.stack))
            self.trace.add(
                Step(" ".join(self.trace.shown(names)), self.position, action, production)
            )
