"""A nondeterministic pushdown automaton, as JFLAP defines one. States are numbered from 0."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

# Stack symbols, the top one first. Most are one character, but a grammar's have longer names.
Symbols = tuple[str, ...]

BOTTOM = "Z"


class AcceptBy(StrEnum):
    """`finalState` asks for an accepting state, `emptyStack` an empty stack, `both` the two."""

    FINAL_STATE = "finalState"
    EMPTY_STACK = "emptyStack"
    BOTH = "both"

    @property
    def needs_final_state(self) -> bool:
        return self is not AcceptBy.EMPTY_STACK

    @property
    def needs_empty_stack(self) -> bool:
        return self is not AcceptBy.FINAL_STATE


class Move(NamedTuple):
    """Each of `read`, `pop` and `push` may be empty. An empty `pop` works on an empty stack too."""

    source: int
    read: str
    pop: Symbols
    target: int
    push: Symbols


@dataclass(frozen=True, slots=True)
class Pda:
    """`initial_stack` holds one symbol, or none. An empty stack has lost that symbol too."""

    names: tuple[str, ...]
    start: int
    accepting: frozenset[int]
    moves: tuple[Move, ...]
    initial_stack: Symbols = (BOTTOM,)

    def stack_symbols(self) -> list[str]:
        """In order of appearance."""
        used = (symbol for move in self.moves for symbol in (*move.pop, *move.push))
        return list(dict.fromkeys([*self.initial_stack, *used]))
