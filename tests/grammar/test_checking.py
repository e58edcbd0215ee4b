"""Checking a student's FIRST and FOLLOW sets and LL(1) table."""

import csv
import io
import random
import time
from contextlib import suppress

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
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


SETS_ROWS = [
    ["", "FIRST", "FOLLOW"],
    ["S", "{a, ;, ε}", "b, ',', $"],
]
TABLE_ROWS = [
    ["", "a", ";", ",", "b", "$"],
    ["S", "S -> a S b", "; S , S", "ε", "S -> ε", "ε"],
]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_grid_is_read_as_a_spreadsheet_saves_it(delimiter, quoting):
    for check, rows in (
        (sets, SETS_ROWS),
        (sets, zip(*SETS_ROWS, strict=True)),
        (table, TABLE_ROWS),
    ):
        file = io.StringIO()
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
        result = check("S -> a S b | ';' S ',' S | ε", file.getvalue())
        assert (result.correct, result.diagnostics) == (True, ())


def test_a_grammar_with_a_slip_marks_nobody():
    for check in (sets, table):
        with pytest.raises(InvalidInput, match="'exprr'"):
            check("stmt -> print exprr | skip\nexpr -> id", "")


@pytest.mark.parametrize(
    "piece",
    ["{", "}", " ", "FIRST(", "FIRST(S) = ", "{a} (from ", "{} ∪ ", "(", "= \n", "a,", "\t"],
)
def test_a_long_line_of_junk_is_read_quickly(piece):
    started = time.process_time()
    for check, grammar in ((sets, SUMS), (sets, MARKS), (table, SUMS)):
        with suppress(LimitExceeded):
            assert not check(grammar, f"FIRST(S) = {piece * 10_000}x").correct
    assert time.process_time() - started < 5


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


@pytest.mark.parametrize(
    "text",
    [
        "FIRST S = {a, ε}\nFOLLOW S: b, $",
        "First of S is {a, #}\nFollow of S is {b, #}",
        "Ada Lovelace\nExercise 2 (a)\n| | FIRST | FOLLOW |\n| S | a, EPS | b, $ |",
        r"$\text{FIRST}(S) = \{a, \varepsilon\}$ \\ $\text{FOLLOW}(S) = \{b, \$\}$",
        r"\text{FIRST}(S) &= \{a, \epsilon\} \\ \text{FOLLOW}(S) &= \{b, $\} = \{$, b\}",
        r"\begin{tabular}{c|cc} & FIRST & FOLLOW \\ \hline $S$ & a, $\epsilon$ & b, \$"
        r"\end{tabular}",
    ],
)
def test_sets_in_words_in_latex_and_under_a_title(text):
    result = sets("S -> aSb | ε", text)
    assert (result.correct, result.diagnostics) == (True, ())


def test_a_title_is_passed_over_only_if_it_has_no_symbol():
    grid = "| | a | b | $ |\n| S | aSb | ε | ε |"
    assert table("S -> aSb | ε", f"My LL(1) table\n{grid}").correct
    assert not table("S -> aSb | ε", f"S also has b\n{grid}").correct
