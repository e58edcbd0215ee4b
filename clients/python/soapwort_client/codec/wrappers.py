"""The base of a record that is only an element round one list."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any, Generic, TypeVar, overload

T = TypeVar("T")


class ListWrapper(Generic[T]):
    """It can be read as that list, and equals it.

    It is no `Sequence`, whose methods `count` and `index` could clash with its field.
    """

    __slots__ = ()

    def _list(self: Any) -> Sequence[T]:
        items: Sequence[T] = getattr(self, fields(self)[0].name)
        return items

    def __iter__(self) -> Iterator[T]:
        return iter(self._list())

    def __len__(self) -> int:
        return len(self._list())

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        return self._list()[index]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list | type(self)):
            return list(self) == list(other)
        return NotImplemented
