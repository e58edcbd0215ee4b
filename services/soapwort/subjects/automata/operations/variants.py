"""A regex, a DFA or an NFA for each student: drawn at random until one is a fair exercise.

Invariant: a seed gives one text on every machine, so nothing here depends on the order of a set.
A change to the draws or to the conditions gives students other questions than their sheets had.
"""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, TypeVar

from soapwort.base.budget import DEFAULT_BUDGET, Meter
from soapwort.base.graphs import reachable
from soapwort.grading.kinds import Variants
from soapwort.subjects.automata.algorithms.automata import Edge, Nfa
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.algorithms.products import includes
from soapwort.subjects.automata.algorithms.refinement import rounds
from soapwort.subjects.automata.algorithms.regex import (
    EMPTY_WORD,
    Concatenation,
    Regex,
    Repetition,
    Union,
    parts_of,
)
from soapwort.subjects.automata.algorithms.subsets import determinize
from soapwort.subjects.automata.algorithms.thompson import thompson
from soapwort.subjects.automata.readers.regexes.writer import write_regex
from soapwort.text.charset import CharSet

Drawn = TypeVar("Drawn")

_LETTERS = (CharSet.of("a"), CharSet.of("b"))
# More than one draw in 500 is fair at every size, so the chance that all fail is below 10⁻⁴⁰.
_MAX_DRAWS = 50_000
_STAR_CHANCE = 0.25
_UNION_CHANCE = 0.35
_SPLITTING_ROUNDS = (2, 3)
_FEWEST_CLASSES = 3


def first_fair(draw: Callable[[], Drawn], is_fair: Callable[[Drawn], bool]) -> Drawn:
    for _ in range(_MAX_DRAWS):
        if is_fair(drawn := draw()):
            return drawn
    raise ValueError("no variant of this size could be made")


def _make_regex(rng: Random, size: int, _: Mapping[str, Any]) -> Mapping[str, str]:
    regex = first_fair(lambda: _draw_regex(rng, size), lambda each: _is_fair_regex(each, size))
    return {"given": write_regex(regex, Meter(DEFAULT_BUDGET))}


def _draw_regex(rng: Random, letters: int) -> Regex:
    regex: Regex
    if letters == 1:
        regex = rng.choice(_LETTERS)
    else:
        left = rng.randrange(1, letters)
        halves = _draw_regex(rng, left), _draw_regex(rng, letters - left)
        regex = Union(halves) if rng.random() < _UNION_CHANCE else Concatenation(halves)
    return Repetition(regex, 0, None) if rng.random() < _STAR_CHANCE else regex


def _is_fair_regex(regex: Regex, size: int) -> bool:
    kinds = [type(part) for part in parts_of(regex)]
    if not 1 <= kinds.count(Repetition) <= 2 or not 1 <= kinds.count(Union) <= 2:
        return False
    nfa = thompson([regex], DEFAULT_BUDGET)
    dfa = determinize(nfa, DEFAULT_BUDGET)
    fewest = max(_FEWEST_CLASSES, 2 * size // 3)
    return (
        set(nfa.labels()) == set(_LETTERS)
        and dfa.size <= size + 2
        and fewest <= minimize(dfa).size <= fewest + 1
        and not any(
            includes(thompson([each], DEFAULT_BUDGET), nfa, DEFAULT_BUDGET)
            for each in _shortened(regex)
        )
    )


def _shortened(regex: Regex) -> Iterator[Regex]:
    """With one star, starred part or choice left out. None has a word that the regex lacks."""
    match regex:
        case Repetition(body):
            yield from (body, EMPTY_WORD)
            yield from (Repetition(each, 0, None) for each in _shortened(body))
        case Union((left, right)) | Concatenation((left, right)):
            if isinstance(regex, Union):
                yield from (left, right)
            yield from (type(regex)((each, right)) for each in _shortened(left))
            yield from (type(regex)((left, each)) for each in _shortened(right))


def _make_dfa(rng: Random, size: int, _: Mapping[str, Any]) -> Mapping[str, str]:
    classes = size - size // 3
    dfa = first_fair(lambda: _draw_dfa(rng, size, classes), lambda d: _is_fair_dfa(d, classes))
    return {"given": _written(dfa)}


def _draw_dfa(rng: Random, size: int, classes: int) -> Nfa:
    """A smaller DFA with copies of some states, since few random DFAs have any to spare."""
    class_of = [*range(classes), *(rng.randrange(classes) for _ in range(size - classes))]
    rng.shuffle(class_of)
    members = [[s for s in range(size) if class_of[s] == each] for each in range(classes)]
    moves = [[rng.randrange(classes) for _ in _LETTERS] for _ in range(classes)]
    edges = [
        Edge(state, letter, rng.choice(members[target]))
        for state in range(size)
        for letter, target in zip(_LETTERS, moves[class_of[state]], strict=True)
    ]
    accepting = [state for each in rng.sample(members, rng.randint(1, 2)) for state in each]
    return Nfa(size, (0,), dict.fromkeys(accepting, 0), edges)


def _is_fair_dfa(automaton: Nfa, classes: int) -> bool:
    if not _is_all_useful(automaton):
        return False
    dfa = determinize(automaton, DEFAULT_BUDGET)
    splitting = [each for each in rounds(dfa, DEFAULT_BUDGET) if each.splits]
    return len(splitting) in _SPLITTING_ROUNDS and len(splitting[-1].blocks) == classes


def _make_nfa(rng: Random, size: int, _: Mapping[str, Any]) -> Mapping[str, str]:
    return {"given": _written(first_fair(lambda: _draw_nfa(rng, size), _is_fair_nfa))}


def _draw_nfa(rng: Random, size: int) -> Nfa:
    """Twice as many moves as states, of which one enters each state from an earlier one."""
    moves = {(rng.randrange(s), rng.randrange(len(_LETTERS)), s) for s in range(1, size)}
    while len(moves) < 2 * size:
        moves.add((rng.randrange(size), rng.randrange(len(_LETTERS)), rng.randrange(size)))
    edges = [Edge(source, _LETTERS[letter], target) for source, letter, target in sorted(moves)]
    return Nfa(size, (0,), {rng.randrange(1, size): 0}, edges)


def _is_fair_nfa(nfa: Nfa) -> bool:
    """With more sets than states, some state must have a choice of moves."""
    if not _is_all_useful(nfa) or set(nfa.labels()) != set(_LETTERS):
        return False
    dfa = determinize(nfa, DEFAULT_BUDGET)
    return nfa.size < dfa.size <= nfa.size + 2 and minimize(dfa).size >= _FEWEST_CLASSES


def _is_all_useful(nfa: Nfa) -> bool:
    """Books differ on unreachable and dead states, so a variant has neither."""
    return len(reachable(nfa.graph(), nfa.starts)) == nfa.size == len(nfa.live_states())


def _written(nfa: Nfa) -> str:
    accepting = " ".join(f"q{state}" for state in sorted(nfa.accepting))
    moves = (f"q{source} {label.first()} q{target}" for source, label, target in nfa.edges if label)
    return "\n".join(["start q0", f"accept {accepting}", *moves]) + "\n"


REGEX = Variants(_make_regex, range(4, 10))
DFA = Variants(_make_dfa, range(5, 11))
NFA = Variants(_make_nfa, range(3, 9))
