"""A student's own regex, DFA or NFA is what was promised, as the operations read its text."""

import re
from hashlib import sha256
from itertools import product
from random import Random

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.variants import DFA, NFA, REGEX
from tests.support import seeds

SEEDS = seeds(25)
WORDS = ["".join(word) for length in range(10) for word in product("ab", repeat=length)]


def given(variants, seed, size):
    return variants.make(Random(seed), size, {})["given"]


def converted(text, form):
    result = convert(Budget(), Language.from_text(text, "given"), form, explain=True)
    assert not result.diagnostics, text
    return result


def matched(regex):
    return list(filter(re.compile(regex).fullmatch, WORDS))


@pytest.mark.parametrize("seed", SEEDS)
def test_regex(seed):
    for size in REGEX.sizes:
        text = given(REGEX, seed, size)
        assert len(re.findall("[ab]", text)) == size
        assert set(text) - set("()") == set("ab|*")
        assert converted(text, Form.DFA).state_count <= size + 2
        assert converted(text, Form.MINIMAL).state_count - max(3, 2 * size // 3) in (0, 1)
        words = matched(text)
        for star in re.finditer(r"\*", text):
            assert matched(text[: star.start()] + text[star.end() :]) != words, text


@pytest.mark.parametrize("seed", SEEDS)
def test_dfa(seed):
    for size in DFA.sizes:
        text = given(DFA, seed, size)
        moves = [line.split()[:2] for line in text.splitlines()[2:]]
        assert moves == [[f"q{state}", letter] for state in range(size) for letter in "ab"]
        result = converted(text, Form.MINIMAL)
        assert result.state_count == size - size // 3
        assert sum(len(state.members) for state in result.automaton.states) == size
        assert sum(1 for each in result.rounds if each.splits) in (2, 3)


@pytest.mark.parametrize("seed", SEEDS)
def test_nfa(seed):
    for size in NFA.sizes:
        text = given(NFA, seed, size)
        assert converted(text, Form.NFA).state_count == size
        sets = [state.members for state in converted(text, Form.DFA).automaton.states]
        assert len(sets) - size in (1, 2)
        assert len({state for each in sets for state in each}) == size
        assert converted(text, Form.MINIMAL).state_count >= 3


@pytest.mark.parametrize("variants", [REGEX, DFA, NFA])
def test_students_seldom_share_a_variant(variants):
    assert len({given(variants, seed, 5) for seed in range(50)}) >= 47


def test_a_seed_always_gives_the_same_variant():
    """If this changes, answers to sheets that were handed out are marked against other texts."""
    assert given(REGEX, 0, 6) == "((a|b)b*b)*ab"
    assert (
        given(NFA, 0, 3)
        == "start q0\naccept q1\nq0 b q0\nq0 b q1\nq0 b q2\nq1 b q1\nq2 a q2\nq2 b q1\n"
    )
    texts = [
        given(each, n, size) for each in (REGEX, DFA, NFA) for size in each.sizes for n in (1, 2)
    ]
    assert sha256("".join(texts).encode()).hexdigest()[:16] == "f2a0fad07bfb89a2"
