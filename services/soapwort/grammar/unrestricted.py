"""Grammars whose heads may be several symbols. They can be classified, and nothing more."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.source import Source, Span
from soapwort.grammar.model import EPSILON_NAME
from soapwort.grammar.notation import (
    EMPTY_WORDS,
    LETTER,
    Kind,
    Piece,
    tidied_grammar,
    written_rules,
)
from soapwort.grammar.rules import Symbol, start_symbol
from soapwort.grammar.vocabulary import Symbols, is_written_in_letters

NOT_CONTEXT_FREE = "not-context-free"
SEVERAL_SYMBOLS = "a context-free rule has exactly one symbol in its head, and this has several"
NO_NONTERMINAL = "the head of this rule has no nonterminal"


class Rewriting(NamedTuple):
    head: Sequence[Symbol]
    body: Sequence[Symbol]

    def __str__(self) -> str:
        head, body = (" ".join(symbol.name for symbol in side) for side in self)
        return f"{head} → {body or EPSILON_NAME}"


@dataclass(frozen=True, slots=True)
class Unrestricted:
    rules: Sequence[Rewriting]
    start: str
    symbols: Symbols
    warnings: tuple[Diagnostic, ...]


def unrestricted(
    rules: Sequence[Rewriting],
    start: str | None,
    symbols: Symbols,
    warnings: Sequence[Diagnostic],
    budget: Budget,
) -> Unrestricted:
    """The start defaults to the first head that is one symbol, and else to S."""
    budget.check("grammar_symbols", sum(len(head) + len(body) for head, body in rules))
    heads = [head[0].name for head, _ in rules if len(head) == 1]
    name = start_symbol(start, heads[0] if heads else "S", heads)
    return Unrestricted(rules, name, symbols, abridged(warnings))


def read_unrestricted(
    source: Source, budget: Budget, symbols: Symbols | None, start: str | None
) -> Unrestricted:
    """In BNF, a nonterminal is a name in brackets, or else a capital or a whole head."""
    written, warnings = written_rules(tidied_grammar(source), budget)
    symbols = symbols or (Symbols.LETTERS if is_written_in_letters(written) else Symbols.WORDS)
    whole_heads = {rule.head.text for rule in written if len(rule.left) == 1}
    by_brackets = any(piece.kind is Kind.BRACKETED for rule in written for piece in rule.left)

    def side(pieces: Sequence[Piece]) -> list[Symbol]:
        return [
            Symbol(name, is_nonterminal(piece, name))
            for piece in pieces
            for name in _names(piece, symbols)
        ]

    def is_nonterminal(piece: Piece, name: str) -> bool:
        if by_brackets or piece.kind is not Kind.WORD:
            return piece.kind is Kind.BRACKETED
        return name[0].isupper() or name in whole_heads

    rules = []
    for rule in written:
        head = side(rule.left)
        if not any(symbol.is_nonterminal for symbol in head):
            span = Span(rule.head.span.start, rule.left[-1].span.end)
            hint = "write a nonterminal with a capital, or all of them in brackets: <a name>"
            raise source.invalid("grammar-syntax", NO_NONTERMINAL, span, hint)
        rules += [Rewriting(head, side(pieces)) for pieces in rule.alternatives()]
    return unrestricted(rules, start, symbols, warnings, budget)


def _names(piece: Piece, symbols: Symbols) -> list[str]:
    if piece.kind is Kind.QUOTED:
        return [piece.text] if piece.text else []
    whole = symbols is Symbols.WORDS or piece.kind is Kind.BRACKETED or piece.text in EMPTY_WORDS
    names = [piece.text] if whole else LETTER.findall(piece.text)
    return [name for name in names if name not in EMPTY_WORDS]
