"""Run a Quilt program's code on a stack of quilts. Arguments are evaluated before the call.

Cost: n functions that each call the one before twice take 2**n steps, so steps are counted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.syntax_trees import Node, popped
from soapwort.subjects.quilt.algorithms.compiler import Instruction
from soapwort.subjects.quilt.algorithms.quilts import PIECES, Quilt, piece, pile, sew, turn
from soapwort.subjects.quilt.limits import QUILT_SQUARES

MAX_CALLS_SHOWN = 5

_STEP_WORK = 12  # The `work` of one instruction, and of each part of a seam.
# What a seam does, and the side that its parts must share.
_SEAMS = {"sew": (sew, "height"), "pile": (pile, "width")}


def run(code: Sequence[Instruction], source: Source, meter: Meter) -> Quilt:
    slots = dict(enumerate(map(piece, PIECES)))
    stack: list[Quilt] = []
    # The calls in progress, each with the rest of its caller's code.
    calls: list[tuple[Node, Iterator[Instruction]]] = []
    rest = iter(code)
    while (instruction := next(rest, None)) or calls:
        if instruction is None:
            _, rest = calls.pop()
            continue
        meter.spend(_STEP_WORK)
        action, node, slot, body = instruction
        if action == "load":
            stack.append(slots[slot])
        elif action == "store":
            slots[slot] = stack.pop()
        elif action == "call":
            calls.append((node, rest))
            rest = iter(body)
        elif action == "turn":
            stack.append(turn(stack.pop()))
        else:
            join, side = _SEAMS[action]
            parts = popped(stack, len(node.children))
            if len({getattr(part, side) for part in parts}) > 1:
                raise _mismatch(source, node, side, parts, [call for call, _ in calls])
            meter.spend(_STEP_WORK * len(parts))
            stack.append(joined := join(parts))
            meter.budget.check(QUILT_SQUARES, joined.height * joined.width)
    return stack[0]


def _mismatch(
    source: Source, seam: Node, side: str, parts: Sequence[Quilt], calls: Sequence[Node]
) -> InvalidInput:
    first = parts[0]
    number, other = next(
        (number, part)
        for number, part in enumerate(parts, 1)
        if getattr(part, side) != getattr(first, side)
    )
    message = (
        f"{seam.text} needs quilts of the same {side}, but argument 1 is {_size(first)},"
        f" and argument {number} is {_size(other)}"
    )
    fits_turned = getattr(turn(other), side) == getattr(first, side)
    hint = f"argument {number} would fit if it were turned" if fits_turned else None
    callers = (
        source.warning("called-from", f"in this call of {quoted(call.text)}", call.span)
        for call in islice(reversed(calls), MAX_CALLS_SHOWN)
    )
    notes = (replace(each, severity="note") for each in callers)
    return InvalidInput((source.error("sides-differ", message, seam.span, hint), *notes))


def _size(quilt: Quilt) -> str:
    return f"{quilt.height} high and {quilt.width} wide"
