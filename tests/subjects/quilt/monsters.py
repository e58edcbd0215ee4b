"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import each, nested

UNREADABLE = {"endless recursion": "recursion"}
VERDICTS = set()


def monsters(n):
    programs = {
        "parentheses": nested(n, "turn(", "a", ")"),
        "nested lets": nested(n, "let val x = a in ", "x", " end"),
        "doubling": "let fun d(x) = sew(x, x) in " + nested(60, "d(", "a", ")"),
        "large": "let fun d(x) = pile(sew(x, x), sew(x, x)) in " + nested(9, "d(", "a", ")"),
        "endless recursion": "let fun f(x) = turn(f(x)) in f(a)",
        "doubling calls": "let fun f0(x) = turn(x)\n"
        + each(60, "fun f{j}(x) = f{i}(f{i}(x))")
        + " in f60(a)",
        "many names": f"let {each(n, 'val v{i} = turn(a)')} in v0",
    }
    return {name: {"program": text} for name, text in programs.items()}
