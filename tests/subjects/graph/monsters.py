"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from itertools import combinations

from tests.limits.monsters import each, nested

UNREADABLE = {
    "huge weights": "weight",
    "long names": "node-name",
    "braces": "graph-syntax",
    "mistakes": "graph-syntax",
    "deep DOT": "dot-syntax",
}
VERDICTS = {"repeated-edge", "undirected"}


def monsters(n):
    graphs = {
        "path": each(4 * n, "{i} -> {j}"),
        "ring": each(2 * n, "{i} -- {j}") + f"\n{2 * n} -- 0",
        "star": each(2 * n, "hub -- {i}"),
        "clique": "\n".join(f"{i} -- {j}" for i, j in combinations(range(n // 100), 2)),
        "a large picture": "\n".join(f"{i % 290} -> {i * i * 7 % 289}" for i in range(590)),
        "negative weights": "\n".join(f"{i} -> {i + 1}: -1\n0 -> {n - i}: 1" for i in range(n)),
        "huge weights": "a -> b: 1e308\nb -> c: 1e308\nc -> d: " + "9" * n,
        "parallel edges": "a -> b\n" * n,
        "long names": f"{'a' * n} -> {'b' * n}",
        "braces": "V = " + nested(n, "{(", "a", ")}"),
        "wide matrix": ("0 1 " * (n // 100) + "\n") * (n // 50),
        "mistakes": each(n, "{i} -> -> :"),
        "DOT path": "digraph {" + each(2 * n, "{i} -> {j}") + "}",
        "DOT product": "digraph { {" + each(n, "a{i}") + "} -> {" + each(n, "b{i}") + "} }",
        "deep DOT": "graph " + nested(n, "{", "a", "}"),
        "GraphML path": "<graphml><graph>"
        + each(n, '<edge source="{i}" target="{j}"/>')
        + "</graph></graphml>",
    }
    return {name: {"graph": {"text": text}} for name, text in graphs.items()}
