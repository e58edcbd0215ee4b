import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.base.source import Source
from soapwort.drawing.diagrams import Arrow, Node
from soapwort.subjects.automata.pictures.automata import automaton_diagram, automaton_table
from soapwort.subjects.automata.readers.tables.reader import read_table
from tests.support import limited


def read(text):
    return read_table(Source(text, "text"), Budget())


NFA = read("start p\naccept q\np [ab] p\np [0-9] p,q\np ε q")
DFA = read("start p\naccept p q\np [ab] q")


def test_a_diagram_has_one_arrow_for_each_pair_of_states():
    diagram = automaton_diagram(NFA, {1: "NUMBER"})
    assert diagram.nodes == [Node(("p",), start=True), Node(("q", "NUMBER"), double=True)]
    assert diagram.arrows == [Arrow(0, 0, ("[0-9ab]",)), Arrow(0, 1, ("ε, [0-9]",))]


@pytest.mark.parametrize(
    ("label", "shown"), [("b,a", "a, b"), ("[,;]", "[,;]"), ("[ε]", r"\u03b5")]
)
def test_an_arrow_lists_a_few_characters_unless_that_would_mislead(label, shown):
    assert automaton_diagram(read(f"start p\np {label} p"), {}).arrows == [Arrow(0, 0, (shown,))]


def test_an_nfas_cells_are_sets():
    table = automaton_table(NFA, Budget(), "NFA", {})
    assert table.header == ["State", "[0-9]", "a", "b", "ε"]
    assert table.rows == [["→ p", "{p, q}", "{p}", "{p}", "{q}"], ["* q", "∅", "∅", "∅", "∅"]]


def test_a_dfas_cells_are_states_and_notes_get_a_column():
    table = automaton_table(DFA, Budget(), "DFA", {1: "ID"})
    assert table.header == ["State", "a", "b", "Accepts"]
    assert table.rows == [["→ * p", "q", "q", ""], ["* q", "-", "-", "ID"]]


def test_cells_count_against_the_budget():
    with pytest.raises(LimitExceeded, match="replyItems"):
        automaton_table(DFA, limited(reply_items=5), "DFA", {})
