"""Comparing two grammars, and grading a class against one."""

import random
from itertools import product

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.grading.scores import Tally, agreement, wrong_score
from soapwort.subjects.parser.algorithms.grammars.respelling import alphabet
from soapwort.subjects.parser.operations.comparing import Counterexample, compare
from soapwort.subjects.parser.operations.grading import Submission, grade
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.parsing import ParsingMethod, parse
from soapwort.subjects.parser.operations.requirements import Requirement
from soapwort.subjects.parser.readers.forks import Symbols
from tests.subjects.parser.brute_force import derived, random_rule, random_rules, rules_of, written
from tests.support import limited, seeds, soapwort

ANBN = "S -> aSb | ε"
PALINDROMES = "S -> aSa | bSb | cSc | ε"
LONGEST = 6


def compared(left, right, longest=None, **limits):
    return compare(limited(**limits), Grammar(left), Grammar(right), longest)


def graded(reference, *answers, budget=None, **options):
    submissions = tuple(Submission(str(n), Grammar(text)) for n, text in enumerate(answers))
    return grade(budget or Budget(), Grammar(reference), submissions, **options)


def codes(result):
    return [each.code for each in result.diagnostics]


def brute_score(reference, answer, terminals):
    tallies = []
    for length in range(LONGEST + 1):
        words = set(map("".join, product(terminals, repeat=length)))
        ours, theirs = words & reference, words & answer
        foreign = {word for word in answer - words if len(word) == length}
        parts = ours & theirs, words - ours - theirs, ours - theirs, theirs - ours, foreign
        tallies.append(Tally(*map(len, parts)))
    return wrong_score(agreement(tallies))


def derives(rules, sentence):
    return parse(Budget(), Grammar(written(rules)), ParsingMethod.EARLEY, sentence).accepted


@pytest.mark.parametrize("seed", seeds(300))
def test_the_counterexample_and_the_score_are_those_of_brute_force(seed):
    rng = random.Random(seed)
    left = random_rules(rng)
    right = [*left, random_rule(rng, rng.choice("SAB"))]
    if seed % 2:
        left.append(random_rule(rng, rng.choice("SAB")))
    one, other = derived(left, LONGEST), derived(right, LONGEST)
    result = compared(written(left), written(right), LONGEST)
    if one != other:
        word = min(one ^ other, key=lambda word: (len(word), word))
        expected = Counterexample(" ".join(word), "left" if word in one else "right")
        assert (result.counterexample, result.checked_length) == (expected, len(word))
    elif found := result.counterexample:
        in_left = found.derived_by == "left"
        assert derives(left, found.sentence) == in_left != derives(right, found.sentence)
    else:
        assert result.checked_length == LONGEST
    if one:
        (mark,) = graded(written(left), written(right), max_length=LONGEST).grades
        assert mark.counterexample == result.counterexample
        terminals = alphabet(rules_of(written(left)))
        assert mark.score == (brute_score(one, other, terminals) if result.found else 1)


@pytest.mark.parametrize(
    ("left", "right", "length"),
    [
        (ANBN, "S -> aT | ε\nT -> Sb", 12),
        ("S -> (S)S | [S]S | ε", "S -> SS | (S) | [S] | ε", 12),
        (
            "E -> E + T | E - T | T\nT -> T * F | T / F | F\nF -> ( E ) | id | id [ E ] | num",
            "E -> E + E | E - E | E * E | E / E | ( E ) | id [ E ] | id | num",
            13,
        ),
    ],
)
def test_class_exercises_reach_the_default_length(left, right, length):
    result = compared(left, right)
    assert (result.found, result.checked_length, result.report().yes) == (False, length, True)
    assert graded(left, right).grades[0].checked_length == length


def test_two_empty_languages_do_not_differ():
    result = compared("S -> a S", "S -> S")
    assert (result.found, result.checked_length) == (False, 12)


def test_a_difference_at_the_greatest_length_is_found():
    result = compared("S -> " + "a " * 200, "S -> " + "a " * 199 + "b")
    assert result.counterexample == Counterexample(" ".join("a" * 200), "left")
    assert not result.report().yes


@pytest.mark.parametrize("longest", [-1, 201])
def test_a_length_out_of_range_is_refused(longest):
    with pytest.raises(InvalidInput, match="from 0 to 200"):
        compared(ANBN, ANBN, longest)


def test_a_spent_budget_gives_the_length_reached():
    result = compared(PALINDROMES, PALINDROMES, 40, work=50_000)
    assert not result.found
    assert 4 < result.checked_length < 40
    assert codes(result) == ["length-not-reached"]


def test_stated_symbols_are_kept_to_and_pointed_out():
    letters = Grammar("S -> aSb | ab", symbols=Symbols.LETTERS)
    words = Grammar("S -> a S b | ab", symbols=Symbols.WORDS)
    result = compare(Budget(), letters, words)
    (warning,) = (each for each in result.diagnostics if each.code == "symbols-differ")
    assert (result.found, warning.input, "'a b'" in warning.message) == (True, "right", True)
    assert "symbols-differ" in codes(grade(Budget(), letters, (Submission("", words),)).grades[0])


def test_each_submission_has_a_verdict_of_its_own():
    costly = f"{ANBN} | {'c' * 12}P\nP -> ε"
    answers = ANBN, "S -> aSb | ab", "no arrow", costly, "S -> a " + "| a " * 50
    result = graded(ANBN, *answers, budget=limited(grammar_symbols=40))
    verdicts = [each.verdict for each in result.grades]
    assert verdicts == ["correct", "wrong", "invalid", "wrong", "limitExceeded"]
    assert result.grades[1].counterexample == Counterexample("", "left")
    assert graded(ANBN, ANBN, budget=Budget(started=-1e9)).grades[0].verdict == "notGraded"


def test_a_submission_that_stops_short_is_never_correct():
    clumsy = "S -> aS | ε | " + " | ".join("S" * n for n in range(2, 60))
    budget = limited(work=30_000)
    result = graded("S -> aS | ε", clumsy, clumsy + " | b", budget=budget, max_length=12)
    assert [each.verdict for each in result.grades] == ["limitExceeded", "wrong"]
    assert result.grades[0].checked_length < result.checked_length == 12


def test_a_costly_reference_lowers_the_length_for_everybody():
    result = graded(PALINDROMES, PALINDROMES, budget=limited(work=200_000), max_length=40)
    assert (result.correct_count, codes(result)) == (1, ["length-not-reached"])
    assert result.grades[0].checked_length == result.checked_length < 40


@pytest.mark.parametrize(
    ("form", "meets", "fails", "reason"),
    [
        ("ll1", ANBN, "S -> a | a b", "both 'S → a' and 'S → a b' apply on 'a'"),
        ("noLeftRecursion", ANBN, "S -> A S a | b\nA -> ε", "by 'S → A S a'"),
        ("noLeftRecursion", ANBN, "S -> A a\nA -> S | b", "by 'S → A a', 'A → S'"),
        ("leftFactored", ANBN, "S -> a | a b", "begin alike"),
        ("noEmptyRules", "S -> a | ε", "S -> A\nA -> ε", "'A → ε' is not"),
        ("chomsky", "S -> A A | ε\nA -> a", "S -> a A\nA -> a", "'S → a A' must"),
        ("chomsky", "S -> S S | a", "S -> S S | a | ε", "in no body"),
        ("greibach", "S -> a S S | b", "S -> a S b | b", "'S → a S b' must"),
        (
            "regular",
            "S -> a b S | A\nA -> ε",
            ANBN,
            "'S → a S b' (its nonterminal is in the middle)",
        ),
        ("regular", "S -> S a | b", "S -> a S | S b | c", "and 'S → S b' (it is left-linear)"),
        ("unambiguous", PALINDROMES, "E -> E + E | n", "'n + n + n' has two trees"),
        ("unambiguous", ANBN, "S -> A | ε\nA -> a | ε", "the empty sentence has two trees"),
        ("unambiguous", ANBN, f"S -> b | A | {'a ' * 30}\nA -> {'a ' * 30}", "a a' has two trees"),
    ],
)
def test_a_form_that_is_not_met_says_why(form, meets, fails, reason):
    require = Requirement(form)
    assert graded(meets, meets, require=require).correct_count == 1
    (mark,) = graded(fails, fails, require=require).grades
    assert (mark.verdict, mark.score, mark.diagnostics[0].code) == ("wrong", 0, "form")
    assert reason in mark.diagnostics[0].message


def test_a_folder_becomes_a_spreadsheet(tmp_path):
    (tmp_path / "ada.bnf").write_text(ANBN, "utf-8")
    (tmp_path / "bob.bnf").write_text("S -> aSb | ε | a", "utf-8")
    run = soapwort("parser", "grade", ANBN, tmp_path, "--max-length", 3, text=True)
    assert run.stdout.splitlines() == [
        "id,verdict,score,length,counterexample,mistake,remarks",
        "ada.bnf,correct,1,3,,,",
        'bob.bnf,wrong,0.5,3,"""a""",wrongly derived,',
    ]
