"""Turn what was typed into the values that an operation takes."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from soapwort.base.errors import InvalidInput
from soapwort.base.source import LINE_BREAK, Source
from soapwort.cli.chained import list_in
from soapwort.cli.choices import choice_hint, choices_of, format_for, read_choice
from soapwort.cli.parameters import Kind, Signature, Slot, from_text, from_word
from soapwort.cli.records import from_json
from soapwort.cli.terminal import fail
from soapwort.cli.texts import Text, Texts, checked_utf8
from soapwort.contract.shapes import Field, Record, Scalar, integer_range

_FINAL_BREAK = re.compile(r"(\r\n?|\n)\Z")


class Arguments:
    def __init__(self, signature: Signature, values: dict[str, Any], out: Path | None) -> None:
        """`out` is the file for a result that is not JSON. Its suffix may choose a format."""
        if out:
            typed_names = {name for name, value in values.items() if value is not None}
            values = values | format_for(out, signature.slots, typed_names)
        self.signature = signature
        self.values = values
        labels: dict[str, str] = {}
        for slot in signature.slots:
            labels.setdefault(slot.field.wire_name, slot.label)
        self.texts = Texts(labels)
        self._typed_slots = [slot for slot in signature.slots if values[slot.name] is not None]

    def request(self) -> dict[str, Any]:
        """The operation's keyword arguments, except for a folder's submissions."""
        request: dict[str, Any] = {}
        flattened: dict[Field, dict[str, Any]] = defaultdict(dict)
        for slot in self.signature.slots:
            if slot.parent and slot.parent.required:
                flattened.setdefault(slot.parent, {})
            if slot.required and choices_of(slot) and slot not in self._typed_slots:
                fail(f"{slot.label} is missing: {choice_hint(slot)}", "usage")
        self._refuse_no_input()
        for slot in self._typed_slots:
            if slot.kind is Kind.WORDS_FILE:
                request[slot.field.name] = (*request.get(slot.field.name, ()), *self._lines(slot))
            elif slot.reader is None and slot.kind is not Kind.FOLDER:
                owner = flattened[slot.parent] if slot.parent else request
                owner[slot.field.name] = self._value(slot)
        for parent, fields in flattened.items():
            request[parent.name] = self._record(parent, fields)
        return request

    def from_text(self, field: Field, text: Text) -> object:
        """The value of a string field, or of one whose record has a `from_text`."""
        content = text.source.text
        if isinstance(field.shape, Scalar):
            # Editors end a file with a line break, which a regex would have to match.
            return _FINAL_BREAK.sub("", content) if field.name == "regex" and text.file else content
        keywords = (slot for slot in self._typed_slots if slot.reader is field.shape)
        options = {slot.field.name: self._value(slot) for slot in keywords}
        return from_text(field.shape)(content, text.file, **options)

    def _value(self, slot: Slot) -> object:
        typed = self.values[slot.name]
        if slot.kind in (Kind.SCALAR, Kind.RECORD_WORDS):
            if not slot.field.repeated:
                return _read_word(slot, typed)
            words = ",".join(typed).split(",") if choices_of(slot) else typed
            return tuple(_read_word(slot, each) for each in words)
        name = slot.parent.wire_name if slot.parent else slot.field.wire_name
        # A mistyped file's name may pass for a regex, and would then fail a whole class.
        is_grading = self.signature.folder is not None
        text = self.texts.read(name, typed, slot.field.name, strict_paths=is_grading)
        if slot.kind is Kind.JSON:
            # A diagnostic's place is in one of the JSON's strings, so it has no line to show.
            self._refuse_undecoded(text.source)
            source = list_in(text.source, slot.field) if slot.field.repeated else text.source
            return from_json(slot.field, source)
        self.texts.sources[name] = text.source
        try:
            return self.from_text(slot.field, text)
        except InvalidInput as error:
            # The reader cannot know which parameter it is reading.
            raise InvalidInput(tuple(replace(d, input=name) for d in error.diagnostics)) from None

    def _lines(self, slot: Slot) -> list[object]:
        """In a file of words, an empty line is the empty word. In other files it is skipped."""
        name = slot.field.name
        source = self.texts.read(name, self.values[slot.name], name, literal=False).source
        self._refuse_undecoded(source)
        text = source.text
        lines = LINE_BREAK.split(_FINAL_BREAK.sub("", text)) if text else []
        kept = lines if name == "words" else filter(None, map(str.strip, lines))
        return [_read_word(slot, each) for each in kept]

    def _refuse_undecoded(self, source: Source) -> None:
        """Refuse bytes that are not UTF-8, in a file whose text no operation will see."""
        if cause := source.undecoded():
            self.texts.sources[source.name] = source
            raise InvalidInput((cause,))

    def _refuse_no_input(self) -> None:
        """An optional text may be left out only for the JSON that stands in for it."""
        slots = self.signature.slots
        texts = [s for s in slots if s.kind is Kind.TEXT and s.positional and not s.required]
        others = [s for s in slots if s.kind is Kind.JSON and not s.required]
        if texts and others and not any(s in self._typed_slots for s in (*texts, *others)):
            fail(f"{texts[0].label} is missing: give it, or {others[0].label}", "usage")

    def _record(self, parent: Field, fields: dict[str, Any]) -> object:
        assert isinstance(parent.shape, Record)
        slots = [slot for slot in self.signature.slots if slot.parent is parent]
        for slot in slots:
            if slot.field.required and slot.field.name not in fields:
                other = next(each for each in slots if each.field.name in fields)
                fail(f"{other.label} needs {slot.label}", "usage")
        return parent.shape.build(**fields)


def _read_word(slot: Slot, typed: Any) -> object:
    if read := from_word(slot.field):
        return read(checked_utf8(typed, slot.label))
    if choices_of(slot):
        return read_choice(slot, typed)
    shape = slot.field.shape
    assert isinstance(shape, Scalar)
    if shape.type is str:
        checked_utf8(typed, slot.label)
    if shape.type is int and typed not in integer_range(shape):
        fail(f"{slot.label} is out of range: the maximum is {integer_range(shape)[-1]}", "usage")
    return typed
