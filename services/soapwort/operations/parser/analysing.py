"""What follows from a grammar's rules alone."""

from dataclasses import dataclass
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.grammar import analysis, model
from soapwort.operations.parser.grammars import Grammar, Production, productions, read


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


def _nonterminal(grammar: model.Grammar, sets: analysis.Sets, symbol: int) -> Nonterminal:
    nullable = symbol in sets.nullable
    first = grammar.named(model.in_order(sets.first[symbol])) + (model.EPSILON_NAME,) * nullable
    follow = grammar.named(model.in_order(sets.follow[symbol]))
    return Nonterminal(grammar.names[symbol], nullable, first, follow)
