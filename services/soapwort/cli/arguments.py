"""From what was typed to the values that an operation takes."""

import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

from soapwort.base.errors import InvalidInput
from soapwort.base.source import LINE_BREAK, Source
from soapwort.cli.choices import choices_of, chosen, format_for, offered
from soapwort.cli.parameters import Kind, Signature, Slot, from_text, from_word
from soapwort.cli.records import from_json, integer_range
from soapwort.cli.terminal import fail
from soapwort.cli.texts import Text, Texts, checked
from soapwort.contract.shapes import Field, Record, Scalar

_FINAL_BREAK = re.compile(r"(\r\n?|\n)\Z")


class Arguments:
    def __init__(self, signature: Signature, values: dict[str, Any], out: Path | None) -> None:
        """`out` is the file for a result that is not JSON. Its suffix may choose a format."""
        if out:
            given = {name for name, value in values.items() if value is not None}
            values = values | format_for(out, signature.slots, given)
        self.signature = signature
        self.values = values
        self.texts = Texts({s.field.wire_name: s.label for s in reversed(signature.slots)})
        self._given = [slot for slot in signature.slots if values[slot.name] is not None]

    def request(self) -> dict[str, Any]:
        """The operation's keyword arguments, but for a folder's submissions."""
        request: dict[str, Any] = {}
        flattened: dict[Field, dict[str, Any]] = defaultdict(dict)
        for slot in self.signature.slots:
            if slot.parent and slot.parent.required:
                flattened.setdefault(slot.parent, {})
            if slot.required and choices_of(slot) and slot not in self._given:
                fail(f"{slot.label} is missing: {offered(slot)}", "usage")
        for slot in self._given:
            if slot.kind is Kind.LINES:
                request[slot.field.name] = (*request.get(slot.field.name, ()), *self._lines(slot))
            elif slot.reader is None and slot.kind is not Kind.FOLDER:
                owner = flattened[slot.parent] if slot.parent else request
                owner[slot.field.name] = self._value(slot)
        return request | {each.name: self._record(each, given) for each, given in flattened.items()}

    def from_text(self, field: Field, text: Text) -> object:
        """The value of a string field, or of one whose record reads itself."""
        content = text.source.text
        if isinstance(field.shape, Scalar):
            # Editors end a file with a line break, which a regex would have to match.
            return _FINAL_BREAK.sub("", content) if field.name == "regex" and text.file else content
        keywords = (slot for slot in self._given if slot.reader is field.shape)
        options = {slot.field.name: self._value(slot) for slot in keywords}
        return from_text(field.shape)(content, text.file, **options)

    def _value(self, slot: Slot) -> object:
        typed = self.values[slot.name]
        if slot.kind in (Kind.SCALAR, Kind.WORDS):
            if not slot.field.repeated:
                return _word(slot, typed)
            words = ",".join(typed).split(",") if choices_of(slot) else typed
            return tuple(_word(slot, each) for each in words)
        name = slot.parent.wire_name if slot.parent else slot.field.wire_name
        # A mistyped file's name may pass for a regex, and would then fail a whole class.
        text = self.texts.read(name, typed, slot.field.name, wary=bool(self.signature.folder))
        if slot.kind is Kind.JSON:
            # A diagnostic's place is in one of the JSON's strings, so it has no line to show.
            self._refuse_undecoded(text.source)
            return from_json(slot.field, text.source)
        self.texts.sources[name] = text.source
        try:
            return self.from_text(slot.field, text)
        except InvalidInput as error:
            # The reader cannot know which parameter it is reading.
            raise InvalidInput(tuple(replace(d, input=name) for d in error.diagnostics)) from None

    def _lines(self, slot: Slot) -> list[object]:
        """Among words, an empty line is the empty word. Elsewhere it is only space."""
        name = slot.field.name
        source = self.texts.read(name, self.values[slot.name], name, literal=False).source
        self._refuse_undecoded(source)
        text = source.text
        lines = LINE_BREAK.split(_FINAL_BREAK.sub("", text)) if text else []
        kept = lines if name == "words" else filter(None, map(str.strip, lines))
        return [_word(slot, each) for each in kept]

    def _refuse_undecoded(self, source: Source) -> None:
        """For a file that has no comments, and whose lines no operation sees."""
        self.texts.sources[source.name] = source
        source.refuse_undecoded()

    def _record(self, parent: Field, given: dict[str, Any]) -> object:
        assert isinstance(parent.shape, Record)
        slots = [slot for slot in self.signature.slots if slot.parent is parent]
        for slot in slots:
            if slot.field.required and slot.field.name not in given:
                other = next(each for each in slots if each.field.name in given)
                fail(f"{other.label} needs {slot.label}", "usage")
        return parent.shape.build(**given)


def _word(slot: Slot, typed: Any) -> object:
    if read := from_word(slot.field):
        return read(checked(typed, slot.label))
    if choices_of(slot):
        return chosen(slot, typed)
    shape = slot.field.shape
    assert isinstance(shape, Scalar)
    if shape.type is str:
        checked(typed, slot.label)
    if shape.type is int and typed not in integer_range(shape):
        fail(f"{slot.label} is out of range: the most is {integer_range(shape)[-1]}", "usage")
    return typed
