"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import HUGE, each, nested

UNREADABLE = {}
VERDICTS = set()


def monsters(n):
    regions = each(40, "A{i} {{ e{i} -> B{i}; }} B{i} {{ e{i} -> A{i}; }}", " || ")
    machines = {
        "nested states": each(n, "S{i} {{", " ") + "}" * n,
        "deep states": each(250, "S{i} {{ e -> S0;", " ") + "}" * 250,
        "nested guard": f"A {{ e [{nested(n, '(', 'g', ')')}] -> A; }}",
        "negations": f"A {{ e [{'!' * n}g] -> A; }}",
        "braces": f"A {{ entry / {nested(n, '{', '', '}')} }}",
        "state explosion": f"S {{ {regions} }}",
        "many guards": f"A {{ {each(60, 'e [g{i} && !g{j}] -> B;')} }} B {{ }}",
        "endless completion": "A { -> B; } B { -> A; }",
        "endless timer": "A { after(0.001) -> A; e -> A; }",
        "chain": each(n // 2, "S{i} {{ e -> S{j}; }}") + f" S{n // 2} {{ }}",
        "clique": each(24, "S{i} {{" + each(24, "e{i} -> S{i};") + "}}"),
        "mistakes": each(n // 2, "S{i} {{ e -> T{i}; }}"),
    }
    events = ["e"] * (n // 2) + [f"after({HUGE})"]
    return {
        name: {"machine": {"text": f"class C {{ m {{ {states} }} }}"}, "events": events}
        for name, states in machines.items()
    }
