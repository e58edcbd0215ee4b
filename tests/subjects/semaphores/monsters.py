"""Inputs that are meant to blow up. tests/limits/test_monsters.py sends them."""

from tests.limits.monsters import HUGE, each, nested

UNREADABLE = {"nested loops": "task-syntax"}
VERDICTS = set()


def monsters(n):
    def tasks(count, body):
        return "Semaphore s = 1\n" + each(count, f"Task T{{i}}:\n{body}\nend task")

    programs = {
        "state explosion": tasks(40, "loop\nwork\nwait(s)\nrelease(s)\nrest\nend loop"),
        "many tasks": tasks(n // 20, "wait(s)"),
        "nested loops": tasks(1, nested(n, "loop\n", "wait(s)\n", "end loop\n")),
        "long task": tasks(2, "wait(s); critical c; release(s)\n" * (n // 40)),
        "endless releases": tasks(9, "loop\nrelease(s)\nend loop"),
        "huge count": tasks(2, "loop\nwait(s)\nend loop").replace("= 1", f"= {HUGE}"),
    }
    return {name: {"program": text} for name, text in programs.items()}
