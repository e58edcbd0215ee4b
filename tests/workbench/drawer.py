"""The drawing editor as a visitor uses it. Places are in pixels from the canvas's corner."""

import json
import re


class Drawer:
    def __init__(self, bench, holder=None):
        self.bench, self.page = bench, bench.page
        self.holder = holder or bench.page.locator("main")
        self.canvas = self.holder.get_by_role("application", name="Drawing")

    @property
    def text(self):
        return self.holder.locator("textarea").first.input_value()

    @property
    def lines(self):
        """Those that say what the machine is."""
        return [line for line in self.text.splitlines() if line and not line.startswith("#")]

    @property
    def layout(self):
        places = re.findall(r"(?:# layout:|;) (.+?) \(([-\d, ]+)\)", self.text)
        return {name: tuple(map(int, numbers.split(","))) for name, numbers in places}

    @property
    def parts(self):
        """As a screen reader says them."""
        self.bench.settle()
        return self.canvas.locator("[data-id]").evaluate_all("all => all.map(e => e.ariaLabel)")

    @property
    def lit(self):
        return self.canvas.locator(".state.lit > text:not(.remark), .move.lit").all_text_contents()

    def part(self, *names):
        id = json.dumps(names, separators=(",", ":"), ensure_ascii=False)
        return self.canvas.locator(f"[data-id={json.dumps(id, ensure_ascii=False)}]")

    def point(self, where):
        """In the window. `where` is a place, a state's name, or an element."""
        self.bench.settle()
        self.canvas.scroll_into_view_if_needed()
        if isinstance(where, tuple):
            box = self.canvas.bounding_box()
            return box["x"] + where[0], box["y"] + where[1]
        box = (
            self.part(where).locator(".body") if isinstance(where, str) else where
        ).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def rim(self, name):
        """The place just below a state."""
        self.bench.settle()
        box, canvas = self.part(name).locator(".body").bounding_box(), self.canvas.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] + 4
        return x - canvas["x"], y - canvas["y"]

    def click(self, where, times=1):
        self.page.mouse.click(*self.point(where), click_count=times)
        return self

    def drag(self, *way):
        start, *points = map(self.point, way)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*point, steps=3)
        self.page.mouse.up()
        return self

    def swipe(self, *fingers):
        """Each finger goes from one place to another."""
        session = self.page.context.new_cdp_session(self.page)
        ways = [[self.point(end) for end in finger] for finger in fingers]
        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [
                {"id": id, "x": a[0] + (b[0] - a[0]) * share, "y": a[1] + (b[1] - a[1]) * share}
                for id, (a, b) in enumerate(ways)
            ]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self

    def button(self, name):
        tools = self.holder.locator(".drawing > :not(.foot)")
        return tools.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def enter(self, text):
        """Into the form that is open."""
        self.page.keyboard.insert_text(text)
        return self.keys("Enter")

    def connect(self, source, target, label):
        return self.drag(self.rim(source), (5, 5), target).enter(label)
