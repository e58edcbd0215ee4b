"""The pieces that a student's answer is cut into."""

from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.source import Span


class Written(NamedTuple):
    """A part of the answer, and its place. An answer that was sent as records has no places."""

    text: str
    span: Span | None = None

    def part(self, start: int, end: int) -> "Written":
        """A stretch of the text, without the blanks around it."""
        text = self.text[start:end].lstrip()
        start, text = end - len(text), text.rstrip()
        if self.span is None:
            return Written(text)
        return Written(text, Span(self.span.start + start, self.span.start + start + len(text)))


class Role(Enum):
    ANSWER = auto()
    CHAINED = auto()  # As FIRST(T) is in FIRST(E) = FIRST(T) = {id}.
    STEP = auto()  # Working, such as $ ∈ FOLLOW(E), which an answer must follow.


class Entry(NamedTuple):
    """What is said of one set or cell. `column` is a terminal, or a word such as FIRST."""

    row: Written
    column: Written
    value: Written
    role: Role = Role.ANSWER


class Unreadable(NamedTuple):
    part: Written
    message: str
    hint: str
