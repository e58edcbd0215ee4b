"""LALR(1) lookaheads from the LR(0) automaton (DeRemer and Pennello, 1982).

The unknowns are the transitions (p, A) on nonterminals. Read(p, A) is what can be shifted next,
perhaps after nullable symbols. Follow(p, A) adds the Follow of each transition that it ends. The
lookahead of a reduction is the Follow of the transitions that it looks back to.

Cost: linear in the three relations, counted in unions of bitsets.
"""

from collections import defaultdict

from soapwort.base.budget import Meter
from soapwort.base.graphs import propagate
from soapwort.grammar.analysis import nullable_symbols
from soapwort.grammar.model import END
from soapwort.parsing.lr0 import ACCEPT, Lr0Automaton

Reduction = tuple[int, int]  # A state and a production.
_Transitions = dict[tuple[int, int], int]  # From a state and a nonterminal to its number.


def lalr_lookaheads(automaton: Lr0Automaton, meter: Meter) -> dict[Reduction, int]:
    grammar, goto = automaton.grammar, automaton.goto
    nullable = nullable_symbols(grammar)
    pairs = [(p, a) for p, row in enumerate(goto) for a in row if not grammar.is_terminal(a)]
    transitions = {pair: number for number, pair in enumerate(pairs)}

    read = _read_sets(automaton, transitions, nullable, meter)
    includes: list[list[int]] = [[] for _ in pairs]
    lookback: dict[Reduction, list[int]] = defaultdict(list)
    for (origin, head), number in transitions.items():
        for production in grammar.alternatives[head]:
            body = grammar.productions[production].body
            meter.spend(1 + len(body))
            path = [origin]
            for symbol in body:
                path.append(goto[path[-1]][symbol])
            lookback[path.pop(), production].append(number)
            for state, symbol in zip(reversed(path), reversed(body), strict=True):
                if not grammar.is_terminal(symbol):
                    includes[transitions[state, symbol]].append(number)
                if symbol not in nullable:
                    break
    follow = propagate(includes, read)

    accepting = goto[0][grammar.productions[ACCEPT].body[0]]
    lookaheads = defaultdict(int, {(accepting, ACCEPT): 1 << END})
    for reduction, numbers in lookback.items():
        for number in numbers:
            lookaheads[reduction] |= follow[number]
    return lookaheads


def _read_sets(
    automaton: Lr0Automaton, transitions: _Transitions, nullable: set[int], meter: Meter
) -> list[int]:
    """Read(p, A) depends only on the state that the transition enters, so it is found by state."""
    grammar, goto = automaton.grammar, automaton.goto
    meter.spend(sum(map(len, goto)))
    shifted = [sum(1 << symbol for symbol in row if grammar.is_terminal(symbol)) for row in goto]
    shifted[goto[0][grammar.productions[ACCEPT].body[0]]] |= 1 << END
    reads = [[target for symbol, target in row.items() if symbol in nullable] for row in goto]
    by_state = propagate(reads, shifted)
    return [by_state[goto[state][symbol]] for state, symbol in transitions]
