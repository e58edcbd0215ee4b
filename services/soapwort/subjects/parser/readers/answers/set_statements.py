"""Statements about FIRST and FOLLOW, with their working: FIRST(E) = FIRST(T) = {(, id}.

A statement is a chain of equal terms. The first names the set, and the last that is more than a
name is its value. The terms between them are working, and are not worked out.

Cost: linear.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.grammars.model import EPSILON_NAME
from soapwort.subjects.parser.readers.answers.cells import is_among, members, name_among
from soapwort.subjects.parser.readers.answers.parts import Entry, Role, Unreadable, Written
from soapwort.text.rewritten import rewritten

FIRST, FOLLOW, NULLABLE = "FIRST", "FOLLOW", "NULLABLE"
# In English, French, Spanish, Portuguese, Italian, German and Russian.
_KINDS = {
    FIRST: "firsts?|fi|premiers?|prem|d[ée]buts?|primeros?|primeiros?|prim[io]?|inizi|anfang|erste"
    "|перв(?:ы[йех])?|нач(?:ало)?",
    FOLLOW: "follows?|fo|suivants?|suiv|siguientes?|sig|seguintes?|seguidores|seguit[io]|folge"
    "|(?:по)?след(?:ующи[йех])?",
    NULLABLE: "nullable|null|ann?ulable",
}
_KIND = rf"\b(?:{'|'.join(_KINDS.values())})(?:_?[1₁])?(?!\w)"
_KIND_WORDS = {
    kind: re.compile(rf"\b(?:{words})(?:_?[1₁])?(?!\w)", re.IGNORECASE)
    for kind, words in _KINDS.items()
}
_HEADING = re.compile(
    rf"(?:ensembles? |множеств[оа] )?{_KIND}(?:[ -](?:sets?|mengen?))?"
    rf"(?: ?\([^()]{{0,20}}\))? ?\??",
    re.IGNORECASE,
)

_NAME = rf"(?P<kind>{_KIND})\s*+[(\[](?P<row>.{{1,90}}?)[)\]]"
_NAME_AHEAD = rf"{_KIND}\s*+[(\[]"
_REASON = r"(?:because|since|as|from|by|rules?|car|puisque|d'après|règles?|так как|правил[оу])\b"
_REMARK = (
    rf"\((?={_REASON}|\S{{1,40}}+ (?:is|est) )(?:[^()]|\([^()]*+\))*+\)"
    rf"|(?:{_REASON}|<-|←|--\s)[^;\r\n]*+|(?://|#\s)[^\r\n]*+"
)
# What may come after a set without being part of it.
_TAIL = rf"[\s.,;]*+(?:{_REMARK})?[\s.,;]*+(?:(?:and|so|thus|hence|et|donc|и)\b)?"
# Markdown's and LaTeX's signs and a comment, each with the terminal that it could be instead.
_MARKUP = {
    "**": r"\*\*",
    "`": "`",
    "\\": r"\\(?=\}|\{[^{}]*?\\\})",
    "//": r"//[^\r\n]*+",
}
_BRACED = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
# Where braces are terminals, a set ends only where no member could follow.
_BRACED_BRACES = (
    rf"\{{(?s:.)*?(?:\Z|\}}(?=\s*+(?:[.,;]?\s*+(?:\Z|{_NAME_AHEAD})|//"
    rf"|[-=∪\\]\s*+(?:\{{|{_NAME_AHEAD}))))"
)
_COLON = r"\s*+(?::(?!=)|(?:=>|->|→)?(?=\s*+\{))"
_UNIONS = ("∪", "⋃", "U", "u", "+", "|", "union")
_MINUSES = ("-", "–", "\\", "∖", "minus")
_WITHIN, _AROUND = ("⊆", "⊂", "∈"), ("⊇", "⊃", "∋")
_SET_NAME = re.compile(_NAME, re.IGNORECASE)
_WITHOUT_BRACKETS = re.compile(
    rf"(?P<kind>{_KIND}) (?:of |de )?(?P<row>[^\s=:]{{1,90}}+)(?:(?P<is> is )|(?= ?[=:∪\r\n]|\Z))",
    re.IGNORECASE,
)
_HINT = "write FIRST(E) = {(, id}, and start a remark with //"


def kinds_in(text: str) -> list[str]:
    return [kind for kind, word in _KIND_WORDS.items() if word.search(text)]


def kind_of(heading: str) -> str | None:
    """FIRST, FOLLOW or NULLABLE, for a heading such as Premier or FOLLOW(X)."""
    return kinds_in(heading)[0] if _HEADING.fullmatch(heading) else None


def with_brackets(source: Source, nonterminals: Collection[str]) -> Source:
    """`FIRST E =` and `First of E is` become `FIRST(E) =`."""

    def bracketed(found: re.Match[str]) -> str:
        if not is_among(found["row"], nonterminals):
            return found[0]
        return f"{found['kind']}({found['row']}){' = ' if found['is'] else ''}"

    return rewritten(source, _WITHOUT_BRACKETS, bracketed)


def names_a_set(text: str) -> bool:
    return _SET_NAME.search(text) is not None


class _Token(NamedTuple):
    """A set's name, a set in braces, or a word or sign. Only a name has a `kind` and a `row`."""

    text: str
    start: int
    end: int
    is_set: bool
    kind: Written | None
    row: Written | None
    has_colon: bool  # A colon or an arrow after a name stands for an equals sign.


_Term = list[_Token]
# The members that a student gave a set, by its kind and its row. None if there are none.
Lookup = Callable[[Written, Written], Collection[str] | None]


class SetStatements:
    """`terminals` include $ and ε."""

    def __init__(self, terminals: Collection[str]) -> None:
        self.terminals = terminals
        self.has_braces = "{" in terminals or "}" in terminals
        braced = _BRACED_BRACES if self.has_braces else _BRACED
        markup = (pattern for sign, pattern in _MARKUP.items() if sign not in terminals)
        self._markup = re.compile("|".join(markup))
        self._token = re.compile(
            rf"(?P<set>{_NAME}|{braced})(?(kind)(?P<colon>{_COLON})?)(?(colon)|{_TAIL})|:?=|\w++|\S",
            re.IGNORECASE,
        )

    def entries(self, line: Written) -> Iterator[Entry | Unreadable]:
        line = self._plain(line)
        for terms in self._statements(line):
            yield from _statement_entries(line, terms)

    def last_term(self, cell: Written) -> Written:
        """A cell of a grid may show its working too."""
        cell = self._plain(cell)
        statements = self._statements(cell)
        return _text(cell, statements[0][-1]) if len(statements) == 1 else cell

    def is_formula(self, value: Written) -> bool:
        """Whether a value is more than a list of members."""
        tokens = self._tokens(value)
        if len(tokens) > 1 and not self.has_braces:
            return any(each.is_set for each in tokens)
        return any(each.row for each in tokens) or sum(1 for each in tokens if each.is_set) > 1

    def worked_out(
        self, formula: Written, name: Callable[[Written], str], lookup: Lookup
    ) -> list[str] | None:
        """The members of a union or difference of sets, from left to right, or None."""
        # Each open bracket has the members so far, and the operator that waits for an operand.
        outer: list[tuple[list[str], str | None]] = []
        found: list[str] = []
        operator: str | None = "∪"
        for token in self._tokens(formula):
            operand: Collection[str] | None
            if operator is None and token.text in _UNIONS + _MINUSES:
                operator = token.text
                continue
            if operator and token.text == "(":
                outer.append((found, operator))
                found, operator = [], "∪"
                continue
            if operator is None and token.text == ")" and outer:
                operand = found
                found, operator = outer.pop()
            else:
                operand = self._operand(formula, token, name, lookup)
            if operator is None or operand is None:
                return None
            found, operator = _applied(found, operator, operand), None
        return None if operator or outer else found

    def _operand(
        self, formula: Written, token: _Token, name: Callable[[Written], str], lookup: Lookup
    ) -> Collection[str] | None:
        if token.kind and token.row:
            return lookup(token.kind, token.row)
        is_empty_word = name_among(token.text, self.terminals) == EPSILON_NAME
        if token.is_set or is_empty_word or token.text == "∅":
            return [*map(name, members(formula.part(token.start, token.end), self.terminals))]
        return None

    def _plain(self, written: Written) -> Written:
        """With blanks in place of markup, so that places stay as they are."""
        return written._replace(text=self._markup.sub(lambda f: " " * len(f[0]), written.text))

    def _tokens(self, written: Written) -> list[_Token]:
        return [_token(written, found) for found in self._token.finditer(written.text)]

    def _statements(self, line: Written) -> list[list[_Term]]:
        statements: list[list[_Term]] = [[[]]]
        has_set = False  # Whether the current term has one.
        for token, after in pairwise([*self._tokens(line), None]):
            assert token
            term = statements[-1][-1]
            # Among bare members, an equals sign is a terminal.
            if token.text in ("=", ":=") and (has_set or (term and after and after.is_set)):
                statements[-1].append([])
                has_set = False
                continue
            is_defined = token.has_colon or (after is not None and after.text in ("=", ":="))
            is_first = len(statements[-1]) == 1
            if token.row and term and _is_complete(term, has_set, is_defined or is_first):
                statements.append([[]])
            statements[-1][-1].append(token)
            has_set = has_set or token.is_set
            if token.has_colon:
                statements[-1].append([])
                has_set = False
        return statements


def _token(written: Written, found: re.Match[str]) -> _Token:
    start, end = found.span("set" if found["set"] else 0)
    kind, row = (written.part(*found.span(g)) if found[g] else None for g in ("kind", "row"))
    has_colon = found["colon"] is not None
    return _Token(written.text[start:end], start, end, bool(found["set"]), kind, row, has_colon)


def _is_complete(term: _Term, has_set: bool, may_start: bool) -> bool:
    """Whether a set's name after this term starts a new statement.

    After bare members it must look as if it does, since a bracket may open a formula.
    """
    if has_set:
        return term[-1].is_set
    return may_start and term[-1].text not in ("∪", "⋃", "U", *_WITHIN, *_AROUND)


def _statement_entries(line: Written, terms: Sequence[_Term]) -> Iterator[Entry | Unreadable]:
    first, *rest = terms
    if not rest and not any(each.is_set for each in first):
        return  # A number, a bullet or some words before the first statement.
    if steps := list(_steps(line, first)):
        yield from steps
    elif rest and _is_name(first):
        value = next((term for term in reversed(rest) if not _is_name(term)), rest[-1])
        for term in terms:
            if term is not value and _is_name(term):
                role = Role.ANSWER if term is first else Role.CHAINED
                yield _entry(term[0], _text(line, value), role)
    elif not (rest and _is_about_formula(first)):
        whole = _text(line, [token for term in terms for token in term])
        yield Unreadable(whole, "this cannot be read as a set and its members", _HINT)


def _steps(line: Written, term: _Term) -> Iterator[Entry]:
    """The sets that an inclusion adds to."""
    for left, right in pairwise(term):
        if left.text in _WITHIN and right.row:
            yield _entry(right, _text(line, term), Role.STEP)
        elif right.text in _AROUND and left.row:
            yield _entry(left, _text(line, term), Role.STEP)


def _is_name(term: _Term) -> bool:
    return len(term) == 1 and term[0].row is not None


def _is_about_formula(term: _Term) -> bool:
    """Whether a statement is about a formula, as FIRST(A) - {ε} = {a} is, and so answers no set."""
    if len(term) < 2 or not term[0].row:
        return False
    if all(each.text == ")" for each in term[1:]):  # As in FIRST((E)).
        return True
    return term[1].text in _UNIONS + _MINUSES and len(term) > 2


def _entry(name: _Token, value: Written, role: Role) -> Entry:
    assert name.row
    assert name.kind
    return Entry(name.row, name.kind, value, role)


def _text(line: Written, term: _Term) -> Written:
    end = len(line.text)
    return line.part(term[0].start, term[-1].end) if term else line.part(end, end)


def _applied(left: list[str], operator: str, right: Collection[str]) -> list[str]:
    if operator in _UNIONS:
        return list(dict.fromkeys([*left, *right]))
    removed = set(right)
    return [each for each in left if each not in removed]
