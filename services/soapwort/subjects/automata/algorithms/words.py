"""List and count a language's words. They are ordered by length, then character by character.

Listing works on the NFA (Ackerman and Shallit, 2009): knowing which states accept a word of each
length, it never takes a step that leads to no word.
"""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.automata import Dfa, Nfa
from soapwort.subjects.automata.algorithms.steppers import Stepper, stepper_for
from soapwort.text.charset import rank

_WORK_PER_LENGTH = 20
_WORK_PER_WORD = 10
_WORK_PER_CHOICE = 40
_WORK_PER_STATE = 2
_WORK_PER_ADDITION = 2
_CHARACTERS_PER_STEP = 8
_BITS_PER_STEP = 1000


def words_in_order(nfa: Nfa, budget: Budget) -> Iterator[str]:
    nfa = nfa.trimmed()
    meter = Meter(budget)
    forward = stepper_for(nfa, meter)
    backward = stepper_for(nfa.reversed(), meter, forward.alphabet, pruned=False)
    # For each length, the states from which a word of just that length is accepted.
    finishing = [backward.start]
    while finishing[-1]:
        if forward.meet(forward.start, finishing[-1]):
            yield from _words_of_length(forward, finishing)
        moves = backward.move(backward.members(finishing[-1]))
        finishing.append(backward.closure({state for to in moves.values() for state in to}))
        meter.spend(_WORK_PER_LENGTH)


def _words_of_length(stepper: Stepper[Any], finishing: Sequence[Any]) -> Iterator[str]:
    """Depth first. `pending` holds the choices that are left at each place of the word."""
    length = len(finishing) - 1
    word: list[str] = []
    pending = [iter([("", stepper.start)])]
    while pending:
        choice = next(pending[-1], None)
        if choice is None:
            pending.pop()
            continue
        char, subset = choice
        word[len(pending) - 1 :] = [char]
        if len(pending) > length:
            stepper.meter.spend(_WORK_PER_WORD + length // _CHARACTERS_PER_STEP)
            yield "".join(word)
        else:
            pending.append(_choices(stepper, subset, finishing[length - len(pending)]))


def _choices(stepper: Stepper[Any], subset: Any, goal: Any) -> Iterator[tuple[str, Any]]:
    by_symbol = [
        zip(stepper.alphabet.characters([symbol]).in_order(), repeat(target))
        for symbol, target in stepper.steps(subset).items()
        if stepper.meet(target, goal)
    ]
    stepper.meter.spend(_WORK_PER_CHOICE * len(by_symbol))
    return heapq.merge(*by_symbol, key=lambda choice: rank(choice[0]))


def count_words(dfa: Dfa, length: int, budget: Budget) -> int:
    meter = Meter(budget)
    counts = {0: 1} if dfa.size else {}
    for _ in range(length):
        longer: defaultdict[int, int] = defaultdict(int)
        for state, words in counts.items():
            # Adding long numbers takes time too.
            addition = _WORK_PER_ADDITION + words.bit_length() // _BITS_PER_STEP
            meter.spend(_WORK_PER_STATE + len(dfa.moves[state]) * addition)
            for symbol, target in dfa.moves[state].items():
                longer[target] += words * dfa.alphabet.size(symbol)
        counts = longer
        if not counts:
            break
    return sum(words for state, words in counts.items() if dfa.tags[state] is not None)
