"""A plain grammar for the sentences that a yacc grammar's precedence leaves.

Precedence takes actions out of the LALR(1) table. That may only choose among a sentence's trees, or
it may lose the sentence, as %nonassoc does. A shift that is gone depends on the parser's state, and
a reduction that is gone bans some terminals from coming next. So each nonterminal is copied for the
state that it starts in and for the bans before and after it, and then the copies that behave alike
are merged. A conflict that precedence does not settle keeps all its actions.

Cost: the table's transitions times the sets of bans, which are about as many as the levels.
"""

from collections import defaultdict
from collections.abc import Hashable
from itertools import chain
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar, Production
from soapwort.subjects.parser.algorithms.parsing.lr_table import LrTable, lalr1_table

# Making a rule, and looking at it again while merging, in units of `work`.
_WORK_PER_RULE, _WORK_PER_MERGE = 40, 5


class _Call(NamedTuple):
    """A nonterminal, expected in a state. `banned` is the bitset that it may not begin with."""

    symbol: int
    state: int
    banned: int


class _Whole(NamedTuple):
    """The phrases of a call that `banned` may not follow."""

    call: _Call
    banned: int


class _Part(NamedTuple):
    """The phrases of a body up to the dot that lead to `state`, and `banned` may not follow."""

    call: _Call
    production: int
    dot: int
    state: int
    banned: int


_Body = tuple[int | _Whole | _Part, ...]


def without_precedence(grammar: Grammar, budget: Budget) -> Grammar:
    if not grammar.precedence:
        return grammar
    table, meter = lalr1_table(grammar, budget), Meter(budget)
    if not any(table.rulings):
        return grammar
    copies, top = _Copies(table, meter), _Call(grammar.start, 0, 0)
    copies.explore(top)
    sentences: list[_Body] = [(each,) for each in copies.wholes[top] if not each.banned >> END & 1]
    return _merged(grammar, {top: sentences, **copies.rules}, meter)


class _Copies:
    """Finds the copies much as Earley's parser finds items, but for every text at once."""

    def __init__(self, table: LrTable, meter: Meter) -> None:
        self.table, self.meter = table, meter
        self.grammar, self.goto = table.automaton.grammar, table.automaton.goto
        self.rules: dict[Hashable, list[_Body]] = {}
        self.wholes: dict[_Call, list[_Whole]] = {}
        self.waiting: dict[_Call, list[_Part]] = defaultdict(list)
        self.pending: list[_Whole | _Part] = []

    def explore(self, top: _Call) -> None:
        self.predict(top)
        while self.pending:
            found = self.pending.pop()
            if isinstance(found, _Part):
                self.extend(found)
                continue
            self.wholes[found.call].append(found)
            for part in self.waiting[found.call]:
                self.advance(part, found.call.symbol, found, found.banned)

    def predict(self, call: _Call) -> None:
        if call not in self.wholes:
            self.wholes[call] = []
            for production in self.grammar.alternatives[call.symbol]:
                self.add(_Part(call, production, 0, call.state, call.banned), ())

    def extend(self, part: _Part) -> None:
        body = self.grammar.productions[part.production].body
        if part.dot == len(body):
            self.add(_Whole(part.call, part.banned | self.lost_lookaheads(part)), (part,))
        elif not self.grammar.is_terminal(symbol := body[part.dot]):
            call = _Call(symbol, part.state, part.banned)
            self.predict(call)
            self.waiting[call].append(part)
            for whole in self.wholes[call]:
                self.advance(part, symbol, whole, whole.banned)
        elif symbol in self.goto[part.state] and not part.banned >> symbol & 1:
            self.advance(part, symbol, symbol, 0)

    def advance(self, part: _Part, symbol: int, phrases: int | _Whole, banned: int) -> None:
        state = self.goto[part.state][symbol]
        longer = _Part(part.call, part.production, part.dot + 1, state, banned)
        self.add(longer, (part, phrases) if part.dot else (phrases,))

    def lost_lookaheads(self, part: _Part) -> int:
        lost = 0
        for terminal, production, outcome in self.table.rulings[part.state]:
            if outcome == "error" or (outcome == "shift" and production == part.production):
                lost |= 1 << terminal
        return lost

    def add(self, head: _Whole | _Part, body: _Body) -> None:
        self.meter.spend(_WORK_PER_RULE)
        if head not in self.rules:
            self.rules[head] = []
            self.pending.append(head)
        self.rules[head].append(body)


def _merged(grammar: Grammar, rules: dict[Hashable, list[_Body]], meter: Meter) -> Grammar:
    """Split the nonterminals into classes, as in minimising a DFA. The first is the start."""
    first = grammar.first_nonterminal
    place = {head: n for n, head in enumerate([*range(first), *rules])}
    numbered = [[[place[part] for part in body] for body in bodies] for bodies in rules.values()]
    users: list[set[int]] = [set() for _ in place]
    for head, bodies in enumerate(numbered, first):
        for symbol in chain.from_iterable(bodies):
            users[symbol].add(head)
    # A class is known by its first member, so a round leaves most shapes as they were.
    classes = [*range(first), *[first] * len(rules)]
    shapes: dict[int, frozenset[tuple[int, ...]]] = {}
    stale = set(range(first, len(place)))
    found: dict[frozenset[tuple[int, ...]], int] = {}
    while stale:
        meter.spend(len(rules) + _WORK_PER_MERGE * sum(len(numbered[h - first]) for h in stale))
        for head in sorted(stale):
            bodies = numbered[head - first]
            shapes[head] = frozenset(tuple([classes[s] for s in body]) for body in bodies)
        found, stale = {}, set()
        for head, shape in shapes.items():
            if found.setdefault(shape, head) != classes[head]:
                classes[head] = found[shape]
                stale |= users[head]
    number = {old: new for new, old in enumerate([*range(first), *found.values()])}
    productions = (
        Production(number[head], tuple(number[symbol] for symbol in body))
        for shape, head in found.items()
        for body in sorted(shape)
    )
    names = (*grammar.names[:first], *[""] * len(found))
    return Grammar(names, first, tuple(productions), first, aliases=grammar.aliases)
