"""Random automata with awkward names and labels, and a slow, obvious way to run one."""

from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.text.charset import CharSet

CHARACTERS = "ab0,#\"'[]{}()|\\-–—→⇒>*=:ελΛΣδQ∅ \t\n\r\xa0&<_`~$^é😀␣"
NAMES = ["q0", "q1", "Q0", "start", "final", "state", ":", "d", "", "{q0, q1}", "(q0,q1)", "Ø"]


def random_automaton(rng, labels=()):
    odd = ["".join(rng.choices(CHARACTERS, k=rng.randint(1, 3))) for _ in range(6)]
    names = rng.sample(sorted({*NAMES, *odd}), rng.randint(1, 5))
    states = range(len(names))
    sets = [CharSet.of("".join(rng.sample(CHARACTERS, size))) for size in (1, 1, 1, 2, 6)]
    edges = [
        Edge(rng.choice(states), rng.choice([None, *sets, *labels]), rng.choice(states))
        for _ in range(rng.randint(0, 7))
    ]
    starts = tuple(rng.sample(states, rng.randint(0, min(2, len(names)))))
    accepting = {state: 0 for state in states if rng.random() < 0.5}
    return NamedNfa(Nfa(len(names), starts, accepting, edges), names)


def accepts(nfa, word):
    def closure(states):
        more = {edge.target for edge in nfa.edges if edge.label is None and edge.source in states}
        return states if more <= states else closure(states | more)

    states = closure(set(nfa.starts))
    for char in word:
        moves = (edge for edge in nfa.edges if edge.label and char in edge.label)
        states = closure({edge.target for edge in moves if edge.source in states})
    return any(state in nfa.accepting for state in states)


def outline(automaton):
    """All that a file must keep, with the moves a character at a time."""
    nfa, names = automaton.nfa, automaton.names
    moves = {
        (names[source], char, names[target])
        for source, label, target in nfa.edges
        for char in ([""] if label is None else [c for c in CHARACTERS + "1z" if c in label])
    }
    return list(names), {names[n] for n in nfa.starts}, {names[n] for n in nfa.accepting}, moves
