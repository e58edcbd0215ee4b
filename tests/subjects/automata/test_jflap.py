import random
from dataclasses import replace
from itertools import product
from xml.sax.saxutils import escape

import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.source import Source
from soapwort.subjects.automata.readers.jflap import LabelRules, read_jflap, write_jflap
from soapwort.subjects.automata.readers.readings import single_reading
from soapwort.subjects.automata.readers.tables.reader import read_table
from soapwort.text.placements import Placement
from tests.subjects.automata.machines import CHARACTERS, accepts, random_automaton
from tests.support import ROOT, limited

STATES = '<state id="0" name="p"><initial/></state>\n<state id="1" name="q"><final/></state>'


def jff(*labels, states=STATES):
    """A JFLAP 7 file whose transitions go from p to q, one a line from line 4."""
    moves = "".join(
        f"\n<transition><from>0</from><to>1</to><read>{escape(label)}</read></transition>"
        for label in labels
    )
    return f"<structure><type>fa</type><automaton>\n{states}{moves}</automaton></structure>"


def readings(text, labels=LabelRules.EVERY_WAY, **limits):
    return read_jflap(Source(text, "text"), limited(**limits), labels)


def read(text, labels=LabelRules.EVERY_WAY, **limits):
    reading = single_reading(readings(text, labels, **limits))
    return replace(reading.form, warnings=reading.warnings)


def write(automaton):
    centres = {name: (50 * n, 0) for n, name in enumerate(automaton.names)}
    return write_jflap(automaton, Placement(centres, {}), Budget())


def written(table):
    return etree.fromstring(write(read_table(Source(table, "text"), Budget())).encode())


WORDS = [
    "",
    "a",
    "b",
    "5",
    "m",
    "M",
    "bb",
    "abc",
    ",",
    " ",
    "λ",
    "a,b",
    "a+b",
    "0-9",
    "a ",
    "other",
]


def words(automaton):
    return [word for word in WORDS if accepts(automaton.nfa, word)]


@pytest.mark.parametrize(
    ("label", "meant", "in_jflap"),
    [
        ("", [""], [""]),
        ("abc", ["abc"], ["abc"]),
        (",", [","], [","]),
        (" ", [" "], [" "]),
        ("[a-b]", ["a", "b"], ["a", "b"]),
        ("[,-.]", [","], [","]),
        ("a,b", ["a", "b"], ["a,b"]),
        ("a, bb", ["a", "bb"], []),
        ("{a, b}", ["a", "b"], []),
        ("[,-.],a", ["a", ","], [","]),
        ("λ", [""], ["λ"]),
        ("a,ε", ["", "a"], []),
        ("Lambda", [""], []),
    ],
)
def test_a_label_is_read_as_meant_or_on_request_as_jflap_does(label, meant, in_jflap):
    automata = [read(jff(label), labels) for labels in (LabelRules.EVERY_WAY, LabelRules.AS_JFLAP)]
    assert list(map(words, automata)) == [meant, in_jflap]
    assert [each.warnings for each in automata] == [(), ()]


@pytest.mark.parametrize(
    ("label", "meant", "in_jflap"),
    [
        ("0-9", ["5"], ["0-9"]),
        ("a+b", ["a", "b"], ["a+b"]),
        ("a | b", ["a", "b"], []),
        ("a b", ["a", "b"], []),
        ("a U b", ["a", "b"], []),
        ("a ", ["a"], ["a "]),
        ("[a-zA-Z0-9]", ["a", "b", "5", "m", "M"], ["a", "b", "m"]),
        ("[a,m]", ["a", "m"], ["a", "b", "m"]),
        ("[^a]", ["b", "5", "m", "M", ",", " ", "λ"], []),
    ],
)
def test_a_label_that_reads_two_ways_is_refused(label, meant, in_jflap):
    assert [words(each.form) for each in readings(jff(label))] == [meant, in_jflap]
    with pytest.raises(InvalidInput, match=r"line 4, column 37: this reads two ways"):
        read(jff(label))


@pytest.mark.parametrize(
    "label", ["other", "Letter | Digit", "[a-z]^c", "0,1,...,9", "Σ", "ab+ba", "a-zA-Z"]
)
def test_a_label_in_prose_is_refused(label):
    with pytest.raises(InvalidInput, match="JFLAP reads the label"):
        read(jff(label))


def test_whoever_asks_for_jflaps_rules_is_told_where_they_matter():
    automaton = read(jff("a,b", *["other"] * 500), LabelRules.SPLIT)
    assert words(automaton) == ["a", "b", "other"]
    assert [(each.code, each.line) for each in automaton.warnings] == [("jflap-label", 5)]
    assert len(read(jff(*(f"a {n}" for n in range(500))), LabelRules.SPLIT).warnings) == 101


def test_links_come_last_and_names_are_unique():
    more = '<state id="7" name="p"/><state id="8" name="p_2"/><state id="9" name="p.1"/>'
    automaton = read(jff("abc", states=STATES + more))
    assert automaton.names == ["p", "q", "p_3", "p_2", "p.1", "p.1_2", "p.2"]
    assert automaton.added == 2
    assert [each.code for each in automaton.warnings] == ["state-renamed"]


def test_a_long_label_counts_against_the_budget():
    with pytest.raises(LimitExceeded, match="nfaStates"):
        read(jff("a" * 10), nfa_states=10)


def test_in_jflap_4_states_have_no_wrapper_or_name():
    states = '<state id="10"><initial/></state><state id="9"/>'
    automaton = read(f"<structure><type>fa</type>{states}</structure>")
    assert (automaton.names, automaton.nfa.starts) == (["q10", "q9"], (0,))
    assert [each.code for each in automaton.warnings] == ["no-accepting-state"]


@pytest.mark.parametrize("encoding", ["UTF-8", "ISO-8859-1", "UTF-16", "unheard-of"])
def test_the_declared_encoding_is_ignored(encoding):
    prologue = f'\ufeff\n<?xml version="1.0" encoding="{encoding}"?><!-- <!DOCTYPE <a> -->'
    assert accepts(read(prologue + jff("é")).nfa, "é")


def test_an_expression():
    text = "<structure><type>re</type><expression>a+b*</expression></structure>"
    assert readings(text).text == "a+b*"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("", 1, "not well-formed"),
        ("<structure>\r<type>\r</structure>", 3, "not well-formed"),
        ("<structure>\ud800</structure>", 1, "not well-formed"),
        ('\n<!DOCTYPE structure [<!ENTITY a "b">]>' + jff("a"), 2, "DOCTYPE"),
        ('<?xml version="1.0">\n<!DOCTYPE structure>' + jff("a"), 2, "DOCTYPE"),
        ('<?xml version="1.0">' + jff("a", "[.]"), 5, "cannot run"),
        # The Ogham space mark is a space to Python, and a letter to XML.
        ("<structure><\u1680/>\n<type>turing</type></structure>", 2, "a Turing machine"),
        ("<pnml/>", 1, "not a JFLAP file"),
        ('<structure type="editor_panel"><structure/></structure>', 1, "JFLAP 8"),
        ("<structure/>", 1, "no <type>"),
        ("<structure>\n<type>turing</type></structure>", 2, "a Turing machine"),
        ("<structure><type>pda</type></structure>", 1, "a pushdown automaton"),
        ("<structure><type>re</type></structure>", 1, "no <expression>"),
        (jff(states='<state id="0"/>'), 1, "no state is marked as initial"),
        (jff(states=STATES.replace("final", "initial")), 3, "several states are initial"),
        (jff(states='<state id="x"/>'), 2, "whole number"),
        (jff(states='<state id="1"/>\n<state id="01"/>'), 3, "two states have the id 1"),
        (jff("a").replace("<to>1", "<to>5"), 4, "no state has the id '5'"),
        (jff("a", "[.]"), 5, "cannot run"),
    ],
)
def test_errors_have_a_line(text, line, message):
    with pytest.raises(InvalidInput) as caught:
        read(text)
    [error] = caught.value.diagnostics
    assert message in error.message
    assert error.line == line


@pytest.mark.parametrize(
    ("label", "expected"),
    [("[a-c]", ["a", "b", "c"]), (r"\[", ["[[-[]"]), (r"[\t!-~]", ["\t", "[!-~]"]), ("ε", [None])],
)
def test_how_a_label_is_written(label, expected):
    assert [each.text for each in written(f"start p\np {label} q").iter("read")] == expected


def test_a_range_also_leads_where_empty_moves_do():
    root = written("start p\np [!-~] q\nq ε r")
    assert root.xpath("//transition[read='[!-~]']/to/text()") == ["1", "2"]


def test_a_class_beyond_jflaps_characters_is_refused():
    with pytest.raises(InvalidInput, match=r"U\+FFFF"):
        written("start p\np [^a] q")


@pytest.mark.parametrize("seed", range(60))
def test_a_written_file_has_the_same_language(seed):
    automaton = random_automaton(random.Random(seed))
    text = write(automaton)
    again = read(text)
    assert text.count("<initial/>") == 1
    if "" not in automaton.names:
        assert again.names[: automaton.nfa.size] == automaton.names
    for word in ["", *CHARACTERS, *product(CHARACTERS, repeat=2)]:
        assert accepts(again.nfa, word) == accepts(automaton.nfa, word)


def test_the_example():
    nfa = read((ROOT / "examples/automata/even-as.jff").read_text()).nfa
    assert [word for word in ["", "a", "aba", "aaa"] if accepts(nfa, word)] == ["", "aba"]
