"""Random machines, and UML's step written the slow way: a state is its path from the top.

A path alternates region numbers and state names, as (0, "s1", 1, "s4").
"""

from typing import NamedTuple

EVENTS = ("a", "b", "c")
GUARDS = {
    "": lambda values: True,
    "[p]": lambda values: values["p"],
    "[!p]": lambda values: not values["p"],
    "[p || q]": lambda values: values["p"] or values["q"],
    "[q && !p]": lambda values: values["q"] and not values["p"],
}


class Move(NamedTuple):
    source: tuple
    event: str
    guard: str
    effect: str
    target: tuple | None
    history: str


def within(inner, outer):
    return inner[: len(outer)] == outer


def orthogonal(one, other):
    """Whether two paths part at a region."""
    return isinstance(next((a for a, b in zip(one, other, strict=False) if a != b), None), int)


class Chart:
    def __init__(self, rng):
        self.regions, self.paths = {}, []
        self._grow((), rng)
        self.moves = [self._move(n, rng) for n in range(rng.randint(3, 2 * len(self.paths) + 2))]

    def _grow(self, path, rng):
        count = rng.choice((0, 0, 1, 2)) if 0 < len(path) < 6 and len(self.paths) < 9 else not path
        self.regions[path] = [[] for _ in range(count)]
        for number, region in enumerate(self.regions[path]):
            for _ in range(rng.randint(1, 3)):
                region.append((*path, number, f"s{len(self.paths)}"))
                self.paths.append(region[-1])
                self._grow(region[-1], rng)

    def _move(self, number, rng):
        source, guard = rng.choice(self.paths), rng.choice(["", *GUARDS])
        target = rng.choice([*(each for each in self.paths if not orthogonal(source, each)), None])
        history = rng.choice(("", ".H", ".HStar")) if target and self.regions[target] else ""
        return Move(source, rng.choice(EVENTS), guard, f"t{number}", target, history)

    def text(self, path=()):
        regions = " || ".join(" ".join(map(self.text, each)) for each in self.regions[path])
        if not path:
            return f"sm {{ {regions} }}"
        moves = "".join(
            f"{m.event} {m.guard} / {{ {m.effect} }}"
            + (f" -> {m.target[-1]}{m.history};\n" if m.target else ";\n")
            for m in self.moves
            if m.source == path
        )
        name = path[-1]
        return f"{name} {{ entry / {{ +{name} }} exit / {{ -{name} }}\n{moves}{regions} }}"


class Run:
    def __init__(self, chart):
        self.chart, self.active, self.last, self.actions = chart, set(), {}, []
        self._enter((0,), (), "")

    def names(self):
        return tuple(path[-1] for path in sorted(self.active))

    def send(self, event, values):
        self.actions, chosen = [], []
        enabled = [
            move
            for move in self.chart.moves
            if move.source in self.active and move.event == event and GUARDS[move.guard](values)
        ]
        for move in sorted(enabled, key=lambda each: each.source):
            hidden = any(o.source != move.source and within(o.source, move.source) for o in enabled)
            if not hidden and not any(self._conflict(move, other) for other in chosen):
                chosen.append(move)
        for move in chosen:
            for path in sorted(self._exited(move), reverse=True):
                self.active.remove(path)
                self.last[path[:-1]] = path
                self.actions.append(f"-{path[-1]}")
            self.actions.append(move.effect)
            if move.target:
                self._enter(self._scope(move), move.target, move.history)

    def _conflict(self, one, other):
        crossed = one.source in self._exited(other) or other.source in self._exited(one)
        return crossed or one.source == other.source

    def _scope(self, move):
        """The innermost region around both ends. A history lies within its state."""
        source, target = move.source, move.target
        if move.history and source != target and within(source, target):
            return source[: len(target) + 1]
        regions = (source[:length] for length in range(len(source) - 1, 0, -2))
        return next(region for region in regions if within(target, region))

    def _exited(self, move):
        return {path for path in self.active if move.target and within(path, self._scope(move))}

    def _enter(self, region, target, history):
        states = self.chart.regions[region[:-1]][region[-1]]
        recalls = region[:-1] == target if history == ".H" else history and within(region, target)
        default = self.last.get(region, states[0]) if recalls else states[0]
        path = next((each for each in states if within(target, each)), default)
        self.active.add(path)
        self.actions.append(f"+{path[-1]}")
        for number in range(len(self.chart.regions[path])):
            self._enter((*path, number), target, history)
