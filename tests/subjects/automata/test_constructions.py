import random
import re

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.matching import match_words
from soapwort.subjects.automata.operations.records import Automaton, State, Transition
from tests.subjects.automata.oracles import WORDS, by_simulation, random_regex, reached, words_over


def verdicts(language, words=WORDS):
    return [each.accepted for each in match_words(Budget(), language, words).verdicts]


def count_by_moore(automaton):
    """Refine until nothing changes, the slow way."""
    moves = {
        (each.source, char): each.target
        for each in automaton.transitions
        for char in "ab\nz"
        if re.fullmatch(each.label, char)
    }
    block = {state.name: state.accepting for state in automaton.states}
    for _ in automaton.states:
        keys = {s: (block[s], *(block.get(moves.get((s, c))) for c in "ab\nz")) for s in block}
        block = {state: list(keys.values()).index(key) for state, key in keys.items()}
    return len(set(block.values()))


@pytest.mark.usefixtures("either_stepper")
@pytest.mark.parametrize("seed", range(100))
def test_every_form_accepts_what_python_matches_and_can_be_sent_back(seed):
    regex = random_regex(random.Random(seed))
    expected = [bool(re.fullmatch(regex, word, re.MULTILINE)) for word in WORDS]
    assert verdicts(Language(regex)) == expected
    results = {form: convert(Budget(), Language(regex), form) for form in Form}
    for result in results.values():
        assert result.state_count == len(result.automaton.states)
        assert verdicts(Language(automaton=result.automaton)) == expected
    for form, result in results.items():
        explained = convert(Budget(), Language(regex), form, explain=True).automaton
        assert explained.transitions == result.automaton.transitions
    assert results[Form.MINIMAL].state_count == count_by_moore(results[Form.DFA].automaton)


@pytest.mark.parametrize(
    ("regex", "counts"),
    [
        ("(a|b)*abb", [11, 5, 4]),
        ("a|bc", [7, 4, 3]),
        ("a*bb", [6, 4, 3]),
        ("∅", [2, 0, 0]),
        ("a∅|b", [7, 2, 2]),
        (r"[^a]*", [4, 2, 1]),
    ],
)
def test_state_counts(regex, counts):
    results = [convert(Budget(), Language(regex), form, summary_only=True) for form in Form]
    assert [(each.state_count, each.automaton) for each in results] == [(n, None) for n in counts]


def test_states_are_numbered_as_in_the_textbook():
    def members(form):
        states = convert(Budget(), Language("(x|y)*"), form, explain=True).automaton.states
        return {state.name: "".join(state.members) for state in states}

    assert members(Form.DFA) == {"A": "12358", "B": "234578", "C": "235678"}
    assert members(Form.MINIMAL) == {"A": "ABC"}


@pytest.mark.parametrize(
    "regex", [r"\ε", r"\ ", r"\λ", r"\\", r"[\]\-^]", r"\s", r"[\s\S]", "[^é]", "😀", r"\."]
)
def test_labels_read_back_as_the_same_characters(regex):
    characters = tuple("ελ \\]-^\t\né😀.a")
    automaton = convert(Budget(), Language(regex), Form.MINIMAL).automaton
    assert any(verdicts(Language(regex), characters))
    assert verdicts(Language(automaton=automaton), characters) == verdicts(
        Language(regex), characters
    )


def test_an_automaton_with_no_states_is_the_empty_language():
    assert not any(verdicts(Language(automaton=Automaton())))


def test_matching_needs_no_whole_dfa_and_outlasts_its_memory_of_states():
    word = "".join(random.Random(1).choices("ab", k=12_000))
    words = (word + "a" + "b" * 30, word + "b" * 31)
    assert verdicts(Language("[ab]*a[ab]{30}"), words) == [True, False]


def test_a_label_with_no_characters_can_be_sent_back():
    given = Automaton((State("p", True, True),), (Transition("p", "p", r"[^\s\S]"),), 1)
    assert convert(Budget(), Language(automaton=given), Form.NFA).automaton == given


@pytest.mark.parametrize("explain", [False, True])
@pytest.mark.parametrize("form", [Form.DFA, Form.MINIMAL])
@pytest.mark.parametrize(
    ("regex", "alphabet", "added"),
    [("ab*", None, 1), ("(a|b)*a", None, 0), ("(a|b)*a", "abc", 1), ("∅", "a", 1)],
)
def test_a_complete_dfa_has_every_move(regex, alphabet, added, form, explain):
    language = Language(regex, alphabet=alphabet)
    partial, whole = (convert(Budget(), language, form, explain, complete=c) for c in (False, True))
    assert whole.state_count == len(whole.automaton.states) == partial.state_count + added
    words = words_over(alphabet or "ab", 4)
    assert all(len(reached(whole.automaton, word)) == 1 for word in words)
    assert by_simulation(whole.automaton, words) == by_simulation(partial.automaton, words)
    assert form is Form.MINIMAL or all(step.target for step in whole.subset_steps)
