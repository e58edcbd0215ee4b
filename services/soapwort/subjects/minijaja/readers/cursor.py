"""The parser's place in the tokens, and how it reports an error and recovers from it."""

from collections.abc import Callable
from typing import TypeVar

from soapwort.base.budget import NESTING, Budget
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, quoted
from soapwort.base.source import LINE_BREAK, Source, Span
from soapwort.subjects.lexer.readers.minijaja import IDENT, KEYWORDS
from soapwort.subjects.minijaja.algorithms.syntax import Name
from soapwort.subjects.minijaja.readers import lexicon
from soapwort.subjects.minijaja.readers.lexicon import END, INVALID, Token
from soapwort.text.cursor import TokenCursor

T = TypeVar("T")


class Abandon(Exception):
    """Gives up the declaration or instruction in hand, once its error has been reported."""


class Cursor(TokenCursor[Token]):
    def __init__(self, source: Source, budget: Budget) -> None:
        tokens = lexicon.tokens(source, budget)
        end = tokens.pop()
        super().__init__(tokens, end)
        self.source = source
        self.budget = budget
        self.depth = 0
        self._max_depth = budget.allowed(NESTING)
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        self._last_error_at = -1

    def expect(self, kind: str, hint: str | None = None) -> Token:
        if self.token.kind != kind:
            raise self.unexpected(f"'{kind}'", hint)
        return self.take()

    def name(self) -> Name:
        if self.token.kind != IDENT:
            reserved = self.token.kind in KEYWORDS
            raise self.unexpected(
                "a name", f"'{self.token.text}' is reserved" if reserved else None
            )
        token = self.take()
        return Name(token.text, token.span)

    def starts_line(self) -> bool:
        gap = (self.previous.span.end, self.token.span.start)
        return bool(LINE_BREAK.search(self.source.text, *gap))

    def nested(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > self._max_depth:
            raise self.budget.exceeded(NESTING)
        try:
            return read()
        finally:
            self.depth -= 1

    def report(self, diagnostic: Diagnostic) -> None:
        """A second error at the same token would only follow from the first."""
        if self.position != self._last_error_at and len(self.errors) <= MAX_DIAGNOSTICS:
            self.errors.append(diagnostic)
        self._last_error_at = self.position

    def error(self, message: str, span: Span, hint: str | None = None) -> Abandon:
        self.report(self.source.error("syntax", message, span, hint))
        return Abandon()

    def unexpected(self, wanted: str, hint: str | None = None) -> Abandon:
        if self.token.kind == INVALID:
            self.report(lexicon.explain(self.token, self.source))
            return Abandon()
        found = "the end of the file" if self.token.kind == END else quoted(self.token.text)
        return self.error(f"expected {wanted}, but found {found}", self.token.span, hint)

    def skip_item(self, start: int) -> None:
        """Skip the rest of what began at token `start`: past its `;`, or up to its block's `}`."""
        if self.token.kind == END or len(self.errors) > MAX_DIAGNOSTICS:
            self.seek(len(self.tokens))
            self._last_error_at = self.position
            return
        read = [token.kind for token in self.taken_since(start)]
        braces = read.count("{") - read.count("}")
        # An `else`, or the `while` of Java's do … while, belongs to the same instruction.
        continuation = "while" if self.tokens[start].text == "do" else "else"
        while self.token.kind != END and (braces or self.token.kind not in ("}", "main")):
            token = self.take()
            if token.kind == "{":
                braces += 1
            elif token.kind == "}":
                braces -= 1
            if braces == 0 and self.token.kind != continuation and self.ends_item(token):
                break
        if self.token.kind == END:
            self._last_error_at = self.position

    def ends_item(self, taken: Token) -> bool:
        if taken.kind == INVALID:
            return taken.text.startswith('"')  # An unclosed string swallows the `;` of its line.
        return taken.kind == ";" or (taken.kind == "}" and self.token.kind != ";")
