"""JFLAP's Mealy and Moore machines, read and written. Its simulators know no ranges here."""

from collections.abc import Iterator

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.transducers.model import Machine, Move
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.readers.jflap_labels import parts
from soapwort.subjects.automata.readers.transducers.builder import (
    NONDETERMINISTIC,
    Arrow,
    Loaded,
    deterministic_moves,
)
from soapwort.subjects.automata.readers.transducers.fields import TOO_MANY_MOVES, may_be_a_choice
from soapwort.text import jflap
from soapwort.text.jflap_writer import write_machine
from soapwort.text.placements import Placement

_TYPED_EMPTY = ("λ", "ε")
LITERAL_HINT = "to read every label as JFLAP does, set splitCommas false (--no-split-commas)"


def read_jflap(source: Source, budget: Budget, literal: bool) -> Loaded:
    """Unless it is `literal`, commas separate reads, and a typed λ is the empty string."""
    file = jflap.JflapFile(source, ("mealy", "moore"))
    drawn = jflap.read_machine(file, budget, NFA_STATES)
    outputs = None
    if file.type == "moore":
        outputs = [_output(text, literal) for text in _state_outputs(file, drawn)]
    arrows: list[Arrow] = []
    origins: list[jflap.Transition] = []
    for each in drawn.transitions:
        output = outputs[each.target] if outputs else _output(each.text("transout"), literal)
        for read in [each.text("read")] if literal else _reads(file, each):
            arrows.append(Arrow(each.source, read, Move(each.target, output)))
            origins.append(each)
        budget.check(NFA_STATES, len(arrows), TOO_MANY_MOVES)

    def refusal(cause: str, number: int) -> InvalidInput:
        is_split = arrows[number].read != origins[number].text("read")
        message = f"this machine is not deterministic: {cause}"
        hint = LITERAL_HINT if is_split else None
        return file.invalid(NONDETERMINISTIC, message, origins[number].element, hint)

    moves = deterministic_moves(drawn.names, arrows, refusal)
    return Loaded(Machine(drawn.names, drawn.start, moves, outputs), drawn.warnings)


def _output(text: str, literal: bool) -> str:
    return "" if text in _TYPED_EMPTY and not literal else text


def _reads(file: jflap.JflapFile, transition: jflap.Transition) -> list[str]:
    reads = parts(transition.text("read"))
    for read in filter(may_be_a_choice, reads):
        message = f"JFLAP reads the label {quoted(read)} as one string, which may not be meant"
        hint = f"draw a transition for each symbol; or, {LITERAL_HINT}"
        raise file.invalid("two-readings", message, transition.element, hint)
    return reads


def misread_labels(machine: Machine) -> Iterator[str]:
    """Those that only the `literal` reading of the machine's file gives back."""
    yield from (read for read in machine.reads() if parts(read) != [read] or may_be_a_choice(read))
    outputs = machine.outputs or [move.output for _, _, move in machine.arrows()]
    yield from (output for output in outputs if output in _TYPED_EMPTY)


def _state_outputs(file: jflap.JflapFile, drawn: jflap.Machine) -> list[str]:
    """JFLAP repeats a state's output on each transition into it, and believes those on loading."""
    states = file.root.findall("automaton/state") or file.root.findall("state")
    outputs = [state.findtext("output") for state in states]
    for each in drawn.transitions:
        repeated, own = each.element.findtext("transout"), outputs[each.target]
        if own is None:
            outputs[each.target] = repeated
        elif repeated is not None and repeated != own:
            name = quoted(drawn.names[each.target])
            message = f"{name} has the output {quoted(own)}, but here it has {quoted(repeated)}"
            hint = "make this <transout> the same as the state's <output>"
            raise file.invalid("two-readings", message, each.element, hint)
    return [output or "" for output in outputs]


def write_jflap(machine: Machine, placement: Placement) -> str:
    transitions: list[dict[str, str | int]] = [
        {"from": source, "to": move.target, "read": read, "transout": move.output}
        for source, read, move in machine.arrows()
    ]
    kind = "moore" if machine.is_moore else "mealy"
    return write_machine(
        kind, machine.names, placement, machine.start, (), transitions, machine.outputs
    )
