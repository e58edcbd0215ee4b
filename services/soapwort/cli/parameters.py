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

    SCALAR = auto()  # The value itself.
    TEXT = auto()  # A file, or the text itself.
    RECORD_TEXT = auto()  # A file or a text, which a record's `from_text` reads.
    RECORD_WORDS = auto()  # Words, each of which a record's `from_word` reads.
    WORDS_FILE = auto()  # A file with more of the last positional arguments, one a line.
    JSON = auto()  # A file or a text, in JSON.
    FOLDER = auto()  # A folder with a file for each submission.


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
        slots = _without_clashes([*slots, *_reader_options(slots)])
        self.folder = next((slot for slot in slots if slot.kind is Kind.FOLDER), None)
        last = self.folder or next(filter(_is_word_list, slots), None)
        if last is None:
            # The text is what the command works on, even if there is another way to give that.
            texts = [slot for slot in slots if slot.kind is Kind.TEXT and not slot.positional]
            if any(slot.positional for slot in slots):
                texts = [slot for slot in texts if slot.name == "text"]
            last = next(iter(texts), None)
        others = [slot for slot in slots if slot is not last]
        self.slots = [slot for slot in others if slot.positional]
        if last:
            self.slots.append(replace(last, positional=True))
        self.slots += [slot for slot in others if not slot.positional]
        if last and _is_word_list(last):
            self.slots.append(_words_file_slot(last))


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
            fits = first.name == "id" and (_is_string(second) or _text_record(second))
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
        yield replace(slot, kind=Kind.RECORD_WORDS)
    elif _text_record(field):
        yield replace(slot, kind=Kind.RECORD_TEXT, positional=field.required)
    elif not field.repeated and all(map(_fits_an_option, field.shape.fields)):
        yield from _flattened(field, field.shape)
    else:
        yield replace(slot, kind=Kind.JSON, positional=field.required)


def _flattened(parent: Field, record: Record) -> Iterator[Slot]:
    defaults = _defaults(record.build)
    for field in record.fields:
        required = parent.required and field.required
        kind = Kind.RECORD_WORDS if from_word(field) else Kind.SCALAR
        slot = Slot(field.name, kind, field, defaults[field.name], required, parent=parent)
        if field is record.fields[0] and _is_string(field) and field.name in _TEXT_NAMES:
            # Such a record is a text with some settings, so the text takes the record's place.
            required = parent.required
            slot = replace(
                slot, name=parent.name, kind=Kind.TEXT, required=required, positional=required
            )
        yield slot


def _reader_options(slots: list[Slot]) -> Iterator[Slot]:
    """The options of each `from_text`, once however many parameters have its type."""
    fields = (submitted_field(slot.field) or slot.field for slot in slots)
    for record in dict.fromkeys(filter(None, map(_text_record, fields))):
        defaults = _defaults(from_text(record))
        # Its first two parameters are the text and the file's name.
        for field in fields_of(from_text(record), record.namespace, skip=2):
            yield Slot(field.name, Kind.SCALAR, field, defaults[field.name], False, reader=record)


def _words_file_slot(words: Slot) -> Slot:
    return replace(words, name=f"{words.name}_file", kind=Kind.WORDS_FILE, required=False)


def _without_clashes(slots: list[Slot]) -> list[Slot]:
    """A record's option takes the record's name as a prefix only where it needs one."""
    uses = Counter([*_RESERVED, *(slot.name for slot in slots)])

    def renamed(slot: Slot) -> Slot:
        owner = slot.parent or slot.reader
        if owner is None or uses[slot.name] == 1 or slot.kind is Kind.TEXT:
            return slot
        return replace(slot, name=f"{hyphenated(owner.name).replace('-', '_')}_{slot.name}")

    return [renamed(slot) for slot in slots]


def _defaults(function: Callable[..., Any]) -> dict[str, object]:
    parameters = inspect.signature(function).parameters.values()
    return {each.name: None if each.default is each.empty else each.default for each in parameters}


def _text_record(field: Field) -> Record | None:
    """The field's record, if that has a `from_text`."""
    if field.repeated or isinstance(field.shape, Scalar):
        return None
    return field.shape if hasattr(field.shape.build, "from_text") else None


def _fits_an_option(field: Field) -> bool:
    return isinstance(field.shape, Scalar) or from_word(field) is not None


def _is_string(field: Field) -> bool:
    return isinstance(field.shape, Scalar) and field.shape.type is str and not field.repeated


def _is_word_list(slot: Slot) -> bool:
    if slot.parent or slot.reader or not slot.field.repeated:
        return False
    return slot.kind is Kind.RECORD_WORDS or _is_string(replace(slot.field, repeated=False))
