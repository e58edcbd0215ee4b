"""Settings of the interpreter that compiler work needs. Whoever runs an operation makes them."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_MAX_FRAMES = 1_000_000


def collect_rarely() -> None:
    """A call builds up to millions of objects with few cycles among them.

    By default the collector would walk them, and all that was imported, again and again.
    """
    gc.freeze()
    gc.set_threshold(100_000)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Within this, the budget bounds a tree's depth, rather than Python's default of 1,000 frames.

    A call from Python to Python uses no C stack, so this is safe for plain recursive functions.
    """
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(max(before, _MAX_FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(before)
