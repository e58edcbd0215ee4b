"""Make many named tuples at once, from a column for each field."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import TypeVar

T = TypeVar("T", bound=tuple[object, ...])


def records(cls: type[T], *columns: Iterable[object]) -> Iterator[T]:
    """As `map(cls, *columns)`, but without the constructor, which is Python and takes longer."""
    return map(tuple.__new__, repeat(cls), zip(*columns, strict=False))
