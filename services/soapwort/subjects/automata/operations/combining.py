"""New languages from old: union, intersection, difference, complement and reversal."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, character_name
from soapwort.base.source import Source
from soapwort.base.wire import Help
from soapwort.reports.report import Report
from soapwort.subjects.automata.algorithms import products
from soapwort.subjects.automata.algorithms.automata import Dfa, NamedNfa, Nfa, every_word
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.limits import LONG_ALPHABET, NFA_STATES
from soapwort.subjects.automata.operations.export_formats import (
    AlsoExport,
    ExportFormat,
    ExportText,
    exported,
)
from soapwort.subjects.automata.operations.forms import Form, in_form, size_of, with_names
from soapwort.subjects.automata.operations.languages import Language, LanguageField, read_language
from soapwort.subjects.automata.operations.records import Automaton, SummaryOnly, automaton_record
from soapwort.subjects.automata.operations.views import automaton_parts
from soapwort.subjects.automata.readers.alphabet_text import read_alphabet
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.text.charset import CharSet


class SetOperation(StrEnum):
    """The `difference` is the words of the first language that the second lacks."""

    UNION = "union"
    INTERSECTION = "intersection"
    DIFFERENCE = "difference"


_WANTED: dict[SetOperation, Callable[[bool, bool], bool]] = {
    SetOperation.UNION: lambda left, right: left or right,
    SetOperation.INTERSECTION: lambda left, right: left and right,
    SetOperation.DIFFERENCE: lambda left, right: left and not right,
}


@dataclass(frozen=True, slots=True)
class _AutomatonResult:
    state_count: int
    automaton: Automaton | None = None
    handout: ExportText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(automaton_parts(self.state_count, self.automaton))


class CombineResult(_AutomatonResult):
    """The minimal DFA of the combined language."""


class ComplementResult(_AutomatonResult):
    """The minimal DFA of the complement."""


class ReverseResult(_AutomatonResult):
    """An automaton for the reversed words."""


def combine(
    budget: Budget,
    left: Annotated[Language, Help("The first language.")],
    right: Annotated[Language, Help("The second language.")],
    operation: Annotated[SetOperation, Help("How to combine them.")],
    summary_only: SummaryOnly = False,
    export: AlsoExport = None,
) -> CombineResult:
    """Make the minimal DFA of two languages' union, intersection or difference.

    Example: soapwort automata combine '(a|b)*a' 'a(a|b)*' --operation intersection
    """
    one, other = read_language(left, budget, "left"), read_language(right, budget, "right")
    dfa = minimize(products.combine(one.nfa(), other.nfa(), _WANTED[operation], budget))
    fields = _result_fields(dfa, summary_only, export, budget)
    return CombineResult(*fields, one.warnings + other.warnings)


def complement(
    budget: Budget,
    language: LanguageField,
    alphabet: Annotated[
        str,
        Help(
            "The symbols of those words, as characters, escapes and classes: ab, {0, 1} or [a-z]."
        ),
    ],
    summary_only: SummaryOnly = False,
    export: AlsoExport = None,
) -> ComplementResult:
    """Make the minimal DFA of the words over an alphabet that a language lacks.

    Example: soapwort automata complement '(a|b)*abb' ab
    """
    budget.check(NFA_STATES, len(alphabet), LONG_ALPHABET)
    chars = read_alphabet(Source(alphabet, "alphabet"))
    reading = read_language(language, budget, alphabet=chars)
    nfa, lacking = reading.nfa(), _WANTED[SetOperation.DIFFERENCE]
    dfa = minimize(products.combine(every_word(chars), nfa, lacking, budget))
    warnings = reading.warnings + _outside_warning(nfa, chars)
    return ComplementResult(*_result_fields(dfa, summary_only, export, budget), warnings)


def reverse(
    budget: Budget,
    language: LanguageField,
    to: Annotated[
        Form,
        Help(
            "The kind of automaton to make. The NFA has the same states, with every arrow turned "
            "round."
        ),
    ] = Form.MINIMAL,
    summary_only: SummaryOnly = False,
    export: AlsoExport = None,
) -> ReverseResult:
    """Make an automaton for a language's words read backwards.

    Example: soapwort automata reverse '(a|b)*abb'
    """
    reading = read_language(language, budget)
    original = reading.named_nfa()
    turned = NamedNfa(original.nfa.reversed(), original.names)
    if not turned.nfa.starts:  # An automaton with states must have a start to be sent back.
        turned = NamedNfa(Nfa(0, (), {}, []), [])
    automaton = in_form(Reading(turned, budget), to)
    return ReverseResult(*_result_fields(automaton, summary_only, export, budget), reading.warnings)


def _result_fields(
    automaton: NamedNfa | Dfa, summary_only: bool, export: ExportFormat | None, budget: Budget
) -> tuple[int, Automaton | None, str | None]:
    if summary_only and not export:
        return size_of(automaton), None, None
    named = with_names(automaton, budget)
    record = None if summary_only else automaton_record(named, budget)
    handout = exported(named, export, budget) if export else None
    return named.nfa.size, record, handout


def _outside_warning(nfa: Nfa, alphabet: CharSet) -> tuple[Diagnostic, ...]:
    if not (others := CharSet.union(set(nfa.labels())) - alphabet):
        return ()
    message = f"the language uses {character_name(others.first())}, which the alphabet lacks"
    return (Diagnostic("warning", "outside-alphabet", message, "alphabet"),)
