"""Short ways to have a student's sets or table checked."""

from soapwort.base.budget import Budget
from soapwort.subjects.parser.operations.checking import (
    SetsAnswer,
    TableAnswer,
    check_sets,
    check_table,
)
from soapwort.subjects.parser.operations.grammars import Grammar

SUMS = "E -> T E'\nE' -> + T E' | ε\nT -> ( E ) | id"
MARKS = "S -> '{' S '}' | ',' S | '|' S | ε"


def sets(grammar, text, **options):
    return check_sets(Budget(), Grammar(grammar), SetsAnswer(text), **options)


def table(grammar, text):
    return check_table(Budget(), Grammar(grammar), TableAnswer(text))


def mistakes(result):
    return [each for each in result.marks if each.verdict != "right"]
