"""The triple construction: <p A q> derives what the machine reads from p to q while it pops A.

The machine first gets a symbol under its stack, and a state `end` that empties the stack where the
mode allows, so that acceptance is popping everything. Triples are then found from the start on, as
an Earley parser finds items, and so each derives some word. A triple may pop several symbols, which
keeps a long push from multiplying the rules.

Cost: up to one rule for each move, stack symbol and two states.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.budget import Meter
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Move, Pda, Symbols

# No machine has a symbol with an empty name.
FLOOR = ""

_WORK_PER_TASK = 30


class Triple(NamedTuple):
    source: int
    popped: Symbols
    target: int


# A terminal is a character.
Body = tuple[Triple | str, ...]
Rules = dict[Triple, list[Body]]
_Goal = tuple[int, Symbols]


class _Task(NamedTuple):
    """A rule for `goal`, built as far as `state`, with the symbols that it has yet to pop."""

    goal: _Goal
    body: Body
    state: int
    rest: tuple[Symbols, ...]

    def past(self, target: int) -> "_Task":
        triple = Triple(self.state, self.rest[0], target)
        return _Task(self.goal, (*self.body, triple), target, self.rest[1:])


def triple_rules(pda: Pda, accept_by: AcceptBy, meter: Meter) -> tuple[Triple, Rules]:
    """The start symbol and the rules. `end` is numbered after the states, and added ones follow."""
    moves = _SinglePops(pda, accept_by)
    first = (pda.start, (*pda.initial_stack, FLOOR))
    rules: Rules = {}
    targets: dict[_Goal, list[int]] = {first: []}
    waiting: dict[_Goal, list[_Task]] = defaultdict(list)
    tasks = list(moves.tasks(first))
    while tasks:
        task = tasks.pop()
        meter.spend(_WORK_PER_TASK + len(task.body) + sum(map(len, (task.goal[1], *task.rest))))
        if task.rest:
            goal = (task.state, task.rest[0])
            if goal not in targets:
                targets[goal] = []
                tasks += moves.tasks(goal)
            waiting[goal].append(task)
            tasks += map(task.past, targets[goal])
            continue
        head = Triple(*task.goal, task.state)
        if head not in rules:
            targets[task.goal].append(task.state)
            tasks += (each.past(task.state) for each in waiting[task.goal])
        rules.setdefault(head, []).append(task.body)
    return Triple(*first, moves.end), rules


class _SinglePops:
    """The machine, with each move popping exactly one symbol."""

    def __init__(self, pda: Pda, accept_by: AcceptBy) -> None:
        self.end = added = len(pda.names)
        self._may_end = pda.accepting if accept_by.needs_final_state else range(self.end)
        self._needs_empty_stack = accept_by.needs_empty_stack
        self._moves: dict[_Goal, list[Move]] = defaultdict(list)
        for source, read, pop, target, push in pda.moves:
            state = source
            for symbol in pop[:-1]:
                added += 1
                self._moves[state, (symbol,)].append(Move(state, "", (symbol,), added, ()))
                state = added
            last = (pop[-1],) if pop else ()
            self._moves[state, last].append(Move(state, read, last, target, push))

    def tasks(self, goal: _Goal) -> Iterator[_Task]:
        state, popped = goal
        if len(popped) > 1:
            yield _Task(goal, (), state, _split(popped))
            return
        emptied = popped == (FLOOR,) or not self._needs_empty_stack
        if state == self.end or (state in self._may_end and emptied):
            yield _Task(goal, (), self.end, ())
        for move in self._moves[goal]:
            yield _Task(goal, tuple(move.read), move.target, _split(move.push))
        for move in self._moves[state, ()]:
            yield _Task(goal, tuple(move.read), move.target, _split(move.push + popped))


def _split(symbols: Symbols) -> tuple[Symbols, ...]:
    """The top symbol and the rest, leaving out a part that is empty."""
    return tuple(part for part in (symbols[:1], symbols[1:]) if part)
