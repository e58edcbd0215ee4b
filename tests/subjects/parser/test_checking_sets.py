"""Checking a student's FIRST and FOLLOW sets."""

import pytest

from soapwort.base.budget import Budget
from soapwort.reports.tables import Markup
from soapwort.subjects.parser.operations.checking import (
    AnsweredSet,
    SetKind,
    SetsAnswer,
    check_sets,
)
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.marking import CellMark
from tests.subjects.parser.checks import MARKS, SUMS, mistakes, sets


@pytest.mark.parametrize(
    "text",
    [
        "FIRST(E) = {(, id}\nFIRST(E') = {+, ε}\nFIRST(T) = {id,(}\n"
        "FOLLOW(E) = {), $}\nFOLLOW(E') = {$,)}\nFOLLOW(T) = {+, ), $}",
        "\ufeffFirst sets:\r\nFirst(E) = First(T) = { ( id }; first(E’) = {'+', λ}.\r\n\r\n"
        '// the rest\r\nFollow(<E>) = Follow(〈E′〉): ), #\r\nFOLLOW[ T ] := {"+"; ); EOF}',
        "N,FIRST,FOLLOW\nE,{(, id},{), $}\nE',{+, ε},{), $}\nT,{(, id},{+, ), $}",
        "FIRST and FOLLOW\n  FIRST FOLLOW\nE {(, id} {), $}\nE' {+, e} {), $}\nT {(, id} {+, ), $}",
        "Symbol  First set  Follow set\nE   (, id   ), $\nE'  +, ε   ), $\nT   (, id   +, ), $",
        "\tFIRST\t\tFOLLOW\nE\t\t( id\t) $\nE'\t+ ε\t) $\nT\t( id\t\t\t+ ) $",
        "\tFIRST\tFOLLOW\nE\t( id\t) $\nE'\t+ epsilon\t) $\nT\t( id\t+ ) $",
        '\tFIRST\tFOLLOW\nE\t"(, id"\t"), $"\nE′\t"+, ε"\t"), $"\nT\t"(" "id"\t"+, ), $"',
        '""\t"FIRST"\t"FOLLOW"\n"E"\t"( id"\t") $"\n"E′"\t"+ ε"\t") $"\n"T"\t"( id"\t"+ ) $"',
        "\tFIRST\nE\t( id\nE'\t+ ε\nT\t( id\n\n\tFOLLOW\nE\t) $\nE'\t) $\nT\t+ ) $",
        "| | Nullable | First | Follow |\n|-|:-:|-|-|\n| E | no | {(, id} | ), \\$ |\n"
        "| E' | yes | +, ε | ), $ |\n| T | no | (, id | +, ), $ |\nFIRST(id) = {id}",
    ],
)
def test_sets_are_read_as_students_type_them(text):
    result = sets(SUMS, text)
    assert (mistakes(result), result.correct, result.score) == ([], True, 1)


@pytest.mark.parametrize(
    "members",
    [
        "{{, ,, |, ε}",
        "{,, {, |, ε}",
        "{'{', ',', '|', ε}",
        "{ε, |, {, ,}",
        "{ { | ε , }",
        "{,,,|,ε",
    ],
)
def test_a_comma_a_brace_and_a_bar_can_be_members(members):
    assert sets(MARKS, f"FIRST(S) = {members}\nFOLLOW(S) = {{}}, $}}").correct


@pytest.mark.parametrize(
    ("first", "follow"),
    [
        ("PREMIER", "SUIVANT"),
        ("Premiers", "Suivants"),
        ("Prem", "Suiv"),
        ("PRIMERO", "SIGUIENTE"),
        ("Primeiro", "Seguinte"),
        ("ПЕРВ", "СЛЕД"),
        ("Первый", "Следующий"),
        ("FIRST1", "FOLLOW₁"),
        ("Fi", "Fo"),
    ],
)
def test_the_sets_have_names_in_several_languages(first, follow):
    for text in (
        f"{first}(S) = {{a, ε}}\n{follow} (S) = {{b, $}}",
        f"X;{first}(X);{follow}(X)\nS;a, ε;b, $",
        f"{first}:\nS = {{a, ε}}\n\n## {follow}\nS: b, $",
    ):
        result = sets("S -> aSb | ε", text)
        assert (result.correct, result.diagnostics) == (True, ())


ALL_BUT_ONE = (
    "FIRST(E) = FIRST(T) = {(, id}\nFIRST(E') = {+, ε}\nFOLLOW(E) = {), $}\nFOLLOW(E') = {), $}\n"
)


@pytest.mark.parametrize(
    "working",
    [
        "FOLLOW(T) = {+} ∪ FOLLOW(E) = {+, ), $}",
        "FOLLOW(T) = {+} U FOLLOW(E) = +, ), $",
        "FOLLOW(T)={+}+FOLLOW(E')={+,),$}",
        "FOLLOW(T) = + ∪ FOLLOW(E) = {+, ), $}",
        "FOLLOW(T) = { FIRST(E') – Є } U FOLLOW(E') U FOLLOW(E) = { + , $ , ) }",
        "FOLLOW(T) = (FIRST(E') \\ {ε}) ∪ FOLLOW(E) = {+} ∪ {), $} = {+, ), $}.",
        "FOLLOW(T) = FIRST(E') - {ε} ∪ FOLLOW(E)\n     = {+} ∪ {), $}\n     = {+, ), $}",
        "FOLLOW(T) = FIRST(E' FOLLOW(E)) = {+, ), $}",
        "Follow:\nE -> T E'\nE' → +TE' | ε\nT -> id\nT -> {+, ), $}",
        "FOLLOW(T) = {+} | FOLLOW(E) = {+, ), $} (E' is nullable)",
        "**FOLLOW(T)** = `{+, ), $}` -- as before",
        "FOLLOW(T) = \\{+\\} \\cup FOLLOW(E) = \\{+, ), \\$\\}",
        "Name: Ada\nExercise 2.1\nFOLLOW(T) = +, ), $  // at last",
        "FOLLOW(T) = {+;);$}\nFOLLOW(T) = ['+', ')', '$']\nFOLLOW(T) = {+,\n  ), $}",
        '| FOLLOW(T) | +, ), $ |\nFOLLOW(T),"+, ), $"\n"FOLLOW(T) = {+, ), $}",,',
        "| FOLLOW(T) = {+, ), $} | FOLLOW(E) = {), $} |",
        "FOLLOW(T) =\n  {+, ), $}",
        "FOLLOW(T) = {+} ∪ FOLLOW(E)",
        "FOLLOW(T) = {+} ∪ {), $}",
        "FOLLOW(T) = FIRST(+) ∪ FOLLOW(E)",
        "FOLLOW(T) = FOLLOW(E) ∪ (FIRST(E') − ε)",
        "FOLLOW(T) = FIRST(E') - {ε}\nFOLLOW(T) = {+, ), $}",
        "FOLLOW(T) = {+, ), $} because FOLLOW(E) = {), $} and E' is nullable",
        "FOLLOW(T) = {+} (from E' -> +TE') ∪ FOLLOW(E) (rule 3) = {+, ), $}  // done",
        "FOLLOW(E) ⊆ FOLLOW(T), + ∈ FOLLOW(T), so FOLLOW(T) = {+, ), $}",
        "FOLLOW(T) ⊇ FIRST(E') - {ε} = {+}\n3. FOLLOW(T) -> {+, ), $}",
        "FIRST(TE') = FIRST((E)) ∪ FIRST(id) = {(, id}\nFIRST(E') - {ε} = {+}\nFOLLOW(T) {+, ), $}",
        "// FOLLOW(T) = {+}\n- FOLLOW(T) = {+, ), $} and FOLLOW(T) = {$, ), +}",
        "\tFOLLOW\n# FOLLOW(T) = {+}\nT\t{+} ∪ FOLLOW(E) = {+, ), $}",
    ],
)
def test_an_answer_may_show_its_working(working):
    for text in (ALL_BUT_ONE + working, f"{working}\n{ALL_BUT_ONE}"):
        result = sets(SUMS, text)
        assert (mistakes(result), result.correct) == ([], True)


@pytest.mark.parametrize(
    ("working", "verdict", "code"),
    [
        ("FOLLOW(T) = {+} ∪ FOLLOW(E) = {+, $}", "wrong", None),
        ("FOLLOW(T) = FOLLOW(E)", "wrong", None),
        ("FOLLOW(T) = FIRST(E') ∪ FOLLOW(E)", "wrong", None),
        ("FOLLOW(T) = FOLLOW(E) = {+}", "wrong", "answered-twice"),
        ("FOLLOW(T) = {+}\nFOLLOW(T) = {+, ), $}", "wrong", "answered-twice"),
        ("FOLLOW(T) = {+, ), $}\nFOLLOW(T) = {+}", "wrong", "answered-twice"),
        ("FOLLOW(T) = {+, ), $}\nFOLLOW(T) = FOLLOW(E)", "wrong", "answered-twice"),
        ("FOLLOW(T) = {+, ), $} or {+}", "unanswered", "answer-syntax"),
        ("FOLLOW(T) = {+} ∪ FOLLOW(T)", "unanswered", "answer-syntax"),
        ("FOLLOW(E) ⊆ FOLLOW(T)", "unanswered", "answer-syntax"),
        ("FOLLOW(T) += {+, ), $}", "unanswered", "answer-syntax"),
        ("FOLLOW(T), FOLLOW(E) = {), $}", "unanswered", "answer-syntax"),
        ("X\tFIRST\tFOLOW\nT\t( id\t+ ) $", "unanswered", "unknown-name"),
    ],
)
def test_a_slip_costs_its_own_set_and_no_other(working, verdict, code):
    result = sets(SUMS, ALL_BUT_ONE + working)
    (slip,) = mistakes(result)
    assert (slip.nonterminal, slip.column, slip.verdict) == ("T", "FOLLOW", verdict)
    assert [each.code for each in result.diagnostics] == ([code] if code else [])


@pytest.mark.parametrize("more", ["id ∈ FOLLOW(T)", "FOLLOW(T) ∪= {id}", "and id too", "Also: id"])
def test_nothing_after_a_right_answer_is_passed_over(more):
    assert not sets(SUMS, f"{ALL_BUT_ONE}FOLLOW(T) = {{+, ), $}}\n{more}").correct


def test_the_nullable_symbols_may_be_listed():
    assert sets("S -> aSb | ε", "Nullable = {S}\nFIRST(S) = {a}\nFOLLOW(S) = {b, $}").correct


def test_records_that_disagree_earn_nothing():
    answered = [AnsweredSet(SetKind.FIRST, "S", said) for said in ((), ("a",))]
    result = check_sets(Budget(), Grammar("S -> a"), SetsAnswer(sets=tuple(answered)))
    assert result.marks[0] == CellMark("S", "FIRST", "wrong", ("a",))


def test_an_equals_sign_can_be_a_member():
    text = "FIRST(S) = FIRST(L) = id\nFOLLOW(S) = $\nFOLLOW(L) = "
    for members in ("=, $", "$ =", "{=} ∪ FOLLOW(S) = {=, $}", "{=} ∪ FOLLOW(S)"):
        assert sets("S -> L = L\nL -> id", text + members).correct


@pytest.mark.parametrize(
    ("nullable", "first", "verdict"),
    [
        ("yes", "a", "right"),
        ("oui", "a ε", "right"),
        ("no", "a", "wrong"),
        ("no", "a ε", "wrong"),
    ],
)
def test_what_is_nullable_may_be_said_apart(nullable, first, verdict):
    for text in (
        f"\tnullable\tFIRST\nS\t{nullable}\t{first}",
        f"nullable(S) = {nullable}\nFIRST(S) = {first}",
    ):
        assert sets("S -> aSb | ε", text).marks[0].verdict == verdict


def test_a_set_is_marked_with_what_it_lacks_and_has_too_many_of():
    result = sets(SUMS, "FIRST(E) = {(, id}\nFIRST(E') = {+, $}", only=SetKind.FIRST)
    assert mistakes(result) == [
        CellMark("E'", "FIRST", "wrong", ("ε",), ("$",)),
        CellMark("T", "FIRST", "unanswered", ("(", "id")),
    ]
    assert (result.score, result.report().yes) == (0.333, False)


def test_unknown_names_and_unreadable_lines_have_a_place():
    result = sets("Expr -> ident", "FIRST(Exp) = {}\nFIRST(Expr) = {idnet}\nwhat?")
    assert {(d.line, d.column, d.code) for d in result.diagnostics} == {
        (1, 7, "unknown-name"),
        (2, 16, "unknown-name"),
        (3, 1, "answer-syntax"),
    }
    assert {"did you mean 'Expr'?", "did you mean 'ident'?"} < {d.hint for d in result.diagnostics}


def test_an_error_keeps_right_sets_from_full_marks():
    result = sets("S -> a", "FIRST(S) = a\nFOLLOW(S) = $\nFIRST(X) = a", handout=Markup.MARKDOWN)
    assert (result.correct, result.score) == (False, 0.99)
    assert "| FIRST(S) | right |" in result.handout


@pytest.mark.parametrize(
    "text",
    [
        "FIRST S = {a, ε}\nFOLLOW S: b, $",
        "First of S is {a, #}\nFollow of S is {b, #}",
        "Homework sheet\nExercise 2 (a)\n| | FIRST | FOLLOW |\n| S | a, EPS | b, $ |",
        r"$\text{FIRST}(S) = \{a, \varepsilon\}$ \\ $\text{FOLLOW}(S) = \{b, \$\}$",
        r"\text{FIRST}(S) &= \{a, \epsilon\} \\ \text{FOLLOW}(S) &= \{b, $\} = \{$, b\}",
        r"\begin{tabular}{c|cc} & FIRST & FOLLOW \\ \hline $S$ & a, $\epsilon$ & b, \$"
        r"\end{tabular}",
    ],
)
def test_sets_in_words_in_latex_and_under_a_title(text):
    result = sets("S -> aSb | ε", text)
    assert (result.correct, result.diagnostics) == (True, ())
