import itertools
import random

import pytest
from lxml import etree

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.base.source import Source
from soapwort.drawing.layout import Point
from soapwort.subjects.statemachine.pictures.arrows import strokes
from soapwort.subjects.statemachine.pictures.detours import Box, detour
from soapwort.subjects.statemachine.pictures.figures import top_panels
from soapwort.subjects.statemachine.pictures.placing import place
from soapwort.subjects.statemachine.readers.reader import read_umple
from tests.subjects.statemachine.charts import Chart
from tests.support import ROOT, limited

KEYBOARD = (ROOT / "examples/statemachines/keyboard.ump").read_text()


def holds(box, point, margin=0.0):
    across = box.left - margin <= point.x <= box.right + margin
    return across and box.top - margin <= point.y <= box.bottom + margin


def test_one_call_gives_all_that_a_browser_shows(stock_client):
    service = stock_client("/soap/statemachine").service
    result = service.Simulate(machine={"text": KEYBOARD}, events=["capsLock"], export="svg")
    picture = etree.fromstring(result.picture)
    assert picture.xpath("//*[contains(@class, 'lit')]/@data-name") == result.active
    assert result.active == ["On", "Upper", "Numbers"]
    assert set(picture.xpath("//@data-event")) == {each.name for each in result.events}
    assert [each.name for each in result.events if not each.enabled] == ["plugIn"]


def test_an_action_stays_text(run):
    svg = run('sm { A { go / { f("<b>&\x01") } -> A; } }', export="svg").picture
    assert 'go / f("<b>&\\x01")' in etree.fromstring(svg).itertext()


def test_too_many_states_are_refused(run):
    with pytest.raises(LimitExceeded, match=r"more than 5 states to draw.*drawnNodes"):
        run(KEYBOARD, budget=limited(drawn_nodes=5), export="svg")


def test_a_detour_goes_round_the_nearer_side():
    way = detour(Point(0, 0), Point(100, 0), [Box(40, -10, 60, 50)], Meter(Budget()))
    assert way == [(0, 0), (35, -15), (65, -15), (100, 0)]


def test_states_nest_without_overlap_and_arrows_end_on_their_borders():
    rng = random.Random(4)
    for _ in range(25):
        machine, _ = read_umple(Source(Chart(rng).text(), "machine"), None, Budget())
        plan = place(top_panels(machine, (), {}, Budget()))
        for panel, room in plan.panels.items():
            boxes = [plan.figures[figure] for figure in panel.figures]
            assert all(holds(room, Point(*b[:2])) and holds(room, Point(*b[2:])) for b in boxes)
            for a, b in itertools.combinations(boxes, 2):
                assert a.right < b.left or b.right < a.left or a.bottom < b.top or b.bottom < a.top
        for link, before, _, after, _ in strokes(plan, Meter(Budget())):
            for figure, end in ((link.source, before[0]), (link.target, after[-1])):
                assert holds(plan.figures[figure], end, 3)
                assert not holds(plan.figures[figure], end, -4)
