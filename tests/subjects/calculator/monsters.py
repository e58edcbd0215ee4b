"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import HUGE, each, nested

UNREADABLE = {
    "mistakes": "unbound-name",
}
VERDICTS = set()


def monsters(n):
    expressions = {
        "parentheses": nested(n, "(", "1", ")"),
        "minus signs": "- " * n + "1",
        "tower": "9^" * n + "9",
        "huge power": f"9^{HUGE}",
        "tiny power": f".1^-{HUGE}",
        "power of one": f"1.0^{'9' * 999}",
        "squaring": "x = 9\n" + "x = x * x\n" * 99 + "x",
        "huge scale": f"scale = {HUGE}\n1 / 3",
        "long root": f"scale = {19 * n}\nsqrt(2)",
        "long sum": "1" + " + 1" * n,
        "long number": "9" * 19 * n + " / " + "7" * 9 * n,
        "many results": f"x = 9^{n}\n" + "x\n" * n,
        "mistakes": each(n, "v{i} = w{i}"),
    }
    return {name: {"expression": text} for name, text in expressions.items()}
