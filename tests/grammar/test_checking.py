"""Checking a student's FIRST and FOLLOW sets and LL(1) table."""

import random

import pytest

from soapwort.base.budget import Budget
from soapwort.operations.parser.checking import (
    AnsweredCell,
    AnsweredSet,
    SetKind,
    SetsAnswer,
    TableAnswer,
    check_sets,
    check_table,
)
from soapwort.operations.parser.grammars import Grammar
from soapwort.operations.parser.marking import CellMark
from soapwort.render.tables import Markup
from tests.grammar.brute_force import random_rules, written

SUMS = "E -> T E'\nE' -> + T E' | ε\nT -> ( E ) | id"
MARKS = "S -> '{' S '}' | ',' S | '|' S | ε"


def sets(grammar, text, **options):
    return check_sets(Budget(), Grammar(grammar), SetsAnswer(text), **options)


def table(grammar, text):
    return check_table(Budget(), Grammar(grammar), TableAnswer(text))


def mistakes(result):
    return [each for each in result.marks if each.verdict != "right"]


@pytest.mark.parametrize(
    "text",
    [
        "FIRST(E) = {(, id}\nFIRST(E') = {+, ε}\nFIRST(T) = {id,(}\n"
        "FOLLOW(E) = {), $}\nFOLLOW(E') = {$,)}\nFOLLOW(T) = {+, ), $}",
        "\ufeffFirst sets:\r\nFirst(E) = First(T) = { ( id }; first(E’) = {'+', λ}.\r\n\r\n"
        '// the rest\r\nFollow(<E>) = Follow(〈E′〉): ), #\r\nFOLLOW[ T ] := {"+"; ); EOF}',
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
        "M[E, id] = E -> T E'\nM[E,(] = E→TE’\nM[E', +] = +TE'\nM[E', )] = E' -> λ\n"
        "M(E', $) = E' ->\nM[<T>]['('] = <T> ::= '(' <E> ')'\n[T, id]: 5\nM[T, +] = error",
        "\tid\t+\t(\t)\t$\nE\tT E'\t\tT E'\nE'\t\t+ T E'\t\tε\tε\nT\tid\tsynch\t( E )\t\t",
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


def textbook_sets(rules):
    """FIRST and FOLLOW, by applying the textbook's rules until nothing changes."""
    first = {"a": {"a"}, "b": {"b"}, "S": set(), "A": set(), "B": set()}
    follow, reached = {"S": {"$"}, "A": set(), "B": set()}, {"S"}

    def first_of(symbols, then):
        if not symbols:
            return then
        rest = first_of(symbols[1:], then) if "ε" in first[symbols[0]] else set()
        return first[symbols[0]] - {"ε"} | rest

    for _ in range(20):
        for head, body in rules:
            first[head] |= first_of(body, {"ε"})
            for place, symbol in enumerate(body if head in reached else ()):
                reached.add(symbol)
                follow.get(symbol, set()).update(first_of(body[place + 1 :], follow[head]))
    return first, follow, first_of


@pytest.mark.parametrize("seed", range(60))
def test_textbook_answers_are_correct_and_one_slip_is_found(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    grammar, (first, follow, first_of) = Grammar(written(rules)), textbook_sets(rules)
    answered = [
        AnsweredSet(kind, name, tuple(members[name]))
        for kind, members in zip(SetKind, (first, follow), strict=True)
        for name in "SAB"
    ]
    assert check_sets(Budget(), grammar, SetsAnswer(sets=tuple(answered))).correct
    cells = {
        AnsweredCell(head, terminal, written([(head, body)])): None
        for head, body in rules
        for terminal in sorted(first_of(body, follow[head]))
    }
    assert check_table(Budget(), grammar, TableAnswer(cells=tuple(cells))).correct
    if cells:
        dropped, _ = cells.popitem()
        (slip,) = mistakes(check_table(Budget(), grammar, TableAnswer(cells=tuple(cells))))
        assert (slip.nonterminal, slip.column) == (dropped.nonterminal, dropped.terminal)
        assert slip.missing == (dropped.production.replace("->", "→"),)
