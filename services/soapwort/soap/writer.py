"""Write records as XML text.

Spyne takes about 90 µs a record, which is too slow for a list of tokens. Here a list is written a
field at a time: each field becomes a column of strings, and the columns are joined at the end, so
that nearly all the looping is done inside comprehensions and `str.join`.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import Any

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.wire import Place
from soapwort.contract.shapes import COMMON, Field, Record, Scalar

# Blanks other than the space are escaped too, or a parser would normalise them.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ENTITIES |= {blank: f"&#{ord(blank)};" for blank in "\t\n\r"}
_SPECIAL = re.compile(r'[&<>"\x00-\x1f\ud800-\udfff\ufffe\uffff]')

_ITEMS_AT_ONCE = 4_096  # Few enough to stay in the processor's cache.
_TEXT_OF: dict[type, Callable[[Any], str]] = {
    bool: lambda value: "true" if value else "false",
    int: str,
}


def escape(text: str) -> str:
    """What XML cannot carry becomes U+FFFD. No text that arrived as XML holds such a character."""
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], "\ufffd"), text)


def write(record: Record, value: object, budget: Budget) -> str:
    """A record as an element of its own name that declares its namespaces."""
    declarations = f' xmlns="{record.namespace}" xmlns:common="{COMMON}"'
    (text,) = _Writer(budget).records(record, record.name, [value], declarations)
    return text


class _Writer:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.chars = 0

    def records(
        self, record: Record, tag: str, values: Sequence[Any], declarations: str = ""
    ) -> list[str]:
        attributes: list[list[str]] = []
        content: list[list[str]] = []
        for field in record.fields:
            if column := self.column(record, field, list(map(attrgetter(field.name), values))):
                (attributes if field.place is Place.ATTRIBUTE else content).append(column)
        opening = repeat(f"<{tag}{declarations}", len(values))
        is_empty = all(field.place is Place.ATTRIBUTE for field in record.fields)
        rest = (repeat("/>"),) if is_empty else (repeat(">"), *content, repeat(f"</{tag}>"))
        return list(map("".join, zip(opening, *attributes, *rest, strict=False)))

    def column(self, record: Record, field: Field, values: list[Any]) -> list[str]:
        """The field's text in each record. It may be no list at all, if none has the field."""
        if not field.repeated:
            is_absent = not field.required and all(value is None for value in values)
            return [] if is_absent else self.items(record, field, values)
        if not any(values):
            return []
        if len(values) == 1:  # The longest lists are the reply's own.
            pieces = range(0, len(values[0]), _ITEMS_AT_ONCE)
            slices = (values[0][start : start + _ITEMS_AT_ONCE] for start in pieces)
            return ["".join(["".join(self.items(record, field, each)) for each in slices])]
        items = iter(self.items(record, field, list(chain.from_iterable(values))))
        return ["".join(islice(items, len(value))) for value in values]

    def items(self, record: Record, field: Field, values: Sequence[Any]) -> list[str]:
        tag = f"common:{field.wire_name}" if record.namespace == COMMON else field.wire_name
        if not isinstance(field.shape, Record):
            return self.scalars(record, field, tag, values)
        present = [value for value in values if value is not None]
        if len(present) == len(values):
            return self.records(field.shape, tag, values) if values else []
        _check_optional(record, field)
        texts = iter(self.items(record, field, present))
        return ["" if value is None else next(texts) for value in values]

    def scalars(self, record: Record, field: Field, tag: str, values: Sequence[Any]) -> list[str]:
        """A long list has few distinct values, and each is written once."""
        assert isinstance(field.shape, Scalar)
        if field.shape.type is float:  # Equal floats may be spelt differently, as 0.0 and -0.0.
            values = [None if value is None else str(value) for value in values]
        text_of = _TEXT_OF.get(field.shape.type, escape)
        before, after = _around(field, tag)
        written: dict[object, str] = {}
        for value, times in Counter(values).items():
            if value is None:
                _check_optional(record, field)
                written[value] = ""
            else:
                text = text_of(value)
                written[value] = f"{before}{text}{after}"
                self.chars += times * len(text)
        # A long name that many records share is one string so far: count it before it is copied.
        self.budget.check(REPLY_CHARS, self.chars)
        return [written[value] for value in values]


def _check_optional(record: Record, field: Field) -> None:
    if field.required or field.repeated:
        raise ValueError(f"{record.name}.{field.wire_name} is required")


def _around(field: Field, tag: str) -> tuple[str, str]:
    if field.place is Place.ATTRIBUTE:
        return f' {field.wire_name}="', '"'
    return ("", "") if field.place is Place.CONTENT else (f"<{tag}>", f"</{tag}>")
