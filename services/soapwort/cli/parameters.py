"""Which arguments and options stand for an operation's parameters. docs/commands.md has the rules.

Each parameter becomes one `Slot`, or several if it is a record that is flattened.
"""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from soapwort.contract.shapes import Field, Record, Scalar, fields_of

# A string of one of these names is a whole text, which people keep in a file, even if optional.
_TEXT_NAMES = ("text", "source", "code", "output")
_RESERVED = ("json", "out", "server", "help")


class Kind(Enum):
    """How what is typed becomes a value."""

    SCALAR = auto()  # It is the value.
    TEXT = auto()  # It is a file, or the text itself.
    WRITTEN = auto()  # It is such a text, for a record's `from_text`.
    WORDS = auto()  # Each is for a record's `from_word`.
    LINES = auto()  # It is a file with more of the last positionals.
    JSON = auto()  # It is such a text, in JSON.
    FOLDER = auto()  # It holds a file for each submission.


@dataclass(frozen=True, slots=True)
class Slot:
    """An argument or an option."""

    name: str
    kind: Kind
    field: Field
    default: object
    required: bool
    positional: bool = False
    # The parameter whose record this is a field of, if that is flattened.
    parent: Field | None = None
    # The record whose `from_text` takes this as a keyword.
    reader: Record | None = None

    @property
    def label(self) -> str:
        name = hyphenated(self.name)
        return name.upper() if self.positional else f"--{name}"


class Signature:
    """The slots of an operation, in the order of the command line."""

    def __init__(self, function: Callable[..., Any], request: Record) -> None:
        defaults = _defaults(function)
        slots = [slot for field in request.fields for slot in _slots(field, defaults[field.name])]
        slots = _without_clashes([*slots, *_keywords(slots)])
        self.folder = next((slot for slot in slots if slot.kind is Kind.FOLDER), None)
        last = self.folder or next(filter(_is_words, slots), None)
        if last is None and not any(slot.positional for slot in slots):
            # The text is what the command works on, even if there is another way to give that.
            last = next((slot for slot in slots if slot.kind is Kind.TEXT), None)
        self.slots = [
            *(slot for slot in slots if slot.positional and slot is not last),
            *([replace(last, positional=True)] if last else []),
            *(slot for slot in slots if not slot.positional and slot is not last),
            *([_file_of(last)] if last and _is_words(last) else []),
        ]


def hyphenated(name: str) -> str:
    """The command line's spelling of a name in snake case or camel case."""
    return re.sub(r"_|(?<=[a-z0-9])(?=[A-Z])", "-", name).lower()


def from_text(record: Record) -> Callable[..., Any]:
    return record.build.from_text  # type: ignore[attr-defined, no-any-return]


def from_word(field: Field) -> Callable[[str], Any] | None:
    """The reader of a repeated record that is short enough to be typed as one word."""
    if not field.repeated or isinstance(field.shape, Scalar):
        return None
    return getattr(field.shape.build, "from_word", None)


def submitted_field(submissions: Field) -> Field | None:
    """The field that holds a student's file, if the parameter is a batch of {id, that field}."""
    match submissions:
        case Field(name="submissions", repeated=True, shape=Record(fields=(first, second))):
            fits = first.name == "id" and (_is_string(second) or _reader(second))
            return second if fits else None
        case _:
            return None


def _slots(field: Field, default: object) -> Iterator[Slot]:
    slot = Slot(field.name, Kind.SCALAR, field, default, field.required)
    if submitted_field(field):
        yield replace(slot, name="folder", kind=Kind.FOLDER, required=True, positional=True)
    elif _is_string(field) and (field.required or field.name in _TEXT_NAMES):
        yield replace(slot, kind=Kind.TEXT, positional=field.required)
    elif isinstance(field.shape, Scalar):
        yield slot
    elif from_word(field):
        yield replace(slot, kind=Kind.WORDS)
    elif _reader(field):
        yield replace(slot, kind=Kind.WRITTEN, positional=field.required)
    elif not field.repeated and all(map(_is_short, field.shape.fields)):
        yield from _flattened(field, field.shape)
    else:
        yield replace(slot, kind=Kind.JSON, positional=field.required)


def _flattened(parent: Field, record: Record) -> Iterator[Slot]:
    defaults = _defaults(record.build)
    for field in record.fields:
        required = parent.required and field.required
        kind = Kind.WORDS if from_word(field) else Kind.SCALAR
        slot = Slot(field.name, kind, field, defaults[field.name], required, parent=parent)
        if field is record.fields[0] and _is_string(field) and field.name in _TEXT_NAMES:
            # Such a record is a text with some settings, so the text takes the record's place.
            required = parent.required
            slot = replace(
                slot, name=parent.name, kind=Kind.TEXT, required=required, positional=required
            )
        yield slot


def _keywords(slots: list[Slot]) -> Iterator[Slot]:
    """The options of each `from_text`, once however many parameters have its type."""
    fields = (submitted_field(slot.field) or slot.field for slot in slots)
    for record in dict.fromkeys(filter(None, map(_reader, fields))):
        defaults = _defaults(from_text(record))
        for field in fields_of(from_text(record), record.namespace, skip=2):
            yield Slot(field.name, Kind.SCALAR, field, defaults[field.name], False, reader=record)


def _file_of(words: Slot) -> Slot:
    return replace(words, name=f"{words.name}_file", kind=Kind.LINES, required=False)


def _without_clashes(slots: list[Slot]) -> list[Slot]:
    """A record's option takes the record's name as a prefix only where it needs one."""
    uses = Counter([*_RESERVED, *(slot.name for slot in slots)])

    def renamed(slot: Slot) -> Slot:
        owner = slot.parent or slot.reader
        if owner is None or uses[slot.name] == 1 or slot.kind is Kind.TEXT:
            return slot
        return replace(slot, name=f"{hyphenated(owner.name).replace('-', '_')}_{slot.name}")

    return [renamed(slot) for slot in slots]


def _defaults(signed: Callable[..., Any]) -> dict[str, object]:
    parameters = inspect.signature(signed).parameters.values()
    return {each.name: None if each.default is each.empty else each.default for each in parameters}


def _reader(field: Field) -> Record | None:
    """The field's record, if that can read itself from a text."""
    if field.repeated or isinstance(field.shape, Scalar):
        return None
    return field.shape if hasattr(field.shape.build, "from_text") else None


def _is_short(field: Field) -> bool:
    return isinstance(field.shape, Scalar) or from_word(field) is not None


def _is_string(field: Field) -> bool:
    return isinstance(field.shape, Scalar) and field.shape.type is str and not field.repeated


def _is_words(slot: Slot) -> bool:
    if slot.parent or slot.reader or not slot.field.repeated:
        return False
    return slot.kind is Kind.WORDS or _is_string(replace(slot.field, repeated=False))
