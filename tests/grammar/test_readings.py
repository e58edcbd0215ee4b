import pytest

from soapwort.base.budget import Budget
from soapwort.operations.parser.grammars import Grammar, readings


def shown(reading):
    grammar = reading.grammar
    return "; ".join(map(grammar.show, range(len(grammar.productions))))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S -> b | ab", "S → b; S → a b"),
        ("S -> b | ab", "S → b; S → ab"),
        ("S -> aSb | e", "S → a S b; S → ε"),
        ("S -> aSb | e", "S → a S b; S → e"),
    ],
)
def test_a_caller_can_have_each_reading(text, expected):
    assert expected in map(shown, readings(Grammar(text), Budget()))
