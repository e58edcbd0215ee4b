import pytest
from lxml import etree

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.subjects.petri.operations.analysis import analyze
from soapwort.subjects.petri.operations.firing import fire
from soapwort.subjects.petri.operations.graphs import build_graph
from soapwort.subjects.petri.operations.nets import PetriNet, marking_text
from soapwort.subjects.petri.operations.reaching import reach
from tests.support import ROOT, limited, soapwort

BUDGET = Budget()
EXAMPLES = {path.stem: PetriNet(path.read_text()) for path in ROOT.glob("examples/petri/*.net")}


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("vending-machine", (True, 5, 9, False, 1, "yes")),
        ("restaurant", (True, 14, 17, True, 2, "no")),
        ("producer-consumers", (True, 36, 67, False, 5, "yes")),
        ("mailbox", (False, None, None, False, None, "yes")),
    ],
)
def test_examples(name, facts):
    found = analyze(BUDGET, EXAMPLES[name], summary_only=True)
    assert (
        found.bounded,
        found.markings,
        found.edges,
        found.deadlock,
        found.bound,
        found.live,
    ) == facts
    assert found.places == found.transitions == found.diagnostics == ()


@pytest.mark.parametrize("net", EXAMPLES.values(), ids=EXAMPLES)
def test_every_witness_can_be_fired(net):
    def after(sequence):
        fired = fire(BUDGET, net, sequence)
        assert fired.completed
        return fired

    result = analyze(BUDGET, net)
    for place in (each for each in result.places if each.bounded == "yes"):
        assert (place.name, place.bound) in after(place.witness.sequence).marking
    for each in result.transitions:
        assert each.name in after(each.enabled_after.sequence).enabled
        assert each.live == "yes" or each.name not in after(each.lost_after.sequence).enabled
    if result.deadlock:
        end = after(result.deadlock_witness.sequence)
        assert (end.marking, end.enabled) == (result.deadlock_marking, ())
    if growth := result.growth:
        marking = dict(after(growth.prefix.sequence + growth.loop * 9).marking)
        assert min(marking[place] for place in growth.places) >= 9


def test_the_graphs_markings_can_be_pasted_back_and_its_edges_fired():
    net = EXAMPLES["producer-consumers"]
    graph = build_graph(BUDGET, net)
    paths = [
        reach(BUDGET, net, marking_text(node.marking)).witness.sequence for node in graph.nodes
    ]
    assert len(graph.edges) == 67
    for source, transition, target in graph.edges:
        assert (
            fire(BUDGET, net, (*paths[source], transition)).marking == graph.nodes[target].marking
        )


def test_a_coverability_graph():
    graph = build_graph(BUDGET, PetriNet("marking: a\nt: a -> a + b\nu: a ->"))
    assert graph.kind == "coverability"
    assert [marking_text(node.marking) for node in graph.nodes] == ["a", "a + ω × b", "∅", "ω × b"]
    assert graph.edges == ((0, "t", 1), (0, "u", 2), (1, "t", 1), (1, "u", 3))


def test_a_capacity_bounds_a_place_that_would_grow():
    result = analyze(BUDGET, PetriNet("t: -> a\ncapacity: a = 3"))
    assert (result.bounded, result.bound, result.deadlock_witness.length) == (True, 3, 3)


@pytest.mark.parametrize(
    ("marking", "at_least", "answer", "length"),
    [
        ("a + 4 b", False, "yes", 2),
        ("M1 = (1, 0)", False, "yes", 0),
        ("4 b", False, "no", None),
        ("a, b = 3", False, "unknown", None),
        ("3 b", True, "yes", 2),
        ("2 a", True, "no", None),
        ("1000000 b", True, "yes", None),
    ],
)
def test_reaching_in_an_unbounded_net(marking, at_least, answer, length):
    net = PetriNet("marking: a\nt: a -> a + 2 b")
    result = reach(limited(markings=200), net, marking, at_least)
    assert (result.reachable, result.witness and result.witness.length) == (answer, length)


@pytest.mark.parametrize(
    "text",
    [
        "marking: p1\np1 -> p3\np3 -> p2",
        '<pnml><net><place id="p1"/><place id="p3"/><place id="p2"/></net></pnml>',
    ],
)
def test_a_vector_needs_a_known_order_of_places(text):
    with pytest.raises(InvalidInput, match="order of their names"):
        reach(Budget(), PetriNet(text), "(0, 1, 0)")


def test_a_vector_follows_the_listed_places():
    net = PetriNet("places: p1 = 1, p3, p2\np1 -> p3")
    assert reach(Budget(), net, "(0, 1, 0)").reachable == "yes"


def test_what_cannot_be_proved_is_unknown():
    # The place never empties, but an ω does not say so.
    net = PetriNet("marking: a\nt: a -> 3 a")
    result = analyze(limited(markings=200), net)
    assert (result.deadlock, result.live) == (None, "unknown")


def test_a_sequence_stops_where_it_cannot_go_on():
    net = EXAMPLES["producer-consumers"]
    full = fire(BUDGET, net, ("produce", "send", "produce", "send", "accept"), explain=True)
    assert (full.completed, full.fired, full.enabled, len(full.steps)) == (False, 3, ("accept",), 4)
    assert full.refusal == "'send' would leave 6 tokens in 'storage', whose capacity is 5"
    assert (
        fire(BUDGET, net, ("accept",)).refusal
        == "'accept' needs 2 tokens in 'storage', which has 0"
    )


def test_a_shared_label_fires_the_transition_that_is_enabled():
    coins = ("deposit 5c", "deposit 10c", "deposit 5c")
    assert fire(BUDGET, EXAMPLES["vending-machine"], coins).marking == (("20c", 1),)
    with pytest.raises(InvalidInput, match="say 't_1' or 't_2'"):
        fire(BUDGET, PetriNet("t: -> a\nt: -> b"), ("t",))
    with pytest.raises(InvalidInput, match="did you mean 'post'"):
        fire(BUDGET, EXAMPLES["mailbox"], ("pots",))


@pytest.mark.parametrize("operation", [analyze, build_graph])
def test_too_many_markings_is_a_limit_and_not_an_answer(operation):
    with pytest.raises(LimitExceeded, match="markings"):
        operation(limited(markings=100), PetriNet("marking: 500 a\na -> b"))


def test_long_witnesses_count_against_the_reply():
    chain = "marking: p0\n" + "".join(f"p{n} -> p{n + 1}\n" for n in range(50))
    with pytest.raises(LimitExceeded, match="replyItems"):
        analyze(limited(reply_items=1000), PetriNet(chain))


def test_a_graph_is_drawn_with_its_deadlock_marked():
    dot = build_graph(
        BUDGET, PetriNet("marking: a\na -> b\na -> b"), export=PictureFormat.DOT
    ).picture
    assert dot.count("peripheries=2") == 1
    assert r'label="t1\nt2"' in dot


def test_one_call_gives_the_marking_what_is_enabled_and_the_picture(stock_client):
    net = {"text": 'marking: a\n"<t>": a -> 2 b\nu & v: b -> a'}
    result = stock_client("/soap/petri").service.Fire(net, ["<t>"], export="svg")
    assert [(each.place, each.tokens) for each in result.marking] == [("b", 2)]
    lit = etree.fromstring(result.picture).findall("{*}g[@class='node lit']")
    assert [each.get("data-name") for each in lit] == result.enabled == ["u & v"]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "windows-1252", "UTF-8", "UTF-16"])
def test_the_command_reads_accents_as_pipe_saves_them(tmp_path, encoding):
    net = '<pnml><net><transition id="déposer"/></net></pnml>'
    path = tmp_path / "net.xml"
    path.write_text(f'<?xml version="1.0" encoding="{encoding}"?>{net}', encoding)
    assert "Enabled: déposer" in soapwort("petri", "fire", path, encoding="utf-8").stdout
