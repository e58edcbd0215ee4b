"""The ways in which a request gives a regular language, and the NFA that each stands for."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.pasted import as_typed
from soapwort.base.source import Excerpt, Source, Span
from soapwort.formats.automaton_table import read_table
from soapwort.formats.jflap_automata import JflapRegex, read_jflap
from soapwort.operations.automata.records import Automaton, numbers, read_automaton
from soapwort.regular.automata import NamedNfa, Nfa
from soapwort.regular.reader import Syntax, read_regex
from soapwort.regular.regex import Regex
from soapwort.regular.thompson import thompson

_XML = re.compile(r"\s*<(\?xml|!--|structure)")
_START_LINE = re.compile(r"^[ \t]*+(start|initial)[ \t:]", re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"\S[^\r\n]*+")
_COMMENT = re.compile(r"#(\s|$)")


class FileFormat(StrEnum):
    """What a text holds: our plain-text table, a JFLAP file, or a regex on a line of its own.

    `auto` tells them apart as the commands do.
    """

    TABLE = "table"
    JFLAP = "jflap"
    REGEX = "regex"
    AUTO = "auto"


@dataclass(frozen=True, slots=True)
class Language:
    """A regular language: one of a regex, an automaton, and the text of a file.

    `syntax` is practical by default. `format` is table by default, or jflap if the text is XML.
    With `splitCommas`, a JFLAP label such as a,b means a or b.
    """

    regex: str | None = None
    syntax: Syntax = Syntax.PRACTICAL
    automaton: Automaton | None = None
    text: str | None = None
    format: FileFormat | None = None
    split_commas: bool = False

    @classmethod
    def from_text(
        cls,
        text: str,
        file: str | None,
        *,
        syntax: Syntax = Syntax.PRACTICAL,
        split_commas: bool = False,
    ) -> Self:
        """A regex, or a file that holds a regex, a table or a JFLAP automaton.

        `split_commas` reads a JFLAP label such as a,b as a or b.
        """
        text = text.removeprefix("\ufeff")
        if _is_xml(text) or (file or "").lower().endswith(".jff"):
            return cls(text=text, format=FileFormat.JFLAP, split_commas=split_commas)
        if file is None and "\n" not in text.strip():
            return cls(text, syntax)
        if len(_content_lines(text)) <= 1 and not _START_LINE.search(text):
            return cls(text=text, syntax=syntax, format=FileFormat.REGEX)
        return cls(text=text, format=FileFormat.TABLE)


@dataclass(frozen=True, slots=True)
class Given:
    """A language in the form in which its author gave it."""

    form: Regex | NamedNfa
    warnings: tuple[Diagnostic, ...]
    budget: Budget

    def nfa(self) -> Nfa:
        """The quickest to work with, where only the language matters."""
        if isinstance(self.form, NamedNfa):
            return self.form.nfa
        return thompson([self.form], self.budget)

    def shown(self) -> NamedNfa:
        """The author's automaton, or the textbook's NFA for a regex."""
        if isinstance(self.form, NamedNfa):
            return self.form
        nfa = thompson([self.form], self.budget, textbook=True)
        return NamedNfa(nfa, numbers(nfa.size))


def read_language(language: Language, budget: Budget, field: str = "language") -> Given:
    match language:
        case Language(regex=str(text), automaton=None, text=None):
            return Given(*read_regex(Source(text, field), budget, language.syntax), budget)
        case Language(regex=None, automaton=Automaton() as automaton, text=None):
            named = read_automaton(automaton, field)
        case Language(regex=None, automaton=None, text=str(text), format=FileFormat.AUTO):
            file = "-" if "\n" in text else None
            told = Language.from_text(
                text, file, syntax=language.syntax, split_commas=language.split_commas
            )
            return read_language(told, budget, field)
        case Language(regex=None, automaton=None, text=str(text), format=FileFormat.REGEX):
            line = _only_line(Source(text, field))
            return Given(*read_regex(line, budget, language.syntax), budget)
        case Language(regex=None, automaton=None, text=str(text)):
            read = _read_file(Source(text, field), language, budget)
            if isinstance(read, JflapRegex):
                return _read_expression(read, budget, field)
            named = read
        case _:
            raise invalid("language", "give one of a regex, an automaton and a text", field)
    budget.check("nfa_states", named.nfa.size)
    return Given(named, named.warnings, budget)


def _is_xml(text: str) -> bool:
    return bool(_XML.match(as_typed(text)))


def _content_lines(text: str) -> list[Span]:
    """The first two lines that are not comments, without the blanks around them."""
    lines = (found for found in _LINE.finditer(text) if not _COMMENT.match(found[0]))
    return [Span(line.start(), line.start() + len(line[0].rstrip())) for line in islice(lines, 2)]


def _only_line(source: Source) -> Source:
    match _content_lines(source.text):
        case []:
            raise invalid("language", "the file is empty", source.name)
        case [_, second]:
            raise source.invalid("language", "the regex must be on one line", second)
        case lines:
            return Excerpt(source, lines[0])


def _read_file(source: Source, language: Language, budget: Budget) -> NamedNfa | JflapRegex:
    if language.format is FileFormat.JFLAP or (not language.format and _is_xml(source.text)):
        return read_jflap(source, budget, language.split_commas)
    return read_table(source, budget)


def _read_expression(expression: JflapRegex, budget: Budget, field: str) -> Given:
    try:
        regex, warnings = read_regex(Source(expression.text, field), budget, Syntax.JFLAP)
    except InvalidInput as error:
        raise InvalidInput(tuple(map(_in_expression, error.diagnostics))) from None
    return Given(regex, tuple(map(_in_expression, warnings)), budget)


def _in_expression(diagnostic: Diagnostic) -> Diagnostic:
    """JFLAP's users never see the file's lines, so the place is the one in its text box."""
    message = f"at character {diagnostic.column} of the expression: {diagnostic.message}"
    return replace(
        diagnostic, message=message, line=None, column=None, end_line=None, end_column=None
    )
