"""Find one edit that makes a wrong regex or automaton right.

Each candidate is tried on the words that earlier ones got wrong, which is quick. A regex is also
followed through the reference's DFA. One that passes is compared with the reference in full, and if
it fails, its counterexample joins those words.

Cost: quadratic in a regex and cubic in an automaton, so the search stops at `_MAX_WORK`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, combinations
from typing import NamedTuple

from soapwort.base.budget import WORK, Meter
from soapwort.base.source import Span
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.algorithms.products import (
    LEFT,
    Difference,
    first_difference,
    side_by_side,
)
from soapwort.subjects.automata.algorithms.regex import Regex
from soapwort.subjects.automata.algorithms.thompson import thompson
from soapwort.subjects.automata.marking.automaton_edits import automaton_edits
from soapwort.subjects.automata.marking.examples import Examples
from soapwort.subjects.automata.marking.regex_edits import regex_edits
from soapwort.subjects.automata.marking.walks import DfaWalk
from soapwort.subjects.automata.readers.readings import Reading
from soapwort.text.charset import CharSet

# More would hold up a whole class for a few large answers.
_MAX_WORK = 5_000_000
# Up to this many characters are each tried in a regex.
_MAX_CHARACTERS = 12
# With up to this many symbols, every set of them is tried on an arrow.
_MAX_COMBINED = 4
_WORK_PER_STATE = 100


class NearMiss(NamedTuple):
    """The edit in words. For a regex, `span` is its place in the reading's practical text."""

    edit: str
    span: Span | None = None


def near_miss(
    reference: Nfa, answer: Reading, mistake: Difference, has_form: Callable[[NamedNfa], bool]
) -> NearMiss | None:
    """An edited automaton counts only if it `has_form`. `reference` is the mistake's left."""
    budget = answer.budget
    meter = Meter(budget.at_most(WORK, _MAX_WORK))
    examples = Examples(meter)
    examples.add(mistake.word, mistake.side == LEFT)
    for found, edited in _candidates(reference, answer, mistake, examples, meter):
        nfa = edited if isinstance(edited, Nfa) else thompson([edited], budget)
        product = side_by_side(reference, nfa, budget)
        difference = first_difference(product)
        meter.spend(_WORK_PER_STATE * (reference.size + nfa.size + len(product.keys)))
        if difference:
            examples.add(difference.word, difference.side == LEFT)
        elif not isinstance(answer.form, NamedNfa) or has_form(replace(answer.form, nfa=nfa)):
            return found
    return None


def _candidates(
    reference: Nfa, answer: Reading, mistake: Difference, examples: Examples, meter: Meter
) -> Iterator[tuple[NearMiss, Nfa | Regex]]:
    """Those that agree with the examples, as they are when each is asked for."""
    if isinstance(answer.form, NamedNfa):
        labels = _arrow_labels(reference, answer.form.nfa, meter)
        for description, nfa in automaton_edits(answer.form, labels, mistake, meter):
            if examples.agree_with(nfa):
                yield NearMiss(description), nfa
    elif answer.practical:
        labels = _regex_symbols(reference, mistake)
        edits = regex_edits(answer.practical, answer.style, labels, mistake.side != LEFT, meter)
        language = DfaWalk(reference, meter)
        for edit, regex in edits:
            if examples.agree_with(regex) and not language.is_exceeded_by(regex):
                yield NearMiss(edit.described(answer.style), edit.span), regex


def _arrow_labels(reference: Nfa, answer: Nfa, meter: Meter) -> list[CharSet]:
    written = [*reference.labels(), *answer.labels()]
    alphabet = Alphabet(written, meter)
    symbols = list(alphabet)
    sizes = range(1, len(symbols) + 1) if len(symbols) <= _MAX_COMBINED else (1, len(symbols))
    sets = chain.from_iterable(combinations(symbols, size) for size in sizes)
    return list(dict.fromkeys([*map(alphabet.characters, sets), *written]))


def _regex_symbols(reference: Nfa, mistake: Difference) -> list[CharSet]:
    """The mistake's letters, then the reference's, then the reference's classes.

    If the reference has many letters, only those at the ends of its ranges are tried.
    """
    labels = list(dict.fromkeys(reference.labels()))
    everything = CharSet.union(labels)
    if len(everything) <= _MAX_CHARACTERS:
        characters = list(everything.in_order())
    else:
        ends = (
            code for label in labels for start, end in label.ranges for code in (start, end - 1)
        )
        characters = list(map(chr, ends))
    likeliest = [char for char in mistake.word if char in everything]
    return list(dict.fromkeys([*map(CharSet.of, likeliest + characters), *labels]))
