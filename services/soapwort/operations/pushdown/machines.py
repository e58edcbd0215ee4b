"""The ways in which a request gives a pushdown automaton."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain
from typing import Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import invalid
from soapwort.base.pasted import as_typed
from soapwort.base.source import Source, Span
from soapwort.formats.jflap_pushdown import read_jflap
from soapwort.formats.machine_text import Field
from soapwort.formats.pushdown_labels import read_initial, read_symbols, read_word
from soapwort.formats.pushdown_table import check_size, read_table
from soapwort.pushdown.doubts import Doubt, doubts
from soapwort.pushdown.model import BOTTOM, AcceptBy, Move, Pda

_XML = re.compile(r"\s*<(\?xml|!--|!DOCTYPE|structure)")


class MachineFormat(StrEnum):
    """What a text holds: our plain-text table, or a JFLAP file."""

    TABLE = "table"
    JFLAP = "jflap"


@dataclass(frozen=True, slots=True)
class MachineState:
    """A state. Exactly one is the start."""

    name: str
    start: bool = False
    accepting: bool = False


@dataclass(frozen=True, slots=True)
class MachineTransition:
    """A move between two named states.

    `read`, `pop` and `push` are written as in a table: each character is a symbol, the top of the
    stack comes first, a longer stack symbol is in angle brackets, and a backslash escapes. One that
    is left out, empty or ε is nothing.
    """

    source: str
    target: str
    read: str | None = None
    pop: str | None = None
    push: str | None = None


@dataclass(frozen=True, slots=True)
class Machine:
    """A pushdown automaton: either the text of a file, or states and transitions.

    `format` is table by default, or jflap if the text is XML. `initialStack` goes with `states`: it
    is the symbol that the stack starts with, Z by default, or ε for none.
    """

    text: str | None = None
    format: MachineFormat | None = None
    states: tuple[MachineState, ...] = ()
    transitions: tuple[MachineTransition, ...] = ()
    initial_stack: str | None = None

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """A file that holds a pushdown automaton, as a table or from JFLAP."""
        return cls(text, MachineFormat.JFLAP if (file or "").lower().endswith(".jff") else None)


@dataclass(frozen=True, slots=True)
class Given:
    pda: Pda
    warnings: tuple[Diagnostic, ...]


def read_machine(
    machine: Machine, budget: Budget, field: str = "machine", accept_by: AcceptBy | None = None
) -> Given:
    """`accept_by` adds the warnings that depend on the mode."""
    structured = bool(machine.states or machine.transitions or machine.initial_stack)
    if structured == (machine.text is not None):
        raise invalid("machine", "give either a text, or states and transitions", field)
    if machine.text is None:
        pda = _read_records(machine, budget, field)
        check_size(pda, budget)
        return Given(pda, abridged(_unplaced(each, field) for each in doubts(pda, accept_by)))
    source = Source(machine.text, field)
    jflap = machine.format is MachineFormat.JFLAP or (
        not machine.format and _XML.match(as_typed(source.text))
    )
    pda, spans, warnings = read_jflap(source, budget) if jflap else read_table(source, budget)
    check_size(pda, budget)
    placed = (_placed(each, source, spans) for each in doubts(pda, accept_by))
    return Given(pda, abridged(chain(warnings, placed)))


def _placed(doubt: Doubt, source: Source, spans: Sequence[Span]) -> Diagnostic:
    if doubt.move is None:
        return _unplaced(doubt, source.name)
    return source.warning(doubt.code, doubt.message, spans[doubt.move], doubt.hint)


def _unplaced(doubt: Doubt, field: str) -> Diagnostic:
    where = field if doubt.move is None else f"{field}.transitions[{doubt.move + 1}]"
    return Diagnostic("warning", doubt.code, doubt.message, where, hint=doubt.hint)


def _read_records(machine: Machine, budget: Budget, field: str) -> Pda:
    budget.check("nfa_states", len(machine.states))
    places: dict[str, int] = {}
    for state in machine.states:
        if state.name in places:
            raise invalid("machine", f"two states are named {quoted(state.name)}", field)
        places[state.name] = len(places)
    starts = [places[state.name] for state in machine.states if state.start]
    if len(starts) != 1:
        raise invalid("no-start", "exactly one state must be marked as the start", field)
    bottom = BOTTOM if machine.initial_stack is None else machine.initial_stack
    initial = read_initial(*_label(bottom, f"{field}.initialStack"))
    moves = []
    for number, each in enumerate(machine.transitions, 1):
        where = f"{field}.transitions[{number}]"
        if missing := [name for name in (each.source, each.target) if name not in places]:
            raise invalid("machine", f"no state is named {quoted(missing[0])}", where)
        read = read_word(*_label(each.read, f"{where}.read"))
        pop = read_symbols(*_label(each.pop, f"{where}.pop"), initial)
        push = read_symbols(*_label(each.push, f"{where}.push"), initial)
        moves.append(Move(places[each.source], read, pop, places[each.target], push))
    accepting = frozenset(places[state.name] for state in machine.states if state.accepting)
    return Pda(tuple(places), starts[0], accepting, tuple(moves), initial)


def _label(text: str | None, field: str) -> tuple[Source, Field]:
    return Source(text or "", field), Field(text or "", text or "", 0)
