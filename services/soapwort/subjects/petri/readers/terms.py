"""Places with numbers, as the sides of a transition and markings list them.

    terms = term { ("+" | ",") term }
    term  = [ number ["*"] ] name | name "=" number

A name may start with a digit (5c) or hold blanks (Customer 1), so a term that spells a known name
is that name. Otherwise 2a is twice a, if a is known.
"""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Mapping
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import did_you_mean, quoted
from soapwort.base.source import Source
from soapwort.subjects.petri.algorithms.model import Net
from soapwort.subjects.petri.limits import NET_WORDS
from soapwort.subjects.petri.readers.names import count_fault
from soapwort.text.machine_text import Field, plain_lines
from soapwort.text.sheets import name_fault

_QUOTES = str.maketrans("«»", '""')
_HIDDEN = re.compile(r'"[^"]*+"|(?P<comment>(?<!\S)(?:#|//).*)')
_ARROW = re.compile(r"-{1,3}>|=>|[⇒⟶]")
_SEPARATOR = re.compile(r"[+,;]|\s++")
_TERM = re.compile(r"[^+,;]+")
_WEIGHT = re.compile(r"(-?[0-9][0-9.]*+)(?:\s*+[*×·]\s*+|\s++)(?=\S)")
GLUED_WEIGHT = re.compile(r"([0-9]++)([^\W\d].*)")
_EQUALS = re.compile(r"[=:]")
_NOTHING = {"", "-", "∅", "Ø", "0", "ε", "λ"}
_VECTOR = re.compile(r"[0-9\s,;]++")
_NUMBER = re.compile(r"[0-9]+")
_NUMBERED = re.compile(r"([^\W\d]++)([0-9]{1,9})")
_MARKING_NAME = re.compile(r"M[0-9₀-₉']*+\s*+=\s*+(?=[(\[{])")
_BRACKETS = ("()", "[]", "{}")


class Term(NamedTuple):
    """`number` is missing if the name stands alone."""

    name: str
    number: int | None
    field: Field


def net_lines(source: Source, budget: Budget) -> Iterator[Field]:
    """The lines, without comments. A mask hides what is quoted, and has → for each arrow."""
    words = 0
    for text, start in plain_lines(source):
        _, separators = _SEPARATOR.subn("", text, count=budget.allowed(NET_WORDS))
        words += 1 + separators
        budget.check(NET_WORDS, words)
        text = text.translate(_QUOTES)
        mask = _HIDDEN.sub(lambda found: "" if found["comment"] else "_" * len(found[0]), text)
        mask = _ARROW.sub(lambda found: "→".ljust(len(found[0])), mask).rstrip(" \t,;")
        line = Field(text[: len(mask)], mask, start).stripped()
        source.refuse_undecoded(line.span)
        if line.text:
            yield line


def read_terms(source: Source, field: Field, known: Container[str]) -> list[Term]:
    field = _unbracketed(field, known)
    if field.text in _NOTHING and field.text not in known:
        return []
    parts = (part.stripped() for part in field.parts(_TERM))
    return [_term(source, part, known) for part in parts if part.text]


def _term(source: Source, field: Field, known: Container[str]) -> Term:
    if _spaced(field.text) in known:
        return Term(_spaced(field.text), None, field)
    if equals := _EQUALS.search(field.mask):
        name, number = field.part(0, equals.start()), field.part(equals.end())
    elif weight := _WEIGHT.match(field.mask):
        name, number = field.part(weight.end()), field.part(*weight.span(1))
    elif (glued := GLUED_WEIGHT.fullmatch(field.text)) and glued[2] in known:
        name, number = field.part(glued.end(1)), field.part(*glued.span(1))
    else:
        return Term(read_name(source, field), None, field)
    return Term(read_name(source, name), _count(source, number.stripped()), name.stripped())


def read_name(source: Source, field: Field) -> str:
    field = field.stripped()
    if '"' in field.mask:
        raise source.invalid("net-syntax", "a quote is not closed", field.span)
    name = _spaced(field.text[1:-1] if is_quoted(field) else field.text)
    if fault := name_fault(name):
        raise source.invalid("net-syntax", fault, field.span)
    if not name.isprintable():
        message = f"the name {quoted(name)} has a character that cannot be seen"
        raise source.invalid("net-syntax", message, field.span)
    return name


def is_quoted(field: Field) -> bool:
    text = field.text
    return text.startswith('"') and text.endswith('"') and text.count('"') == 2


def _unbracketed(field: Field, known: Container[str]) -> Field:
    field = field.stripped()
    if field.mask and field.mask[0] + field.mask[-1] in _BRACKETS and field.text not in known:
        return field.part(1, len(field.text) - 1).stripped()
    return field


def read_tokens(
    source: Source, field: Field, places: Mapping[str, int], is_listed: bool
) -> Counter[int]:
    """Terms, in which a name alone is one token, or a vector in the order of the places."""
    field = _unnamed(field)
    inner = _unbracketed(field, places)
    numbers = inner.parts(_NUMBER)
    are_names = inner.text == field.text.strip() and all(n.text in places for n in numbers)
    if _VECTOR.fullmatch(inner.mask) and not are_names and inner.text != "0":
        if not is_listed and not _in_order(places):
            message = "the places may be in the order of their names, or as they come in the net"
            hint = "name them, as in p = 2, q = 1, or list them in order after 'places:'"
            raise source.invalid("marking-order", message, field.stripped().span, hint)
        if len(numbers) != len(places):
            message = f"a vector needs a number for each place: {len(places)}, not {len(numbers)}"
            raise source.invalid("marking-length", message, inner.span)
        return Counter({place: _count(source, each) for place, each in enumerate(numbers)})
    tokens: Counter[int] = Counter()
    for term in read_terms(source, field, places):
        tokens[place_of(source, term, places)] += 1 if term.number is None else term.number
    return tokens


def _in_order(names: Collection[str]) -> bool:
    """Only single letters and numbered names, such as p1 and p2, have an order of their own."""
    if all(len(name) == 1 for name in names):
        return list(names) == sorted(names)
    numbered = [found for found in map(_NUMBERED.fullmatch, names) if found]
    numbers = [int(found[2]) for found in numbered]
    is_series = len(numbered) == len(names) and len({found[1] for found in numbered}) == 1
    return not is_series or numbers == sorted(numbers)


def _unnamed(marking: Field) -> Field:
    named = _MARKING_NAME.match(marking.stripped().mask)
    return marking.stripped().part(named.end()) if named else marking


def read_marking(source: Source, net: Net, budget: Budget) -> Counter[int]:
    places = {place.name: number for number, place in enumerate(net.places)}
    tokens: Counter[int] = Counter()
    for line in net_lines(source, budget):
        tokens.update(read_tokens(source, line, places, net.is_listed))
    return tokens


def place_of(source: Source, term: Term, places: Mapping[str, int]) -> int:
    if term.name not in places:
        hint = did_you_mean(term.name, places) or "write tokens as p = 2, q = 1"
        message = f"the net has no place {quoted(term.name)}"
        raise source.invalid("unknown-place", message, term.field.span, hint)
    return places[term.name]


def _count(source: Source, field: Field) -> int:
    if fault := count_fault(field.text, "count"):
        raise source.invalid("not-a-count", fault, field.span, "put a comma between two places")
    return int(field.text)


def _spaced(text: str) -> str:
    return " ".join(text.split())
