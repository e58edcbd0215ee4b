"""Cutting a text into tokens, and the automaton that does it."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, abridged, has_errors
from soapwort.base.source import UNDECODED, Source, Span
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report, counted
from soapwort.reports.tables import Table
from soapwort.subjects.automata.operations.export_formats import (
    AlsoExport,
    ExportFormat,
    ExportText,
    exported,
)
from soapwort.subjects.automata.operations.forms import with_names
from soapwort.subjects.automata.operations.records import Automaton, SummaryOnly, automaton_record
from soapwort.subjects.automata.operations.views import automaton_parts
from soapwort.subjects.lexer.algorithms.scanner import stray_character
from soapwort.subjects.lexer.operations.specs import Lexer, read_lexer


class Token(NamedTuple):
    """A token, and the line and column at which it starts, in code points from 1."""

    kind: Annotated[Attribute[str], Help("The name of its rule.")]
    text: Annotated[Attribute[str], Help("The characters that the rule matched.")]
    line: Annotated[Attribute[int], Help("The line of its first character.")]
    column: Annotated[Attribute[int], Help("The column of its first character.")]
    error: Annotated[
        Attribute[str | None],
        Help("A lexical error in or beside it. Parse refuses such a token."),
    ] = None


@dataclass(frozen=True, slots=True)
class TokenizeResult:
    """The tokens, without skipped ones or one for the end of input."""

    token_count: int
    tokens: tuple[Token, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        title = counted(self.token_count, "token")
        rows = [[str(t.line), str(t.column), t.kind, t.text] for t in self.tokens]
        listing = Table(title, ["Line", "Column", "Kind", "Text"], rows) if rows else f"{title}."
        return Report([listing], yes=not has_errors(self.diagnostics))


def tokenize(
    budget: Budget,
    lexer: Lexer,
    text: Annotated[str, Help("The text to cut into tokens.")],
    summary_only: Annotated[bool, Help("Count the tokens, and leave out their list.")] = False,
) -> TokenizeResult:
    """Cut a text into tokens: the longest match wins, then the first rule.

    A stray character is a diagnostic, and scanning goes on after it.

    Example: soapwort lexer tokenize examples/json.lex '{"a": [1, true]}'
    """
    scanner, warnings = read_lexer(lexer, budget)
    source = Source(text, "text")
    tokens: list[Token] = []
    strays: list[Diagnostic] = []
    count, marked, has_undecoded = 0, 0, UNDECODED in text
    for kind, start, end in scanner.scan(source.text, budget):
        if kind is None:
            if len(strays) <= MAX_DIAGNOSTICS:
                strays.append(stray_character(source, start))
            continue
        if has_undecoded and len(strays) <= MAX_DIAGNOSTICS:
            undecoded = source.undecoded(Span(start, end))
            if undecoded:
                strays.append(undecoded)
        count += 1
        if not summary_only:
            budget.check(REPLY_ITEMS, count, "the text has more than {} tokens")
            line, column = source.locate(start)
            tokens.append(Token(kind, source.text[start:end], line, column))
            if marked < len(strays):
                tokens[-1], marked = _with_error(tokens[-1], strays[marked]), len(strays)
    if tokens and marked < len(strays):
        tokens[-1] = _with_error(tokens[-1], strays[marked])
    return TokenizeResult(count, tuple(tokens), warnings + abridged(strays))


def _with_error(token: Token, error: Diagnostic) -> Token:
    """A stray character is no token, so whoever gets only the list could not tell it was there."""
    return token._replace(error=f"line {error.line}, column {error.column}: {error.message}")


@dataclass(frozen=True, slots=True)
class BuildScannerResult:
    """The scanner's minimal DFA. Each accepting state has the `token` that wins there."""

    state_count: int
    automaton: Automaton | None = None
    handout: ExportText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(automaton_parts(self.state_count, self.automaton))


def build_scanner(
    budget: Budget,
    lexer: Lexer,
    summary_only: SummaryOnly = False,
    export: AlsoExport = None,
) -> BuildScannerResult:
    """Make the one DFA that recognises all of a lexer's tokens.

    Example: soapwort lexer build-scanner examples/json.lex --export svg --out scanner.svg
    """
    scanner, warnings = read_lexer(lexer, budget)
    if summary_only and not export:
        return BuildScannerResult(scanner.dfa.size, diagnostics=warnings)
    automaton = with_names(scanner.dfa, budget)
    tokens = {state: scanner.rules[tag].name for state, tag in automaton.nfa.accepting.items()}
    record = None if summary_only else automaton_record(automaton, budget, tokens=tokens)
    handout = exported(automaton, export, budget, tokens) if export else None
    if export in (ExportFormat.TABLE, ExportFormat.JFLAP):
        message = f"the format {export} cannot say which token each state accepts"
        warnings += (Diagnostic("warning", "export", message, "export"),)
    return BuildScannerResult(scanner.dfa.size, record, handout, warnings)
