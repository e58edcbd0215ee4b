"""The parts of a transducer's text: reads, outputs, and states that have an output after a slash.

A read or an output is a bare string, or else is quoted as in JSON.
"""

import json
import re
from collections.abc import Container, Iterator

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.offers import Offer, edit, offering
from soapwort.base.source import Source
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.readers.jflap_labels import EMPTY_WORDS, as_meant
from soapwort.subjects.automata.readers.tables.labels import read_labels
from soapwort.text.machine_text import (
    EMPTY_WORD_LABELS,
    STOPS,
    Field,
    doubtful_stop,
    hidden,
    plain_lines,
    read_name,
)
from soapwort.text.markdown import looks_marked
from soapwort.text.tidied import UNTIDY

SYNTAX = "table-syntax"
TOO_MANY_MOVES = "the machine has more than {} moves"

_EMPTY = EMPTY_WORDS | EMPTY_WORD_LABELS
_QUOTED = r"""\\.|(?<![\w"'])(?:"(?:\\.|[^"\\])*+"|'.')"""
_COMMENT = re.compile(rf"{_QUOTED}|(?P<comment>(?<!\S)#.*)", re.DOTALL)
_LITERAL = re.compile(rf"{_QUOTED}|(?<!\S)#|\[[^][\s]++\]")
_GROUP = re.compile(r"(?<!\w)\((?!/)[^()\t|]*+\)|\{(?!/)[^{}\t|]*+\}")
_BESIDE_SLASH = re.compile(r"(?<=/) ++|(?<! ) ++(?=/)")
_BETWEEN_COMMAS = re.compile(r"[^,]+")
_ESCAPE = re.compile(r"\\[^\w]|\\[nrt]|\\x[0-9a-fA-F]{2}")
_BARE = re.compile(r"\w[\w.+]*+(?<!\.)")
_LINE_END = re.compile(r"[ \t]*+(?:[#\r\n]|\Z)")
_NOTATION = re.compile(r"""[\s"\\/,|{}\[\]]|^[('].""")
# Books print these for an output that does not matter, and also for none.
_DASHES = ("-", "--", "∅", "Ø")
_LIKE_EPSILON = ("є", "∈", "∊")


def without_comment(line: str) -> str:
    return _COMMENT.sub(lambda found: "" if found["comment"] else found[0], line)


def masked(text: str, start: int) -> Field:
    """The mask hides what is quoted or bracketed, and the blanks beside a slash."""
    mask = _BESIDE_SLASH.sub(hidden, _GROUP.sub(hidden, _LITERAL.sub(hidden, text)))
    return Field(text, Field.with_bracket_symbols(mask, start).mask.ljust(len(text), "_"), start)


def listed(field: Field) -> list[Field]:
    """The parts between commas. A comma by itself is a symbol."""
    return [part.stripped() for part in field.parts(_BETWEEN_COMMAS)] or [field]


def at_slash(field: Field) -> tuple[Field, Field | None]:
    """What stands before a slash, and the output after it."""
    at = field.mask.find("/")
    if at < 0:
        return field, None
    return field.part(0, at).stripped(), field.part(at + 1).stripped()


def state_and_output(field: Field, names: Container[str]) -> tuple[Field, Field | None]:
    """target = state | state "/" output | state "," output | "(" state "," output ")" """
    if field.text in names or "/" in field.mask:
        return at_slash(field)
    is_tuple = field.text.startswith("(") and field.text.endswith(")")
    match listed(masked(field.text[1:-1], field.start + 1) if is_tuple else field):
        case [state, output]:
            return state, output
        case _:
            return field, None


def read_output(source: Source, field: Field) -> str:
    if not field.text or field.text in _DASHES:
        message = "an output is missing here"
        if field.text:
            message = f"{quoted(field.text)} may be no output, any output, or that sign"
        hint = 'write ε for no output, and quote a sign: "-"'
        refusal = source.invalid(SYNTAX, message, field.span, hint)
        raise offering(refusal, *_output_offers(source, field)) if field.text else refusal
    if field.text in _LIKE_EPSILON:
        message = f"{quoted(field.text)} may be no output, or that sign"
        refusal = source.invalid("two-readings", message, field.span, "write ε, or quote the sign")
        raise offering(refusal, *_output_offers(source, field))
    return _string(source, field)


def _output_offers(source: Source, sign: Field) -> Iterator[Offer]:
    """For this output, and for every other that is the same sign after a slash."""
    alike = re.compile(rf"/ *+({re.escape(sign.text)})(?![^\s,|])")
    spans = [sign.span]
    for text, start in plain_lines(source):
        line = masked(without_comment(text), start)
        spans += [line.part(*found.span(1)).span for found in alike.finditer(line.mask)]
    for meaning, spelling in (("no output", "ε"), ("itself", f'"{sign.text}"')):
        edits = [edit(source, span, spelling) for span in spans]
        yield Offer(f"with {quoted(sign.text)} as {meaning}", edits)


def read_inputs(source: Source, field: Field, budget: Budget) -> list[str]:
    """One read, or one for each character of a class."""
    if field.text.startswith(("[", "{")) and len(field.text) > 1:
        reads: list[str] = []
        for chars in read_labels(source, Field.of(field.text, field.start)):
            budget.check(NFA_STATES, len(chars or ""), TOO_MANY_MOVES)
            reads += chars.in_order() if chars else [""]
        return reads
    if field.text == "Σ" or (field.mask == field.text and may_be_a_choice(field.text)):
        message = f"{quoted(field.text)} may be one string, or a choice of symbols"
        hint = "write a,b or [a-z] for a choice, and quote a string"
        raise source.invalid("two-readings", message, field.span, hint)
    return [_string(source, field)]


def may_be_a_choice(read: str) -> bool:
    """Whether it is like 0-9, a+b or [a-z], or has a stray blank."""
    if "[" in read:
        return read.startswith("[") and read.endswith("]")
    return as_meant(read) != [read]


def _string(source: Source, field: Field) -> str:
    text = field.text
    if text in _EMPTY or (text.isascii() and text.lower() in _EMPTY):
        return ""
    if len(text) == len("'a'") and text[0] == text[-1] == "'":
        return text[1]
    if _ESCAPE.fullmatch(text) and (chars := read_labels(source, field)[0]):
        return chars.first()
    if len(text) > 1 and text.endswith(STOPS) and _LINE_END.match(source.text, field.span.end):
        raise doubtful_stop(source, field)
    if looks_marked(text):
        message = f"the signs around {quoted(text)} may be emphasis, or belong to it"
        raise source.invalid("two-readings", message, field.span, "delete them, or quote it all")
    if text.startswith('"') or len(text) == 1 or not _NOTATION.search(text):
        return read_name(source, field)
    message = f"{quoted(text)} is not one read or one output"
    hint = 'put it in double quotes if it is: "a/b"'
    raise source.invalid(SYNTAX, message, field.span, hint)


def write_string(text: str) -> str:
    """A read or an output, as it is read back."""
    if not text:
        return "ε"
    is_plain = text.isprintable() and not UNTIDY.search(text)
    is_notation = (
        text in _EMPTY or text.lower() in _EMPTY or text in (*_DASHES, *_LIKE_EPSILON, "Σ")
    )
    is_notation = is_notation or looks_marked(text)
    if is_plain and _BARE.fullmatch(text) and not is_notation and not may_be_a_choice(text):
        return text
    return json.dumps(text, ensure_ascii=not is_plain)
