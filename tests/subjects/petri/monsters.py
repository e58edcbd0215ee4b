"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import HUGE, each, nested

UNREADABLE = {"count of many digits": "not-a-count", "deep XML": "pnml-syntax"}
VERDICTS = set()


def monsters(n):
    nets = {
        "state explosion": f"places: {each(40, 'a{i} = 1, b{i}', ', ')}\n"
        + each(40, "t{i}: a{i} -> b{i}\nu{i}: b{i} -> a{i}"),
        "many tokens": f"places: a0 = {HUGE}, b0\nt0: a0 -> b0",
        "count of many digits": f"places: a0 = {'9' * n}, b0\nt0: a0 -> {'9' * n} b0",
        "many unbounded places": "places: a0 = 1\n" + each(40, "t{i}: a0 -> a0 + b{i}"),
        "doubling": "places: a0 = 1, b0\n" + each(99, "t{i}: a{i} -> 2 a{j}"),
        "chain": "places: a0 = 1, b0\n" + each(n // 11, "t{i}: a{i} -> a{j}"),
        "long chain": "places: a0 = 1, b0\n" + each(n, "t{i}: a{i} -> a{j}"),
        "many loops": "places: a0 = 99, b0\nt0: a0 -> b0\n" + each(n // 10, "u{i}: a0 -> a0"),
        "deep XML": "<pnml><net>" + nested(n, "<page>", "", "</page>") + "</net></pnml>",
    }
    asked = {"marking": f"b0 = {HUGE}", "sequence": ["t0"] * n}
    return {name: {"net": {"text": text}} | asked for name, text in nets.items()}
