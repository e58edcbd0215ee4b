"""The ways in which one text can be read as a language, and the choice among them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.offers import Offer, offering
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.products import first_difference, side_by_side
from soapwort.subjects.automata.algorithms.regex import Regex, parts_of
from soapwort.subjects.automata.algorithms.thompson import thompson
from soapwort.subjects.automata.readers.regexes.writer import (
    PRACTICAL,
    RAISED_PLUS,
    Style,
    write_regex,
)
from soapwort.text.charset import CharSet

_MAX_OFFERS = 4


class Assumption(NamedTuple):
    """What one reading takes for granted, where another does not: "+ as union"."""

    phrase: str
    hint: str
    source: Source
    span: Span


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to read a text: as a regex, or as an automaton.

    The readings of one text list their `assumptions` on the same points, in the same order. A
    regex also has its text in the `practical` syntax, and the `style` in which it was written.
    `offer` is given a title, and finds a way to choose this reading.
    """

    form: Regex | NamedNfa
    budget: Budget
    warnings: tuple[Diagnostic, ...] = ()
    assumptions: tuple[Assumption, ...] = ()
    practical: Source | None = None
    style: Style = PRACTICAL
    offer: Callable[[str], Offer] = Offer

    def nfa(self) -> Nfa:
        """The NFA that is quickest to work with, where only the language matters."""
        if isinstance(self.form, NamedNfa):
            return self.form.nfa
        return thompson([self.form], self.budget)

    def named_nfa(self) -> NamedNfa:
        """The author's automaton, or the textbook's NFA for a regex."""
        if isinstance(self.form, NamedNfa):
            return self.form
        nfa = thompson([self.form], self.budget, textbook=True)
        return NamedNfa(nfa, [str(number) for number in range(1, nfa.size + 1)])

    def symbols(self) -> CharSet:
        if isinstance(self.form, NamedNfa):
            return CharSet.union(set(self.form.nfa.labels()))
        return CharSet.union({part for part in parts_of(self.form) if isinstance(part, CharSet)})


def nearest_readings(readings: Sequence[Reading], alphabet: CharSet | None) -> Sequence[Reading]:
    """The readings whose symbols differ least from an alphabet."""
    if alphabet is None or len(readings) == 1:
        return readings
    symbols = [reading.symbols() for reading in readings]
    distances = [len(each - alphabet) + len(alphabet - each) for each in symbols]
    smallest = min(distances)
    return [
        each for each, distance in zip(readings, distances, strict=True) if distance == smallest
    ]


def single_reading(readings: Sequence[Reading]) -> Reading:
    """The likeliest reading if all give one language, and otherwise a refusal that shows two."""
    first, *others = readings
    for other in others:
        if _may_differ(first, other):
            raise offering(_two_ways(first, other), *_offers(readings))
    return first


def _may_differ(one: Reading, other: Reading) -> bool:
    try:
        return bool(first_difference(side_by_side(one.nfa(), other.nfa(), one.budget)))
    except LimitExceeded:
        return True


def _two_ways(one: Reading, other: Reading) -> InvalidInput:
    pairs = zip(one.assumptions, other.assumptions, strict=True)
    ours, theirs = next((a, b) for a, b in pairs if a.phrase != b.phrase)
    readings = f"with {ours.phrase}{_as_regex(one)}, or with {theirs.phrase}{_as_regex(other)}"
    message = f"this reads two ways: {readings}"
    return ours.source.invalid("two-readings", message, ours.span, ours.hint)


def _offers(readings: Sequence[Reading]) -> Iterator[Offer]:
    """Each title has all that its reading assumes and some other does not."""
    if len(readings) > _MAX_OFFERS:
        return
    shared = set.intersection(*({each.phrase for each in r.assumptions} for r in readings))
    for reading in readings:
        own = [_named(each) for each in reading.assumptions if each.phrase not in shared]
        yield reading.offer(f"with {' and '.join(own)}")


def _named(assumption: Assumption) -> str:
    """A title may be shown away from the place that "this" points to."""
    phrase, _, source, span = assumption
    if not phrase.startswith("this as"):
        return phrase
    return quoted(source.text[span.start : span.end]) + phrase.removeprefix("this")


def _as_regex(reading: Reading) -> str:
    if isinstance(reading.form, NamedNfa):
        return ""
    return f" it is {quoted(write_regex(reading.form, Meter(reading.budget), RAISED_PLUS))}"
