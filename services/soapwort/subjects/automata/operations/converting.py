"""From a regex or an automaton to an NFA, a DFA or the minimal DFA."""

from dataclasses import dataclass, replace
from typing import Annotated

from soapwort.base.budget import DEFAULT_BUDGET, Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.wire import Help
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.algorithms.properties import why_not_deterministic
from soapwort.subjects.automata.algorithms.subsets import determinize
from soapwort.subjects.automata.operations import explanations
from soapwort.subjects.automata.operations.explanations import (
    Explainer,
    Fragment,
    Round,
    SubsetStep,
)
from soapwort.subjects.automata.operations.forms import (
    Form,
    in_form,
    size_of,
    with_dead_state,
    with_names,
)
from soapwort.subjects.automata.operations.languages import (
    LanguageField,
    alphabet_of,
    read_language,
)
from soapwort.subjects.automata.operations.records import (
    Automaton,
    SummaryOnly,
    automaton_record,
    letter_names,
)
from soapwort.subjects.automata.operations.views import automaton_parts
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.text.charset import CharSet

_ANCHORS = Diagnostic(
    "note",
    "no-fragments",
    "with ^ or $, the NFA is Thompson's paired with the place in the line, so it has no fragments",
    "language",
)
_MAX_NAMED = 10


@dataclass(frozen=True, slots=True)
class ConvertResult:
    """The automaton, and the steps of each construction that led to it.

    Unless it is to be complete, a DFA has no dead state, so the empty language's has no states.
    """

    state_count: int
    automaton: Automaton | None = None
    fragments: Annotated[
        tuple[Fragment, ...], Help("With `explain`, the steps of Thompson's construction.")
    ] = ()
    subset_steps: Annotated[
        tuple[SubsetStep, ...], Help("With `explain`, the steps of the subset construction.")
    ] = ()
    rounds: Annotated[tuple[Round, ...], Help("With `explain`, the rounds of minimisation.")] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self, budget: Budget = DEFAULT_BUDGET) -> Report:
        tables = (
            explanations.fragments_table(self.fragments),
            explanations.subsets_table(self.subset_steps),
            explanations.rounds_table(self.rounds),
        )
        steps = (table for table in tables if table.rows)
        return Report([*steps, *automaton_parts(self.state_count, self.automaton, budget)])


def convert(
    budget: Budget,
    language: LanguageField,
    to: Annotated[Form, Help("The kind of automaton to make.")],
    explain: Annotated[
        bool,
        Help(
            "Add the steps, and the states that each state stands for. A DFA that is given is "
            "minimised under its own names."
        ),
    ] = False,
    summary_only: SummaryOnly = False,
    handout: Handout = None,
    complete: Annotated[
        bool, Help("If the DFA lacks a move, add the dead state, as its last state.")
    ] = False,
) -> ConvertResult:
    """Turn a language into an NFA, a DFA or its minimal DFA.

    A regex's NFA is Thompson's, numbered from 1. DFA states are A, B, … in order of discovery.

    Example: soapwort automata convert '(a|b)*abb' --to minimal --explain
    """
    if complete and to is Form.NFA:
        raise invalid("complete", "only a DFA has a dead state: ask for dfa or minimal", "complete")
    reading = read_language(language, budget)
    alphabet = alphabet_of(language, reading, "language") if complete else None
    if explain and not summary_only:
        result = _explained(reading, to, alphabet, budget)
    else:
        automaton = in_form(reading, to)
        if alphabet is not None:
            automaton = with_dead_state(with_names(automaton, budget), alphabet)
        record = None if summary_only else automaton_record(with_names(automaton, budget), budget)
        result = ConvertResult(size_of(automaton), record, diagnostics=reading.warnings)
    return with_handout(result, handout, budget, lambda: result.report(budget))


def _explained(
    reading: Reading, to: Form, alphabet: CharSet | None, budget: Budget
) -> ConvertResult:
    explainer, nfa = Explainer(budget), reading.named_nfa()
    result = ConvertResult(nfa.nfa.size, diagnostics=reading.warnings)
    if not isinstance(reading.form, NamedNfa):
        fragments = tuple(explainer.fragments(reading.form, nfa.names, reading.style))
        notes = () if fragments else (_ANCHORS,)
        result = replace(result, fragments=fragments, diagnostics=reading.warnings + notes)
    if to is Form.NFA:
        return replace(result, automaton=automaton_record(nfa, budget))

    dfa, names = determinize(nfa.nfa, budget), nfa.names
    if to is Form.MINIMAL and nfa is reading.form and not why_not_deterministic(nfa):
        names = [nfa.names[dfa.members(state)[0]] for state in range(dfa.size)]
        result = replace(result, diagnostics=reading.warnings + _dropped_note(nfa, set(names)))
    else:
        result = replace(result, subset_steps=tuple(explainer.subset_steps(nfa, dfa)))
        if to is Form.MINIMAL:
            names = letter_names(dfa.size)
    if to is Form.MINIMAL:
        result = replace(result, rounds=tuple(explainer.rounds(dfa, names)))
        dfa = minimize(dfa)
    members = [explainer.names(dfa.members(state), names) for state in range(dfa.size)]
    automaton = with_names(dfa, budget)
    if alphabet is not None:
        automaton = with_dead_state(automaton, alphabet)
    if automaton.nfa.size > dfa.size and to is Form.DFA:
        steps = _into_dead_state(automaton.names[-1], result.subset_steps)
        result = replace(result, subset_steps=steps)
    record = automaton_record(automaton, budget, [*members, ()])
    return replace(result, state_count=automaton.nfa.size, automaton=record)


def _into_dead_state(dead: str, steps: tuple[SubsetStep, ...]) -> tuple[SubsetStep, ...]:
    """The steps, with those that led nowhere leading to the dead state."""
    first = next((step for step in steps if step.target is None), None)
    return tuple(
        step if step.target else replace(step, target=dead, discovered=step is first)
        for step in steps
    )


def _dropped_note(automaton: NamedNfa, kept: set[str]) -> tuple[Diagnostic, ...]:
    dropped = [quoted(name) for name in automaton.names if name not in kept]
    if not dropped:
        return ()
    listed = ", ".join(dropped[:_MAX_NAMED])
    if len(dropped) > _MAX_NAMED:
        listed += ", …"
    message = f"left out, since no accepted word passes through: {listed}"
    return (Diagnostic("note", "useless-states", message, "language"),)
