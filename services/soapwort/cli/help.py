"""A command as Typer declares it, with help taken from the docstrings that also make the WSDL."""

import inspect
import re
from collections.abc import Callable
from typing import Any

import typer

from soapwort.cli import options
from soapwort.cli.choices import choices_of
from soapwort.cli.frame import split_examples
from soapwort.cli.parameters import Kind, Signature, Slot, from_text, from_word, hyphenated
from soapwort.contract.shapes import Record, Scalar, documentation

_SENTENCE_END = re.compile(r"(?<=\.)\s+(?=[A-Z`])")
_MENTION = re.compile(r"`([^`]+)`")

_HOW = {
    Kind.TEXT: "A file, - for standard input, or the text itself.",
    Kind.WRITTEN: "Use - for standard input.",
    Kind.FOLDER: "A folder with a file for each submission. Its subfolders are graded too.",
}
# These mean the same in every operation, so not every docstring explains them.
_USUAL = {
    "explain": "Show the working.",
    "summary_only": "Leave out the long lists, and keep the counts.",
    "omega_as_zero": "Read a variable with no value as 0 or false.",
    "export": "Draw it.",
    "handout": "Write it all out as a hand-out.",
}
# Their choices speak for themselves.
_FORMATS = ("export", "handout")


class Manual:
    """A sentence that names a field in backticks moves from the description to that option."""

    def __init__(self, function: Callable[..., Any], signature: Signature) -> None:
        self.signature = signature
        prose, self._examples = split_examples(inspect.getdoc(function) or "")
        self._paragraphs = [_sentences(each) for each in prose.strip().split("\n\n")]
        # The first sentence says what the command does, whichever fields it names.
        self._summary = self._paragraphs[0].pop(0)

    def summary(self) -> str:
        return self._summary.replace("`", "")

    def description(self) -> str:
        moved = {each for slot in self.signature.slots for each in self._about(slot)}
        kept = [[each for each in part if each not in moved] for part in self._paragraphs]
        kept[0].insert(0, self.summary())
        prose = (self._reworded(" ".join(part)) for part in kept if part)
        return "\n\n".join([*prose, *self._examples])

    def parameters(self) -> list[inspect.Parameter]:
        return [
            *map(self._parameter, self.signature.slots),
            _declared("json", options.Json, False),
            _declared("out", options.GradesOut if self.signature.folder else options.Out, None),
            _declared("server", options.Server, None),
        ]

    def _parameter(self, slot: Slot) -> inspect.Parameter:
        """What is not typed is None, so that the operation's own default applies."""
        kind, help = _type(slot), self._help(slot)
        # A missing choice is left to `Arguments`, since the name of the output may settle it.
        default = ... if slot.required and kind is not bool and not choices_of(slot) else None
        if slot.positional:
            return _declared(
                slot.name, kind, typer.Argument(default, metavar=slot.label, help=help)
            )
        name = slot.label
        if kind is bool and slot.default is not False:
            name += f"/--no-{name[2:]}"
        option = typer.Option(default, name, metavar=_metavar(slot), help=help)
        return _declared(slot.name, kind, option)

    def _help(self, slot: Slot) -> str:
        if slot.kind is Kind.LINES:
            return f"More {slot.field.name.upper()}, one a line. Use - for standard input."
        about = self._about(slot) or [_USUAL.get(slot.name, "")]
        if slot.parent and slot.kind is not Kind.WORDS:
            about += _of_field(slot.parent.shape, slot)
        if slot.reader:
            about += _mentioning(_sentences(documentation(from_text(slot.reader))), slot)
        sentences = (self._reworded(each) for each in (*_of_type(slot), *about))
        text = " ".join([*(_without_subject(each, slot) for each in sentences), _how(slot)])
        return " ".join(text.split())

    def _about(self, slot: Slot) -> list[str]:
        sentences = [each for part in self._paragraphs for each in part]
        return [] if slot.parent else _mentioning(sentences, slot)

    def _reworded(self, text: str) -> str:
        """Spell the names in backticks as they are typed here."""
        labels = {hyphenated(slot.field.name): slot.label for slot in self.signature.slots}
        labels |= {hyphenated(slot.name): slot.label for slot in self.signature.slots}
        labels |= {
            word: word
            for slot in self.signature.slots
            for word in choices_of(slot)
            if word not in labels
        }
        text = text.replace("InvalidInput", "an error")
        return _MENTION.sub(lambda found: labels.get(hyphenated(found[1]), found[1]), text)


def _declared(name: str, kind: Any, info: Any) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=info, annotation=kind)


def _type(slot: Slot) -> Any:
    shape = slot.field.shape
    if isinstance(shape, Record) or slot.kind is Kind.LINES:
        return list[str] if slot.kind is Kind.WORDS else str
    kind: Any = str if choices_of(slot) else shape.type
    return list[kind] if slot.field.repeated else kind


def _metavar(slot: Slot) -> str | None:
    shape = slot.field.shape
    if slot.kind is not Kind.SCALAR:
        return {Kind.JSON: "JSON", Kind.WORDS: "TEXT"}.get(slot.kind, "FILE")
    if choices := choices_of(slot):
        return "|".join(choices)
    assert isinstance(shape, Scalar)
    return {int: "N", float: "NUMBER", str: "TEXT"}.get(shape.type)


def _of_type(slot: Slot) -> list[str]:
    shape = slot.field.shape
    if isinstance(shape, Scalar):
        return [documentation(shape.type)] if choices_of(slot) and slot.name not in _FORMATS else []
    if read := from_word(slot.field):
        return [documentation(read)]
    if slot.kind is Kind.WRITTEN:
        # The record's own docstring speaks of its fields, which nobody types here.
        return _sentences(documentation(from_text(shape)) or shape.doc)[:1]
    return [shape.doc] if slot.kind is Kind.JSON else []


def _of_field(record: Scalar | Record, slot: Slot) -> list[str]:
    assert isinstance(record, Record)
    sentences = _sentences(record.doc)
    if slot.kind is Kind.TEXT:
        return sentences[:1]
    in_plain_words = [each for each in sentences if slot.field.name in each.split()]
    return _mentioning(sentences, slot) or in_plain_words[:1] or sentences[:1]


def _without_subject(sentence: str, slot: Slot) -> str:
    """Beside its own name, "--depth counts calls" reads better as "Counts calls"."""
    found = re.fullmatch(
        rf"(?:With {slot.label}, |{slot.label} (?:is |are |(?=also |may |\w+s )))(.*)", sentence
    )
    return found[1][0].upper() + found[1][1:] if found else sentence


def _how(slot: Slot) -> str:
    if slot.kind is Kind.JSON:
        return f"JSON, or a file of it: {_outline(slot.field.shape, slot.field.repeated)}"
    if slot.kind is Kind.WORDS:
        return "" if slot.positional else "May be repeated."
    if slot.kind is not Kind.SCALAR:
        return _HOW[slot.kind]
    if slot.field.repeated:
        if not slot.positional:
            return "May be repeated" + ", or parted by commas" * bool(choices_of(slot)) + "."
        return (
            "Each is taken as it is typed" + ", so '' is empty" * (slot.field.name == "words") + "."
        )
    if slot.required and choices_of(slot):
        return "[required]"
    if slot.default is None or slot.default is False:
        return ""
    shown = hyphenated(str(slot.default)) if choices_of(slot) else slot.default
    return f"[default: {'on' if shown is True else shown}]"


def _outline(shape: Scalar | Record, repeated: bool) -> str:
    """The form of some JSON, as [{name, burst, arrival?}]."""
    if isinstance(shape, Scalar):
        return "[…]" if repeated else ""
    parts = (
        (field.wire_name + "?" * (not field.required), _outline(field.shape, field.repeated))
        for field in shape.fields
    )
    inside = ", ".join(": ".join(filter(None, part)) for part in parts)
    return f"[{{{inside}}}]" if repeated else f"{{{inside}}}"


def _sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def _mentioning(sentences: list[str], slot: Slot) -> list[str]:
    name = hyphenated(slot.field.name)
    return [each for each in sentences if name in map(hyphenated, _MENTION.findall(each))]
