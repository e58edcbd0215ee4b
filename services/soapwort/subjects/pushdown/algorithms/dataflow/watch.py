"""The unit that decides whether a deterministic machine's ε-moves go on for ever.

A move's floor is the height of the stack between its pop and its push. Suppose that an ε-move comes
again, with nothing read and no lower floor since. The moves in between saw only what it popped,
which is on top once more, so they repeat without end. Conversely, an endless chain has infinitely
many floors that no later one is below, and two of them belong to the same move.

A later round has the same states as the first and no lower stack, so it cannot accept either.

Cost: amortised constant for each move, and at most one mark for each of the machine's moves.
"""

from soapwort.subjects.pushdown.algorithms.dataflow.bus import Program, Unit


class Watch(Unit):
    """Runs the program `on_loop` when a move is about to begin its second round."""

    def __init__(self, on_loop: Program) -> None:
        super().__init__("Watch", Clear=self._clear, FloorSet=self._set_floor, Mark=self._mark)
        self._on_loop = on_loop
        self._floor = 0
        self._marks: list[tuple[int, int]] = []  # Floors, which never fall, and their moves.
        self._marked: set[int] = set()

    def _clear(self, _: None) -> None:
        self._marks, self._marked = [], set()

    def _set_floor(self, floor: int) -> None:
        self._floor = floor
        while self._marks and self._marks[-1][0] > floor:
            self._marked.remove(self._marks.pop()[1])

    def _mark(self, move: int) -> Program:
        if move in self._marked:
            return self._on_loop
        self._marks.append((self._floor, move))
        self._marked.add(move)
        return ()
