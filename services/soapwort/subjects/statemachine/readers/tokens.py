"""Umple's tokens, and a cursor over them.

The code in actions and methods is cut up too, so that a brace in a string or a comment is not
counted. Cost: linear.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import PROGRAM_TOKENS, Budget
from soapwort.base.diagnostics import character_name, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.text.cursor import TokenCursor

ARROW = "->"
END = ""
CLOSERS = {"{": "}", "(": ")", "[": "]"}

_TOKEN = re.compile(
    r"""
      (?P<layout> // \ ? \$\?\[End_of_model\] (?s:.*) )  # The editor keeps positions after this.
    | (?P<blank> \s+ | //[^\r\n]* | /\* (?s:.*?) \*/ )
    | (?P<unclosed> /\* )
    | (?P<arrow> [-‐‑‒–—―−]{1,3}> | [→⟶] )
    | \d++ \. \d++ | (?: \w [\u0300-\u036f]*+ )++
    | ["“] (?: \\. | [^"”\\\r\n] )*+ ["”]?
    | (?<!\w) ['‘] (?: \\. | [^'’\\\r\n] ){0,200}+ ['’]
    | \|\| | && | [=!<>]= | .
    """,
    re.VERBOSE,
)
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | {"“": '"', "”": '"', "‘": "'", "’": "'", "≤": "<=", "≥": ">=", "≠": "!=", "\xa0": " "}
)
_NAME = re.compile(r"[^\W\d]|\d\w*\Z")


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def kind(self) -> str:
        """Umple reserves no word, so the reader tells tokens apart by their text."""
        return self.text

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def is_name(self) -> bool:
        return bool(_NAME.match(self.text))


def scan(source: Source, budget: Budget) -> Iterator[Token]:
    count = 0
    for found in _TOKEN.finditer(source.text):
        if found.lastgroup == "unclosed":
            raise source.invalid(
                "umple-syntax", "this comment is never closed", Span(*found.span())
            )
        if found.lastgroup not in ("blank", "layout"):
            source.refuse_undecoded(Span(*found.span()))
            count += 1
            budget.check(PROGRAM_TOKENS, count, "a machine or an event has more than {} tokens")
            yield Token(ARROW if found["arrow"] else found[0].translate(_PLAIN), *found.span())


def as_written(tokens: Sequence[Token]) -> str:
    """The tokens as they were written, on one line and without comments."""
    parts = [tokens[0].text] if tokens else []
    for left, right in pairwise(tokens):
        if left.end < right.start:
            parts.append(" ")
        parts.append(right.text)
    return "".join(parts)


def canonical_name(tokens: Sequence[Token]) -> str:
    """The one spelling of a name: no empty brackets, and blanks only between words."""
    parts: list[str] = []
    for number, token in enumerate(tokens):
        if token.text == ")" and parts and parts[-1] == "(":
            parts.pop()
        elif number > 0 and token.is_name and tokens[number - 1].is_name:
            parts.append(f" {token.text}")
        else:
            parts.append(token.text)
    return "".join(parts)


class Cursor(TokenCursor[Token]):
    def __init__(self, source: Source, tokens: Sequence[Token], end: int) -> None:
        super().__init__(tokens, Token(END, end, end))
        self.source = source

    def name(self, what: str) -> Token:
        if not self.token.is_name:
            raise self.expected(what)
        return self.take()

    def group(self, hint: str | None = None) -> Sequence[Token]:
        """What lies between the bracket here and its partner."""
        opener, start, depth = self.take(), self.position, 1
        closer = CLOSERS[opener.text]
        while depth:
            text = self.take().text
            if text == END:
                raise self.unclosed(opener, hint)
            if text == opener.text:
                depth += 1
            elif text == closer:
                depth -= 1
        return self.tokens[start : self.position - 1]

    def unclosed(self, opener: Token, hint: str | None = None) -> InvalidInput:
        message = f"this {quoted(opener.text)} is never closed"
        return self.source.invalid("umple-syntax", message, opener.span, hint)

    def expected(self, what: str) -> InvalidInput:
        text = self.token.text
        if text == END:
            found = "the end"
        elif len(text) == 1:
            found = character_name(text)
        else:
            found = quoted(text)
        message = f"expected {what}, but found {found}"
        return self.source.invalid("umple-syntax", message, self.token.span)
