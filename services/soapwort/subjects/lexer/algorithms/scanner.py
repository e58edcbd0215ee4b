"""Cut a text into lexemes with one DFA for all the rules: longest match, then first rule.

Looking for a longer match can read far ahead and fail, again and again: the rules `a` and `a*b` on
a long run of `a`. So the scanner remembers the (position, state) pairs that led nowhere, and stops
on meeting one (Reps, "Maximal-munch tokenization in linear time", 1998).

Cost: linear in the text.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, character_name
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.algorithms.automata import Dfa, Nfa
from soapwort.subjects.automata.algorithms.minimize import minimize
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.algorithms.subsets import determinize
from soapwort.subjects.automata.algorithms.thompson import thompson

# Dead ends are noted only at positions that are multiples of this. That divides their memory by
# STRIDE, and a search reads at most STRIDE more characters.
STRIDE = 8
_WORK_PER_RETRACED_CHARACTER = 2


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    regex: Regex
    skip: bool = False


# A rule's name, or None for a character that starts no token, then where it starts and ends.
Lexeme = tuple[str | None, int, int]


class Scanner:
    def __init__(self, rules: Sequence[Rule], budget: Budget) -> None:
        self.rules = rules
        nfa = thompson([rule.regex for rule in rules], budget)
        subsets = determinize(nfa, budget, pruned=True)
        self.dfa = minimize(subsets)
        # For each rule that can never win, the rules that win on its words.
        self.hidden = _hidden_rules(len(rules), nfa, subsets)

    def rule_for_empty_word(self) -> int | None:
        return self.dfa.tags[0] if self.dfa.size else None

    def scan(self, text: str, budget: Budget) -> Iterator[Lexeme]:
        meter = Meter(budget)
        moves, tags = self.dfa.moves or [{}], self.dfa.tags
        symbols = self.dfa.alphabet.encode(text)
        kinds = [None if rule.skip else rule.name for rule in self.rules]
        dead_ends: set[int] = set()  # Each is position * number of states + state.
        start = horizon = 0  # No dead end is noted at or past the horizon.
        length = len(text)
        while start < length:
            state, tag, end = 0, None, start + 1
            for at in range(start, length):
                if at < horizon and at % STRIDE == 0 and at * len(moves) + state in dead_ends:
                    break
                state = moves[state].get(symbols[at], -1)
                if state < 0:
                    break
                if tags[state] is not None:
                    tag, end = tags[state], at + 1
            if at > end:
                meter.spend(at - end)
                # The search passed a place where dead ends are noted.
                if (at - 1) // STRIDE > end // STRIDE:
                    meter.spend(_WORK_PER_RETRACED_CHARACTER * (at - start))
                    dead_ends.update(self._dead_ends(symbols, start, end, at))
                    horizon = max(horizon, at)
            if tag is None:
                yield None, start, end
            elif (kind := kinds[tag]) is not None:
                yield kind, start, end
            start = end

    def _dead_ends(self, symbols: Sequence[int], start: int, end: int, stop: int) -> Iterator[int]:
        """Retrace a search that found nothing between `end` and `stop`."""
        moves, state = self.dfa.moves, 0
        for at in range(start, stop):
            if at > end and at % STRIDE == 0:
                yield at * len(moves) + state
            state = moves[state][symbols[at]]


def _hidden_rules(count: int, nfa: Nfa, subsets: Dfa) -> dict[int, list[int]]:
    hiders: dict[int, set[int]] = {rule: set() for rule in set(range(count)) - set(subsets.tags)}
    for state, winner in enumerate(subsets.tags):
        if hiders and winner is not None:
            for rule in map(nfa.accepting.get, subsets.members(state)):
                if rule is not None and rule in hiders:
                    hiders[rule].add(winner)
    return {rule: sorted(hiders[rule]) for rule in sorted(hiders)}


def stray_character(source: Source, offset: int, hint: str | None = None) -> Diagnostic:
    message = f"no token starts with {character_name(source.text[offset])}"
    return source.error("stray-character", message, Span(offset, offset + 1), hint)
