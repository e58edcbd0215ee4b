"""A few words with their right verdicts, against which a candidate is tried all at once.

The words lie end to end, and an int has a bit for each place in them. Reading a character then
moves every place that stands before it one bit up.

Cost: the candidate's size times the longest word's length, in operations on such ints.
"""

from typing import assert_never

from soapwort.base.budget import Meter
from soapwort.regular.automata import Nfa
from soapwort.regular.charset import LINE_FEED, CharSet
from soapwort.regular.regex import Anchor, Concatenation, Regex, Repetition, Union

_BITS_A_STEP = 256
_WORK_A_COPY = 5


class Examples:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self._size = 0
        self._starts = self._ends = self._accepted_ends = 0
        self._before_character: dict[str, int] = {}
        self._before_label: dict[CharSet, int] = {}

    def add(self, word: str, is_accepted: bool) -> None:
        self._meter.spend(len(word) * (1 + (self._size + len(word)) // _BITS_A_STEP))
        self._starts |= 1 << self._size
        for place, char in enumerate(word, self._size):
            self._before_character[char] = self._before_character.get(char, 0) | 1 << place
        end = 1 << self._size + len(word)
        self._ends |= end
        if is_accepted:
            self._accepted_ends |= end
        self._size += len(word) + 1
        self._before_label.clear()

    def agree_with(self, candidate: Regex | Nfa) -> bool:
        if isinstance(candidate, Nfa):
            reached, places = self.reached(candidate), 0
            for state in candidate.accepting:
                places |= reached[state]
        else:
            places = self._after(candidate, self._starts)
        return places & self._ends == self._accepted_ends

    def before(self, label: CharSet) -> int:
        """The places from which a character of the label is read."""
        places = self._before_label.get(label)
        if places is None:
            places = sum(bits for char, bits in self._before_character.items() if char in label)
            self._before_label[label] = places
        return places

    def reached(self, nfa: Nfa) -> list[int]:
        """For each state, the places at which the automaton can be in it."""
        leaving: list[list[tuple[CharSet | None, int]]] = [[] for _ in range(nfa.size)]
        for source, label, target in nfa.edges:
            leaving[source].append((label, target))
        reached, pending = [0] * nfa.size, list(nfa.starts)
        for state in pending:
            reached[state] = self._starts
        for state in pending:
            self._spend(len(leaving[state]))
            for label, target in leaving[state]:
                here = reached[state]
                there = here if label is None else (here & self.before(label)) << 1
                if there & ~reached[target]:
                    reached[target] |= there
                    pending.append(target)
        return reached

    def _after(self, regex: Regex, places: int) -> int:
        """The places at which a match can end, if it starts at one of these."""
        match regex:
            case CharSet():
                return (places & self.before(regex)) << 1
            case Concatenation(parts):
                for part in parts:
                    places = places and self._after(part, places)
                return places
            case Union(choices):
                ends = 0
                for choice in choices:
                    ends |= self._after(choice, places)
                return ends
            case Repetition():
                return self._after_repetition(regex, places)
            case Anchor.LINE_START:
                return places & (self._starts | self.before(LINE_FEED) << 1)
            case Anchor.LINE_END:
                return places & (self._ends | self.before(LINE_FEED))
            case _:
                assert_never(regex)

    def _after_repetition(self, regex: Repetition, places: int) -> int:
        ends, copies = 0, 0
        while places:
            if copies >= regex.least:
                places &= ~ends
                ends |= places
            if copies == regex.most:
                break
            self._spend(_WORK_A_COPY)
            places = self._after(regex.body, places)
            copies += 1
        return ends

    def _spend(self, steps: int) -> None:
        self._meter.spend((1 + steps) * (1 + self._size // _BITS_A_STEP))
