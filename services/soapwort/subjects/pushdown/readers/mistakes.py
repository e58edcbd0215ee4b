"""The likely mistakes in a machine, which become warnings. Cost: linear."""

from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Move, Pda
from soapwort.text.machine_states import SPELLING_HINT, unreachable_states

INITIAL_STACK_CODES = ("never-pushed", "stuck-at-start")


class Mistake(NamedTuple):
    """`move` is the place in `Pda.moves` of the move that shows it, if one does."""

    code: str
    message: str
    hint: str
    move: int | None = None


def likely_mistakes(pda: Pda, accept_by: AcceptBy | None) -> Iterator[Mistake]:
    """With no `accept_by`, only those that are mistakes in every acceptance mode."""
    never_pushed = list(_never_pushed(pda))
    yield from never_pushed
    if not never_pushed:
        yield from _stuck_at_start(pda)
    yield from _unreachable(pda)
    if accept_by and accept_by.needs_final_state and not pda.accepting:
        message = "no state is accepting, so no word is accepted"
        yield Mistake("no-accepting-state", message, "mark one, or accept by empty stack")
    if accept_by and accept_by.needs_empty_stack:
        yield from _never_emptied(pda)


def uses_bottom(pda: Pda) -> bool:
    return any(each in move.pop + move.push for each in pda.initial_stack for move in pda.moves)


def tests_for_bottom(pda: Pda) -> bool:
    """Whether a move pops the initial symbol and no other, which shows that it is the one meant."""
    return any(move.pop and set(move.pop) == set(pda.initial_stack) for move in pda.moves)


def _never_pushed(pda: Pda) -> Iterator[Mistake]:
    pushed = [*pda.initial_stack, *(symbol for move in pda.moves for symbol in move.push)]
    alike, seen = {symbol.casefold(): symbol for symbol in pushed}, set(pushed)
    for number, move in enumerate(pda.moves):
        for symbol in move.pop:
            if symbol not in seen:
                seen.add(symbol)
                meant = alike.get(symbol.casefold())
                hint = f"did you mean {quoted(meant)}?" if meant else _at_start(pda)
                message = f"this move pops {quoted(symbol)}, which is never on the stack"
                yield Mistake("never-pushed", message, hint, number)


def _stuck_at_start(pda: Pda) -> Iterator[Mistake]:
    first = [number for number, move in enumerate(pda.moves) if move.source == pda.start]
    if first and all(pda.moves[number].pop not in ((), pda.initial_stack) for number in first):
        message = "no move from the start state fits the initial stack"
        yield Mistake("stuck-at-start", message, _at_start(pda), first[0])


def _at_start(pda: Pda) -> str:
    if not pda.initial_stack:
        return "the stack starts empty"
    return f"the stack starts as the one symbol {quoted(pda.initial_stack[0])}"


def _unreachable(pda: Pda) -> Iterator[Mistake]:
    first_move: dict[int, int] = {}
    for number, move in enumerate(pda.moves):
        first_move.setdefault(move.source, number)
    moves = ((move.source, move.target) for move in pda.moves)
    for state, message in unreachable_states(pda.names, [pda.start], moves):
        yield Mistake("unreachable-state", message, SPELLING_HINT, first_move.get(state))


def _removes(move: Move, bottom: str) -> bool:
    puts_back = bool(move.push) and move.push[-1] == bottom
    return bottom in move.pop and not puts_back


def _never_emptied(pda: Pda) -> Iterator[Mistake]:
    for bottom in pda.initial_stack:
        if not any(_removes(move, bottom) for move in pda.moves):
            message = f"no move takes {quoted(bottom)} off, so the stack is never empty"
            yield Mistake("never-empty", message, "pop it in a last move, or accept by final state")
