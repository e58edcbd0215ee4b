import random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.reports.tables import Markup
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.matching import match_words
from tests.subjects.automata.oracles import (
    PLAIN,
    by_simulation,
    random_automaton,
    random_regex,
    reached,
    words_over,
)
from tests.support import limited

TEXTBOOK = Language("(a|b)*abb")


def explained(language, form=Form.MINIMAL):
    return convert(Budget(), language, form, explain=True)


def test_thompson_s_fragments():
    assert [(f.regex, f.rule, f.start, f.end) for f in explained(Language("x|yz")).fragments] == [
        ("x", "symbol", "2", "3"),
        ("y", "symbol", "4", "5"),
        ("z", "symbol", "5", "6"),
        ("yz", "concatenation", "4", "6"),
        ("x|yz", "union", "1", "7"),
    ]


def test_the_subset_construction():
    steps = explained(TEXTBOOK).subset_steps
    assert [(s.source, s.label, s.move, s.target, s.discovered) for s in steps[:6]] == [
        (None, None, ("1",), "A", True),
        ("A", "a", ("4", "9"), "B", True),
        ("A", "b", ("6",), "C", True),
        ("B", "a", ("4", "9"), "B", False),
        ("B", "b", ("6", "10"), "D", True),
        ("C", "a", ("4", "9"), "B", False),
    ]
    assert steps[1].closure == ("2", "3", "4", "5", "7", "8", "9")


def test_partition_refinement():
    def written(blocks):
        return " ".join("".join(block.states) for block in blocks)

    assert [
        ([(written([s.block]), s.label, written(s.parts)) for s in r.splits], written(r.blocks))
        for r in explained(TEXTBOOK).rounds
    ] == [
        ([], "ABCD E"),
        ([("ABCD", "b", "ABC D")], "ABC D E"),
        ([("ABC", "b", "AC B")], "AC B D E"),
        ([], "AC B D E"),
    ]


def test_a_given_dfa_is_minimised_under_its_own_names():
    text = "start p\naccept q r\np a q\np b r\nq a q\nr a q\nq b trap\ntrap a trap"
    result = explained(Language(text=text))
    assert [state.members for state in result.automaton.states] == [("p",), ("q", "r")]
    assert not result.subset_steps
    assert "'trap'" in result.diagnostics[-1].message


@pytest.mark.parametrize("seed", range(40))
def test_the_steps_add_up_to_the_automata(seed):
    language = Language(random_regex(random.Random(seed), PLAIN))
    nfa, dfa, minimal = (explained(language, form) for form in Form)
    drawn = [move for fragment in nfa.fragments for move in fragment.transitions]
    assert sorted(drawn, key=repr) == sorted(nfa.automaton.transitions, key=repr)
    found = {step.target: step.closure for step in dfa.subset_steps if step.discovered}
    assert found == {state.name: state.members for state in dfa.automaton.states}
    blocks = [block.states for block in minimal.rounds[-1].blocks]
    assert blocks == [state.members for state in minimal.automaton.states]


@pytest.mark.usefixtures("either_stepper")
@pytest.mark.parametrize("seed", range(30))
def test_a_trace_and_the_place_where_a_word_goes_wrong(seed):
    automaton = random_automaton(random.Random(seed))
    live = {
        state.name
        for state in automaton.states
        if by_simulation(automaton, words_over("ab", 4), {state.name})
    }
    words = words_over("abd", 3)
    for verdict in match_words(Budget(), Language(automaton=automaton), words, True).verdicts:
        sets = [reached(automaton, verdict.word[:n]) for n in range(len(verdict.word) + 1)]
        assert [set(step.states) for step in verdict.steps] == sets[: len(verdict.steps)]
        assert len(verdict.steps) == len(sets) or not verdict.steps[-1].states
        hopeful = max((n for n, states in enumerate(sets) if states & live), default=0)
        assert verdict.stopped_at == (None if verdict.accepted else hopeful)


@pytest.mark.parametrize(
    ("regex", "word", "reason"),
    [
        ("(a|b)*abb", "abc", "character 3 is 'c': expected [ab]"),
        ("abb", "ab", "the word ends too soon: expected 'b'"),
        ("ab?", "a ", "character 2 is U+0020 space: expected 'b' or the end"),
        ("a∅", "a", "the language is empty"),
    ],
)
def test_a_rejection_has_its_reason(regex, word, reason):
    assert match_words(Budget(), Language(regex), (word,)).verdicts[0].reason == reason


def test_the_steps_as_a_hand_out():
    handout = convert(Budget(), TEXTBOOK, Form.MINIMAL, True, handout=Markup.MARKDOWN).handout
    assert "| 1 | b splits {A, B, C, D} into {A, B, C} {D} | {A, B, C} {D} {E} |" in handout


def test_too_many_steps_are_refused():
    with pytest.raises(LimitExceeded, match="replyItems"):
        convert(limited(reply_items=5_000), Language("a{200}"), Form.MINIMAL, explain=True)
