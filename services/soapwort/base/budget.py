"""Limits that algorithms count against, so that a call stops at the same point on every machine."""

import math
import sys
import time
from dataclasses import dataclass

from soapwort.base.errors import LimitExceeded


@dataclass(frozen=True, slots=True)
class Budget:
    """What one call may use. docs/server.md says what each limit counts."""

    nesting: int = 1_000
    nfa_states: int = 300_000
    dfa_states: int = 150_000
    lr_states: int = 20_000
    lookahead: int = 16
    grammar_symbols: int = 50_000
    grammar_chars: int = 1_000_000
    pushdown_moves: int = 50_000
    schedule_slices: int = 200_000
    graph_nodes: int = 250_000
    graph_edges: int = 250_000
    net_nodes: int = 10_000
    net_words: int = 200_000
    markings: int = 500_000
    work: int = 25_000_000
    trace_steps: int = 100_000
    reply_items: int = 1_000_000
    reply_chars: int = 40_000_000
    handout_chars: int = 2_000_000
    bus_trace: int = 200_000
    drawn_nodes: int = 300
    drawn_edges: int = 600
    tikz_points: int = 8_000
    digits: int = 1_000_000
    held_digits: int = 20_000_000
    quilt_squares: int = 300_000
    program_tokens: int = 400_000
    listing_lines: int = 600_000
    variables: int = 24_000
    parameters: int = 255
    compiled_chars: int = 30_000_000
    steps: int = 15_000_000_000
    interpreter_steps: int = 40_000_000
    debug_steps: int = 5_000_000
    depth: int = 12_000
    stack_entries: int = 6_000_000
    heap_cells: int = 64_000_000
    output_chars: int = 1_000_000
    # A server kills a call this long after `started`. Both are in processor time, so that a call
    # gets as far on a busy server as on an idle one.
    deadline_seconds: int = 30
    started: float = math.inf

    def seconds_left(self) -> float:
        """The last fifth is kept for the reply, and for work that cannot watch the clock."""
        return self.started + 0.8 * self.deadline_seconds - time.process_time()

    def check(self, limit: str, amount: int) -> None:
        if amount > getattr(self, limit):
            raise self.exceeded(limit)

    def exceeded(self, limit: str) -> LimitExceeded:
        first, *rest = limit.split("_")
        return LimitExceeded(first + "".join(map(str.title, rest)), getattr(self, limit))


DEFAULT_BUDGET = Budget()


class Meter:
    """A running count of one algorithm's elementary steps, against the limit `work`."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._left = budget.work

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            raise self.budget.exceeded("work")


def allow_deep_recursion() -> None:
    """Let the budget, rather than Python's default of 1,000 frames, bound a tree's depth.

    A call from Python to Python uses no C stack, so this is safe for plain recursive functions.
    """
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1_000_000))
