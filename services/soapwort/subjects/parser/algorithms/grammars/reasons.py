"""Why a symbol is nullable, and why each member is in FIRST and FOLLOW.

The sets are built again, one inclusion at a time, and each member is credited to the inclusion that
first brought it. So a reason rests only on reasons before it, and none is circular.

Cost: a union for each inclusion, and more rounds of them among sets that include each other.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence, Set
from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    first_of_terminals,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.subjects.parser.algorithms.grammars.recursion import left_corners
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest

# Making and keeping an inclusion, and applying it once, in units of `work`.
_WORK_PER_INCLUSION, _WORK_PER_UNION = 50, 5


class Rule(Enum):
    BEGINS = auto()  # A → u X v with u nullable: FIRST(A) includes FIRST(X).
    FOLLOWS = auto()  # B → u A v X w with v nullable: FOLLOW(A) includes FIRST(X).
    ENDS = auto()  # X → u A v with v nullable: FOLLOW(A) includes FOLLOW(X).


class Inclusion(NamedTuple):
    rule: Rule
    target: int  # A
    source: int  # X
    production: int
    skips: bool  # Whether it looks past nullable symbols.


# An inclusion, and the bitset of terminals that it brought.
Credit = tuple[Inclusion, int]


def nullable_reasons(grammar: Grammar) -> dict[int, int]:
    """For each nullable symbol, a production whose body holds only symbols listed before it."""
    found = shortest(grammar)
    return {head: number for head, number in found.production.items() if not found.length[head]}


def first_reasons(grammar: Grammar, nullable: Set[int], meter: Meter) -> Iterator[Credit]:
    first = first_of_terminals(grammar)
    inclusions = [
        Inclusion(Rule.BEGINS, head, symbol, production, position > 0)
        for head, symbol, production, position in left_corners(grammar, nullable)
    ]
    # A production that shows the terminal itself is the plainest reason.
    inclusions.sort(key=lambda each: not grammar.is_terminal(each.source))
    return _spread(first, inclusions, meter)


def follow_reasons(
    grammar: Grammar, nullable: Set[int], first: Sequence[int], meter: Meter
) -> Iterator[Credit]:
    """All but the end of input after the start symbol, which is there by definition."""
    follow = [0] * len(grammar.names)
    follow[grammar.start] = 1 << END
    endings = []
    for each in _follow_inclusions(grammar, nullable):
        meter.spend(_WORK_PER_INCLUSION)
        if each.rule is Rule.ENDS:
            endings.append(each)
        elif new := first[each.source] & ~follow[each.target]:
            follow[each.target] |= new
            yield each, new
    yield from _spread(follow, endings, meter)


def _follow_inclusions(grammar: Grammar, nullable: Set[int]) -> Iterator[Inclusion]:
    used = reachable_symbols(grammar)
    for number, (head, body) in enumerate(grammar.productions):
        if head not in used:
            continue
        for position, symbol in enumerate(body):
            if grammar.is_terminal(symbol):
                continue
            for later in range(position + 1, len(body)):
                yield Inclusion(Rule.FOLLOWS, symbol, body[later], number, later > position + 1)
                if body[later] not in nullable:
                    break
            else:
                yield Inclusion(Rule.ENDS, symbol, head, number, position + 1 < len(body))


def _spread(sets: list[int], inclusions: Sequence[Inclusion], meter: Meter) -> Iterator[Credit]:
    """Fill each set after those that it includes, so that most inclusions are used just once."""
    into: list[list[Inclusion]] = [[] for _ in sets]
    for each in inclusions:
        into[each.target].append(each)
    for component in strong_components([[each.source for each in some] for some in into]):
        pending = deque(each for target in sorted(component) for each in into[target])
        # The inclusions that are up to date, until their source grows.
        resting: dict[int, list[Inclusion]] = defaultdict(list)
        while pending:
            each = pending.popleft()
            meter.spend(_WORK_PER_UNION)
            resting[each.source].append(each)
            if new := sets[each.source] & ~sets[each.target]:
                sets[each.target] |= new
                pending += resting.pop(each.target, ())
                yield each, new
