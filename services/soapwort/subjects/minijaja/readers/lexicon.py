"""Cut a MiniJaJa program into tokens, and say what is wrong with one that the language lacks."""

from typing import NamedTuple

from soapwort.base.budget import PROGRAM_TOKENS, Budget
from soapwort.base.columns import records
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.once import once
from soapwort.base.source import UNDECODED, Source, Span
from soapwort.subjects.automata.algorithms.regex import literal
from soapwort.subjects.lexer.algorithms.scanner import Rule, Scanner, stray_character
from soapwort.subjects.lexer.readers.minijaja import (
    IDENT,
    KEYWORDS,
    NUMBER,
    OPEN_COMMENT,
    STRING,
    SYMBOLS,
    language_rules,
    pattern_rule,
)

END, INVALID = "END", "INVALID"


# What people who know Java type, and what MiniJaJa has instead.
_FOREIGN_OPERATORS = {
    "!=": "write !(a == b)",
    "<=": "write !(a > b)",
    ">=": "write !(a < b)",
    "%": "write a - (a / b) * b",
    "-=": "write x = x - y",
    "*=": "write x = x * y",
    "/=": "write x = x / y",
    "&": "write &&",
    "|": "write ||",
}
_STRAY_HINTS = {
    **dict.fromkeys("'‘’“”«»", 'a string goes between straight double quotes: "text"'),
    **dict.fromkeys("–—−", "write a plain hyphen for minus"),
    **dict.fromkeys("\u00a0\u202f", "replace it with a plain space"),
    ".": "numbers are whole, and the size of an array is length(t)",
}


class Token(NamedTuple):
    kind: str  # A keyword or a symbol is its own kind.
    text: str
    span: Span


@once
def _forgiving_scanner() -> Scanner:
    """It also takes common mistakes whole, so that each gets one message that names it."""
    mistakes = [
        pattern_rule("unclosed-string", r'"[^"\r\n]*'),
        pattern_rule("unclosed-comment", OPEN_COMMENT + r"\**"),
        *(Rule("foreign-operator", literal(operator)) for operator in _FOREIGN_OPERATORS),
    ]
    return Scanner(language_rules() + mistakes, Budget())


_KINDS = frozenset((*KEYWORDS, *SYMBOLS, IDENT, NUMBER, STRING))


def tokens(source: Source, budget: Budget) -> list[Token]:
    """The tokens, then END. A mistake is an INVALID token, which `explain` can describe."""
    scanner, found = _forgiving_scanner(), list[Token]()
    # By rule. STRAY is -1, the last.
    kinds = [rule.name if rule.name in _KINDS else INVALID for rule in scanner.rules] + [INVALID]
    for batch in scanner.batches(source.text, budget):
        budget.check(PROGRAM_TOKENS, len(found) + len(batch.rules))
        spans = records(Span, batch.starts, batch.ends)
        found += records(Token, [kinds[n] for n in batch.rules], batch.texts(source.text), spans)
    if UNDECODED in source.text:
        found = [each._replace(kind=INVALID) if UNDECODED in each.text else each for each in found]
    end = found[-1].span.end if found else 0
    found.append(Token(END, "", Span(end, end)))
    return found


def explain(token: Token, source: Source) -> Diagnostic:
    text, start = token.text, token.span.start
    if text.startswith("/*"):
        return source.error("unclosed-comment", "this comment has no */", Span(start, start + 2))
    if undecoded := source.undecoded(token.span):
        return undecoded
    if text.startswith('"'):
        return source.error("unclosed-string", "this string does not end on its line", token.span)
    if text in _FOREIGN_OPERATORS:
        message = f"MiniJaJa has no operator {quoted(text)}"
        return source.error("foreign-operator", message, token.span, _FOREIGN_OPERATORS[text])
    hint = "names are written without accents" if text.isalpha() else _STRAY_HINTS.get(text)
    return stray_character(source, start, hint)
