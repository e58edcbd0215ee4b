"""Cutting a text into tokens, and the automaton that does it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import repeat
from typing import Annotated, Literal, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.columns import records
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, abridged, has_errors, quoted
from soapwort.base.source import UNDECODED, Source, Span
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Report, counted
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.operations.export_formats import (
    AlsoExport,
    ExportFormat,
    ExportText,
    exported,
)
from soapwort.subjects.automata.operations.forms import with_names
from soapwort.subjects.automata.operations.records import Automaton, SummaryOnly, automaton_record
from soapwort.subjects.automata.operations.views import automaton_parts
from soapwort.subjects.lexer.algorithms.actions import INITIAL, Returns
from soapwort.subjects.lexer.algorithms.batches import STRAY, Batch, Row
from soapwort.subjects.lexer.algorithms.scanner import (
    Rule,
    Scanner,
    echoed_character,
    stray_character,
)
from soapwort.subjects.lexer.operations.specs import Lexer, read_lexer

Returned = Literal["token", "character", "end", "error", "nothing", "unknown"]
RETURNED: dict[Returns, Returned] = {
    Returns.NAME: "token",
    Returns.CHARACTER: "character",
    Returns.FIRST_CHARACTER: "character",
    Returns.END: "end",
    Returns.ERROR: "error",
    Returns.NOTHING: "nothing",
    Returns.UNKNOWN: "unknown",
}


class Token(NamedTuple):
    """A token, and the line and column at which it starts, in code points from 1."""

    kind: Annotated[Attribute[str], Help("The name of its rule, or what its flex action returns.")]
    text: Annotated[Attribute[str], Help("The characters that the rule matched.")]
    line: Annotated[Attribute[int], Help("The line of its first character.")]
    column: Annotated[Attribute[int], Help("The column of its first character.")]
    error: Annotated[
        Attribute[str | None],
        Help("A lexical error in or beside it. Parse refuses such a token."),
    ] = None
    returns: Annotated[
        Attribute[Returned | None],
        Help(
            "From a flex file, what the action gives a parser: token, character, end, error, "
            "nothing, or unknown if only running it would tell."
        ),
    ] = None


@dataclass(frozen=True, slots=True)
class TokenizeResult:
    """The tokens, without skipped ones or one for the end of input."""

    token_count: int
    tokens: tuple[Token, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        title = counted(self.token_count, "token")
        header = ["Line", "Column", "Kind", "Text"]
        rows = [[str(t.line), str(t.column), t.kind, t.text] for t in self.tokens]
        if self.tokens and self.tokens[0].returns:
            header.append("Returns")
            rows = [[*row, t.returns or ""] for row, t in zip(rows, self.tokens, strict=True)]
        listing = Table(title, header, rows) if rows else f"{title}."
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
    problems = _Problems(scanner, source)
    count = 0
    for found in scanner.batches(source.text, budget):
        batch = problems.sifted(found, count)
        count += len(batch.rules)
        if not summary_only:
            budget.check(REPLY_ITEMS, count, "the text has more than {} tokens")
            tokens += _tokens(batch, scanner, source)
    if tokens:
        for index, error in problems.first_errors.items():
            index = min(index, count - 1)
            tokens[index] = _with_error(tokens[index], error)
    diagnostics = abridged([*problems.errors, *problems.warnings])
    return TokenizeResult(count, tuple(tokens), warnings + diagnostics)


def _tokens(batch: Batch, scanner: Scanner, source: Source) -> Iterator[Token]:
    rules, texts = [scanner.rules[each] for each in batch.rules], batch.texts(source.text)
    kinds = map(Rule.kind, rules, texts) if scanner.flex else [rule.name for rule in rules]
    returns = [RETURNED[rule.action.returns] for rule in rules] if scanner.flex else repeat(None)
    return records(Token, kinds, texts, *source.locate_all(batch.starts), repeat(None), returns)


def _is_last_token(rule: Rule) -> bool:
    """What <<EOF>> returns within a comment or a string is more than a mark for the end."""
    return rule.action.returns is Returns.NAME and INITIAL not in rule.conditions


class _Problems:
    """What is wrong with a text. Junk gets only as many diagnostics as can be shown."""

    def __init__(self, scanner: Scanner, source: Source) -> None:
        self.rules, self.source = scanner.rules, source
        self.is_echoed = bool(scanner.flex and scanner.flex.has_default_rule)
        self.has_undecoded = UNDECODED in source.text
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []
        # By the number of the token that it is in, or comes just before.
        self.first_errors: dict[int, Diagnostic] = {}

    def sifted(self, batch: Batch, count: int) -> Batch:
        """The tokens of a batch that follows `count` tokens. Anything else in it is noted."""
        used = set(batch.rules)
        if not (self.has_undecoded or STRAY in used or any(self.rules[n].at_end for n in used)):
            return batch
        tokens: list[Row] = []
        for row in batch.rows():
            known, index = len(self.errors), count + len(tokens)
            if self.is_token(*row):
                tokens.append(row)
            if len(self.errors) > known:
                self.first_errors.setdefault(index, self.errors[known])
        return Batch.of(tokens)

    def is_token(self, number: int, start: int, end: int) -> bool:
        if number == STRAY:
            self.add_stray(start)
            return False
        rule = self.rules[number]
        if rule.at_end and not _is_last_token(rule):
            self.add_end(rule)
            return False
        if self.has_undecoded:
            self.add_undecoded(Span(start, end))
        return True

    def add_stray(self, at: int) -> None:
        if self.is_echoed and self.source.text[at] != UNDECODED:
            if len(self.warnings) <= MAX_DIAGNOSTICS:
                self.warnings.append(echoed_character(self.source, at))
        elif len(self.errors) <= MAX_DIAGNOSTICS:
            self.errors.append(stray_character(self.source, at))

    def add_undecoded(self, span: Span) -> None:
        if len(self.errors) <= MAX_DIAGNOSTICS and (error := self.source.undecoded(span)):
            self.errors.append(error)

    def add_end(self, rule: Rule) -> None:
        name, end = quoted(rule.name), len(self.source.text)
        if rule.action.is_endless:
            message = f"flex would run the action of {name} for ever"
            hint = "end it with yyterminate();"
            self.errors.append(self.source.error("stuck", message, Span(end, end), hint))
        elif rule.action.returns is Returns.ERROR:
            message = f"the text ends too soon: the rule {name} reports an error"
            self.errors.append(self.source.error("lexical-error", message, Span(end, end)))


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
    # Rules that match nothing have no states, as an empty language has none.
    size = scanner.dfa.size if any(scanner.dfa.moves) else 0
    if summary_only and not export:
        return BuildScannerResult(size, diagnostics=warnings)
    automaton = _with_starts(scanner, budget) if size else NamedNfa(Nfa(0, (), {}, []), [])
    tokens = {state: scanner.rules[tag].name for state, tag in automaton.nfa.accepting.items()}
    record = None if summary_only else automaton_record(automaton, budget, tokens=tokens)
    handout = exported(automaton, export, budget, tokens) if export else None
    if export in (ExportFormat.TABLE, ExportFormat.JFLAP):
        message = f"the format {export} cannot say which token each state accepts"
        warnings += (Diagnostic("warning", "export", message, "export"),)
    return BuildScannerResult(size, record, handout, warnings)


def _with_starts(scanner: Scanner, budget: Budget) -> NamedNfa:
    """Several start states are named after their start conditions, with ^ for a line's start."""
    automaton = with_names(scanner.dfa, budget)
    if not scanner.flex or not any(scanner.starts.values()):
        return automaton
    modes = defaultdict(list)
    for (condition, at_line_start), state in scanner.starts.items():
        if not at_line_start or state != scanner.starts[condition, False]:
            modes[state].append("^" * at_line_start + scanner.flex.conditions[condition])
    names = [
        f"<{','.join(modes[state])}>" if state in modes else name
        for state, name in enumerate(automaton.names)
    ]
    return NamedNfa(replace(automaton.nfa, starts=tuple(modes)), names)
