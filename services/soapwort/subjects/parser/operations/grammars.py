"""The ways in which a request gives a grammar."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated, Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.pasted import as_typed
from soapwort.base.source import Source
from soapwort.base.wire import Help, Shared
from soapwort.reports.tables import Table
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.limits import GRAMMAR_CHARS
from soapwort.subjects.parser.readers.bnf.notation import ARROW
from soapwort.subjects.parser.readers.ebnf.scanning import first_sign
from soapwort.subjects.parser.readers.foreign import refuse_foreign
from soapwort.subjects.parser.readers.forks import (
    Reader,
    Reading,
    Symbols,
    every_reading,
    sole_reading,
)
from soapwort.subjects.parser.readers.jflap import read_jflap_grammar, read_jflap_unrestricted
from soapwort.subjects.parser.readers.reader import TextReader
from soapwort.subjects.parser.readers.unrestricted import (
    NOT_CONTEXT_FREE,
    Unrestricted,
    read_unrestricted,
)
from soapwort.subjects.parser.readers.yacc.reader import read_yacc


class GrammarFormat(StrEnum):
    """Brackets, *, + and ? are operators in ebnf, but terminals in bnf."""

    BNF = "bnf"
    EBNF = "ebnf"
    YACC = "yacc"
    JFLAP = "jflap"


BUILTINS = {"expression": "expression.bnf", "json": "json.bnf", "minijaja": "minijaja.bnf"}

_SUFFIXES = {
    ".ebnf": GrammarFormat.EBNF,
    ".jff": GrammarFormat.JFLAP,
    **dict.fromkeys((".y", ".yy", ".ypp", ".yacc"), GrammarFormat.YACC),
}
_XML = re.compile(r"\s*+<(\?xml|!--|structure(>\s*+<| type=))")
_SECTION_MARK = re.compile(r"(?<![^\r\n])[ \t]*+%%")
_DECLARATION = re.compile(r"(?<![^\r\n])[ \t]*+%(token|left|right|nonassoc|precedence|start)\b")
_ARROW = re.compile(ARROW)
_BRACED = re.compile(r"\{[^{}]*+\}")
_QUOTED_OR_COMMENT = re.compile(r"""'[^'\r\n]*+'|"[^"\r\n]*+"|//[^\r\n]*+|/\*(?s:.*?)(\*/|\Z)""")
_ACTION = re.compile(r"\{[^{};$]*+[;$]|%prec\b")
_EBNF_OPENING = re.compile(r"\s*+(\(\*|\[[0-9]++\]\s*+\w++\s*+::=)")
_W3C_MARK = re.compile(r"#x[0-9A-Fa-f]|\[\^|\[\w-\w(?:\w-\w|_)*+\]")
_DEFINITION = re.compile(r"\s*+[A-Z]\w?\s*+=\s*+[({<⟨]")  # G = (V, Σ, P, S)
_OPERATOR = re.compile(r"[][(){}*+?]")

_StartField = Annotated[
    str | None, Help("The start symbol. By default, yacc's %start or else the first rule's head.")
]
_SymbolsField = Annotated[
    Symbols | None,
    Help("How the rules are cut into symbols. By default, it is inferred from the text."),
]


@dataclass(frozen=True, slots=True)
class Grammar(Shared):
    """A grammar. Give one of `text` and `builtin`."""

    text: Annotated[
        str | None,
        Help("Rules such as S -> a S b | ε. A text that can be read in two ways is InvalidInput."),
    ] = None
    builtin: Annotated[
        str | None, Help("The name of a built-in grammar: expression, json or minijaja.")
    ] = None
    format: Annotated[
        GrammarFormat | None,
        Help(
            "The notation of the text. By default it is bnf, but jflap if the text is XML, yacc if "
            "it has %% or declarations, and ebnf if the first rule is an equation. Rules with a "
            "colon are yacc, or ebnf if they have its operators."
        ),
    ] = None
    start: _StartField = None
    symbols: _SymbolsField = None

    @classmethod
    def from_text(
        cls,
        text: str,
        file: str | None,
        *,
        format: Annotated[
            GrammarFormat | None,
            Help("The grammar's notation. By default, the file's suffix or content decides."),
        ] = None,
        start: _StartField = None,
        symbols: _SymbolsField = None,
    ) -> Self:
        """Rules, a file of them, or a built-in grammar's name: expression, json or minijaja."""
        if file is None and text.isidentifier():
            return cls(builtin=text, start=start)
        return cls(text, None, format or _format_by_name(file), start, symbols)


GrammarField = Annotated[Grammar, Help("The grammar.")]


@dataclass(frozen=True, slots=True)
class Production:
    """A production, as it was read."""

    number: Annotated[int, Help("From 1.")]
    head: str
    body: Annotated[tuple[str, ...], Help("Empty for ε.")] = ()

    def __str__(self) -> str:
        return f"{self.head} → {' '.join(self.body) or model.EPSILON_NAME}"


def read(grammar: Grammar, budget: Budget, field: str = "grammar") -> Reading:
    """The one reading of a text. If it has two, the refusal shows both and how to choose."""
    return sole_reading(_reader(grammar, budget, field))


def readings(grammar: Grammar, budget: Budget, field: str = "grammar") -> tuple[Reading, ...]:
    """Every way in which the text could be meant, the likeliest first.

    This includes what only another grammar could make likely: `S -> b | ab | bab` comes in letters
    and in words, and `S -> aSb | e` with `e` as the empty word and as a terminal. A stated
    `symbols` is obeyed. Whenever `read` gives a reading, it is the first of these.
    """
    return every_reading(_reader(grammar, budget, field))


def _reader(grammar: Grammar, budget: Budget, field: str) -> Reader:
    grammar = _as_text(grammar, field)
    source = Source(grammar.text or "", field)
    budget.check(GRAMMAR_CHARS, len(source.text))
    if not _XML.match(source.text):
        refuse_foreign(source)
    text = TextReader(source, budget, grammar.symbols, grammar.start)
    match format_of(grammar):
        case GrammarFormat.YACC:
            reading = read_yacc(source, budget, grammar.start)
            return lambda _: reading
        case GrammarFormat.JFLAP:
            return partial(read_jflap_grammar, source, budget, grammar.symbols, grammar.start)
        case GrammarFormat.EBNF:
            return text.ebnf
        case GrammarFormat.BNF:
            return text.bnf if grammar.format else text.either


def read_any(grammar: Grammar, budget: Budget) -> Reading | Unrestricted:
    """Read a grammar that need not be context-free."""
    try:
        return read(grammar, budget)
    except InvalidInput as error:
        if error.diagnostics[0].code != NOT_CONTEXT_FREE:
            raise
    source = Source(grammar.text or "", "grammar")
    if format_of(grammar) is GrammarFormat.JFLAP:
        return read_jflap_unrestricted(source, budget, grammar.symbols, grammar.start)
    return read_unrestricted(source, budget, grammar.symbols, grammar.start)


def format_of(grammar: Grammar) -> GrammarFormat:
    grammar = _as_text(grammar, "grammar")
    return grammar.format or _format_by_content(as_typed(grammar.text or ""))


def productions(grammar: model.Grammar) -> tuple[Production, ...]:
    return tuple(
        Production(number, grammar.names[head], grammar.named(body))
        for number, (head, body) in enumerate(grammar.productions, 1)
    )


def productions_table(listed: Iterable[Production]) -> Table:
    rows = [(str(each.number), str(each)) for each in listed]
    return Table("Productions", ("Number", "Production"), rows)


def _format_by_name(file: str | None) -> GrammarFormat | None:
    return _SUFFIXES.get(PurePath(file or "").suffix.lower())


def _format_by_content(text: str) -> GrammarFormat:
    """BNF, unless the text cannot be that."""
    if _XML.match(text):
        return GrammarFormat.JFLAP
    if _SECTION_MARK.search(text) or _DECLARATION.search(text):
        return GrammarFormat.YACC
    sign, bare = first_sign(text), _QUOTED_OR_COMMENT.sub(" ", text)
    if sign == ":":
        return _format_with_colons(bare)
    if sign == "=":
        is_title = _DEFINITION.match(bare) and _ARROW.search(bare)
        return GrammarFormat.BNF if is_title else GrammarFormat.EBNF
    is_w3c = sign == "::=" and ('"' in text or "'" in text) and _W3C_MARK.search(bare)
    return GrammarFormat.EBNF if is_w3c or _EBNF_OPENING.match(text) else GrammarFormat.BNF


def _format_with_colons(bare: str) -> GrammarFormat:
    """A colon may also end a title above rules with arrows."""
    if _ARROW.search(_BRACED.sub(" ", bare)):
        return GrammarFormat.BNF
    if _ACTION.search(bare):
        return GrammarFormat.YACC
    return GrammarFormat.EBNF if _OPERATOR.search(bare) else GrammarFormat.YACC


def _as_text(grammar: Grammar, field: str) -> Grammar:
    """The same grammar, with a built-in one's name replaced by its text."""
    if not grammar.builtin:
        return grammar
    if grammar.text:
        raise invalid("grammar", "give a text or a built-in grammar's name, not both", field)
    if grammar.builtin not in BUILTINS:
        known = one_of([quoted(name) for name in BUILTINS])
        message = f"there is no built-in grammar {quoted(grammar.builtin)}: choose {known}"
        raise invalid("grammar", message, field)
    name = BUILTINS[grammar.builtin]
    text = (files("soapwort.subjects.parser.readers") / "builtin" / name).read_text("utf-8")
    return Grammar(text, format=GrammarFormat.BNF, start=grammar.start)
