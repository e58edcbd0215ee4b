import time

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS
from soapwort.subjects.minijaja.operations.differences import Difference, Expectation
from soapwort.subjects.minijaja.operations.fields import Limits
from soapwort.subjects.minijaja.operations.grading import Reference, Submission, grade
from soapwort.subjects.minijaja.operations.running import Variable, run
from soapwort.subjects.minijaja.operations.translating import compile
from tests.support import limited

ENDLESS = "while (true) { };"
RIGHT = 'int n = 12; write("n = "); writeln(n);'


def program(main):
    return f"class C {{ main {{ {main} }} }}"


def listing(main):
    return compile(Budget(), program(main)).code


def graded(*mains, budget=None, **options):
    submissions = tuple(Submission(str(n), program(main)) for n, main in enumerate(mains))
    return grade(budget or Budget(), submissions, **options)


@pytest.mark.parametrize(
    "against",
    [{"expected": Expectation("\ufeffn = 12\r\n")}, {"reference": Reference(program(RIGHT))}],
)
def test_a_bad_submission_costs_only_its_own_grade(engine, against):
    slow = 'int i = 0; while (5000 > i) { i++; }; writeln("n = 12");'
    mains = (
        ENDLESS,
        "x = ;",
        "x = 1;",
        RIGHT + "write(1 / 0);",
        "write(" + "(" * 2000,
        slow,
        RIGHT,
    )
    result = graded(*mains, engine=engine, limits=Limits(steps=200_000), **against)
    assert [(each.verdict, each.status) for each in result.grades] == [
        ("limitExceeded", "limitExceeded"),
        ("invalid", "syntaxError"),
        ("invalid", "typeError"),
        ("wrong", "runtimeError"),
        ("limitExceeded", "limitExceeded"),
        ("correct", "ok"),
        ("correct", "ok"),
    ]
    assert (result.correct_count, [each.id for each in result.grades]) == (2, [*"0123456"])
    assert "more than 200,000 steps" in result.grades[0].diagnostics[0].message
    assert "'nesting'" in result.grades[4].diagnostics[0].message


@pytest.mark.parametrize(
    ("main", "line", "column", "expected", "actual"),
    [
        ("writeln(1); writeln(24);", 2, 2, "23\n", "24\n"),
        ("writeln(1); write(23);", 2, 3, "23\n", "23"),
        ("writeln(1);", 2, 1, "23\n", None),
        ("writeln(1); writeln(23); writeln(4);", 3, 1, None, "4\n"),
    ],
)
def test_the_first_difference_in_the_output(main, line, column, expected, actual):
    (result,) = graded(main, expected=Expectation("1\n23\n")).grades
    place = {"line": line, "column": column}
    assert result.difference == Difference(kind="output", expected=expected, actual=actual, **place)


def test_variables():
    wanted = Expectation(variables=(Variable(name="t", value="[0,1]"),))
    grades = graded("int t[2]; t[1]++; write(9);", "int t[2];", "int u;", expected=wanted).grades
    assert [each.difference and each.difference.index for each in grades] == [None, 1, None]
    assert [each.verdict for each in grades] == ["correct", "wrong", "wrong"]


@pytest.mark.parametrize(
    ("reference", "verdicts"),
    [
        (Reference(program("int r = 2; int i = 9;")), ["correct", "wrong"]),
        (Reference(program("int r = 2; int i = 9;"), ("r",)), ["correct", "correct"]),
    ],
)
def test_a_silent_reference_is_compared_by_its_variables(reference, verdicts):
    grades = graded("int r = 2; int i = 9;", "int r = 2;", reference=reference).grades
    assert [each.verdict for each in grades] == verdicts


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either"),
        ({"reference": Reference(program(""))}, "no output and no variables"),
        ({"expected": Expectation()}, "either"),
        ({"reference": Reference(program("write(1 / 0);"))}, "reference, line 1, .*division"),
        ({"reference": Reference(program(RIGHT), ("m",))}, "no variable 'm'"),
        (
            {"expected": Expectation(variables=(Variable(scope="all", name="n", value="1"),))},
            "scope",
        ),
    ],
)
def test_a_wrong_yardstick_is_a_fault(options, message):
    with pytest.raises(InvalidInput, match=message):
        graded(RIGHT, **options)


def test_an_endless_reference_names_its_limit():
    with pytest.raises(LimitExceeded, match="steps"):
        graded(RIGHT, reference=Reference(program(ENDLESS)), limits=Limits(steps=1000))


def test_when_time_runs_out_it_is_the_endless_ones_that_are_left(monkeypatch):
    readings = iter([9, 9, 9])
    monkeypatch.setattr(Budget, "seconds_left", lambda _: next(readings, -1))
    result = graded(
        ENDLESS, ENDLESS, RIGHT, expected=Expectation("n = 12\n"), limits=Limits(steps=10**5)
    )
    assert [each.verdict for each in result.grades] == ["notGraded", "notGraded", "correct"]


def test_every_engine_watches_the_clock(engine):
    late = Budget({STEPS: 2**60, INTERPRETER_STEPS: 2**60}, started=time.process_time() - 60)
    result = run(late, program(ENDLESS), engine)
    assert (result.status, "deadlineSeconds" in result.diagnostics[0].message) == (
        "limitExceeded",
        True,
    )


@pytest.mark.parametrize(
    "against",
    [
        {"expected": Expectation(variables=(Variable(name="t", value=str([0] * 60_000 + [7])),))},
        {"reference": Reference(program("int t[60001]; t[60000] = 7;"))},
        {"reference": Reference(listing("int t[60001]; t[60000] = 7;"))},
    ],
    ids=["expected", "program", "listing"],
)
def test_arrays_are_compared_whole(engine, against):
    mains = ("int t[60001]; t[60000] = 7;", "int t[60001];", "int t[60000];", "boolean t[60001];")
    result = graded(*mains, engine=engine, **against)
    assert [(each.verdict, each.score) for each in result.grades] == [
        ("correct", 1),
        *[("wrong", 0)] * 3,
    ]
    found = [each.difference for each in result.grades[1:]]
    assert [(each.index, each.expected, each.actual) for each in found] == [
        (60_000, "7", "0"),
        (60_000, "7", None),
        (0, "0", "false"),
    ]


def test_output_past_the_limit_is_not_cut_to_fit(engine):
    mains = ('write("abc");', 'write("abcd");', 'writeln("abc");')
    options = {"expected": Expectation("abc"), "limits": Limits(output_chars=3)}
    verdicts = [each.verdict for each in graded(*mains, engine=engine, **options).grades]
    assert verdicts == ["correct", "limitExceeded", "limitExceeded"]


@pytest.mark.parametrize(
    ("value", "main"),
    [("True", "boolean x = true;"), (" −03", "int x = -3;"), ("ω", "int x;"), ("[ ]", "int x[0];")],
)
def test_an_expected_value_is_read_as_a_value(value, main):
    wanted = Expectation(variables=(Variable(name="x", value=value),))
    assert [each.score for each in graded(main, "int x = 1;", expected=wanted).grades] == [1, 0]


@pytest.mark.parametrize("value", ["3.5", "", "[0, …]", "{1, 2}", "[1, true]", "2147483648"])
def test_an_impossible_value_stops_the_grading(value):
    with pytest.raises(InvalidInput, match="no program can give 'x' this value"):
        graded(RIGHT, expected=Expectation(variables=(Variable(name="x", value=value),)))


def verdicts_of(*sources, **options):
    submissions = tuple(Submission(str(n), source) for n, source in enumerate(sources))
    return [each.verdict for each in grade(Budget(), submissions, **options).grades]


@pytest.mark.parametrize("right", [program(RIGHT), listing(RIGHT)], ids=["program", "listing"])
def test_listings_and_programs_are_graded_together(right):
    sources = {
        listing(RIGHT): "correct",
        "// By hand.\npush(n = 12)\nwriteln\njcstop": "correct",
        "// init\n" + program(RIGHT): "correct",
        listing("writeln(12);"): "wrong",
        "init\npop\njcstop": "wrong",
        "init\nwhat": "invalid",
        "": "invalid",
        " \n// Nothing yet.\n": "invalid",
    }
    assert verdicts_of(*sources, reference=Reference(right)) == list(sources.values())
    alone = [verdicts_of(source, reference=Reference(right))[0] for source in sources]
    assert alone == list(sources.values())


def test_a_listing_s_variables_are_read_before_it_removes_them():
    text = "class C { int x = 1; int f(int n) { return x; }; main { int x = %d; f(5); } }"
    programs = [text % 2, text % 1]
    listings = [compile(Budget(), each).code for each in programs]
    assert "x@main" in listings[0]
    prefixed = listings[0].replace("x@main", "class@main@x").replace("(x", "(class@x")
    for right in (programs[0], listings[0]):
        verdicts = verdicts_of(*programs, *listings, prefixed, reference=Reference(right))
        assert verdicts == ["correct", "wrong", "correct", "wrong", "correct"]


def test_a_variable_may_be_in_another_scope_than_the_reference_s():
    reference = Reference("class C { int x = 3; main { } }")
    assert graded("int x = 3;", reference=reference).correct_count == 1


def test_a_slow_reference_gives_everyone_more_steps():
    slow = "int i = 0; while (1000 > i) { i++; };"
    result = graded(slow, budget=limited(steps=50_000), reference=Reference(program(slow)))
    assert result.correct_count == 1
