"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import each
from tests.subjects.automata.monsters import regexes

UNREADABLE = {"every doubt at once": "regex-syntax", "unclosed sets and classes": "regex-syntax"}
VERDICTS = {"stray-character"}


def monsters(n):
    rules = {name: f"A c({regex})" for name, regex in regexes(n).items()} | {
        "doubling definitions": "define d0 a\n"
        + each(60, "define d{j} {{d{i}}}{{d{i}}}")
        + "\nA {d60}",
        "chain of definitions": "define d0 a\n" + each(n, "define d{j} {{d{i}}}") + f"\nA {{d{n}}}",
        "many rules": each(n, "K{i} k{i}"),
        "shadowed rules": each(n, "K{i} a"),
    }
    texts = {
        "backing up": ("A a\nB a*b", "a" * 20 * n),
        "enormous reply": (f"{'A' * 10_000} .", "a" * 40 * n),
        "stray characters": ("A a", "?a" * 20 * n),
    }
    texts |= {name: (text, "abab") for name, text in rules.items()}
    return {name: {"lexer": {"text": r}, "text": text} for name, (r, text) in texts.items()}
