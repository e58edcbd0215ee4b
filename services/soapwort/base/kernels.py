"""Run a kernel: a small, fixed WebAssembly module that does an inner loop over tables.

A kernel has no imports, and a user's text reaches it only as data. Its Python version states the
algorithm, serves small inputs, and is its oracle in tests.

Loading wasmtime takes longer than most commands do, so import a kernel only once it is needed.
"""

from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import wasmtime

WORD_BYTES = 4
FIRST_ADDRESS = 8  # So that 0 can stand for none.
_PAGE_BYTES = 65_536
_ALIGNMENT = 8


@contextmanager
def running(file: Path) -> Iterator["Instance"]:
    with wasmtime.Store(_engine()) as store:
        yield Instance(store, _module(file))


class Instance:
    """Its memory is given out from `FIRST_ADDRESS` up."""

    def __init__(self, store: wasmtime.Store, module: wasmtime.Module) -> None:
        self._store = store
        try:
            instance = wasmtime.Instance(store, module, [])
        except wasmtime.WasmtimeError as error:  # With no imports, only its memory can be lacking.
            raise MemoryError from error
        self._exports: dict[str, Any] = {**instance.exports(store)}
        self._memory: wasmtime.Memory = self._exports["memory"]
        self._end = FIRST_ADDRESS

    def reserve(self, size: int) -> int:
        """The address of `size` new bytes, which are zero, and cost nothing until they are used."""
        address = self._end
        self._end += size + -size % _ALIGNMENT
        pages = self._end // _PAGE_BYTES + 1
        try:
            self._memory.grow(self._store, pages - self._memory.size(self._store))
        except wasmtime.WasmtimeError as error:
            raise MemoryError from error
        return address

    def put(self, data: "bytes | array[int]") -> int:
        """The address of a copy."""
        address = self.reserve(memoryview(data).nbytes)
        self.write(address, data)
        return address

    def write(self, address: int, data: "bytes | array[int]") -> None:
        source = memoryview(data).cast("B")
        self._bytes()[address : address + len(source)] = source

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._bytes()[address : address + size])

    def words(self, address: int, count: int) -> "array[int]":
        return array("i", self.read(address, WORD_BYTES * count))

    def call(self, function: str, *arguments: int) -> Any:
        return self._exports[function](self._store, *arguments)

    def _bytes(self) -> memoryview:
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")


@cache
def _engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.parallel_compilation = False  # It would leave threads behind.
    return wasmtime.Engine(config)


@cache
def _module(file: Path) -> wasmtime.Module:
    return wasmtime.Module(_engine(), file.read_text("utf-8"))
