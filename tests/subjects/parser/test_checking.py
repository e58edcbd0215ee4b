"""What holds of checking both a student's sets and their table."""

import csv
import io
import random
import time

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.operations.checking import (
    AnsweredCell,
    AnsweredSet,
    SetKind,
    SetsAnswer,
    TableAnswer,
    check_sets,
    check_table,
)
from soapwort.subjects.parser.operations.grammars import Grammar
from tests.subjects.parser.brute_force import random_rules, written
from tests.subjects.parser.checks import MARKS, SUMS, mistakes, sets, table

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
        assert not check(grammar, f"FIRST(S) = {piece * 10_000}x").correct
    assert time.process_time() - started < 5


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
