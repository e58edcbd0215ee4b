"""Notice a parser that will go round for ever without reading, as settled conflicts can make it.

A move depends only on the top of the stack and the next token. So if a move comes again, with no
token read and the stack never lower than it was the first time, it will keep coming.
"""

from collections.abc import Hashable
from dataclasses import dataclass


@dataclass(eq=False)
class EndlessParse(Exception):
    production: int


class LoopGuard:
    def __init__(self) -> None:
        self._heights: dict[Hashable, int] = {}  # In order of rising height.

    def token_read(self) -> None:
        self._heights.clear()

    def note(self, move: Hashable, height: int, production: int) -> None:
        """`height` is that of the part of the stack which the move leaves alone."""
        while self._heights and next(reversed(self._heights.values())) > height:
            self._heights.popitem()
        if move in self._heights:
            raise EndlessParse(production)
        self._heights[move] = height
