"""The net that a request gives, and its markings and firing sequences as replies name them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, Self

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.pasted import as_typed
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help, Long
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.subjects.petri.algorithms.coverability import OMEGA
from soapwort.subjects.petri.algorithms.model import Net, enabled_at
from soapwort.subjects.petri.pictures.nets import net_diagram
from soapwort.subjects.petri.readers.pnml import read_pnml
from soapwort.subjects.petri.readers.table import read_net_table

Answer = Literal["yes", "no", "unknown"]


class NetFormat(StrEnum):
    """table has a transition on each line, as in t: p -> 2 q. pnml is the XML of other tools."""

    TABLE = "table"
    PNML = "pnml"


@dataclass(frozen=True, slots=True)
class PetriNet:
    """A place/transition net."""

    text: Annotated[str | None, Help("The net, as a table of transitions or as PNML.")] = None
    format: Annotated[
        NetFormat | None,
        Help("The format of the text. By default, one that starts with < is PNML."),
    ] = None

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """A table with a transition on each line, such as t: p -> 2 q, or PNML."""
        return cls(text)


NetField = Annotated[PetriNet, Help("The Petri net.")]


class PlaceTokens(NamedTuple):
    """A place that is not empty."""

    place: Attribute[str]
    tokens: Annotated[
        Attribute[Long | None], Help("Absent for ω, which stands for as many as wanted.")
    ] = None


@dataclass(frozen=True, slots=True)
class Witness:
    """A firing sequence from the initial marking, and its length."""

    length: Attribute[int]
    sequence: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"after {', '.join(self.sequence)}" if self.sequence else "at the start"


def read_net(net: PetriNet, budget: Budget) -> tuple[Net, tuple[Diagnostic, ...]]:
    if net.text is None:
        raise invalid("empty-net", "give the net's text", "net")
    source = Source(net.text, "net")
    is_xml = as_typed(source.text).lstrip().startswith("<")
    if net.format is NetFormat.TABLE and is_xml:
        raise invalid("net-format", "this is XML, not a table: give pnml as the format", "net")
    if is_xml or net.format is NetFormat.PNML:
        return read_pnml(source, budget), ()
    return read_net_table(source, budget)


class Naming:
    """Turns the numbers of places and transitions into names, for a reply.

    A small net can have long witnesses, so the names are counted against the reply's limits.
    """

    def __init__(self, net: Net, budget: Budget) -> None:
        self._net = net
        self._budget = budget
        self._items = self._chars = 0

    def transitions(self, numbers: Iterable[int]) -> tuple[str, ...]:
        names = tuple(self._net.transitions[number].name for number in numbers)
        self._count(names)
        return names

    def witness(self, sequence: Sequence[int]) -> Witness:
        return Witness(len(sequence), self.transitions(sequence))

    def marking(self, marking: Sequence[float]) -> tuple[PlaceTokens, ...]:
        return self.arcs({place: tokens for place, tokens in enumerate(marking) if tokens})

    def arcs(self, weights: Mapping[int, float]) -> tuple[PlaceTokens, ...]:
        held = tuple(
            PlaceTokens(self._net.places[place].name, None if tokens == OMEGA else int(tokens))
            for place, tokens in weights.items()
        )
        self._count([each.place for each in held])
        return held

    def _count(self, names: Sequence[str]) -> None:
        self._items += len(names)
        self._chars += sum(map(len, names))
        self._budget.check(REPLY_ITEMS, self._items)
        self._budget.check(REPLY_CHARS, self._chars)


def marking_text(marking: Sequence[PlaceTokens]) -> str:
    return " + ".join(map(term_text, marking)) or "∅"


def term_text(held: PlaceTokens) -> str:
    if held.tokens is None:
        return f"ω × {held.place}"
    return held.place if held.tokens == 1 else f"{held.tokens} × {held.place}"


def answer(truth: bool | None) -> Answer:
    if truth is None:
        return "unknown"
    return "yes" if truth else "no"


def limit_warnings(limit: LimitExceeded | None) -> tuple[Diagnostic, ...]:
    if limit is None:
        return ()
    return (Diagnostic("warning", "search-cut-short", f"the search stopped: {limit}"),)


def net_picture(net: Net, marking: Sequence[int], to: PictureFormat, budget: Budget) -> str:
    return drawn(net_diagram(net, marking, set(enabled_at(net, marking))), to, budget)
