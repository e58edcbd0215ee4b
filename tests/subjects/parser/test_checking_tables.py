"""Checking a student's LL(1) table."""

import pytest

from soapwort.subjects.parser.operations.marking import CellMark
from tests.subjects.parser.checks import MARKS, SUMS, mistakes, table


@pytest.mark.parametrize(
    "text",
    [
        "M[E, id] = E -> T E'\nM[E,(] = E→TE’\nM[E', +] = +TE'\nM[E', )] = E' -> λ\n"
        "M(E', $) = E' ->\nM[<T>]['('] = <T> ::= '(' <E> ')'\n[T, id]: 5\nM[T, +] = error",
        "\tid\t+\t(\t)\t$\nE\tT E'\t\tT E'\nE'\t\t+ T E'\t\tε\tε\nT\tid\tsynch\t( E )\t\t",
        "M[E, id] = M[E, (] = 1\nM[E', +] = 2\nM[E', )] = M[E', $] = 3\nM[T, (] = 4\nM[T, id] = 5",
        "    id    +     (    )  $\nE   T E'        TE'\n"
        "E'        +TE'       ε  ε\nT   id          (E)",
        ",id,+,(\nE,TE',,TE'\nE',,+TE',\nT,id,,(E)\n,,,\n,),$\nE,,\nE',e,e",
        "id\t+\t(\t)\t$\nE\t1\t-\t1\t-\t-\nE'\t-\t2\t-\t3\t3\nT\t5\t-\t4\t-\t-",
        "| M | id | + | ( | ) | \\$ |\n|---|---|---|---|---|---|\n| E | E → T E' | | 1 | | |\n"
        "| E' | | E' → + T E' | | E' → ε | E' → ε |\n| T | T → id | | T → ( E ) | | |",
        "   | id | + | ( | ) | $\n---+----+---\n"
        "E | TE' | | TE'\nE' | | +TE' | | ε | ε\nT | id || (E)",
    ],
)
def test_a_table_is_read_as_students_type_it(text):
    result = table(SUMS, text)
    assert (mistakes(result), result.diagnostics, result.correct) == ([], (), True)


@pytest.mark.parametrize(
    "text",
    [
        "M[S, {] = { S }\nM[S, ,] = S -> , S\nM[S, |] = S -> | S\nM[S, }] = ε\nM[S, $] = ε",
        "| | { | , | '|' | } | $ |\n| S | {S} | ,S | \\| S | ε | ε |",
        "\t{\t,\t|\t}\t$\nS\t{S}\t,S\t|S\tε\tε",
    ],
)
def test_a_comma_a_brace_and_a_bar_can_be_columns(text):
    assert table(MARKS, text).correct


@pytest.mark.parametrize(
    "cell", ["S -> a, S -> a b", "S→ab S→a", "S -> a | a b", "a / ab", "1, 2", "1\nM[S, a] = 2"]
)
def test_a_cell_in_conflict_holds_all_its_productions(cell):
    assert table("S -> a | a b", f"M[S, a] = {cell}").correct
    assert not table("S -> a | a b | a c", f"M[S, a] = {cell}").correct


def test_a_digit_is_a_body_unless_every_entry_is_a_number():
    assert table("S -> 0 S | 1", "M[S, 0] = 0 S\nM[S, 1] = 1").correct
    assert table("S -> 0 S | 1", "M[S, 0] = 1\nM[S, 1] = 2").correct


def test_digits_that_read_both_ways_are_right_if_one_way_is():
    for entries in ("M[S, 2] = 2\nM[S, 1] = 1", "M[S, 2] = 1\nM[S, 1] = 2"):
        assert table("S -> 2 | 1", entries).correct


def test_a_cell_that_is_both_filled_and_an_error_is_wrong():
    result = table("S -> a", "M[S, a] = a\nM[S, a] = error")
    assert (result.score, result.diagnostics[0].code) == (0, "answered-twice")


def test_a_row_that_does_not_fit_its_columns_is_not_guessed_at():
    result = table("S -> a | b A\nA -> c", "   a   b   c\nS  a  b A\nA    c")
    assert (result.score, result.diagnostics[0].line) == (0.667, 3)


def test_a_table_is_marked_cell_by_cell():
    result = table(
        "S -> aSb | c | ε", "M[S, a] = aSb\nM[S, c] = ε\nM[S, b] = S -> aSbb\nM[Z, a] = c"
    )
    assert mistakes(result) == [
        CellMark("S", "b", "wrong", ("S → ε",), ("S -> aSbb",)),
        CellMark("S", "c", "wrong", ("S → c",), ("S → ε",)),
        CellMark("S", "$", "unanswered", ("S → ε",)),
    ]
    assert result.score == 0.25
    assert [(each.line, each.column) for each in result.diagnostics] == [(3, 11), (4, 3)]


def test_a_title_is_passed_over_only_if_it_has_no_symbol():
    grid = "| | a | b | $ |\n| S | aSb | ε | ε |"
    assert table("S -> aSb | ε", f"My LL(1) table\n{grid}").correct
    assert not table("S -> aSb | ε", f"S also has b\n{grid}").correct
