"""Lexemes as columns of numbers. An object for each would cost more than finding it did."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

STRAY = -1  # In place of a rule, for a character that starts no token.
BATCH_SIZE = 32_768

Row = tuple[int, int, int]


class Batch(NamedTuple):
    rules: Sequence[int]  # By their numbers.
    starts: Sequence[int]
    ends: Sequence[int]

    @staticmethod
    def of(rows: Sequence[Row]) -> "Batch":
        return Batch(*zip(*rows, strict=True)) if rows else Batch((), (), ())

    def rows(self) -> Iterator[Row]:
        return zip(self.rules, self.starts, self.ends, strict=True)

    def texts(self, text: str) -> list[str]:
        return [text[start:end] for start, end in zip(self.starts, self.ends, strict=True)]


def in_batches(rows: Iterable[Row]) -> Iterator[Batch]:
    rest = iter(rows)
    while taken := list(islice(rest, BATCH_SIZE)):
        yield Batch.of(taken)
