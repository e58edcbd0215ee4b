"""Costly values that never change. A command makes those that it needs, and a server all."""

from collections.abc import Callable
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_MAKERS: list[Callable[[], object]] = []


def once(make: Callable[[], T]) -> Callable[[], T]:
    _MAKERS.append(cached := cache(make))
    return cached


def make_all() -> None:
    for make in _MAKERS:
        make()
