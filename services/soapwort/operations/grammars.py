"""Reading a request's grammar, and telling what follows from its rules alone."""

from dataclasses import dataclass
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.grammar import analysis, model
from soapwort.grammar.reader import Reading, Symbols, read_grammar


@dataclass(frozen=True, slots=True)
class Grammar:
    """A context-free grammar in BNF, one rule a line: S -> a S b | ε.

    `start` defaults to the first rule's head. If `symbols` is left out, it is inferred.
    """

    text: str | None = None
    start: str | None = None
    symbols: Symbols | None = None


@dataclass(frozen=True, slots=True)
class Production:
    """A production, as it was read, numbered from 1. An empty body is ε."""

    number: int
    head: str
    body: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Nonterminal:
    """A nonterminal's sets. `first` holds ε when it is nullable; $ is the end of input."""

    name: str
    nullable: bool
    first: tuple[str, ...] = ()
    follow: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AnalyzeResult:
    """The grammar as it was read, with FIRST and FOLLOW. `symbols` is letters or words."""

    start: str
    symbols: Literal["letters", "words"]
    nonterminals: tuple[Nonterminal, ...] = ()
    terminals: tuple[str, ...] = ()
    productions: tuple[Production, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def analyze(budget: Budget, grammar: Grammar) -> AnalyzeResult:
    """Show how a grammar was read, which nonterminals are nullable, and their FIRST and FOLLOW."""
    reading = read(grammar, budget)
    rules = reading.grammar
    sets = analysis.analyze(rules)
    members = (sets.first[s].bit_count() + sets.follow[s].bit_count() for s in rules.nonterminals)
    budget.check("reply_items", sum(members))
    return AnalyzeResult(
        start=rules.names[rules.start],
        symbols=reading.symbols.value,
        nonterminals=tuple(_nonterminal(rules, sets, symbol) for symbol in rules.nonterminals),
        terminals=rules.named(rules.terminals),
        productions=productions(rules),
        diagnostics=reading.warnings,
    )


def read(grammar: Grammar, budget: Budget) -> Reading:
    source = Source(grammar.text or "", "grammar")
    return read_grammar(source, budget, grammar.symbols, grammar.start)


def productions(grammar: model.Grammar) -> tuple[Production, ...]:
    return tuple(
        Production(number, grammar.names[head], grammar.named(body))
        for number, (head, body) in enumerate(grammar.productions, 1)
    )


def _nonterminal(grammar: model.Grammar, sets: analysis.Sets, symbol: int) -> Nonterminal:
    nullable = symbol in sets.nullable
    first = grammar.named(model.in_order(sets.first[symbol])) + (model.EPSILON_NAME,) * nullable
    follow = grammar.named(model.in_order(sets.follow[symbol]))
    return Nonterminal(grammar.names[symbol], nullable, first, follow)
