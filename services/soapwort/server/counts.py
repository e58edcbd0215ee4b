"""Named numbers in memory that is shared across forks, so that they outlive a replaced front.

prometheus_client would keep them in mapped files, and a full disk kills whoever touches those.
"""

import mmap
import struct
import threading

Name = tuple[str, ...]

_ENTRY = struct.Struct("120sd")
# Several times what all operations need, each with every bucket and every fault.
_ENTRIES = 16_384


class Counts:
    """Make it before the fork. One process at a time may add to it."""

    def __init__(self) -> None:
        self._memory = mmap.mmap(-1, _ENTRIES * _ENTRY.size)
        self._lock = threading.Lock()
        self._places: dict[Name, int] = {}

    def add(self, name: Name, amount: float = 1) -> None:
        with self._lock:
            if name not in self._places:
                # An earlier front may have made the entry.
                self._places = {each: place for place, each in enumerate(self.read())}
                self._places.setdefault(name, len(self._places))
            offset = self._places[name] * _ENTRY.size
            _, value = _ENTRY.unpack_from(self._memory, offset)
            entry = _ENTRY.pack(" ".join(name).encode(), value + amount)
            self._memory[offset : offset + _ENTRY.size] = entry

    def read(self) -> dict[Name, float]:
        values = {}
        for padded, value in _ENTRY.iter_unpack(self._memory):
            if not (name := padded.rstrip(b"\0").decode()):
                break
            values[tuple(name.split(" "))] = value
        return values
