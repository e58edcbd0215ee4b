"""JFLAP's grammars. Every character is a symbol, and the upper-case letters are the variables."""

from lxml.etree import _Element

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.grammars.rewritings import Rewriting, Symbol
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.forks import Forks, Question, Reading, Symbols
from soapwort.subjects.parser.readers.grammar_warnings import in_text_order, useless_symbols
from soapwort.subjects.parser.readers.rules import Rule, numbered, start_symbol
from soapwort.subjects.parser.readers.unrestricted import (
    NO_NONTERMINAL,
    NOT_CONTEXT_FREE,
    SEVERAL_SYMBOLS,
    Unrestricted,
    unrestricted,
)
from soapwort.text.jflap import JflapFile

# OpenFLAP writes λ where JFLAP writes nothing.
_EMPTY = ("λ", "ε")


def read_jflap_grammar(
    source: Source, budget: Budget, symbols: Symbols | None, start: str | None, forks: Forks
) -> Reading:
    file = JflapFile(source, ["grammar"])
    rows = _rows(file, budget, symbols, forks)
    for element, (head, _) in rows:
        if len(head) > 1:
            hint = "only Classify reads such grammars"
            raise file.invalid(NOT_CONTEXT_FREE, SEVERAL_SYMBOLS, element, hint)
    rules = [Rule(head[0].name, body) for _, (head, body) in rows]
    heads = {rule.head: None for rule in rules}
    grammar = numbered(rules, start_symbol(start, rules[0].head, heads), budget)
    # A variable's place is its first rule, or else its first use.
    places = {s.name: row for row, (_, body) in reversed(rows) for s in body}
    places |= {head[0].name: row for row, (head, _) in reversed(rows)}
    useless = (
        file.warning(code, why, places[name])
        for code, name, why in useless_symbols(grammar, places)
    )
    return Reading(grammar, Symbols.LETTERS, in_text_order(useless))


def read_jflap_unrestricted(
    source: Source, budget: Budget, symbols: Symbols | None, start: str | None
) -> Unrestricted:
    forks = Forks()
    rules = [rule for _, rule in _rows(JflapFile(source, ["grammar"]), budget, symbols, forks)]
    forks.refuse_open_questions()
    # JFLAP starts an unrestricted grammar from S, wherever its rule stands.
    usual = "S" if any(head == [Symbol("S", True)] for head, _ in rules) else None
    return unrestricted(rules, start or usual, Symbols.LETTERS, budget)


def _rows(
    file: JflapFile, budget: Budget, symbols: Symbols | None, forks: Forks
) -> list[tuple[_Element, Rewriting]]:
    rows, size = [], 0
    for element in file.root.iterfind("production"):
        left, right = element.findtext("left") or "", element.findtext("right") or ""
        size += len(left) + len(right)
        budget.check(GRAMMAR_SYMBOLS, size)
        if not left and not right:
            continue
        if not any(map(str.isupper, left)):
            hint = "JFLAP's variables are the upper-case letters"
            raise file.invalid("jflap-syntax", NO_NONTERMINAL, element, hint)
        bodies = [right]
        # JFLAP takes a blank or a bar for a terminal, which those who type one seldom expect.
        is_like_bnf = " " in left + right or "|" in right
        if (
            is_like_bnf
            and not symbols
            and forks.ask(Question.JFLAP, file.source, file.span(element))
        ):
            left, bodies = left.replace(" ", ""), right.replace(" ", "").split("|")
        for body in bodies:
            rule = Rewriting(_symbols(left), _symbols("" if body in _EMPTY else body))
            rows.append((element, rule))
    if not rows:
        raise file.invalid("jflap-syntax", "the grammar has no rules", file.root)
    return rows


def _symbols(text: str) -> list[Symbol]:
    return [Symbol(char, char.isupper()) for char in text]
