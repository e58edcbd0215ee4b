"""The ways in which a request gives a grammar."""

from dataclasses import dataclass

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.grammar import model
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


def read(grammar: Grammar, budget: Budget, field: str = "grammar") -> Reading:
    source = Source(grammar.text or "", field)
    return read_grammar(source, budget, grammar.symbols, grammar.start)


def productions(grammar: model.Grammar) -> tuple[Production, ...]:
    return tuple(
        Production(number, grammar.names[head], grammar.named(body))
        for number, (head, body) in enumerate(grammar.productions, 1)
    )
