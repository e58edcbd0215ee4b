"""Read a list of records that are nothing but attributes, as the longest replies are.

It goes a column at a time, so that most of the looping is done by `map`, outside Python.
"""

from collections.abc import Sequence
from itertools import repeat
from operator import attrgetter

from soapwort_client.codec.places import AnyXml
from soapwort_client.codec.plans import Field, plan_of

_TEXT = attrgetter("text")
_ATTRIBUTES = attrgetter("attrib")


def read_rows(cls: type, elements: Sequence[AnyXml]) -> list[object] | None:
    """None if any row has something unusual, which the decoder must then look at."""
    if any(map(len, elements)) or any(map(_TEXT, elements)):
        return None
    records: list[object] = list(map(object.__new__, repeat(cls, len(elements))))
    unread = sum(map(len, map(_ATTRIBUTES, elements)))
    for field in plan_of(cls).fields:
        texts: Sequence[str | None] = [None] * len(elements)
        if unread:
            texts = list(map(AnyXml.get, elements, repeat(field.tag)))
        absent = texts.count(None)
        if absent and field.required:
            return None
        unread -= len(texts) - absent
        try:
            list(map(setattr, records, repeat(field.name), _values(field, texts)))
        except (ValueError, ArithmeticError):
            return None
    return None if unread else records


def _values(field: Field, texts: Sequence[str | None]) -> Sequence[object]:
    read = field.read
    if read is None or read is str:
        return texts
    return [None if text is None else read(text) for text in texts]
