"""From a regex or an automaton to an NFA, a DFA or the minimal DFA."""

from dataclasses import dataclass, replace

from soapwort.base.budget import DEFAULT_BUDGET, Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.operations.automata import working
from soapwort.operations.automata.forms import Form, in_form, named, size_of
from soapwort.operations.automata.languages import Given, Language, read_language
from soapwort.operations.automata.records import Automaton, automaton_record, letters
from soapwort.operations.automata.views import automaton_parts
from soapwort.operations.automata.working import Fragment, Narrator, Round, SubsetStep
from soapwort.operations.reports import Report, with_handout
from soapwort.regular.automata import Dfa, NamedNfa
from soapwort.regular.minimize import minimize
from soapwort.regular.properties import why_not_deterministic
from soapwort.regular.subsets import determinize
from soapwort.render.tables import Markup

_ANCHORS = Diagnostic(
    "note",
    "no-fragments",
    "with ^ or $, the NFA is Thompson's paired with the place in the line, so it has no fragments",
    "language",
)
_MOST_NAMED = 10


@dataclass(frozen=True, slots=True)
class ConvertResult:
    """The automaton, and the steps of each construction that led to it.

    No dead state is counted or returned, so the empty language's DFA has none.
    """

    state_count: int
    automaton: Automaton | None = None
    fragments: tuple[Fragment, ...] = ()
    subset_steps: tuple[SubsetStep, ...] = ()
    rounds: tuple[Round, ...] = ()
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self, budget: Budget = DEFAULT_BUDGET) -> Report:
        tables = (
            working.fragments_table(self.fragments),
            working.subsets_table(self.subset_steps),
            working.rounds_table(self.rounds),
        )
        steps = (table for table in tables if table.rows)
        return Report([*steps, *automaton_parts(self.state_count, self.automaton, budget)])


def convert(
    budget: Budget,
    language: Language,
    to: Form,
    explain: bool = False,
    summary_only: bool = False,
    handout: Markup | None = None,
) -> ConvertResult:
    """Turn a language into an NFA, a DFA or its minimal DFA.

    A regex's NFA is Thompson's, numbered from 1. DFA states are A, B, … in order of discovery.
    `explain` adds the steps, and the states that each state stands for. A DFA that is given is
    minimised under its own names. `summaryOnly` gives the count alone. `handout` writes the steps
    and the automaton as tables for a document.

    Example: soapwort automata convert '(a|b)*abb' --to minimal --explain
    """
    given = read_language(language, budget)
    if explain and not summary_only:
        result = _explained(given, to, budget)
    else:
        automaton = in_form(given, to)
        record = None if summary_only else automaton_record(named(automaton, budget), budget)
        result = ConvertResult(size_of(automaton), record, diagnostics=given.warnings)
    return with_handout(result, handout, budget, lambda: result.report(budget))


def _explained(given: Given, to: Form, budget: Budget) -> ConvertResult:
    narrator, nfa = Narrator(budget), given.shown()
    result = ConvertResult(nfa.nfa.size, diagnostics=given.warnings)
    if not isinstance(given.form, NamedNfa):
        fragments = tuple(narrator.fragments(given.form, nfa.names))
        notes = () if fragments else (_ANCHORS,)
        result = replace(result, fragments=fragments, diagnostics=given.warnings + notes)
    if to is Form.NFA:
        return replace(result, automaton=automaton_record(nfa, budget))

    dfa, names = determinize(nfa.nfa, budget), nfa.names
    if to is Form.MINIMAL and nfa is given.form and not why_not_deterministic(nfa):
        names = [nfa.names[dfa.members(state)[0]] for state in range(dfa.size)]
        result = replace(result, diagnostics=given.warnings + _left_out(nfa, set(names)))
    else:
        result = replace(result, subset_steps=tuple(narrator.subset_steps(nfa, dfa)))
        names = letters(dfa.size) if to is Form.MINIMAL else names
    if to is Form.MINIMAL:
        result = replace(result, rounds=tuple(narrator.rounds(dfa, names)))
        dfa = minimize(dfa)
    members = [narrator.names(dfa.members(state), names) for state in range(dfa.size)]
    return _with_dfa(result, dfa, members, budget)


def _with_dfa(
    result: ConvertResult, dfa: Dfa, members: list[tuple[str, ...]], budget: Budget
) -> ConvertResult:
    record = automaton_record(named(dfa, budget), budget, members)
    return replace(result, state_count=dfa.size, automaton=record)


def _left_out(automaton: NamedNfa, kept: set[str]) -> tuple[Diagnostic, ...]:
    dropped = [quoted(name) for name in automaton.names if name not in kept]
    listed = ", ".join(dropped[:_MOST_NAMED]) + ", …" * (len(dropped) > _MOST_NAMED)
    message = f"left out, since no accepted word passes through: {listed}"
    return (Diagnostic("note", "useless-states", message, "language"),) if dropped else ()
