"""A few words with their right verdicts, against which a candidate is tried all at once.

The words lie end to end, and an int has a bit for each place in them. Reading a character then
moves every place that stands before it one bit up.

Cost: the candidate's size times the longest word's length, in operations on such ints.
"""

from soapwort.base.budget import Meter
from soapwort.subjects.automata.algorithms.automata import Nfa
from soapwort.subjects.automata.algorithms.regex import Anchor, Regex
from soapwort.subjects.automata.marking.walks import BITS_PER_STEP, Walk
from soapwort.text.charset import LINE_FEED, CharSet


class Examples(Walk):
    def __init__(self, meter: Meter) -> None:
        super().__init__(meter)
        self._size = 0
        self._starts = self._ends = self._accepted_ends = 0
        self._before_character: dict[str, int] = {}
        self._before_label: dict[CharSet, int] = {}

    def add(self, word: str, is_accepted: bool) -> None:
        self._meter.spend(len(word) * (1 + (self._size + len(word)) // BITS_PER_STEP))
        self._starts |= 1 << self._size
        for place, char in enumerate(word, self._size):
            self._before_character[char] = self._before_character.get(char, 0) | 1 << place
        end = 1 << (self._size + len(word))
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
        return (places & self._ends) == self._accepted_ends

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
            self._meter.spend((1 + len(leaving[state])) * (1 + self._size // BITS_PER_STEP))
            for label, target in leaving[state]:
                here = reached[state]
                there = here if label is None else (here & self.before(label)) << 1
                if there & ~reached[target]:
                    reached[target] |= there
                    pending.append(target)
        return reached

    def _read(self, label: CharSet, places: int) -> int:
        return (places & self.before(label)) << 1

    def _holding(self, anchor: Anchor) -> int:
        if anchor is Anchor.LINE_START:
            return self._starts | self.before(LINE_FEED) << 1
        return self._ends | self.before(LINE_FEED)
