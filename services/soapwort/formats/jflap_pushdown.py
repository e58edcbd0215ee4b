"""JFLAP's pushdown automata: each character is a symbol, and the stack starts as Z."""

from collections.abc import Iterator

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source
from soapwort.formats.jflap import JflapFile, Machine, read_machine
from soapwort.formats.pushdown_table import PushdownFile
from soapwort.pushdown.model import Move, Pda


def read_jflap(source: Source, budget: Budget) -> PushdownFile:
    file = JflapFile(source, ("pda",))
    machine = read_machine(file, budget)
    budget.check("pushdown_moves", len(machine.transitions))
    moves = tuple(
        Move(t.source, t.text("read"), tuple(t.text("pop")), t.target, tuple(t.text("push")))
        for t in machine.transitions
    )
    pda = Pda(tuple(machine.names), machine.start, frozenset(machine.finals), moves)
    spans = [file.span(each.element) for each in machine.transitions]
    return PushdownFile(pda, spans, machine.warnings + abridged(_doubts(file, machine)))


def _doubts(file: JflapFile, machine: Machine) -> Iterator[Diagnostic]:
    seen = set()
    for transition in machine.transitions:
        for tag in ("read", "pop", "push"):
            label = transition.text(tag)
            if label not in seen and (hint := _likely_meant(label)):
                seen.add(label)
                message = f"JFLAP takes each character of {quoted(label)} as a symbol"
                yield file.warning("jflap-label", message, transition.element, hint)


def _likely_meant(label: str) -> str | None:
    if label in ("λ", "ε", "ϵ") or label.isspace():
        return "leave the field empty for λ"
    if "," in label[1:-1]:
        return "write symbols without commas, and a transition for each choice"
    if len(label) == 5 and label[::2] == "[-]":
        return "ranges work only in finite automata"
    return None
