"""The labels of the plain-text format: a character, an escape, a class, or a list of them."""

import re

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.readers.classes import EPSILONS, read_label, write_label
from soapwort.text.charset import CharSet
from soapwort.text.machine_text import EMPTY_WORD_LABELS, Field, without_look_alikes

Labels = tuple[CharSet | None, ...]  # None is an ε move.

_EMPTY_WORDS = {*EPSILONS, *"λΛɛ", *EMPTY_WORD_LABELS}
_NOTATION = "#,\"'[{}(|→⇒λΛɛΣ"
_QUOTED = re.compile(r"""(["']).\1""")
_LABEL_START = re.compile(r"""[\\\[{"']|.[,-]""")
_RANGE = re.compile(r"\w-\w")


def read_labels(source: Source, field: Field) -> Labels:
    """The characters as one set, and None if ε is among them."""
    parts = [member for part in field.parts() for member in part.members()]
    if not parts or "," in (field.mask[0], field.mask[-1]):
        parts = [field]
    labels = [_label(source, part) for part in parts]
    chars = CharSet.union(label for label in labels if label is not None)
    if None not in labels:
        return (chars,)
    return (None, chars) if chars else (None,)


def is_label(text: str) -> bool:
    """Whether the text is meant as labels, even faulty ones, rather than as a word."""
    return len(text) == 1 or text.lower() in _EMPTY_WORDS or bool(_LABEL_START.match(text))


def _label(source: Source, field: Field) -> CharSet | None:
    text = field.text
    if text in _EMPTY_WORDS or (text.isascii() and text.lower() in _EMPTY_WORDS):
        return None
    if text == "Σ":
        message = "'Σ' may be every symbol of the alphabet, or that letter"
        advice = "list the symbols, as in a,b, or write [Σ] for the letter"
        raise source.invalid("label-syntax", message, field.span, advice)
    if _QUOTED.fullmatch(text):
        return CharSet.of(text[1])
    try:
        return read_label(Source(text, source.name))
    except InvalidInput as error:
        # A cell of Markdown has lost its escapes, so a place within it would be wrong.
        [cause] = error.diagnostics
        hint = f"write {quoted(f'[{text}]')} for a range" if _RANGE.fullmatch(text) else cause.hint
        raise source.invalid(cause.code, cause.message, field.span, hint) from error


def write_move_label(chars: CharSet | None) -> str:
    if chars is None:
        return "ε"
    label = without_look_alikes(write_label(chars))
    return f"\\{label}" if label in _NOTATION else label
