"""The abstract syntax of regular expressions. A `CharSet` stands for any one of its characters."""

from dataclasses import dataclass
from enum import Enum

from soapwort.regular.charset import CharSet


@dataclass(frozen=True, slots=True)
class Concatenation:
    parts: tuple["Regex", ...]


@dataclass(frozen=True, slots=True)
class Union:
    choices: tuple["Regex", ...]


@dataclass(frozen=True, slots=True)
class Repetition:
    body: "Regex"
    least: int
    most: int | None


class Anchor(Enum):
    LINE_START = "^"
    LINE_END = "$"


Regex = CharSet | Concatenation | Union | Repetition | Anchor

EMPTY_WORD = Concatenation(())
EMPTY_LANGUAGE = CharSet()


def literal(text: str) -> Regex:
    return Concatenation(tuple(map(CharSet.of, text)))
