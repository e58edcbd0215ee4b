"""An automaton in each of the forms that a request can ask for."""

from enum import StrEnum

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.subjects.automata.algorithms.automata import Dfa, Edge, NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.algorithms.properties import missing_moves
from soapwort.subjects.automata.algorithms.subsets import determinize
from soapwort.subjects.automata.operations.records import letter_names
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.text.charset import CharSet


class Form(StrEnum):
    """`nfa` is nondeterministic, `dfa` is deterministic, and `minimal` is the smallest DFA."""

    NFA = "nfa"
    DFA = "dfa"
    MINIMAL = "minimal"


def in_form(reading: Reading, form: Form) -> NamedNfa | Dfa:
    if form is Form.NFA:
        return reading.named_nfa()
    if form is Form.DFA:
        return determinize(reading.nfa(), reading.budget)
    return minimal_dfa(reading.nfa(), reading.budget)


def minimal_dfa(nfa: Nfa, budget: Budget) -> Dfa:
    return minimize(determinize(nfa, budget, pruned=True))


def size_of(automaton: NamedNfa | Dfa) -> int:
    return automaton.size if isinstance(automaton, Dfa) else automaton.nfa.size


def with_names(automaton: NamedNfa | Dfa, budget: Budget) -> NamedNfa:
    if isinstance(automaton, NamedNfa):
        return automaton
    arrows = sum(len(set(row.values())) for row in automaton.moves)
    budget.check(REPLY_ITEMS, arrows, "the DFA has more than {} transitions")
    return NamedNfa(automaton.as_nfa(), letter_names(automaton.size))


def with_dead_state(dfa: NamedNfa, alphabet: CharSet) -> NamedNfa:
    """The DFA with every missing move leading to one more state, the last."""
    nfa, dead = dfa.nfa, dfa.nfa.size
    moves = [Edge(s, chars, dead) for s, chars in enumerate(missing_moves(nfa, alphabet)) if chars]
    if nfa.size and not moves:
        return dfa
    loop = [Edge(dead, alphabet, dead)] if alphabet else []
    whole = Nfa(dead + 1, (0,), nfa.accepting, [*nfa.edges, *moves, *loop])
    return NamedNfa(whole, letter_names(whole.size))
