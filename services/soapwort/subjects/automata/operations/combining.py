"""New languages from old: union, intersection, difference, complement and reversal."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, character_name
from soapwort.base.source import Source
from soapwort.reports.report import Report
from soapwort.subjects.automata.algorithms import products
from soapwort.subjects.automata.algorithms.automata import Dfa, NamedNfa, Nfa, every_word
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.operations.export_formats import ExportFormat, exported
from soapwort.subjects.automata.operations.forms import Form, in_form, named, size_of
from soapwort.subjects.automata.operations.languages import Language, read_language
from soapwort.subjects.automata.operations.records import Automaton, automaton_record
from soapwort.subjects.automata.operations.views import automaton_parts
from soapwort.subjects.automata.readers.alphabet_text import read_alphabet
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.text.charset import CharSet


class SetOperation(StrEnum):
    """How two languages are combined. The difference is the left's words that the right lacks."""

    UNION = "union"
    INTERSECTION = "intersection"
    DIFFERENCE = "difference"


_WANTED: dict[SetOperation, Callable[[bool, bool], bool]] = {
    SetOperation.UNION: lambda left, right: left or right,
    SetOperation.INTERSECTION: lambda left, right: left and right,
    SetOperation.DIFFERENCE: lambda left, right: left and not right,
}


@dataclass(frozen=True, slots=True)
class _Made:
    state_count: int
    automaton: Automaton | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(automaton_parts(self.state_count, self.automaton))


class CombineResult(_Made):
    """The minimal DFA of the combined language. `handout` is its export, if one was asked for."""


class ComplementResult(_Made):
    """The minimal DFA of the complement. `handout` is its export, if one was asked for."""


class ReverseResult(_Made):
    """An automaton for the reversed words. `handout` is its export, if one was asked for."""


def combine(
    budget: Budget,
    left: Language,
    right: Language,
    operation: SetOperation,
    summary_only: bool = False,
    export: ExportFormat | None = None,
) -> CombineResult:
    """Make the minimal DFA of two languages' union, intersection or difference.

    `summaryOnly` leaves the automaton out. `export` writes it as a picture, table or file.

    Example: soapwort automata combine '(a|b)*a' 'a(a|b)*' --operation intersection
    """
    one, other = read_language(left, budget, "left"), read_language(right, budget, "right")
    dfa = minimize(products.combine(one.nfa(), other.nfa(), _WANTED[operation], budget))
    fields = _fields(dfa, summary_only, export, budget)
    return CombineResult(*fields, one.warnings + other.warnings)


def complement(
    budget: Budget,
    language: Language,
    alphabet: str,
    summary_only: bool = False,
    export: ExportFormat | None = None,
) -> ComplementResult:
    """Make the minimal DFA of the words over an alphabet that a language lacks.

    `alphabet` is characters, escapes and classes: ab, {0, 1} or [a-z]. `summaryOnly` leaves the
    automaton out. `export` writes it as a picture, table or file.

    Example: soapwort automata complement '(a|b)*abb' ab
    """
    budget.check(NFA_STATES, len(alphabet))
    chars = read_alphabet(Source(alphabet, "alphabet"))
    reading = read_language(language, budget, alphabet=chars)
    nfa, lacking = reading.nfa(), _WANTED[SetOperation.DIFFERENCE]
    dfa = minimize(products.combine(every_word(chars), nfa, lacking, budget))
    warnings = reading.warnings + _outside(nfa, chars)
    return ComplementResult(*_fields(dfa, summary_only, export, budget), warnings)


def reverse(
    budget: Budget,
    language: Language,
    to: Form = Form.MINIMAL,
    summary_only: bool = False,
    export: ExportFormat | None = None,
) -> ReverseResult:
    """Make an automaton for a language's words read backwards.

    With `to` as nfa, it has the same states, with every arrow turned round. `summaryOnly` leaves
    the automaton out. `export` writes it as a picture, table or file.

    Example: soapwort automata reverse '(a|b)*abb'
    """
    reading = read_language(language, budget)
    shown = reading.named_nfa()
    turned = NamedNfa(shown.nfa.reversed(), shown.names)
    if not turned.nfa.starts:  # An automaton with states must have a start to be sent back.
        turned = NamedNfa(Nfa(0, (), {}, []), [])
    automaton = in_form(Reading(turned, budget), to)
    return ReverseResult(*_fields(automaton, summary_only, export, budget), reading.warnings)


def _fields(
    automaton: NamedNfa | Dfa, summary_only: bool, export: ExportFormat | None, budget: Budget
) -> tuple[int, Automaton | None, str | None]:
    if summary_only and not export:
        return size_of(automaton), None, None
    shown = named(automaton, budget)
    record = None if summary_only else automaton_record(shown, budget)
    return shown.nfa.size, record, exported(shown, export, budget) if export else None


def _outside(nfa: Nfa, alphabet: CharSet) -> tuple[Diagnostic, ...]:
    if not (others := CharSet.union(set(nfa.labels())) - alphabet):
        return ()
    message = f"the language uses {character_name(others.first())}, which the alphabet lacks"
    return (Diagnostic("warning", "outside-alphabet", message, "alphabet"),)
