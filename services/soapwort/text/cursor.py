"""A place in a list of tokens, for every reader that works by recursive descent."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from soapwort.base.source import Span


class HasKind(Protocol):
    @property
    def kind(self) -> str: ...

    @property
    def span(self) -> Span: ...


Token = TypeVar("Token", bound=HasKind)


class TokenCursor(Generic[Token]):
    """`token` is the next to be taken. After the last one it is `end`, however many are taken."""

    def __init__(self, tokens: Sequence[Token], end: Token) -> None:
        self.tokens = tokens
        self._end = end
        self.seek(0)

    def seek(self, position: int) -> None:
        self.position = min(position, len(self.tokens))
        self.token = self.peek(0)

    def peek(self, ahead: int) -> Token:
        position = self.position + ahead
        return self.tokens[position] if position < len(self.tokens) else self._end

    @property
    def previous(self) -> Token:
        """The last token taken, or at the start the first."""
        return self.tokens[self.position - 1] if self.position else self.token

    def at(self, *kinds: str) -> bool:
        return self.token.kind in kinds

    def take(self) -> Token:
        token, position = self.token, self.position + 1
        if position < len(self.tokens):  # As `seek`, for the usual case.
            self.position, self.token = position, self.tokens[position]
        else:
            self.seek(position)
        return token

    def accept(self, *kinds: str) -> bool:
        """Take the token if it is of one of these kinds."""
        found = self.token.kind in kinds
        if found:
            self.take()
        return found

    def take_all(self, *kinds: str) -> list[Token]:
        """Take tokens for as long as they are of these kinds."""
        taken = []
        while self.at(*kinds):
            taken.append(self.take())
        return taken

    def taken_since(self, position: int) -> Sequence[Token]:
        return self.tokens[position : self.position]

    def since(self, start: Span) -> Span:
        """From `start` to the end of the last token taken."""
        return Span(start.start, self.previous.span.end)
