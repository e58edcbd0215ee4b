"""JFLAP's pushdown automata: each character is a symbol, and the stack starts as Z."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source
from soapwort.formats.jflap import JflapFile, Machine, distinct, read_machine
from soapwort.formats.jflap_writer import inexpressible, write_machine
from soapwort.formats.pushdown_table import PushdownFile
from soapwort.pushdown.model import BOTTOM, Move, Pda

# A character of Java has 16 bits.
_FIRST_ASTRAL = 0x10000


def read_jflap(source: Source, budget: Budget) -> PushdownFile:
    file = JflapFile(source, ("pda",))
    machine = read_machine(file, budget)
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


def with_bottom(pda: Pda) -> Pda:
    """JFLAP's stack never starts empty, so such a machine gets a first move that empties it."""
    if pda.initial_stack:
        return pda
    start, names = len(pda.names), tuple(distinct([*pda.names, "start"]))
    moves = (Move(start, "", (BOTTOM,), pda.start, ()), *pda.moves)
    return replace(pda, names=names, start=start, moves=moves, initial_stack=(BOTTOM,))


def jflap_symbols(pda: Pda) -> dict[str, str]:
    """A character for each stack symbol: Z for the initial one, and its own where it can be."""
    bottom, *others = pda.stack_symbols()
    kept = {each for each in others if len(each) == 1 and ord(each) < _FIRST_ASTRAL} - {BOTTOM}
    taken, symbols = {BOTTOM, *kept}, {bottom: BOTTOM}
    letters = filter(str.isalpha, map(chr, range(0xC0, _FIRST_ASTRAL)))
    spare = chain(ascii_uppercase, digits, ascii_lowercase, letters)
    for symbol in others:
        choices = chain(symbol[0] if symbol[0].isascii() else "", spare)
        char = symbol if symbol in kept else next((c for c in choices if c not in taken), None)
        if char is None:
            raise inexpressible("it has more stack symbols than there are letters")
        symbols[symbol] = char
        taken.add(char)
    return symbols


def write_jflap(
    pda: Pda, symbols: Mapping[str, str], centres: Sequence[tuple[float, float]]
) -> str:
    transitions = (
        {
            "from": move.source,
            "to": move.target,
            "read": move.read,
            "pop": "".join(symbols[each] for each in move.pop),
            "push": "".join(symbols[each] for each in move.push),
        }
        for move in pda.moves
    )
    return write_machine("pda", pda.names, centres, pda.start, pda.accepting, transitions)
