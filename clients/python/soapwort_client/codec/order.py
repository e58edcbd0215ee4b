"""Tell from their order which places elements are in: which field, or which turn of a group.

All the readings that fit so far are followed at once, as an NFA's states are. Of those that are
complete at the end, the one that took the earliest places wins.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from soapwort_client.codec.matching import candidates
from soapwort_client.codec.misfits import Misfit
from soapwort_client.codec.places import AnyXml, Repetition
from soapwort_client.codec.plans import Field, Plan, plan_of

_MAX_READINGS = 64


class _State(NamedTuple):
    position: int  # Of the last field that was filled.
    filled: frozenset[str]
    inner: "_State | None" = None  # If that field is a repeated group, the state in its last turn.


_START = _State(-1, frozenset())
# What to do with an element, and the state after that.
_Move = tuple[Any, _State]


def fields_by_order(plan: Plan, children: Sequence[AnyXml]) -> list[Field | None]:
    """None stands for an element that the record has no place for."""

    def moves(state: _State, tag: str) -> Iterable[_Move]:
        return _steps(plan, state, tag) if candidates(plan, tag) else [(None, state)]

    return _best_reading(plan, children, moves)


def turns(plan: Plan, children: Sequence[AnyXml]) -> list[list[AnyXml]]:
    """Split a repeated group's elements into its turns, each as long as it can be."""
    found: list[list[AnyXml]] = []
    beginnings = _best_reading(plan, children, partial(_go_on_or_begin, plan))
    for child, begins in zip(children, beginnings, strict=True):
        if begins or not found:
            found.append([])
        found[-1].append(child)
    return found


def _go_on_or_begin(plan: Plan, state: _State, tag: str) -> Iterator[_Move]:
    going_on = [(False, after) for _, after in _steps(plan, state, tag)]
    yield from going_on
    # If there is only one reading, a turn that lacks something is kept, for the decoder to name it.
    if _is_complete(plan, state) if plan.has_namesakes else not going_on:
        yield from ((True, after) for _, after in _steps(plan, _START, tag))


def _best_reading(
    plan: Plan, children: Sequence[AnyXml], moves: Callable[[_State, str], Iterable[_Move]]
) -> list[Any]:
    # A reading is a chain of pairs: the last choice, and the reading before it.
    readings: dict[_State, Any] = {_START: None}
    for child in children:
        following: dict[_State, Any] = {}
        for state, reading in islice(readings.items(), _MAX_READINGS):
            for choice, after in moves(state, str(child.tag)):
                following.setdefault(after, (choice, reading))
        if not following:
            raise Misfit(child, "is out of order, or comes more often than the schema allows")
        readings = following
    choices, reading = [], readings[max(readings, key=partial(_is_complete, plan))]
    while reading:
        choice, reading = reading
        choices.append(choice)
    return choices[::-1]


def _steps(plan: Plan, state: _State, tag: str) -> Iterator[_Move]:
    for field in candidates(plan, tag):
        after = _State(field.position, state.filled | {field.name})
        if not isinstance(field.place, Repetition):
            if _admits(plan, state, field):
                yield field, after
            continue
        starts = [state.inner] if state.inner and state.position == field.position else []
        if _admits(plan, state, field):
            starts.append(_START)
        for start in starts:
            for _, inner in _steps(plan_of(field.type), start, tag):
                yield field, after._replace(inner=inner)


def _admits(plan: Plan, state: _State, field: Field) -> bool:
    earliest = state.position if field.repeated else state.position + 1
    allowed = all(each.allows(state.filled | {field.name}) for each in plan.choices)
    return field.position >= earliest and allowed and _turn_is_complete(plan, state)


def _is_complete(plan: Plan, state: _State) -> bool:
    needed = {field.name for field in plan.needed if not field.is_attribute}
    chosen = not any(each.is_unmet(state.filled) for each in plan.choices)
    return needed <= state.filled and chosen and _turn_is_complete(plan, state)


def _turn_is_complete(plan: Plan, state: _State) -> bool:
    return not state.inner or _is_complete(plan_of(plan.fields[state.position].type), state.inner)
