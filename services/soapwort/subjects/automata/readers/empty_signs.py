"""An arrow labelled e or & may be an ε move, if the alphabet has no such symbol."""

from collections.abc import Sequence
from dataclasses import replace

from soapwort.base.offers import Offer
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa
from soapwort.subjects.automata.readers.readings import Assumption, Reading
from soapwort.subjects.automata.readers.regexes.neighbours import LETTERS_NEAR_E
from soapwort.text.charset import CharSet

SIGNS = "e&∈∊є"
_HINT = "write ε for an empty move"


def with_empty_signs(
    readings: Sequence[Reading], source: Source, alphabet: CharSet | None
) -> Sequence[Reading]:
    if alphabet is None or not (sign := _sign(readings[0], alphabet)):
        return readings
    empty, literal = (
        Assumption(f"{sign!r} as {what}", _HINT, source, Span(0, 0))
        for what in ("the empty word", "itself")
    )
    return [
        *(_assuming(empty, _with_empty_moves(each, CharSet.of(sign))) for each in readings),
        *(_assuming(literal, each) for each in readings),
    ]


def _sign(reading: Reading, alphabet: CharSet) -> str | None:
    """In a label that is a whole string, or beside d or i, an e is a letter."""
    symbols = reading.symbols()
    has_strings = isinstance(reading.form, NamedNfa) and reading.form.added > 0
    if has_strings or any(char in symbols for char in LETTERS_NEAR_E - {"e"}):
        return None
    return next((sign for sign in SIGNS if sign in symbols and sign not in alphabet), None)


def _assuming(assumption: Assumption, reading: Reading) -> Reading:
    """What would have chosen the reading does not settle this further point."""
    return replace(reading, assumptions=(assumption, *reading.assumptions), offer=Offer)


def _with_empty_moves(reading: Reading, sign: CharSet) -> Reading:
    assert isinstance(reading.form, NamedNfa)
    nfa, edges = reading.form.nfa, []
    for source, label, target in nfa.edges:
        if label is None:
            edges.append(Edge(source, None, target))
            continue
        rest = label - sign
        if rest:
            edges.append(Edge(source, rest, target))
        if rest != label:
            edges.append(Edge(source, None, target))
    return replace(reading, form=replace(reading.form, nfa=replace(nfa, edges=edges)))
