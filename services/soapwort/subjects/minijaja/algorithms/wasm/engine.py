"""Run a compiled program in wasmtime, and read its output and final values from its memory."""

import struct
import threading
from array import array
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace
from functools import cache

import wasmtime
from wasmtime import _bindings

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import (
    MAX_CELLS_SHOWN,
    Cells,
    Execution,
    Failure,
    FinalValue,
    Overrun,
)
from soapwort.subjects.minijaja.algorithms.syntax import Array, Type
from soapwort.subjects.minijaja.algorithms.wasm.compiler import compile_program
from soapwort.subjects.minijaja.algorithms.wasm.module import (
    CELLS_OFFSET,
    FINAL_VALUE_BYTES,
    NO_SITE,
    WORD_BYTES,
    Compiled,
)
from soapwort.subjects.minijaja.limits import COMPILED_CHARS, OUTPUT_CHARS, STEPS

# Enough for the full depth in methods of a thousand locals. Untouched pages cost nothing.
# Python on Windows refuses a thread's stack of 256 MB or more.
WASM_STACK = 247 << 20
THREAD_STACK = WASM_STACK + (8 << 20)

# Even with its optimiser off, Cranelift can take minutes and gigabytes over a large function. So
# large programs go to Winch, wasmtime's one-pass compiler, whose code is slower.
MAX_OPTIMIZED_WEIGHT = 4_000_000  # See `Compiled.weight`.
WINCH = 2  # Its number in wasmtime's C API.

CLOCK_SECONDS = 0.1  # Between two checks of the deadline.
_UNLIMITED = 2**62


def run_native(
    checked: Checked, budget: Budget, omega_as_zero: bool, whole_arrays: bool
) -> Execution:
    """Without `whole_arrays`, only the cells that are shown are copied out of its memory."""
    compiled = compile_program(checked, budget, omega_as_zero)
    budget.check(COMPILED_CHARS, len(compiled.text))
    engine = _engine(optimize=compiled.weight <= MAX_OPTIMIZED_WEIGHT)
    # WebAssembly runs on its caller's stack, and only a new thread can be given a large one.
    previous = threading.stack_size(THREAD_STACK)
    try:
        with ThreadPoolExecutor(max_workers=1) as thread:
            try:
                running = thread.submit(_run, engine, compiled, budget, whole_arrays)
            except RuntimeError as error:  # There is no room for the thread's stack.
                raise MemoryError from error
            # Fuel bounds the instructions but not the time: a cache miss costs one unit too.
            while not wait([running], timeout=CLOCK_SECONDS).done:
                if budget.seconds_left() < 0:
                    engine.increment_epoch()
            return running.result()
    finally:
        threading.stack_size(previous)


@cache
def _engine(*, optimize: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = config.epoch_interruption = True
    config.wasm_relaxed_simd = config.wasm_simd = False
    config.parallel_compilation = False
    config.max_wasm_stack = WASM_STACK
    # wasmtime refuses a stack larger than its asynchronous one. Its Python package has no setter
    # for that, and answers the refusal with a segmentation fault.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK)
    if not optimize:
        _bindings.wasmtime_config_strategy_set(config.ptr(), WINCH)
    return wasmtime.Engine(config)


def _run(
    engine: wasmtime.Engine, compiled: Compiled, budget: Budget, whole_arrays: bool
) -> Execution:
    with wasmtime.Module(engine, compiled.text) as module, wasmtime.Store(engine) as store:
        return _Machine(compiled, module, store).run(budget, whole_arrays)


class _Machine:
    def __init__(self, compiled: Compiled, module: wasmtime.Module, store: wasmtime.Store) -> None:
        self.compiled = compiled
        self.store = store
        # Setting up an instance's memory takes fuel too, and that is not the program's doing.
        store.set_fuel(_UNLIMITED)
        store.set_epoch_deadline(_UNLIMITED)
        try:
            self.exports = wasmtime.Instance(store, module, []).exports(store)
        except wasmtime.WasmtimeError as error:  # With no imports, only its memory can be lacking.
            raise MemoryError from error

    def run(self, budget: Budget, whole_arrays: bool) -> Execution:
        main = self.exports["main"]
        assert isinstance(main, wasmtime.Func)
        self.store.set_fuel(budget.allowed(STEPS))
        self.store.set_epoch_deadline(1)
        try:
            main(self.store)
        except wasmtime.Trap as trap:
            return Execution(self.output(budget), failure=self.failure(trap))
        return Execution(self.output(budget), tuple(self.final_values(whole_arrays)))

    def failure(self, trap: wasmtime.Trap) -> Failure:
        sites = self.compiled.sites
        if (site := self.global_("failed")) != NO_SITE:
            return replace(sites[site], value=self.global_("value"), length=self.global_("length"))
        if trap.trap_code in (wasmtime.TrapCode.OUT_OF_FUEL, wasmtime.TrapCode.INTERRUPT):
            limit = Overrun.TIME if trap.trap_code is wasmtime.TrapCode.INTERRUPT else Overrun.STEPS
            loop = self.global_("loop")
            return Failure(limit, None if loop == NO_SITE else sites[loop].span)
        if trap.trap_code is wasmtime.TrapCode.STACK_OVERFLOW:
            return Failure(Overrun.DEPTH, None)
        raise trap

    def output(self, budget: Budget) -> str:
        start = self.compiled.output_at
        text = self.read(start, self.global_("output_end") - start).decode()
        return text[: budget.allowed(OUTPUT_CHARS)]

    def final_values(self, whole_arrays: bool) -> Iterator[FinalValue]:
        variables = self.compiled.final_variables
        data = self.read(self.compiled.final_values_at, FINAL_VALUE_BYTES * len(variables))
        slots = struct.iter_unpack("<ii", data)
        # Many names may share one array.
        arrays: dict[int, Cells] = {}
        for (scope, variable), (value, is_set) in zip(variables, slots, strict=True):
            name, is_boolean = variable.name.text, variable.type is Type.BOOLEAN
            if not is_set:
                yield FinalValue(scope, name, None)
            elif isinstance(variable, Array):
                if value not in arrays:
                    arrays[value] = self.cells(value, is_boolean, whole_arrays)
                yield FinalValue(scope, name, arrays[value])
            else:
                yield FinalValue(scope, name, bool(value) if is_boolean else value)

    def cells(self, address: int, is_boolean: bool, whole: bool) -> Cells:
        (length,) = struct.unpack("<i", self.read(address, WORD_BYTES))
        count = length if whole else min(length, MAX_CELLS_SHOWN)
        data = self.read(address + CELLS_OFFSET, WORD_BYTES * count)
        return Cells(array("i", data), length, is_boolean)

    def global_(self, name: str) -> int:
        found = self.exports[name]
        assert isinstance(found, wasmtime.Global)
        return int(found.value(self.store))

    def read(self, start: int, size: int) -> bytearray:
        memory = self.exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        return memory.read(self.store, start, start + size)
