"""The reasons for nullable, FIRST and FOLLOW, in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal

from soapwort.base.budget import REPLY_CHARS, Budget, Meter
from soapwort.base.wire import Help
from soapwort.subjects.parser.algorithms.grammars.analysis import Sets
from soapwort.subjects.parser.algorithms.grammars.model import (
    END_NAME,
    EPSILON_NAME,
    Grammar,
    in_order,
)
from soapwort.subjects.parser.algorithms.grammars.reasons import (
    Inclusion,
    Rule,
    first_reasons,
    follow_reasons,
    nullable_reasons,
)

# Putting one reason into words, in units of `work`.
_WORK_PER_REASON = 100


@dataclass(frozen=True, slots=True)
class Reason:
    """Why some members are in a nonterminal's set. It rests only on the reasons before it."""

    kind: Annotated[
        Literal["nullable", "first", "follow"],
        Help("nullable (for the ε of FIRST), first or follow."),
    ]
    nonterminal: str
    because: str
    members: tuple[str, ...] = ()
    production: Annotated[int | None, Help("The number of the production that shows it.")] = None
    source: Annotated[str | None, Help("The nonterminal whose set the members came from.")] = None


def reasons(grammar: Grammar, sets: Sets, budget: Budget) -> tuple[Reason, ...]:
    found, characters = [], 0
    for reason in _reasons(grammar, sets, Meter(budget)):
        found.append(reason)
        characters += len(reason.because)
        budget.check(REPLY_CHARS, characters)
    return tuple(found)


def _reasons(grammar: Grammar, sets: Sets, meter: Meter) -> Iterator[Reason]:
    show = cache(grammar.show)

    def record(kind: Literal["first", "follow"], inclusion: Inclusion, members: int) -> Reason:
        _, target, source, number, _ = inclusion
        meter.spend(_WORK_PER_REASON)
        return Reason(
            kind=kind,
            nonterminal=grammar.names[target],
            because=f"in {show(number)}, {_in_words(grammar, inclusion)}",
            members=grammar.named(in_order(members)),
            production=number + 1,
            source=None if grammar.is_terminal(source) else grammar.names[source],
        )

    for head, number in nullable_reasons(grammar).items():
        because = f"{show(number)} is a production"
        if grammar.productions[number].body:
            because = f"in {show(number)}, every symbol of the body is nullable"
        yield Reason("nullable", grammar.names[head], because, (EPSILON_NAME,), number + 1)
    for credit in first_reasons(grammar, sets.nullable, meter):
        yield record("first", *credit)
    start = grammar.names[grammar.start]
    yield Reason("follow", start, f"{start} is the start symbol", (END_NAME,))
    for credit in follow_reasons(grammar, sets.nullable, sets.first, meter):
        yield record("follow", *credit)


def _in_words(grammar: Grammar, inclusion: Inclusion) -> str:
    target, source = grammar.named((inclusion.target, inclusion.source))
    but = " but for nullable symbols" if inclusion.skips else ""
    if inclusion.rule is Rule.ENDS:
        return f"{target} comes last{but}: take FOLLOW({source})"
    place = "first" if inclusion.rule is Rule.BEGINS else f"right after {target}"
    taken = "" if grammar.is_terminal(inclusion.source) else f": take FIRST({source}) without ε"
    return f"{source} comes {place}{but}{taken}"
