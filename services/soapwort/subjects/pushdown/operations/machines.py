"""The ways in which a request gives a pushdown automaton."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Annotated, Self

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.offers import Offer, first_line, with_offers
from soapwort.base.source import Source, Span
from soapwort.base.wire import Help
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.pushdown.algorithms.model import BOTTOM, AcceptBy, Move, Pda
from soapwort.subjects.pushdown.readers.jflap import read_jflap
from soapwort.subjects.pushdown.readers.labels import (
    read_initial,
    read_symbols,
    read_word,
    write_symbols,
)
from soapwort.subjects.pushdown.readers.mistakes import (
    INITIAL_STACK_CODES,
    Mistake,
    likely_mistakes,
    tests_for_bottom,
    uses_bottom,
)
from soapwort.subjects.pushdown.readers.table import PushdownFile, check_size, read_table
from soapwort.text.machine_formats import MachineFormat, format_of_file, format_of_text
from soapwort.text.machine_states import number_names, number_of
from soapwort.text.machine_text import Field

NO_ACCEPTING_STATE = "no-accepting-state"


@dataclass(frozen=True, slots=True)
class MachineState:
    """A state of a pushdown automaton."""

    name: Annotated[str, Help("A name that no other state has.")]
    start: Annotated[bool, Help("Whether a run begins here. Exactly one state is the start.")] = (
        False
    )
    accepting: Annotated[bool, Help("Whether it is a final state.")] = False


@dataclass(frozen=True, slots=True)
class MachineTransition:
    """A move between two states.

    `read`, `pop` and `push` are written as in a table: each character is a symbol, a longer stack
    symbol is in angle brackets, and a backslash escapes. One that is left out, empty or ε is
    nothing.
    """

    source: Annotated[str, Help("The name of the state that it leaves.")]
    target: Annotated[str, Help("The name of the state that it enters.")]
    read: Annotated[str | None, Help("The characters that it reads.")] = None
    pop: Annotated[str | None, Help("The symbols that it pops, the top one first.")] = None
    push: Annotated[str | None, Help("The symbols that it pushes, the top one first.")] = None


@dataclass(frozen=True, slots=True)
class Machine:
    """A pushdown automaton. Give either `text`, or `states` and `transitions`."""

    text: Annotated[str | None, Help("The text of a file: a table of moves, or a JFLAP file.")] = (
        None
    )
    format: Annotated[
        MachineFormat | None,
        Help("What `text` holds. If this is left out, it is jflap for XML and otherwise table."),
    ] = None
    states: Annotated[tuple[MachineState, ...], Help("The states.")] = ()
    transitions: Annotated[
        tuple[MachineTransition, ...], Help("The moves between the states.")
    ] = ()
    initial_stack: Annotated[
        str | None,
        Help("With `states`, the symbol that the stack starts with: Z by default, or ε for none."),
    ] = None

    @classmethod
    def from_text(cls, text: str, file: str | None) -> Self:
        """A file that holds a table of moves, or a JFLAP file."""
        return cls(text, format_of_file(file))


MachineField = Annotated[Machine, Help("The pushdown automaton.")]
AcceptByField = Annotated[
    AcceptBy | None,
    Help(
        "What must hold once the word is read. If this is left out, it is `finalState`, but a "
        "machine that pops and has no accepting state is refused."
    ),
]


@dataclass(frozen=True, slots=True)
class MachineReading:
    """A machine, the warnings from reading it, and whether it says what its stack starts with."""

    pda: Pda
    warnings: tuple[Diagnostic, ...]
    names_stack: bool = True


def read_machine(machine: Machine, budget: Budget) -> MachineReading:
    """The machine as it is written, to be shown."""
    source = Source(machine.text or "", "machine")
    file = _read(machine, source, budget)
    return MachineReading(file.pda, _warnings(file, source, None), file.names_stack)


def read_to_run(
    machine: Machine,
    accept_by: AcceptBy | None,
    budget: Budget,
    field: str = "machine",
    empty_sign: str | None = None,
) -> tuple[MachineReading, AcceptBy]:
    """The machine and its mode. A default mode or stack that does not fit is refused."""
    source, mode = Source(machine.text or "", field), accept_by or AcceptBy.FINAL_STATE
    file = _read(machine, source, budget, empty_sign)
    if not file.names_stack and mode.needs_empty_stack and not uses_bottom(file.pda):
        file = file._replace(pda=replace(file.pda, initial_stack=()))
    pda, warnings = file.pda, _warnings(file, source, mode)
    warning = next((each for each in warnings if each.code in INITIAL_STACK_CODES), None)
    if warning and not file.names_stack and not tests_for_bottom(pda):
        message = f"the stack may be meant to start with another symbol: {warning.message}"
        hint = "name it, as in 'stack Z', or 'stack ε' for none (initialStack)"
        error = replace(warning, severity="error", message=message, hint=hint)
        raise InvalidInput((with_offers(error, *_stack_offers(pda)) if machine.text else error,))
    if accept_by is None and not pda.accepting and any(move.pop for move in pda.moves):
        message = "no state is accepting: the machine may accept by empty stack, or accept nothing"
        hint = "mark a state as accepting, or choose with acceptBy (--accept-by)"
        raise invalid(NO_ACCEPTING_STATE, message, field, hint)
    return MachineReading(pda, warnings), mode


def _stack_offers(pda: Pda) -> Iterator[Offer]:
    """Each symbol that a first move looks for."""
    for top in dict.fromkeys(m.pop[:1] for m in pda.moves if m.source == pda.start and m.pop):
        symbol = write_symbols(top, top)
        yield Offer(f"with the stack starting as {quoted(symbol)}", [first_line(f"stack {symbol}")])


def _read(
    machine: Machine, source: Source, budget: Budget, empty_sign: str | None = None
) -> PushdownFile:
    structured = bool(machine.states or machine.transitions or machine.initial_stack)
    if structured == (machine.text is not None):
        raise invalid("machine", "give either a text, or states and transitions", source.name)
    if structured:
        names_stack = machine.initial_stack is not None
        file = PushdownFile(_read_records(machine, budget, source.name), (), names_stack)
    elif (machine.format or format_of_text(source.text)) is MachineFormat.JFLAP:
        file = read_jflap(source, budget, empty_sign)
    else:
        file = read_table(source, budget, empty_sign)
    check_size(file.pda, budget)
    return file


def _warnings(file: PushdownFile, source: Source, mode: AcceptBy | None) -> tuple[Diagnostic, ...]:
    placed = (_placed(each, source, file.spans) for each in likely_mistakes(file.pda, mode))
    return abridged(chain(file.warnings, placed))


def _placed(mistake: Mistake, source: Source, spans: Sequence[Span]) -> Diagnostic:
    """A machine that came as records has no spans."""
    if mistake.move is not None and spans:
        return source.warning(mistake.code, mistake.message, spans[mistake.move], mistake.hint)
    where = (
        source.name if mistake.move is None else f"{source.name}.transitions[{mistake.move + 1}]"
    )
    return Diagnostic("warning", mistake.code, mistake.message, where, hint=mistake.hint)


def _read_records(machine: Machine, budget: Budget, field: str) -> Pda:
    budget.check(NFA_STATES, len(machine.states))
    numbers = number_names((state.name for state in machine.states), "machine", field)
    starts = [numbers[state.name] for state in machine.states if state.start]
    if len(starts) != 1:
        raise invalid("no-start", "exactly one state must be marked as the start", field)
    bottom = BOTTOM if machine.initial_stack is None else machine.initial_stack
    initial = read_initial(*_label(bottom, f"{field}.initialStack"))
    moves = []
    for number, each in enumerate(machine.transitions, 1):
        where = f"{field}.transitions[{number}]"
        source = number_of(each.source, numbers, "machine", where)
        target = number_of(each.target, numbers, "machine", where)
        read = read_word(*_label(each.read, f"{where}.read"))
        pop = read_symbols(*_label(each.pop, f"{where}.pop"), initial)
        push = read_symbols(*_label(each.push, f"{where}.push"), initial)
        moves.append(Move(source, read, pop, target, push))
    accepting = frozenset(numbers[state.name] for state in machine.states if state.accepting)
    return Pda(tuple(numbers), starts[0], accepting, tuple(moves), initial)


def _label(text: str | None, field: str) -> tuple[Source, Field]:
    return Source(text or "", field), Field(text or "", text or "", 0)
