"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import HUGE, each

UNREADABLE = {"mistakes": "not-a-number", "many digits": "time", "long names": "process-name"}
VERDICTS = set()


def monsters(n):
    tables = {
        "huge bursts": f"A,{HUGE},0\nB,{HUGE},1",
        "many digits": f"A,{'9' * n},0.{'1' * n}",
        "many processes": each(2 * n, "P{i},3,{i}"),
        "a large picture": each(290, "P{i},2,0"),
        "long wait": f"A,0.001,0\nB,1,{HUGE}",
        "long names": each(9, "P" * n + "{i},3,0"),
        "mistakes": each(n, "P,x,{i}"),
    }
    return {name: {"text": f"name,burst,arrival\n{rows}"} for name, rows in tables.items()}
