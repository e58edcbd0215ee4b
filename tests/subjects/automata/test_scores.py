"""A score is a mark: nothing for no work, half or more for one slip, and never 1 if wrong."""

import random
import re
import string
from dataclasses import replace
from statistics import fmean

import pytest

from soapwort.base.budget import Budget
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.grading import Submission, grade
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.operations.records import Transition
from soapwort.subjects.automata.operations.requirements import Requirement
from soapwort.subjects.automata.readers.regexes.conventions import Syntax
from tests.subjects.automata.oracles import accepted, by_python, words_over

EXERCISES = [
    "(a|b)*abb",
    "(a|b)*(aa|bb)(a|b)*",
    "b*(ab*ab*)*",
    "a*b*c*",
    "(ab|ba)*",
    "a(a|b|c)*c|b",
    "(a|b)*a(a|b)(a|b)",
    "(b|ab)*a?",
]


def graded(reference, answer, require=None):
    answer = Language.from_text(answer, "file") if isinstance(answer, str) else answer
    return grade(Budget(), Language(reference), (Submission("", answer),), require).grades[0]


def edit_of(grade):
    return next((each for each in grade.diagnostics if each.code == "one-edit"), None)


@pytest.mark.parametrize("answer", ["b(a|b)*b", "bb*a*a", "ab|ba|ε", "(a|c)*b(a|c)*"])
def test_the_score_is_the_lesser_of_two_mean_shares(answer):
    words = words_over("abc", 6)
    right, given = (
        set(by_python("(a|b){0,5}b", words)),
        set(by_python(answer.replace("ε", ""), words)),
    )
    own = {word for word in words if "c" not in word}

    def share(one, other):
        sized = ([word for word in one | other if len(word) == size] for size in range(7))
        return [sum(w in one and w in other for w in each) / len(each) for each in sized if each]

    # Past six letters the reference has no words, so those lengths are left out of this sum.
    limited = "|".join(sorted(word or "()" for word in given))
    accepting, rejecting = share(right, given), [*share(own - right, own - given), *[1] * 7]
    assert graded("(a|b){0,5}b", limited).score == round(min(map(fmean, (accepting, rejecting))), 3)


@pytest.mark.parametrize("reference", [*EXERCISES, "(a|b)*a", "a*|b", "(a|b)(a|b)*"])
def test_accepting_everything_or_nothing_scores_nothing(reference):
    letters = sorted(set(reference) & set("abc"))
    loop = f"start p\np {','.join(letters)} p\n"
    for answer in ("Σ*", f"({'|'.join(letters)})*", ".*", "∅", loop, f"{loop}accept p"):
        result = graded(reference, answer)
        assert (result.verdict, result.score, edit_of(result)) == ("wrong", 0, None), answer


def test_nor_does_a_spare_state_help():
    assert graded("a*", "start p\naccept q\np a p\nq a q").score == 0


def is_trivial(language, letters):
    words = words_over(letters, 5)
    return len(accepted(language, words)) in (0, len(words))


def regex_mutant(rng, regex):
    at, symbol = rng.randrange(len(regex)), rng.choice("abc*|+?")
    return regex[:at] + rng.choice([symbol, "", symbol + regex[at]]) + regex[at + 1 :]


@pytest.mark.parametrize("reference", EXERCISES)
def test_a_regex_one_symbol_from_right_scores_half_and_is_told_the_edit(reference):
    rng, wrong = random.Random(reference), 0
    letters = "".join(sorted(set(reference) & set("abc")))
    for _ in range(25):
        mutant = regex_mutant(rng, reference)
        result = graded(reference, Language(mutant, Syntax.PRACTICAL))
        if result.verdict != "wrong" or is_trivial(Language(mutant, Syntax.PRACTICAL), letters):
            continue
        wrong += 1
        assert 0.5 <= result.score <= 0.99, mutant
        edit = edit_of(result)
        new = re.search(r"(?:by|insert) '(.+)'", edit.message)
        mended = mutant[: edit.column - 1] + (new[1] if new else "") + mutant[edit.end_column - 1 :]
        assert graded(reference, Language(mended, Syntax.PRACTICAL)).verdict == "correct", mutant
    assert wrong > 5


def automaton_mutant(rng, automaton):
    states, moves = list(automaton.states), list(automaton.transitions)
    state, at = rng.randrange(len(states)), rng.randrange(len(moves))
    name, label = states[state].name, rng.choice(["a", "b", "[ab]", None])
    match rng.choice(["flag", "add", "remove", "target", "source", "label", "turn"]):
        case "flag":
            states[state] = replace(states[state], accepting=not states[state].accepting)
        case "add":
            moves.append(Transition(name, rng.choice(states).name, label))
        case "remove":
            del moves[at]
        case "turn":
            moves[at] = Transition(moves[at].target, moves[at].source, moves[at].label)
        case field:
            moves[at] = replace(moves[at], **{field: label if field == "label" else name})
    return replace(automaton, states=tuple(states), transitions=tuple(moves))


@pytest.mark.parametrize("form", [Form.NFA, Form.DFA, Form.MINIMAL])
@pytest.mark.parametrize("reference", EXERCISES)
def test_an_automaton_one_edit_from_right_scores_half_and_is_told_the_edit(reference, form):
    rng, right = random.Random(reference), convert(Budget(), Language(reference), form).automaton
    mutants = [Language(automaton=automaton_mutant(rng, right)) for _ in range(15)]
    wrong = [each for mutant in mutants if (each := graded(reference, mutant)).verdict != "correct"]
    assert wrong
    for result in wrong:
        assert 0.5 <= result.score <= 0.99
        assert edit_of(result)


ENDS_IN_AB = "start A\naccept C\nA a B\nA b A\nB a B\nB b C\nC a B\nC b A\n"


@pytest.mark.parametrize(
    ("answer", "edit"),
    [
        (ENDS_IN_AB.replace("C b A", "C b B"), "make the arrow from 'C' to 'B' on 'b' go to 'A'"),
        (ENDS_IN_AB.replace("C a B\n", ""), "add an arrow from 'C' to 'B' on 'a'"),
        (ENDS_IN_AB.replace("accept C\n", ""), "make 'C' accepting"),
        (ENDS_IN_AB.replace("accept C", "accept B C"), "make 'B' not accepting"),
        (ENDS_IN_AB.replace("start A", "start B"), "make 'A' the start"),
        ("(a+b)*a", "insert 'b'"),
        ("(a · b)*ab", "insert '|'"),
        ("(a + b)*aa", "replace 'a' by 'b'"),
        ("[ab]*ab{2}", "delete '{2}'"),
    ],
)
def test_the_edit_in_words(answer, edit):
    assert edit_of(graded("(a|b)*ab", answer)).message == f"one edit makes it right: {edit}"


def test_an_edit_is_one_that_its_author_can_make():
    assert edit_of(graded("(a|b)*c", "Σ*c")) is None


def test_a_choice_is_replaced_by_the_empty_word_and_not_deleted():
    assert edit_of(graded("a(b|ε)", "a(b + c)")).message.endswith("replace 'c' by 'ε'")


def test_a_long_regex_can_be_one_symbol_out():
    letter, digit = (f"({'|'.join(each)})" for each in (string.ascii_lowercase, string.digits))
    assert graded(f"{letter}({letter}|{digit})*", f"{letter}({letter}|{digit})").score >= 0.5


def test_a_count_can_be_one_symbol_out():
    assert "replace '4' by '3'" in edit_of(graded("b[a-z]{3}", "b[a-z]{4}")).message


@pytest.mark.parametrize(
    ("require", "answer", "least", "most"),
    [
        ("dfa", "(a|b)*a", 0, 0),
        ("dfa", ENDS_IN_AB + "A a C", 0, 0),
        ("complete", ENDS_IN_AB.replace("B a B\n", ""), 0, 0),
        ("complete", ENDS_IN_AB.replace("C b A", "C b B"), 0.5, 0.99),
        # The slip itself leaves C out of reach, so that the DFA is not minimal.
        ("minimal", ENDS_IN_AB.replace("B b C", "B b A"), 0.5, 0.99),
        ("minimal", ENDS_IN_AB.replace("B b C", "B b A") + "D a,b A", 0, 0),
    ],
)
def test_the_wrong_form_scores_nothing_even_one_edit_from_right(require, answer, least, most):
    assert least <= graded("(a|b)*ab", answer, Requirement(require)).score <= most


def test_a_mark_does_not_depend_on_the_rest_of_the_class():
    answers = ["(a|b)*ab", "(a|b)*(aaab|aabb|abab|abbb|baab|babb|bbab)", "a", ENDS_IN_AB]
    submissions = tuple(Submission("", Language.from_text(each, "file")) for each in answers)
    together = grade(Budget(), Language("(a|b)*abb"), submissions).grades
    assert list(together) == [graded("(a|b)*abb", each) for each in answers]
