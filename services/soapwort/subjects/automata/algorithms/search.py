"""Find a regex's leftmost-longest matches in a text, with no backtracking and no whole DFA.

One pass from the end of the text notes, for each place, the NFA states from which the text ahead
leads to a match. That shows where matches start, and a forward pass from there stops as soon as it
holds none of those states, so it never reads past the longest match.

An anchor looks at a neighbouring character. So the regex is searched for together with one
character on each side, in a text with a line feed at each end.

Cost: linear in the text, and at worst the NFA's size for each character.
"""

from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget, Meter
from soapwort.base.source import Span
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import Edge, Nfa
from soapwort.subjects.automata.algorithms.matching import Visited, Walker
from soapwort.subjects.automata.algorithms.regex import Concatenation, Regex
from soapwort.subjects.automata.algorithms.steppers import stepper_for
from soapwort.subjects.automata.algorithms.thompson import thompson
from soapwort.text.charset import ANY

# The characters that are matched besides the regex: one on each side.
_PADDING = 2


def matches(regex: Regex, text: str, budget: Budget) -> Iterator[Span]:
    nfa = thompson([Concatenation((ANY, regex, ANY))], budget)
    meter = Meter(budget)
    alphabet = Alphabet([ANY, *nfa.labels()], meter)
    symbols = alphabet.encode(f"\n{text}\n")
    forward = Walker(stepper_for(nfa, meter, alphabet))
    backward = Walker(stepper_for(_backward(nfa), meter, alphabet, pruned=False))
    ahead = _states_ahead(backward, symbols)

    # The place `start` in the padded text is that of the character before the match.
    meet, last_end = forward.stepper.meet, -1
    for start in range(len(text) + 1):
        if start < last_end or not ahead[start].accepting:
            continue
        state, at = forward.start, start
        while at < len(symbols):
            state = state.next.get(symbols[at]) or forward.step(state, symbols[at])
            if not meet(state.subset, ahead[at + 1].subset):
                break
            at += 1
        if at - _PADDING != last_end:
            last_end = at - _PADDING
            yield Span(start, last_end)


def _backward(nfa: Nfa) -> Nfa:
    """It reads a text from its end, and may skip any part of it before it meets a match."""
    reverse = nfa.reversed()
    loops = [Edge(state, ANY, state) for state in reverse.starts]
    return Nfa(reverse.size, reverse.starts, reverse.accepting, [*reverse.edges, *loops])


def _states_ahead(backward: Walker, symbols: Sequence[int]) -> list[Visited]:
    """For each place, the states from which the text after it leads to a match."""
    state = backward.start
    states = [state]
    for symbol in reversed(symbols):
        state = state.next.get(symbol) or backward.step(state, symbol)
        states.append(state)
    return states[::-1]
