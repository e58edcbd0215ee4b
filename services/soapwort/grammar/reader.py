"""Read a context-free grammar in BNF or EBNF."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.source import Source, Span
from soapwort.grammar.doubts import doubts
from soapwort.grammar.ebnf.desugaring import desugared
from soapwort.grammar.ebnf.dialects import written_ebnf
from soapwort.grammar.model import ERROR_NAME, Grammar
from soapwort.grammar.notation import Kind, WrittenRule, tidied_grammar, written_rules
from soapwort.grammar.rules import Rule, numbered, start_symbol, with_visible_names
from soapwort.grammar.unrestricted import NOT_CONTEXT_FREE, SEVERAL_SYMBOLS
from soapwort.grammar.vocabulary import Symbols, Vocabulary, head_of_letters

__all__ = ["Reading", "Symbols", "in_text_order", "read_ebnf", "read_grammar"]


@dataclass(frozen=True, slots=True)
class Reading:
    grammar: Grammar
    symbols: Symbols
    warnings: tuple[Diagnostic, ...]


def read_grammar(
    source: Source,
    budget: Budget,
    symbols: Symbols | None = None,
    start: str | None = None,
    empty: str = "",
) -> Reading:
    source = tidied_grammar(source)
    written, warnings = written_rules(source, budget)
    _refuse_long_heads(source, written, symbols)
    words = Vocabulary(source, written, symbols, empty)
    rules = [
        Rule(rule.head.text, [symbol for piece in pieces for symbol in words.symbols_of(piece)])
        for rule in written
        for pieces in rule.alternatives()
    ]
    grammar = numbered(rules, start_symbol(start, rules[0].head, words.heads), budget)
    warnings += doubts(source, written, grammar, words.symbols is Symbols.LETTERS)
    return Reading(_with_keyword(grammar, written), words.symbols, in_text_order(warnings))


def read_ebnf(
    source: Source, budget: Budget, symbols: Symbols | None = None, start: str | None = None
) -> Reading:
    source = tidied_grammar(source)
    written, warnings = written_ebnf(source, budget)
    words = Vocabulary(source, written, symbols)
    rules = desugared(source, written, words, budget)
    grammar = numbered(rules, start_symbol(start, rules[0].head, words.heads), budget)
    warnings += doubts(source, written, grammar, words.symbols is Symbols.LETTERS)
    grammar = with_visible_names(_with_keyword(grammar, written))
    return Reading(grammar, words.symbols, in_text_order(warnings))


def in_text_order(warnings: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    return abridged(sorted(warnings, key=lambda each: (each.line or 0, each.column or 0)))


def _with_keyword(grammar: Grammar, rules: Sequence[WrittenRule]) -> Grammar:
    """In quotes, `error` is a word of the language, and not the terminal for recovery."""
    in_quotes = (piece.text for rule in rules for piece in rule.body if piece.kind is Kind.QUOTED)
    if grammar.error_terminal is None or ERROR_NAME not in in_quotes:
        return grammar
    return replace(grammar, aliases={ERROR_NAME: grammar.error_terminal})


def _refuse_long_heads(
    source: Source, rules: Sequence[WrittenRule], symbols: Symbols | None
) -> None:
    if rule := next((each for each in rules if len(each.left) > 1), None):
        hint = "only Classify reads such grammars; if this is one name, write <a name>"
    elif rule := head_of_letters(rules, symbols):
        hint = "only Classify reads such grammars; if this is one name, set symbols to words"
    else:
        return
    span = Span(rule.head.span.start, rule.left[-1].span.end)
    raise source.invalid(NOT_CONTEXT_FREE, SEVERAL_SYMBOLS, span, hint)
