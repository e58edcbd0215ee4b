"""The heap of arrays: a fixed number of cells, given out by first fit, with reference counts.

Invariant: the holes are in order of address, none is empty, and no two touch.
"""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.subjects.minijaja.algorithms.execution import Halt, Overrun, Problem
from soapwort.subjects.minijaja.algorithms.syntax import Type


@dataclass(eq=False, slots=True)
class Block:
    """A block keeps its own cells, so that a large heap costs nothing until it is used."""

    address: int
    sort: Type
    cells: list[int]
    references: int = 1


class Hole(NamedTuple):
    address: int
    size: int


class Heap:
    def __init__(self, size: int) -> None:
        self.holes = [Hole(0, size)] if size else []
        self.blocks: dict[Block, None] = {}  # A set that keeps its order.

    def allocate(self, name: str, length: int, sort: Type) -> Block:
        if length < 0:
            raise Halt(Problem.NEGATIVE_SIZE, name, length)
        address = self._take(length) if length else 0
        block = Block(address, sort, [False if sort is Type.BOOLEAN else 0] * length)
        self.blocks[block] = None
        return block

    def release(self, block: Block) -> None:
        block.references -= 1
        if block.references == 0:
            del self.blocks[block]
            if block.cells:
                self._give_back(block.address, len(block.cells))

    def _take(self, length: int) -> int:
        for place, (address, size) in enumerate(self.holes):
            if size > length:
                self.holes[place] = Hole(address + length, size - length)
                return address
            if size == length:
                del self.holes[place]
                return address
        raise Halt(Overrun.HEAP)

    def _give_back(self, address: int, size: int) -> None:
        place = bisect_left(self.holes, (address, 0))
        if place < len(self.holes) and self.holes[place].address == address + size:
            size += self.holes.pop(place).size
        if place > 0:
            before = self.holes[place - 1]
            if before.address + before.size == address:
                self.holes[place - 1] = Hole(before.address, before.size + size)
                return
        self.holes.insert(place, Hole(address, size))
