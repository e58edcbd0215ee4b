"""Following a regex through a DFA tells what the product construction does."""

import random

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.products import includes
from soapwort.subjects.automata.algorithms.thompson import thompson
from soapwort.subjects.automata.marking.walks import DfaWalk
from soapwort.subjects.automata.readers.regexes.parser import parse
from tests.subjects.automata.oracles import random_regex

ATOMS = ("a", "b", "a", "b", "c", "[ab]", "[b-d]", "[^a]", "ε", "∅")


def tree(text):
    return parse(Source(text, "regex"), Budget())


@pytest.mark.parametrize("seed", range(20))
def test_a_walk_finds_a_word_outside_the_language_if_there_is_one(seed):
    rng, budget = random.Random(seed), Budget()
    one, other = random_regex(rng, ATOMS), random_regex(rng, ATOMS)
    language = thompson([tree(f"{one}|{other}")], budget)
    walk = DfaWalk(language, Meter(budget))
    for text in (one, other, *(random_regex(rng, ATOMS, 2) for _ in range(30))):
        is_within = includes(language, thompson([tree(text)], budget), budget)
        assert walk.is_exceeded_by(tree(text)) != is_within, text


def test_an_anchor_never_makes_a_right_regex_look_wrong():
    walk = DfaWalk(thompson([tree("a")], Budget()), Meter(Budget()))
    assert not walk.is_exceeded_by(tree("^a$|b^c"))
