"""The unit that the OA analyser sends its errors to. It words them, and decides nothing."""

from collections.abc import Callable

from soapwort.base.diagnostics import (
    MAX_DIAGNOSTICS,
    Diagnostic,
    abridged,
    character_name,
    quoted,
)
from soapwort.base.source import Source, Span
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Unit
from soapwort.subjects.pushdown.algorithms.dataflow.lists import Lexeme

# For each millicommand: a code, a message and a hint.
_ERRORS = {
    "Stray": ("stray-character", "{character} cannot start a token", None),
    "BadNumber": ("bad-number", "{text} is not a number", "a number looks like 12, -3 or 0.5"),
    "OpenString": (
        "unclosed-string",
        "the string has no closing quote",
        'close it on the same line, with " if it opens with " and with ” otherwise',
    ),
    "Unexpected": ("unexpected-token", "expected {expected}, found {text}", None),
    "EarlyEnd": ("unexpected-end", "expected {expected}, but the text ends", None),
    "Unmatched": ("unmatched-brace", "this brace closes no capsule", None),
    "Unclosed": ("unclosed-brace", "this capsule is never closed", None),
    "Undeclared": ("undeclared-name", "{text} is not declared", "declare it before this use"),
    "Redeclared": ("redeclared-name", "{text} is already declared, as {kind}", None),
    "WrongKind": ("wrong-kind", "expected {expected}, but {text} is {kind}", None),
}
_BARE_WORD = ("bare-word", "{text} is not declared, so it stands for itself", None)


class Log(Unit):
    """Keeps the first errors and the first warnings, so that junk costs no more than valid text."""

    def __init__(self, source: Source) -> None:
        self.errors: list[Diagnostic] = []
        self._warnings: list[Diagnostic] = []
        self._source = source
        self._expected = ""
        super().__init__(
            "Log",
            ExpectedSet=self._expect,
            BareWord=self._noting(self._warnings, source.warning, *_BARE_WORD),
            **{name: self._noting(self.errors, source.error, *e) for name, e in _ERRORS.items()},
        )

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        errors = sorted(self.errors, key=lambda error: (error.line, error.column))
        return abridged(errors + self._warnings)

    def _expect(self, expected: str) -> None:
        self._expected = expected

    def _noting(
        self,
        notes: list[Diagnostic],
        diagnostic: Callable[[str, str, Span, str | None], Diagnostic],
        code: str,
        message: str,
        hint: str | None,
    ) -> Callable[[Lexeme], None]:
        def note(lexeme: Lexeme) -> None:
            if len(notes) <= MAX_DIAGNOSTICS:
                span = Span(lexeme.start, lexeme.start + len(lexeme.text))
                worded = self._worded(message, lexeme)
                notes.append(diagnostic(code, worded, span, hint or self._declaration(lexeme)))

        return note

    def _worded(self, message: str, lexeme: Lexeme) -> str:
        return message.format(
            text=quoted(lexeme.text),
            character=character_name(lexeme.text[0]) if lexeme.text else "",
            kind=f"{'an' if lexeme.kind == 'attribute' else 'a'} {lexeme.kind}",
            expected=self._expected,
        )

    def _declaration(self, name: Lexeme) -> str | None:
        if name.declared is None:
            return None
        line, column = self._source.locate(name.declared)
        return f"{quoted(name.text)} is declared at line {line}, column {column}"
