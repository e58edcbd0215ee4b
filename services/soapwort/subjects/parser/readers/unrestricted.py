"""Grammars whose heads may be several symbols. They can be classified, and nothing more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.rewritings import Rewriting, Symbol
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.empty_word import EMPTY_WORDS, with_empty_words
from soapwort.subjects.parser.readers.bnf.letters import is_spaced
from soapwort.subjects.parser.readers.bnf.notation import tidied_grammar, written_rules
from soapwort.subjects.parser.readers.forks import Forks, Symbols
from soapwort.subjects.parser.readers.latex import without_latex
from soapwort.subjects.parser.readers.pieces import LETTER, Kind, Piece, WrittenRule
from soapwort.subjects.parser.readers.rules import start_symbol

NOT_CONTEXT_FREE = "not-context-free"
SEVERAL_SYMBOLS = "a context-free rule has exactly one symbol in its head, and this has several"
NO_NONTERMINAL = "the head of this rule has no nonterminal"

_CAPITAL = re.compile(r"[A-Z][₀-₉]*'*")
_NAME_LIKE = re.compile(r"[A-Z]([0-9₀-₉_]\w*|[a-z]{2,})?'*")


@dataclass(frozen=True, slots=True)
class Unrestricted:
    rules: Sequence[Rewriting]
    start: str
    symbols: Symbols


def unrestricted(
    rules: Sequence[Rewriting],
    start: str | None,
    symbols: Symbols,
    budget: Budget,
) -> Unrestricted:
    """The start defaults to the first head that is one symbol, and else to S."""
    budget.check(GRAMMAR_SYMBOLS, sum(len(head) + len(body) for head, body in rules))
    heads = [head[0].name for head, _ in rules if len(head) == 1]
    name = start_symbol(start, heads[0] if heads else "S", heads)
    return Unrestricted(rules, name, symbols)


def read_unrestricted(
    source: Source, budget: Budget, symbols: Symbols | None, start: str | None
) -> Unrestricted:
    """In BNF, a nonterminal is a name in brackets, or else a capital or a whole head."""
    source, forks = without_latex(tidied_grammar(source)), Forks()
    written = with_empty_words(source, written_rules(source, budget, forks), forks)
    for piece in (piece for rule in written for piece in (*rule.left, *rule.body)):
        source.refuse_undecoded(piece.span)
    forks.refuse_open_questions()
    symbols = symbols or (Symbols.LETTERS if _is_in_letters(written) else Symbols.WORDS)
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
    return unrestricted(rules, start, symbols, budget)


def refuse_long_heads(
    source: Source, rules: Sequence[WrittenRule], symbols: Symbols | None
) -> None:
    if rule := next((each for each in rules if len(each.left) > 1), None):
        hint = "only Classify reads such grammars; if this is one name, write <a name>"
    elif rule := _head_of_letters(rules, symbols):
        hint = "only Classify reads such grammars; if this is one name, set symbols to words"
    else:
        return
    span = Span(rule.head.span.start, rule.left[-1].span.end)
    raise source.invalid(NOT_CONTEXT_FREE, SEVERAL_SYMBOLS, span, hint)


def _head_of_letters(rules: Sequence[WrittenRule], symbols: Symbols | None) -> WrittenRule | None:
    """The first rule whose head is one word but several symbols, as in `CB -> BC`.

    Read as names, such heads leave some rule that nothing uses, though their letters are all used.
    """
    if symbols is Symbols.WORDS or not _CAPITAL.fullmatch(rules[0].head.text):
        return None
    words = {rules[0].head.text, *_words(rules)}
    plain = [rule for rule in rules if rule.head.kind is Kind.WORD]
    heads = {rule.head.text for rule in plain}
    if heads <= words or not (symbols or _joins(rules, words - heads, heads)):
        return None
    letters = {letter for word in words for letter in LETTER.findall(word)}
    # In `S -> XaXb`, the capital X is never alone, so it only begins names.
    pairs = (pair for word in words for pair in re.findall("[A-Z][a-z]?", word))
    alone = heads | {pair[0] for pair in pairs if len(pair) == 1 or pair not in heads}
    alone |= {each for rule in plain for each in rule.head.text[1:]}
    for rule in plain:
        head = rule.head.text
        is_name = _NAME_LIKE.fullmatch(head) or (head[0].isupper() and head[0] not in alone)
        if head != head.lower() and not is_name and letters >= {*LETTER.findall(head)}:
            return rule
    return None


def _is_in_letters(rules: Sequence[WrittenRule]) -> bool:
    capitals = {rule.head.text for rule in rules if _CAPITAL.fullmatch(rule.head.text)}
    return bool(_head_of_letters(rules, None)) or _joins(rules, _words(rules), capitals)


def _words(rules: Sequence[WrittenRule]) -> set[str]:
    return {piece.text for rule in rules for piece in rule.body if piece.kind is Kind.WORD}


def _joins(rules: Sequence[WrittenRule], words: set[str], heads: set[str]) -> bool:
    """Whether some word joins a head to other letters, in rules that leave blanks out."""
    spelt = map(LETTER.findall, words)
    has_joined = any(len(each) > 1 and not heads.isdisjoint(each) for each in spelt)
    return has_joined and not is_spaced(rules)


def _names(piece: Piece, symbols: Symbols) -> list[str]:
    if piece.kind is Kind.QUOTED:
        return [piece.text] if piece.text else []
    whole = symbols is Symbols.WORDS or piece.kind is Kind.BRACKETED or piece.text in EMPTY_WORDS
    names = [piece.text] if whole else LETTER.findall(piece.text)
    return [name for name in names if name not in EMPTY_WORDS]
