"""Petri nets as text tables and as PNML."""

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.petri.operations.nets import PetriNet, read_net
from soapwort.subjects.petri.readers.names import unique_names
from tests.support import limited

SMALL = ([("a", 2, None), ("b", 0, None)], [("t", {0: 1}, {1: 3})])


def read(text):
    net, warnings = read_net(PetriNet(text), Budget())
    shape = list(net.places), [(t.name, t.inputs, t.outputs) for t in net.transitions]
    return shape, [each.code for each in warnings]


def problem(text):
    with pytest.raises(InvalidInput) as caught:
        read(text)
    (found,) = caught.value.diagnostics
    return found


@pytest.mark.parametrize(
    "text",
    [
        "places: a = 2, b\nt: a -> 3 b",
        "t: a → b + b + b\nmarking: 2 a",
        "\ufeffPlaces\ta, b\r\n\r\nM0 = (2, 0)\r\nt :\xa0a –> 3*b;  # why\r\n",
        "// title\nplaces = {a, b}\ninitial marking: a=2, b=0\n“t”: {“a”} => 3 × b",
        "tokens a: 2\nt:a-->2 b,b,",
        "marking: 2a\nt: a -> 2b + b",
        "places: a b\nM0 = (2, 0)\nt: a -> 3 b",
    ],
)
def test_spellings_of_a_table(text):
    assert read(text) == (SMALL, [])


def test_names_with_digits_and_blanks():
    text = 'places: "5 cents" = 1, 10c, Customer 1\n5 cents + 2 10c -> Customer 1\n∅ -> 2 5 cents'
    (places, transitions), _ = read(f"{text}\ncapacity 10c = 4")
    assert places == [("5 cents", 1, None), ("10c", 0, 4), ("Customer 1", 0, None)]
    assert transitions == [("t1", {0: 1, 1: 2}, {2: 1}), ("t2", {}, {0: 2})]


def test_shared_labels_get_numbers_that_are_free():
    assert unique_names(["a", "a_1", "b", "a"]) == ["a_2", "a_1", "b", "a_3"]


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("t: a b -> c", 4, "one place or several"),
        ("t: a -> b -> c", 1, "one arrow"),
        ("t: a -> 1.5 b", 9, "not a whole number"),
        ("t: a -> -1 b", 9, "not a whole number"),
        ("t: a -> 9999999999 b", 9, "more than"),
        ('t: "a -> b', 4, "quote is not closed"),
        ("a title", 1, "neither a transition"),
        ("marking: q", 10, "no place 'q'"),
        ("marking: (1, 0)", 11, "each place: 1, not 2"),
        ("marking: a = 1", 10, "two numbers"),
        ("capacity: a = 1", 11, "its capacity is 1"),
        ("capacity: a", 11, "needs one capacity"),
        ("places: a", 9, "declared twice"),
        ("t: a -> 2b", 9, "the weight in '2 b'"),
        ("t: a -> A", 9, "a misspelling of 'a'"),
        ("t: idel -> a\nu: a -> idle\nv: idle ->", 4, "a misspelling of 'idle'"),
        ("a -> t1\nt1 -> b", 6, "a place or a transition"),
        ("t: !a -> b", 4, "a kind of arc"),
        ("t: a -> b(2)", 9, "a kind of arc"),
        ("places: b c\na -> b", 9, "one place or several"),
        ("M0 = (2, 1, 0)\nc -> b", 6, "order of their names"),
    ],
)
def test_errors_in_a_table(text, column, words):
    found = problem(f"places: a = 2\n{text}")
    assert (found.line, found.column) == (2, column)
    assert words in found.message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("t: b -> a", "empty-place"),
        ("places: b\na -> c", "isolated-place"),
    ],
)
def test_idle_places_are_pointed_out(text, code):
    assert read(f"places: a = 1\n{text}")[1] == [code]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("marking: 0c\n0c -> 5c\n5c -> 10c", "0c 5c 10c"),
        ("places: a = 1, A, 2a, t1\na -> A + 2a + t1", "a A 2a t1"),
        ("marking: T1\ngo: T1 -> T2", "T1 T2"),
        ("marking: fork1\nfork1 -> fork2 + forkA + forkB\nfork2 -> ε", "fork1 fork2 forkA forkB"),
        ("M0 = (1, 0)\nidle -> busy", "idle busy"),
        ("marking: send\nsend -> sent", "send sent"),
        ("marking: lock\nlock -> block + eats_a + eats_b", "lock block eats_a eats_b"),
    ],
)
def test_names_that_are_not_ambiguous(text, names):
    (places, _), codes = read(text)
    assert ([each.name for each in places], codes) == (names.split(), [])


def test_a_huge_net_is_refused():
    with pytest.raises(LimitExceeded, match="netNodes"):
        read_net(PetriNet("a -> b + c"), limited(net_nodes=3))
    with pytest.raises(LimitExceeded, match="netWords"):
        read("a+" * 300_000 + "a -> b")


CONTEST = """<?xml version="1.0"?>
<pnml xmlns="http://www.pnml.org/version-2009/grammar/pnml">
<net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="top">
<arc id="x" source="a" target="t"/>
<place id="a"><initialMarking><text> 2 </text></initialMarking></place><place id="b"/>
<page id="inner"><transition id="t"/><referencePlace id="r" ref="b"/>
<arc id="y" source="t" target="r"><inscription><text>3</text></inscription></arc></page>
</page></net></pnml>"""
PROM = """<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/pnmlcoremodel">
<page id="n0"><place id="n1"><name><text>a</text></name>
<initialMarking><text>2</text></initialMarking></place>
<place id="n2"><name><text>b</text></name></place>
<transition id="n3"><name><text>t</text></name></transition>
<arc id="x" source="n1" target="n3"><name><text>7</text></name>
<arctype><text>normal</text></arctype></arc>
<arc id="y" source="n3" target="n2"><inscription><text>3</text></inscription></arc></page>
<finalmarkings><marking><place idref="n2"><text>1</text></place></marking></finalmarkings>
</net></pnml>"""
WOPED = """<pnml><net id="noID" type="http://www.informatik.hu-berlin.de/top/pntd/ptNetb">
<place id="a"><initialMarking><text>2</text></initialMarking></place><place id="b"/>
<transition id="t_op_1"><name><text>t</text></name>
<toolspecific tool="WoPeD"><place id="no"/></toolspecific></transition>
<arc id="x" source="a" target="t_op_1"/><arc id="x" source="t_op_1" target="b"/>
<arc id="x" source="t_op_1" target="b"><inscription><text>2</text></inscription></arc>
</net></pnml>"""
PIPE = """<?xml version="1.0" encoding="ISO-8859-1"?><pnml><net id="Net-One" type="P/T net">
<token id="Default" enabled="true"/>
<place id="a"><initialMarking><value>Default,2,Red,0</value></initialMarking>
<capacity><value>0</value></capacity></place><place id="b"/>
<transition id="t"><priority><value>1</value></priority></transition>
<arc id="x" source="a" target="t"><inscription/><type value="normal"/></arc>
<arc id="y" source="t" target="b"><inscription><value>Default,3</value></inscription></arc>
</net></pnml>"""


@pytest.mark.parametrize("text", [CONTEST, PROM, WOPED, PIPE], ids=["MCC", "ProM", "WoPeD", "PIPE"])
def test_each_tools_pnml(text):
    assert read(text) == read("\ufeff\r\n" + text.replace("\n", "\r\n")) == (SMALL, [])


def test_pipes_capacities():
    (places, _), _ = read(PIPE.replace("<value>0<", "<value>4<"))
    assert places[0] == ("a", 2, 4)


def with_transition(body):
    return PIPE.replace("</net>", f'<transition id="u">{body}</transition></net>')


def test_rates_alone_change_nothing():
    timed = "<rate><value>0.5</value></rate><timed><value>true</value></timed></transition>"
    assert read(PIPE.replace("</transition>", timed)) == (SMALL, [])


def test_a_count_is_found_wherever_its_label_holds_it():
    for count in ("<token><value>2</value></token>", "2"):
        assert read(WOPED.replace("<text>2</text></initialM", f"{count}</initialM")) == (SMALL, [])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (CONTEST.replace("ptnet", "symmetricnet"), 3, "coloured"),
        (CONTEST.replace('ref="b"', 'ref="r"'), 6, "leads to no node"),
        (CONTEST.replace('target="t"', 'target="b"'), 4, "joins two places"),
        (CONTEST.replace('target="t"', 'target="u"'), 4, "no node has the id 'u'"),
        (CONTEST.replace('id="b"', 'id="a"'), 5, "two nodes have the id 'a'"),
        (CONTEST.replace(" 2 ", "1,000"), 5, "not a whole number"),
        (CONTEST.replace("</net>", ""), 8, "not well-formed"),
        (PROM.replace("normal", "reset"), 6, "'reset' is not supported"),
        (PIPE.replace("normal", "inhibitor"), 6, "'inhibitor' is not supported"),
        (with_transition("<priority><value>2</value></priority>"), 8, "unequal priorities"),
        (with_transition("<timed><value>true</value></timed>"), 8, "timed and immediate"),
        (with_transition("<rate><value>0.0</value></rate>"), 8, "the rate '0.0'"),
        (with_transition("<delay><interval/></delay>"), 8, "a time Petri net"),
        (with_transition("<toolspecific><guard>x</guard></toolspecific>"), 8, "own 'guard'"),
        (with_transition('<toolspecific><p key="priority">0</p></toolspecific>'), 8, "priorities"),
        (WOPED.replace("</net>", '<page id="t_op_1"><net/></page></net>'), 7, "a subprocess"),
        (WOPED.replace("</net>", "</net><net/>"), 7, "2 nets"),
        (WOPED.replace("</net>", "<inhibitorArc/></net>"), 7, "'inhibitorArc'"),
        (WOPED.replace('id="b"', 'id="b" initialMarking="1"'), 2, "attribute 'initialMarking'"),
        (WOPED.replace('target="b"/', 'target="b" type="read"/'), 5, "the type 'read'"),
        (CONTEST.replace("<text> 2 </text>", "<count>2</count>"), 5, "not one number"),
        (CONTEST.replace('ref="b"', 'ref="t"'), 6, "joins a place and a transition"),
        (PIPE.replace("Red,0", "Red,1"), 3, "several colours"),
        (PIPE.replace("Default,3", "Red,3"), 7, "several colours"),
        (PIPE.replace("<value>0<", "<value>1<"), 3, "its capacity is 1"),
        ('<!DOCTYPE pnml [<!ENTITY a "b">]><pnml/>', 1, "DOCTYPE"),
        ("<structure/>", 1, "not a PNML file"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_errors_in_pnml(text, line, words):
    found = problem(text)
    assert found.line == line
    assert words in found.message
