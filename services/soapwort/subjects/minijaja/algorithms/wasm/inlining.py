"""Decide which calls are replaced by their method's body, since a call costs more than most bodies.

Compiling takes time too, so a program may grow only by a fixed amount. Its calls share that room
equally. A body that fits is copied, and what it leaves is shared in turn by the calls within it.
"""

from typing import NamedTuple

ROOM = 32_000  # For a whole program, in characters of WebAssembly.


class Size(NamedTuple):
    """That of a method's code, with nothing inlined."""

    chars: int
    calls: int

    def fits(self, room: int) -> bool:
        return self.chars <= room

    def room_per_call(self, room: int) -> int:
        """What each of its own calls gets, once it has been copied into `room`."""
        return (room - self.chars) // max(1, self.calls)
