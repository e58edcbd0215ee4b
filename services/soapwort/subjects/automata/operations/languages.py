"""The ways in which a request gives a regular language, and the readings that each can have."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import islice
from typing import Annotated, Self

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Excerpt, Source, Span
from soapwort.base.wire import Help
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.limits import LONG_ALPHABET, NFA_STATES
from soapwort.subjects.automata.operations.records import Automaton, read_automaton
from soapwort.subjects.automata.readers.alphabet_text import read_alphabet
from soapwort.subjects.automata.readers.classes import trimmed_length
from soapwort.subjects.automata.readers.empty_signs import with_empty_signs
from soapwort.subjects.automata.readers.grammars.lines import looks_like_grammar
from soapwort.subjects.automata.readers.grammars.reader import grammar_readings
from soapwort.subjects.automata.readers.jflap import LabelRules, read_jflap
from soapwort.subjects.automata.readers.readings import Reading, nearest_readings, single_reading
from soapwort.subjects.automata.readers.regexes.conventions import Context, Syntax
from soapwort.subjects.automata.readers.regexes.mistakes import is_rule, refuse_grammar
from soapwort.subjects.automata.readers.regexes.reader import jflap_readings, regex_readings
from soapwort.subjects.automata.readers.tables.reader import read_table
from soapwort.subjects.automata.readers.transducers.reader import refuse_transducer
from soapwort.text.charset import CharSet
from soapwort.text.machine_formats import is_jflap

_TABLE_LINE = re.compile(
    r"^[ \t]*+((start|initial)[ \t:]|(states?|δ)[,;\t])", re.IGNORECASE | re.MULTILINE
)
# A Moore machine's q0/1 passes for a name, and its `output q0 1` or λ(q0) = 1 for a move.
_STATE_OUTPUT = re.compile(r"/|output|(λ|ω|out)\(", re.IGNORECASE)
_LINE = re.compile(r"\S[^\r\n\u2028\u2029]*+")
# Markdown and LaTeX put a fence on either side of a formula.
_COMMENT = re.compile(r"#(\s|$)|(```\w*|\$\$|\\[][])\s*$")


class FileFormat(StrEnum):
    """Our plain-text `table`, a `jflap` file, a `regex` on a line of its own, or a `grammar`.

    `auto` tells them apart by the text, as the commands do.
    """

    TABLE = "table"
    JFLAP = "jflap"
    REGEX = "regex"
    AUTO = "auto"
    GRAMMAR = "grammar"


_SyntaxField = Annotated[
    Syntax | None,
    Help(
        "How a regex is written. If this is left out, it is read by the signs that it holds, and "
        "is refused if it reads two ways."
    ),
]
_SplitCommas = Annotated[
    bool | None,
    Help(
        "Read a JFLAP label such as a,b as a or b, which is the default. If this is off, every "
        "label is read as JFLAP reads it."
    ),
]
_Alphabet = Annotated[str | None, Help("The symbols that Σ stands for: ab, {0, 1} or [a-z].")]


@dataclass(frozen=True, slots=True)
class Language:
    """A regular language. Give one of `regex`, `automaton` and `text`."""

    regex: Annotated[str | None, Help("A regular expression.")] = None
    syntax: _SyntaxField = None
    automaton: Annotated[
        Automaton | None, Help("A finite automaton, as states and transitions.")
    ] = None
    text: Annotated[
        str | None,
        Help("The text of a file: a table of moves, a JFLAP file, a regex or a regular grammar."),
    ] = None
    format: Annotated[
        FileFormat | None,
        Help(
            "What `text` holds. If this is left out, it is jflap for XML, grammar for rules, and "
            "otherwise table."
        ),
    ] = None
    split_commas: _SplitCommas = None
    alphabet: _Alphabet = None

    @classmethod
    def from_text(
        cls,
        text: str,
        file: str | None,
        *,
        syntax: _SyntaxField = None,
        split_commas: _SplitCommas = None,
        alphabet: _Alphabet = None,
    ) -> Self:
        """A regex or a regular grammar, or a file with one, a table or a JFLAP automaton."""
        is_line = file is None and "\n" not in text.strip() and not is_jflap(text)
        if is_line and (syntax or not is_rule(text)):
            return cls(text, syntax, alphabet=alphabet)
        return cls(None, syntax, None, text, FileFormat.AUTO, split_commas, alphabet)

    def as_answer(self) -> Self:
        """Without the command's syntax, which is the reference's: a student may use another."""
        return replace(self, syntax=None)


LanguageField = Annotated[Language, Help("The language.")]


def read_language(
    language: Language, budget: Budget, field: str = "language", alphabet: CharSet | None = None
) -> Reading:
    """The language's one reading. `alphabet` settles ambiguities, unless it has its own."""
    alphabet = stated_alphabet(language, budget, field) or alphabet
    return single_reading(
        nearest_readings(readings(language, budget, field, Context(alphabet)), alphabet)
    )


def stated_alphabet(language: Language, budget: Budget, field: str) -> CharSet | None:
    if language.alphabet is None:
        return None
    budget.check(NFA_STATES, len(language.alphabet), LONG_ALPHABET)
    return read_alphabet(Source(language.alphabet, f"{field}.alphabet"))


def alphabet_of(language: Language, reading: Reading, field: str) -> CharSet:
    """The symbols that it states, and those that it uses."""
    stated = stated_alphabet(language, reading.budget, field) or CharSet()
    return CharSet.union((stated, reading.symbols()))


def readings(language: Language, budget: Budget, field: str, context: Context) -> Sequence[Reading]:
    """Each way in which it may be meant, the likeliest first."""
    match language:
        case Language(regex=str(text), automaton=None, text=None):
            return regex_readings(Source(text, field), budget, language.syntax, context)
        case Language(regex=None, automaton=Automaton() as automaton, text=None):
            return [_reading(read_automaton(automaton, field), budget)]
        case Language(regex=None, automaton=None, text=str(text)):
            return _text_readings(Source(text, field), language, budget, context)
        case _:
            raise invalid("language", "give one of a regex, an automaton and a text", field)


def _reading(automaton: NamedNfa, budget: Budget) -> Reading:
    budget.check(NFA_STATES, automaton.nfa.size)
    return Reading(automaton, budget, automaton.warnings)


def _text_readings(
    source: Source, language: Language, budget: Budget, context: Context
) -> Sequence[Reading]:
    """A text is taken for a grammar only if it cannot be read as a regex or an automaton."""
    try:
        return _file_readings(source, language, budget, context)
    except InvalidInput:
        if is_jflap(source.text) or language.format is FileFormat.GRAMMAR:
            raise
        refuse_transducer(source, budget)
        if language.format not in (None, FileFormat.AUTO) or not looks_like_grammar(source):
            raise
    return grammar_readings(source, budget, context.alphabet)


def _file_readings(
    source: Source, language: Language, budget: Budget, context: Context
) -> Sequence[Reading]:
    match _format(source.text, language.format):
        case FileFormat.GRAMMAR if not is_jflap(source.text):
            return grammar_readings(source, budget, context.alphabet)
        case FileFormat.JFLAP | FileFormat.GRAMMAR:
            read = read_jflap(source, budget, _label_rules(language, context.alphabet))
            if isinstance(read, Source):
                return jflap_readings(read, budget, as_jflap_does=language.syntax is Syntax.JFLAP)
            return with_empty_signs(read, source, context.alphabet)
        case FileFormat.REGEX:
            line = _only_line(source)
            if language.format is FileFormat.AUTO:
                refuse_grammar(line)
            return regex_readings(line, budget, language.syntax, context)
        case _:
            automaton = read_table(source, budget)
            if not automaton.nfa.accepting and _STATE_OUTPUT.search(source.text):
                refuse_transducer(source, budget)
            return with_empty_signs([_reading(automaton, budget)], source, context.alphabet)


def _format(text: str, stated: FileFormat | None) -> FileFormat:
    if stated and stated is not FileFormat.AUTO:
        return stated
    if is_jflap(text):
        return FileFormat.JFLAP
    if stated and len(_content_lines(text)) <= 1 and not _TABLE_LINE.search(text):
        return FileFormat.REGEX
    return FileFormat.TABLE


def _label_rules(language: Language, alphabet: CharSet | None) -> LabelRules:
    """Stating the format jflap asks for JFLAP's rules, unless an alphabet can decide instead."""
    if language.split_commas is False:
        return LabelRules.AS_JFLAP
    if language.format is FileFormat.JFLAP and alphabet is None:
        return LabelRules.SPLIT
    return LabelRules.EVERY_WAY


def _content_lines(text: str) -> list[Span]:
    """The first two lines that are not comments, without the blanks around them."""
    lines = (found for found in _LINE.finditer(text) if not _COMMENT.match(found[0]))
    return [Span(line.start(), line.start() + trimmed_length(line[0])) for line in islice(lines, 2)]


def _only_line(source: Source) -> Source:
    match _content_lines(source.text):
        case []:
            raise invalid("language", "the text is empty", source.name)
        case [_, second]:
            raise source.invalid("language", "the regex must be on one line", second)
        case lines:
            return Excerpt(source, lines[0])
