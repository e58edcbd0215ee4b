"""Write records as XML text.

Spyne takes about 90 µs a record, which is too slow for a list of tokens. Here a list is written a
field at a time: each field becomes a column of strings, and the columns are joined at the end, so
that nearly all the looping is done inside comprehensions and `str.join`.
"""

import re
from collections.abc import Sequence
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
            column = self.column(record, field, list(map(attrgetter(field.name), values)))
            (attributes if field.place is Place.ATTRIBUTE else content).append(column)
        opening = repeat(f"<{tag}{declarations}", len(values))
        rest = (repeat(">"), *content, repeat(f"</{tag}>")) if content else (repeat("/>"),)
        return list(map("".join, zip(opening, *attributes, *rest, strict=False)))

    def column(self, record: Record, field: Field, values: list[Any]) -> list[str]:
        if field.repeated:
            items = iter(self.items(record, field, list(chain.from_iterable(values))))
            return ["".join(islice(items, len(value))) for value in values]
        present = [value for value in values if value is not None]
        if len(present) == len(values):
            return self.items(record, field, values)
        if field.required:
            raise ValueError(f"{record.name}.{field.wire_name} is required")
        items = iter(self.items(record, field, present))
        return ["" if value is None else next(items) for value in values]

    def items(self, record: Record, field: Field, values: list[Any]) -> list[str]:
        if not values:
            return []
        name = field.wire_name
        tag = f"common:{name}" if record.namespace == COMMON else name
        if isinstance(field.shape, Record):
            return self.records(field.shape, tag, values)
        texts = _scalars(field.shape, values)
        # A long name that many records share is one string so far: count it before it is copied.
        self.chars += sum(map(len, texts))
        self.budget.check(REPLY_CHARS, self.chars)
        if field.place is Place.ATTRIBUTE:
            return [f' {name}="{text}"' for text in texts]
        return texts if field.place is Place.CONTENT else [f"<{tag}>{t}</{tag}>" for t in texts]


def _scalars(scalar: Scalar, values: list[Any]) -> list[str]:
    if scalar.type is bool:
        return ["true" if value else "false" for value in values]
    if scalar.type in (int, float):
        return list(map(str, values))
    escaped = {text: escape(text) for text in filter(_SPECIAL.search, set(values))}
    return list(map(escaped.get, values, values)) if escaped else values
