"""The shortest sentences of a grammar."""

import random

import pytest

from soapwort.subjects.parser.algorithms.grammars.sentences import shortest_sentences
from tests.subjects.parser.brute_force import derived, random_rules, rules_of, written
from tests.support import limited


def sentences(text, count, **limits):
    grammar = rules_of(text)
    found = shortest_sentences(grammar, count, limited(**limits))
    return ["".join(grammar.named(sentence)) for sentence in found]


def doubling(times, last):
    return "".join(f"N{i} -> N{i + 1} N{i + 1}\n" for i in range(times)) + f"N{times} -> {last}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S -> aSb | ε", ["", "ab", "aabb", "aaabbb"]),
        ("S -> S S | S | a | ε", ["", "a", "aa", "aaa"]),
        ("S -> b | a | b", ["b", "a"]),
        ("S -> a S", []),
        (doubling(80, "a"), []),
        (doubling(80, "a | ε"), ["", "a", "aa", "aaa"]),
        ("S -> x | N0\n" + doubling(80, "a"), ["x"]),
    ],
)
def test_sentences_come_shortest_first(text, expected):
    assert sentences(text, 4) == expected


def test_a_spent_budget_gives_the_sentences_found_so_far():
    found = sentences("S -> a S | ε", 1_000, work=2_000)
    assert 0 < len(found) < 1_000
    assert found == ["a" * length for length in range(len(found))]


@pytest.mark.parametrize("seed", range(300))
def test_sentences_are_the_first_that_brute_force_derives(seed):
    rng = random.Random(seed)
    rules, count = random_rules(rng), rng.randint(0, 12)
    text = written(rules)
    number = rules_of(text).names.index
    expected = sorted(derived(rules, 6), key=lambda word: (len(word), [*map(number, word)]))
    assert [each for each in sentences(text, count) if len(each) <= 6] == expected[:count]
