"""Random languages, and the slow, obvious answers that the constructions are held to."""

import re
from itertools import product

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.matching import match_words
from soapwort.subjects.automata.operations.records import Automaton, State, Transition


def words_over(letters, longest):
    sizes = range(longest + 1)
    return tuple("".join(word) for size in sizes for word in product(letters, repeat=size))


WORDS = words_over("ab\n", 4)
PLAIN = ("a", "b", "a", "b", "[ab]", "()", "c")
ANY_ATOM = ("a", "b", "a", "b", ".", "[^a]", r"\n", "()", "^", "$")


def random_regex(rng, atoms=ANY_ATOM, depth=3):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice(atoms)
    left, right = random_regex(rng, atoms, depth - 1), random_regex(rng, atoms, depth - 1)
    repeat = rng.choice(["*", "+", "?", "{2}", "{0,2}", "{2,}", "{1,3}"])
    return rng.choice([left + right, left + right, f"({left}|{right}|ab)", f"({left}){repeat}"])


def random_automaton(rng, labels=("a", "b", "a", "b", "[ac]", "[a-c]", None)):
    names = "pqrst"[: rng.randint(1, 5)]
    states = [State(n, n == "p" or rng.random() < 0.1, rng.random() < 0.4) for n in names]
    moves = [
        Transition(rng.choice(names), rng.choice(names), rng.choice(labels))
        for _ in range(rng.randint(0, 2 * len(names) + 2))
    ]
    return Automaton(tuple(states), tuple(moves))


def random_dfa(rng):
    names = "pqrst"[: rng.randint(1, 5)]
    states = [State(name, name == "p", rng.random() < 0.5) for name in names]
    moves = [Transition(n, rng.choice(names), c) for n in names for c in "ab" if rng.random() < 0.9]
    return Automaton(tuple(states), tuple(moves))


def reached(automaton, word, starts=None):
    def closed(states):
        more = {t.target for t in automaton.transitions if t.source in states and not t.label}
        return states if more <= states else closed(states | more)

    states = closed(starts or {state.name for state in automaton.states if state.start})
    for char in word:
        leaving = (t for t in automaton.transitions if t.source in states and t.label)
        states = closed({t.target for t in leaving if re.fullmatch(t.label, char)})
    return states


def by_simulation(automaton, words, starts=None):
    accepting = {state.name for state in automaton.states if state.accepting}
    return [word for word in words if reached(automaton, word, starts) & accepting]


def by_python(regex, words):
    return [word for word in words if re.fullmatch(regex, word, re.MULTILINE)]


def accepted(language, words):
    if isinstance(language, Automaton):
        language = Language(automaton=language)
    return [each.word for each in match_words(Budget(), language, words).verdicts if each.accepted]
