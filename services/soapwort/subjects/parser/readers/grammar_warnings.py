"""Warnings about a grammar that was read rightly, but has a part that its author may not want."""

from collections.abc import Container, Iterable, Iterator

from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.pasted import PASTED, explained
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    productive_symbols,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import Grammar


def useless_symbols(grammar: Grammar, written: Container[str]) -> Iterator[tuple[str, str, str]]:
    """A code, a name and a message for each useless nonterminal that the author wrote."""
    productive, reachable = productive_symbols(grammar), reachable_symbols(grammar)
    for symbol in grammar.nonterminals:
        name = grammar.names[symbol]
        if symbol not in productive and name in written:
            cause = (
                "derives no string of terminals" if grammar.alternatives[symbol] else "has no rule"
            )
            yield "unproductive-symbol", name, f"{quoted(name)} {cause}"
        if symbol not in reachable and name in written:
            message = f"{quoted(name)} cannot be reached from the start symbol"
            yield "unreachable-symbol", name, message


def look_alikes(source: Source, literals: Iterable[tuple[str, Span]]) -> Iterator[Diagnostic]:
    """Warn of pasted characters in quotes, where a long dash does not become a minus sign."""
    for text, span in dict(literals).items():
        if pasted := PASTED.search(text):
            message = f"{quoted(text)} is read as it stands"
            yield source.warning("look-alike", message, span, explained(pasted[0]))


def in_text_order(warnings: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    return abridged(sorted(warnings, key=lambda each: (each.line or 0, each.column or 0)))
