import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PNML = """<pnml><net id="n" type="http://www.pnml.org/version-2009/grammar/ptnet"><page id="g">
<place id="p"><initialMarking><text>2</text></initialMarking></place><transition id="t"/>
<arc id="a" source="p" target="t"/></page></net></pnml>"""
DROP = """(area, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "net.pnml"));
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def marking(bench):
    return bench.texts(".position strong")[0]


def test_a_click_fires_a_transition_and_keeps_the_zoom(bench):
    picture = bench.open("petri").click("Zoom out").page.locator(".diagram svg")
    zoomed = picture.get_attribute("viewBox")
    bench.click("Fire produce").button("Fire send").press("Enter")
    assert marking(bench.settle()) == "idle + 3 × storage + 2 × hungry"
    assert bench.lit("Net and tokens") == ["produce", "accept"]
    assert picture.get_attribute("viewBox") == zoomed
    assert marking(bench.click("Undo")) == "ready + 2 × hungry"
    assert marking(bench.click("Reset")) == "idle + 2 × hungry"


def test_the_game_goes_on_after_a_refused_transition(bench):
    bench.open("petri", net="marking: a\nt: a -> b\nu: b -> c", sequence="t\nt")
    assert "Step 2 was refused" in bench.texts(".notice")[0]
    assert marking(bench.click("u")) == "c"


def test_a_deadlock_is_replayed(bench):
    bench.open("petri").choose("Examples", "A restaurant: a deadlock").tab("Analysis")
    assert marking(bench.click("Replay")) == "waiter free + eating 1 + eating 2"
    assert bench.texts(".notice") == ["✗Nothing is enabled: this is a deadlock."]


def test_a_marking_of_the_graph_or_a_typed_one_is_reached(bench):
    bench.open("petri").choose("Examples", "A vending machine").tab("Reachability graph")
    wanted = bench.rows("Markings")[4][1]
    assert marking(bench.click("Go to M4")) == wanted == "20c"
    assert len(bench.rows("Firings")) == 3
    bench.tab("Reach a marking").type("Marking to reach", "15c")
    assert marking(bench.click("Replay")) == "15c"


def test_a_dropped_pnml_file_starts_a_new_game(bench):
    bench.open("petri").click("produce").field("Net").evaluate(DROP, PNML)
    expect(bench.page.locator(".position")).to_have_text("At the start: 2 × p")
    assert marking(bench.click("Fire t")) == "p"


RING = "marking: a\ngo: a -> b\nback: b -> a"


def test_an_edit_keeps_the_firings_that_still_apply(bench):
    bench.open("petri", net=RING, sequence="go\nback\ngo")
    assert marking(bench.type("Net", RING.replace("-> b", "-> b + c"))) == "b + 2 × c"
    assert len(bench.type("Net", RING.replace("back", "bac")).rows("Firings")) == 2
    assert len(bench.type("Net", RING).rows("Firings")) == 4


def test_another_net_has_neither_the_firings_nor_the_goal(bench):
    bench.open("petri", net=RING, sequence="go", marking="b")
    bench.type("Net", "marking: p\ngo: p -> q")
    assert bench.texts(".position") == ["At the start: p"]
    assert bench.tab("Reach a marking").field("Marking to reach").input_value() == ""
    assert bench.type("Net", RING).field("Marking to reach").input_value() == "b"
    assert bench.tab("Fire").texts(".position") == ["After 1 firing: b"]


def test_a_csv_has_the_whole_of_a_witness(bench):
    bench.open("petri", net="marking: 15 a\nt: a -> b\nu: 15 b -> c", tab="analysis")
    assert "… (15 in all)" in bench.rows("Places")[1][-1]
    for title in ("Places", "Transitions"):
        text = bench.download(bench.card(title).get_by_role("button", name="CSV"))
        assert f'"after {", ".join("t" * 15)}"' in text
        assert "…" not in text


def test_the_net_is_exported(bench):
    assert "tikzpicture" in bench.open("petri").tab("Export").texts("pre")[0]
    assert bench.choose("Format", "Graphviz").texts("pre")[0].startswith("digraph")
