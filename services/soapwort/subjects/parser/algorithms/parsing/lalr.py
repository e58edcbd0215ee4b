"""LALR(1) lookaheads from the LR(0) automaton (DeRemer and Pennello, 1982).

The unknowns are the transitions (p, A) on nonterminals. Read(p, A) is what can be shifted next,
perhaps after nullable symbols. Follow(p, A) adds the Follow of each transition that it ends. The
lookahead of a reduction is the Follow of the transitions that it looks back to.

Transitions on A whose productions all go to the same states after one symbol form a bundle, which
is traced once. In SQL, a nonterminal for 400 keywords is expected in some thousand states.

Cost: linear in the three relations, counted in unions of bitsets.
"""

from collections import defaultdict
from collections.abc import Iterator

from soapwort.base.budget import Meter
from soapwort.base.graphs import propagate
from soapwort.subjects.parser.algorithms.grammars.analysis import nullable_symbols
from soapwort.subjects.parser.algorithms.grammars.model import END
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, Item
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton

Reduction = tuple[int, int]  # A state and a production.

# In units of `work`.
_WORK_PER_TRANSITION = 10
_WORK_PER_EDGE = 3
_WORK_PER_PATH, _WORK_PER_PATH_STEP = 5, 2
_LOOKUPS_PER_UNIT = 4


class Lalr:
    def __init__(self, automaton: LrAutomaton, meter: Meter) -> None:
        self._grammar, self._goto, self._meter = automaton.grammar, automaton.goto, meter
        self._nullable = nullable_symbols(self._grammar)
        self._accepting = self._goto[0][self._grammar.productions[ACCEPT].body[0]]
        boundary = self._grammar.first_nonterminal
        pairs = [(p, a) for p, row in enumerate(self._goto) for a in row if a >= boundary]
        meter.spend(_WORK_PER_TRANSITION * len(pairs))
        # The vertices of `includes` are the transitions, and after them the bundles.
        self._transitions = {pair: number for number, pair in enumerate(pairs)}
        self._includes: list[list[int]] = [[] for _ in pairs]
        self._lookback: dict[Reduction, list[int]] = defaultdict(list)
        self._relate()
        read = self._read_sets()
        self._follow = propagate(self._includes, read + [0] * (len(self._includes) - len(read)))

    def lookahead(self, state: int, production: int) -> int:
        if production == ACCEPT:
            return 1 << END
        terminals = 0
        for vertex in self._lookback[state, production]:
            terminals |= self._follow[vertex]
        return terminals

    def item_lookaheads(self) -> list[dict[Item, int]]:
        """Those of every item, for showing. A parser needs only those of the reductions."""
        states: list[dict[Item, int]] = [defaultdict(int) for _ in self._goto]
        states[0][ACCEPT, 0] = states[self._accepting][ACCEPT, 1] = 1 << END
        for (origin, head), number in self._transitions.items():
            for production in self._grammar.alternatives[head]:
                for dot, state in enumerate(self._path(origin, production)):
                    states[state][production, dot] |= self._follow[number]
        return states

    def _relate(self) -> None:
        grammar, nullable = self._grammar, self._nullable
        firsts: list[dict[int, None]] = [{} for _ in grammar.names]
        # A bundle cannot stand for an empty production, or for a first symbol that can end one.
        at_origin: list[list[int]] = [[] for _ in grammar.names]
        for number, (head, body) in enumerate(grammar.productions):
            if body:
                firsts[head][body[0]] = None
            if not body or (not grammar.is_terminal(body[0]) and nullable.issuperset(body[1:])):
                at_origin[head].append(number)

        bundles: dict[tuple[int, ...], list[int]] = {}
        for (origin, head), number in self._transitions.items():
            self._meter.spend(
                len(firsts[head]) // _LOOKUPS_PER_UNIT + _WORK_PER_EDGE * len(at_origin[head])
            )
            key = (head, *map(self._goto[origin].__getitem__, firsts[head]))
            if key not in bundles:
                bundles[key] = self._new_bundle(origin, head)
            bundles[key].append(number)
            for production in at_origin[head]:
                if body := grammar.productions[production].body:
                    self._includes[self._transitions[origin, body[0]]].append(number)
                else:
                    self._lookback[origin, production].append(number)

    def _new_bundle(self, origin: int, head: int) -> list[int]:
        bundle = len(self._includes)
        self._includes.append([])
        for production in self._grammar.alternatives[head]:
            body = self._grammar.productions[production].body
            path = list(self._path(origin, production))
            if body:
                self._lookback[path[-1], production].append(bundle)
            for dot in range(len(body) - 1, 0, -1):
                if not self._grammar.is_terminal(body[dot]):
                    self._includes[self._transitions[path[dot], body[dot]]].append(bundle)
                if body[dot] not in self._nullable:
                    break
        return self._includes[bundle]

    def _path(self, state: int, production: int) -> Iterator[int]:
        body = self._grammar.productions[production].body
        self._meter.spend(_WORK_PER_PATH + _WORK_PER_PATH_STEP * len(body))
        yield state
        for symbol in body:
            state = self._goto[state][symbol]
            yield state

    def _read_sets(self) -> list[int]:
        """Read(p, A) depends only on the state that the transition enters."""
        goto, boundary = self._goto, self._grammar.first_nonterminal
        entered = [goto[state][symbol] for state, symbol in self._transitions]
        shifted = [0] * len(goto)
        reads: list[list[int]] = [[] for _ in goto]
        for state in set(entered):
            row = goto[state]
            shifted[state] = sum(1 << symbol for symbol in row if symbol < boundary)
            reads[state] = [row[symbol] for symbol in self._nullable.intersection(row)]
        shifted[self._accepting] |= 1 << END
        by_state = propagate(reads, shifted)
        return [by_state[state] for state in entered]
