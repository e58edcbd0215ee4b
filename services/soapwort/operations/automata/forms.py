"""An automaton in each of the forms that a request can ask for."""

from enum import StrEnum

from soapwort.base.budget import Budget
from soapwort.operations.automata.languages import Given
from soapwort.operations.automata.records import letters
from soapwort.regular.automata import Dfa, NamedNfa, Nfa
from soapwort.regular.minimize import minimize
from soapwort.regular.subsets import determinize


class Form(StrEnum):
    """A kind of automaton: nondeterministic, deterministic, or deterministic and minimal."""

    NFA = "nfa"
    DFA = "dfa"
    MINIMAL = "minimal"


def in_form(given: Given, form: Form) -> NamedNfa | Dfa:
    if form is Form.NFA:
        return given.shown()
    if form is Form.DFA:
        return determinize(given.nfa(), given.budget)
    return minimal_dfa(given.nfa(), given.budget)


def minimal_dfa(nfa: Nfa, budget: Budget) -> Dfa:
    return minimize(determinize(nfa, budget, pruned=True))


def size_of(automaton: NamedNfa | Dfa) -> int:
    return automaton.size if isinstance(automaton, Dfa) else automaton.nfa.size


def named(automaton: NamedNfa | Dfa, budget: Budget) -> NamedNfa:
    if isinstance(automaton, NamedNfa):
        return automaton
    budget.check("reply_items", sum(len(set(row.values())) for row in automaton.moves))
    return NamedNfa(automaton.as_nfa(), letters(automaton.size))
