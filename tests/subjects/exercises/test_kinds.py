"""As questions of an assignment, exercises solve themselves and keep their answers back."""

from inspect import signature
from random import Random

import pytest

from soapwort.base.budget import Budget
from soapwort.grading.kinds import Finding, Task, Written
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.exercises import kinds
from soapwort.subjects.exercises.marking.derivations import StepOrder
from soapwort.subjects.exercises.operations.parsing import LrMethod, TraceMethod
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.pushdown.operations.machines import Machine
from tests.subjects.exercises.marks import grade, is_full
from tests.support import ROOT, seeds

KINDS = {kind.name: kind for kind in kinds.KINDS}
OPTIONS = {
    "subsets": [{}],
    "classes": [{}],
    "item-sets": [{"method": each} for each in LrMethod],
    "lr-table": [{"method": each} for each in LrMethod],
    "cyk": [{}],
    "derivation": [{"order": each} for each in StepOrder],
    "trace": [{"method": each} for each in TraceMethod],
}
NFA = {"automaton": Language(text="start 0\naccept 2\n0 a 0\n0 b 0\n0 a 1\n1 b 2")}
PAIRS = {"grammar": Grammar("S -> a S b | ε")}
SLR = {"grammar": Grammar("S -> a S | b"), "method": LrMethod.SLR1}
PALINDROMES = (ROOT / "examples/pushdown/palindromes.pda").read_text("utf-8")


def solved(name, arguments):
    kind = KINDS[name]
    solution = kind.solution(Task(arguments), Budget())
    assert solution, arguments
    assert is_full(grade(kind.operation, solution.text, **arguments))
    return solution.text


def finding(name, answer, arguments):
    return KINDS[name].finding(grade(KINDS[name].operation, answer, **arguments))


@pytest.mark.parametrize("name", OPTIONS)
@pytest.mark.parametrize("seed", seeds(15))
def test_the_solution_of_a_variant_earns_full_marks(name, seed):
    for what, variants in KINDS[name].variants.items():
        field, record = ("grammar", Grammar) if what == "grammar" else ("automaton", Language)
        for size in variants.sizes:
            options = OPTIONS[name][(seed + size) % len(OPTIONS[name])]
            made = dict(variants.make(Random(seed), size, options))
            solved(name, {field: Written(made.pop("given")).read_as(record), **made, **options})


@pytest.mark.parametrize(
    ("name", "arguments", "inside", "outside"),
    [
        ("words", PAIRS, ["ε", "ab"], ["a", "b"]),
        ("words", PAIRS | {"inside": 0, "outside": 3}, [], ["a", "b", "aa"]),
        ("words", PAIRS | {"sort": ("a^2 b^2", "", "b a")}, ["aabb", "ε"], ["ba"]),
        ("words", {"grammar": Grammar("L -> id | L , id")}, ["id", "id , id"], ["ε", ","]),
        ("regular-words", {"regular": Language("a{9}b*")}, ["a" * 9, "a" * 9 + "b"], ["ε", "a"]),
        ("pushdown-words", {"machine": Machine(PALINDROMES)}, ["ε", "bb"], ["b", "a"]),
    ],
)
def test_words_are_found_on_both_sides(name, arguments, inside, outside):
    (table,) = KINDS[name].working(Task(arguments), Budget())
    assert table.rows == [[w, "yes"] for w in inside] + [[w, "no"] for w in outside]
    solved(name, arguments)


@pytest.mark.parametrize("name", ["words", "regular-words", "pushdown-words"])
def test_a_question_on_words_has_one_language(name):
    kind = KINDS[name]
    assert set(kind.left_out) < set(signature(kind.operation).parameters)
    assert {"regular", "grammar", "machine"} - set(kind.left_out) == {kind.given}


@pytest.mark.parametrize("word", ["", "aab", "ab$"])
@pytest.mark.parametrize("method", [TraceMethod.LL1, TraceMethod.SLR1])
def test_a_teachers_own_trace_is_solved(word, method):
    solved("trace", PAIRS | {"word": word, "method": method})


def test_there_is_no_solution_unless_it_is_right():
    everything = Task({"regular": Language("(a|b)*")})
    assert KINDS["regular-words"].solution(everything, Budget()) is None


def test_a_word_that_precedence_rules_out_has_no_working():
    grammar = Grammar("%nonassoc '<'\n%%\ne : e '<' e | 'n' ;")
    task = Task({"grammar": grammar, "word": "n < n < n", "order": StepOrder.ANY})
    assert not KINDS["derivation"].working(task, Budget())
    assert KINDS["derivation"].solution(task, Budget()) is None


def test_the_teachers_model_is_the_solution():
    model = Written("in: aabb, ab\nnot in: ba, a")
    assert KINDS["words"].solution(Task(PAIRS, model), Budget()) is model


def test_a_right_answer_has_no_finding():
    assert finding("subsets", solved("subsets", NFA), NFA) == Finding()


@pytest.mark.parametrize(
    ("name", "arguments", "answer", "counterexample", "secret"),
    [
        (
            "subsets",
            NFA,
            "S | a | b\n-> {0} | {0} | {0}",
            "1 part is wrong, on line 2: {0} on a.",
            "{0, 1}",
        ),
        (
            "subsets",
            NFA,
            "S | a | b\n-> {0} | - | {0}",
            "6 parts are missing, the first on line 2.",
            "{0, 1}",
        ),
        (
            "classes",
            {"automaton": Language("ab|bb")},
            "{A, B, C} {D, E}",
            "1 part is wrong, on line 1: the class of A.",
            "accept",
        ),
        (
            "item-sets",
            SLR,
            "I0: S' -> .S, S -> .aS",
            "1 part is wrong, on line 1: state 0. 2 parts are missing.",
            "S → • b",
        ),
        ("item-sets", SLR, "I0: S' -> .S, S -> .aS, S -> .b", "3 parts are missing.", "on S"),
        (
            "lr-table",
            SLR,
            "State | a | b | $ | S\n0 | s2 | r1 | | 1",
            "1 part is wrong, on line 2: row 0, column b. 2 parts are missing.",
            "shift",
        ),
        (
            "cyk",
            {"grammar": Grammar("S -> A A\nA -> a"), "word": "aa"},
            "X[1,1] = {A}\nX[2,2] = {A}\nX[1,2] = {A}",
            "1 part is wrong, on line 3: the cell of a a, at 1.",
            "S → A A",
        ),
        (
            "derivation",
            PAIRS | {"word": "ab", "order": StepOrder.ANY},
            "S => ε",
            "1 part is wrong, on line 1: step 1.",
            "S → a S b",
        ),
        (
            "trace",
            SLR | {"word": "b", "method": TraceMethod.LL1},
            "S$ | b$ | S -> aS",
            "1 part is wrong, on line 1: row 1. 1 part is missing.",
            "S → b",
        ),
        ("pumping", PAIRS, "w = a^p b^p\ni = 1", "1 part is wrong, on line 2: the pumps.", "y = a"),
        (
            "words",
            PAIRS,
            "in: ab, ba",
            "1 part is wrong, on line 1: ba. 1 part is missing.",
            "no word begins with b",
        ),
    ],
)
def test_only_the_hint_says_what_is_right(name, arguments, answer, counterexample, secret):
    found = finding(name, answer, arguments)
    assert found.counterexample == counterexample
    assert secret in found.hint
