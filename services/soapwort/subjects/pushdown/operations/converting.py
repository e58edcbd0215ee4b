"""From a grammar to a pushdown automaton, and back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, character_name, quoted
from soapwort.base.wire import Help
from soapwort.reports.report import Report
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.operations.grammars import Grammar, read
from soapwort.subjects.parser.operations.plain import plain_grammar
from soapwort.subjects.parser.readers.writer import write_grammar
from soapwort.subjects.pushdown.algorithms.from_grammar import machine_for
from soapwort.subjects.pushdown.algorithms.to_grammar import grammar_for
from soapwort.subjects.pushdown.operations.machines import (
    AcceptByField,
    MachineField,
    read_to_run,
)
from soapwort.subjects.pushdown.readers.table import check_size, write_table


@dataclass(frozen=True, slots=True)
class FromGrammarResult:
    """The machine as a table, which can be sent back as a machine's `text`."""

    move_count: int
    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def from_grammar(
    budget: Budget, grammar: Annotated[Grammar, Help("The grammar.")]
) -> FromGrammarResult:
    """Build the top-down pushdown automaton for a grammar.

    It accepts the grammar's language in every acceptance mode. It reads a terminal as its letters,
    with no blanks between terminals.

    Example: soapwort pushdown from-grammar 'S -> aSb | ε'
    """
    reading = read(grammar, budget)
    pda = machine_for(plain_grammar(reading.grammar, budget))
    check_size(pda, budget)
    diagnostics = (*reading.warnings, *_long_terminals(reading.grammar))
    return FromGrammarResult(len(pda.moves), write_table(pda), diagnostics)


def _long_terminals(grammar: model.Grammar) -> Iterator[Diagnostic]:
    if name := next((each for each in grammar.named(grammar.terminals) if len(each) > 1), None):
        message = f"the machine reads a terminal such as {quoted(name)} as its letters"
        hint = "write its words with no blanks between the terminals"
        yield Diagnostic("note", "long-terminal", message, "grammar", hint=hint)


@dataclass(frozen=True, slots=True)
class ToGrammarResult:
    """The grammar in BNF, which can be sent back as a grammar's `text`.

    For the empty language the count is 0, and the text is S -> S, which derives nothing.
    """

    production_count: int
    text: str
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(document=self.text)


def to_grammar(
    budget: Budget, machine: MachineField, accept_by: AcceptByField = None
) -> ToGrammarResult:
    """Build a grammar for the words that a pushdown automaton accepts, with no useless symbols.

    The nonterminal <p A q> derives what the machine reads from p to q while it pops A. Each
    character is a terminal.

    Example: soapwort pushdown to-grammar examples/pushdown/anbn.pda
    """
    reading, accept_by = read_to_run(machine, accept_by, budget)
    grammar = grammar_for(reading.pda, accept_by, budget)
    diagnostics = (*reading.warnings, *_grammar_warnings(grammar))
    return ToGrammarResult(len(grammar.productions), write_grammar(grammar), diagnostics)


def _grammar_warnings(grammar: model.Grammar) -> Iterator[Diagnostic]:
    if not grammar.productions:
        yield Diagnostic("warning", "empty-language", "the machine accepts no word", "machine")
    for blank in filter(str.isspace, grammar.named(grammar.terminals)):
        message = f"the machine reads {character_name(blank)}, which a parser skips as a blank"
        yield Diagnostic("warning", "blank-terminal", message, "machine")
