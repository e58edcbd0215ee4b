"""JFLAP's grammars. Every character is a symbol, and the upper-case letters are the variables."""

from collections.abc import Iterator

from lxml.etree import _Element

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.formats.jflap import JflapFile
from soapwort.grammar.doubts import useless_symbols
from soapwort.grammar.reader import Reading, Symbols, in_text_order
from soapwort.grammar.rules import Rule, Symbol, numbered, start_symbol
from soapwort.grammar.unrestricted import (
    NO_NONTERMINAL,
    NOT_CONTEXT_FREE,
    SEVERAL_SYMBOLS,
    Rewriting,
    Unrestricted,
    unrestricted,
)

# OpenFLAP writes λ where JFLAP writes nothing.
_EMPTY = ("λ", "ε")
_SLIPS = {
    " ": ("a blank is a terminal in JFLAP", "delete it"),
    "|": ("'|' is a terminal in JFLAP", "give each alternative a row of its own"),
}


def read_jflap_grammar(source: Source, budget: Budget, start: str | None) -> Reading:
    file = JflapFile(source, ["grammar"])
    rows = _rows(file, budget)
    for element, (head, _) in rows.items():
        if len(head) > 1:
            hint = "only Classify reads such grammars"
            raise file.invalid(NOT_CONTEXT_FREE, SEVERAL_SYMBOLS, element, hint)
    rules = [Rule(head[0].name, body) for head, body in rows.values()]
    heads = {rule.head: None for rule in rules}
    grammar = numbered(rules, start_symbol(start, rules[0].head, heads), budget)
    # A variable's place is its first rule, or else its first use.
    places = {s.name: row for row, (_, body) in reversed(rows.items()) for s in body}
    places |= {head[0].name: row for row, (head, _) in reversed(rows.items())}
    useless = (
        file.warning(code, why, places[name]) for code, name, why in useless_symbols(grammar)
    )
    return Reading(grammar, Symbols.LETTERS, in_text_order([*_slips(file, rows), *useless]))


def read_jflap_unrestricted(source: Source, budget: Budget, start: str | None) -> Unrestricted:
    file = JflapFile(source, ["grammar"])
    rows = _rows(file, budget)
    rules = list(rows.values())
    # JFLAP starts an unrestricted grammar from S, wherever its rule stands.
    usual = "S" if any(head == [Symbol("S", True)] for head, _ in rules) else None
    return unrestricted(rules, start or usual, Symbols.LETTERS, list(_slips(file, rows)), budget)


def _rows(file: JflapFile, budget: Budget) -> dict[_Element, Rewriting]:
    rows, size = {}, 0
    for element in file.root.iterfind("production"):
        left, right = element.findtext("left") or "", element.findtext("right") or ""
        size += len(left) + len(right)
        budget.check("grammar_symbols", size)
        if not left and not right:
            continue
        if not any(map(str.isupper, left)):
            hint = "JFLAP's variables are the upper-case letters"
            raise file.invalid("jflap-syntax", NO_NONTERMINAL, element, hint)
        rows[element] = Rewriting(_symbols(left), _symbols("" if right in _EMPTY else right))
    if not rows:
        raise file.invalid("jflap-syntax", "the grammar has no rules", file.root)
    return rows


def _symbols(text: str) -> list[Symbol]:
    return [Symbol(char, char.isupper()) for char in text]


def _slips(file: JflapFile, rows: dict[_Element, Rewriting]) -> Iterator[Diagnostic]:
    for char, (message, hint) in _SLIPS.items():
        holders = (row for row, (_, body) in rows.items() if Symbol(char, False) in body)
        if (row := next(holders, None)) is not None:
            yield file.warning("grammar-reading", message, row, hint)
