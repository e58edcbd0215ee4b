"""A grammar's rules as they were written: words, signs and bars, each with its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.source import Span

PRIMES = str.maketrans({**dict.fromkeys("’′´ʹʼ\uf0a2", "'"), "″": "''", "‴": "'''"})
# U+F0xx are the Symbol font's, and the others are mathematics in bold or italics.
SPELLINGS = PRIMES | str.maketrans(
    dict.fromkeys("\uf065ɛ𝜀𝜖𝛆𝛜𝜺𝝐", "ε") | dict.fromkeys("\uf06c𝜆𝛌𝝀", "λ")
)
# A prime or a subscript belongs to its letter.
LETTER = re.compile(r".[₀-₉]*'*")


class Kind(Enum):
    WORD = auto()  # A run of letters, digits and _, with its primes.
    PUNCTUATION = auto()
    BRACKETED = auto()
    QUOTED = auto()  # With no text, it is the empty word.
    BAR = auto()
    OPERATOR = auto()  # A bracket or a repetition of EBNF.
    CLASS = auto()  # A class of EBNF that has too many members to list.


class Piece(NamedTuple):
    kind: Kind
    text: str  # Without brackets or quotes, and with ' for any prime.
    span: Span

    def is_sign(self, *signs: str) -> bool:
        return self.kind in (Kind.PUNCTUATION, Kind.OPERATOR) and self.text in signs


# What stands beyond the ends of a body.
EDGE = Piece(Kind.BAR, "|", Span(-1, -1))


@dataclass(frozen=True, slots=True)
class WrittenRule:
    left: list[Piece]  # One piece, unless the grammar is not context-free.
    body: list[Piece] = field(default_factory=list)

    @property
    def head(self) -> Piece:
        return self.left[0]

    def alternatives(self) -> list[list[Piece]]:
        found: list[list[Piece]] = [[]]
        for piece in self.body:
            if piece.kind is Kind.BAR:
                found.append([])
            else:
                found[-1].append(piece)
        return found


def in_context(pieces: Sequence[Piece]) -> Iterator[tuple[Piece, Piece, Piece]]:
    """Each piece between its neighbours."""
    return zip([EDGE, *pieces], pieces, [*pieces[1:], EDGE], strict=False)


def choice_of(members: Sequence[str], span: Span) -> Iterator[Piece]:
    """The pieces of `("a" | "b" | …)`."""
    for count, member in enumerate(members):
        yield Piece(Kind.BAR, "|", span) if count else Piece(Kind.OPERATOR, "(", span)
        yield Piece(Kind.QUOTED, member, span)
    yield Piece(Kind.OPERATOR, ")", span)
