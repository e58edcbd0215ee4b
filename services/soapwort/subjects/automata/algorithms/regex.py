"""The abstract syntax of regular expressions. A `CharSet` stands for any one of its characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from soapwort.text.charset import CharSet


@dataclass(frozen=True, slots=True)
class Concatenation:
    parts: tuple["Regex", ...]


@dataclass(frozen=True, slots=True)
class Union:
    choices: tuple["Regex", ...]


@dataclass(frozen=True, slots=True)
class Repetition:
    body: "Regex"
    minimum: int
    maximum: int | None  # None is no maximum.


class Anchor(Enum):
    LINE_START = "^"
    LINE_END = "$"


Regex = CharSet | Concatenation | Union | Repetition | Anchor

EMPTY_WORD = Concatenation(())
EMPTY_LANGUAGE = CharSet()


def parts_of(regex: Regex) -> Iterator[Regex]:
    """The regex and all that it is made of."""
    pending = [regex]
    for part in pending:
        yield part
        match part:
            case Concatenation(inner) | Union(inner):
                pending += inner
            case Repetition(body):
                pending.append(body)


def literal(text: str) -> Regex:
    return Concatenation(tuple(map(CharSet.of, text)))
