"""Where the author of a machine has probably slipped. Cost: linear."""

from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Pda
from soapwort.text.machine_states import SPELLING_HINT, unreachable_states

ABOUT_THE_BOTTOM = ("never-pushed", "stuck-at-start")


class Doubt(NamedTuple):
    """`move` is the place in `Pda.moves` of the move that shows it, if one does."""

    code: str
    message: str
    hint: str
    move: int | None = None


def doubts(pda: Pda, accept_by: AcceptBy | None) -> Iterator[Doubt]:
    """With no `accept_by`, those that hold in every mode."""
    yield from list(_never_pushed(pda)) or _stuck_at_start(pda)
    yield from _unreachable(pda)
    if accept_by and accept_by.needs_final_state and not pda.accepting:
        message = "no state is accepting, so no word is accepted"
        yield Doubt("no-accepting-state", message, "mark one, or accept by empty stack")
    if accept_by and accept_by.needs_empty_stack:
        yield from _never_emptied(pda)


def uses_bottom(pda: Pda) -> bool:
    return any(each in move.pop + move.push for each in pda.initial_stack for move in pda.moves)


def tests_for_bottom(pda: Pda) -> bool:
    """Whether a move pops the initial symbol and no other, which shows that it is the one meant."""
    return any(move.pop and set(move.pop) == set(pda.initial_stack) for move in pda.moves)


def _never_pushed(pda: Pda) -> Iterator[Doubt]:
    pushed = [*pda.initial_stack, *(symbol for move in pda.moves for symbol in move.push)]
    alike, seen = {symbol.casefold(): symbol for symbol in pushed}, set(pushed)
    for number, move in enumerate(pda.moves):
        for symbol in move.pop:
            if symbol not in seen:
                seen.add(symbol)
                meant = alike.get(symbol.casefold())
                hint = f"did you mean {quoted(meant)}?" if meant else _at_start(pda)
                message = f"this move pops {quoted(symbol)}, which is never on the stack"
                yield Doubt("never-pushed", message, hint, number)


def _stuck_at_start(pda: Pda) -> Iterator[Doubt]:
    first = [number for number, move in enumerate(pda.moves) if move.source == pda.start]
    if first and all(pda.moves[number].pop not in ((), pda.initial_stack) for number in first):
        message = "no move from the start state fits the initial stack"
        yield Doubt("stuck-at-start", message, _at_start(pda), first[0])


def _at_start(pda: Pda) -> str:
    if not pda.initial_stack:
        return "the stack starts empty"
    return f"the stack starts as the one symbol {quoted(pda.initial_stack[0])}"


def _unreachable(pda: Pda) -> Iterator[Doubt]:
    first_move: dict[int, int] = {}
    for number, move in enumerate(pda.moves):
        first_move.setdefault(move.source, number)
    moves = ((move.source, move.target) for move in pda.moves)
    for state, message in unreachable_states(pda.names, [pda.start], moves):
        yield Doubt("unreachable-state", message, SPELLING_HINT, first_move.get(state))


def _never_emptied(pda: Pda) -> Iterator[Doubt]:
    for bottom in pda.initial_stack:
        if not any(bottom in move.pop and move.push[-1:] != (bottom,) for move in pda.moves):
            message = f"no move takes {quoted(bottom)} off, so the stack is never empty"
            yield Doubt("never-empty", message, "pop it in a last move, or accept by final state")
