import pytest

pytestmark = pytest.mark.browser


PICTURE = "graph of"


def test_a_search_is_stepped_from_a_clicked_node(bench):
    bench.open("graph", graph="a -> b -> c -> a", tab="depth").click("Start from b")
    assert [row[:2] for row in bench.rows("Visits")] == [["b", "1/6"], ["c", "2/5"], ["a", "3/4"]]
    bench.click("First step").click("Next step")
    assert bench.texts(".caption") == ["c is reached from b at time 2."]
    assert (bench.lit(PICTURE), bench.texts(".node.faded")) == (["c"], ["a3/4"])


def test_a_click_asks_for_a_path(bench):
    bench.open("graph", graph="a -- b: 5\nc -- a: 1\nb -- c: 2", tab="paths").click("Go to b")
    assert bench.texts(".notice") == ["✓a → c → b has length 3."]
    assert sorted(bench.texts(".edge.lit")) == ["1", "2"]


def test_a_no_has_its_proof(bench):
    bench.open("graph", graph="a -> b -> c -> b", tab="order")
    assert bench.lit(PICTURE) == ["b", "c"]
    assert [row[2] for row in bench.tab("Components").rows("Components")] == ["b, c", "a"]
    bench.choose("Examples", "The Petersen graph")
    assert len(bench.rows("Paths between the corners")) == 9


def test_a_graph_too_large_to_draw_is_still_searched(bench):
    bench.open("graph", graph=" -> ".join(f"n{n}" for n in range(400)), tab="breadth")
    assert "too large to draw" in bench.texts(".notice")[1]
    assert bench.rows("Visits")[99][:3] == ["n99", "99", "n98"]


def test_the_format_settles_a_text_with_two_readings(bench):
    bench.open("graph", graph="3 1\n1 2", tab="components")
    assert "count the nodes and edges" in bench.page.inner_text("main")
    bench.choose("Format", "Counted")
    assert [row[-1] for row in bench.rows("Components")] == ["1, 2", "3"]


def test_low_is_in_numbers_that_the_table_shows(bench):
    bench.open("graph", graph="a -> x\na -> b -> c -> b", tab="depth")
    assert bench.rows("Visits")[2:] == [
        ["b", "4/7", "3", "3 (b)", "a"],
        ["c", "5/6", "4", "3 (b)", "b"],
    ]


def test_a_start_and_a_target_go_with_their_graph(bench):
    bench.open("graph", graph="a -> b -> c", tab="paths", start="b", target="c")
    assert bench.type("Graph", "a -> b -> c -> d").texts(".notice") == ["✓b → c has length 1."]
    assert [row[0] for row in bench.type("Graph", "p -> q").rows("Distances")] == ["p", "q"]
    assert bench.field("Start").input_value() == bench.field("Target").input_value() == ""
