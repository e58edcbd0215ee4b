"""Run a compiled program in wasmtime, and read its output and final values from its memory.

Most runs are shorter than an optimiser takes to start. So a program is first tried on Winch,
wasmtime's one-pass compiler, with few steps and a small stack. If it needs more, it starts again on
Cranelift. It has no input and counts its own steps, so both give the same answer.
"""

import ctypes
import struct
import threading
from array import array
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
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
    STEP_LIMIT_AT,
    STRINGS_AT,
    WORD_BYTES,
    Compiled,
)
from soapwort.subjects.minijaja.limits import COMPILED_CHARS, OUTPUT_CHARS, STEPS

# Enough for the full depth in methods of a thousand locals. Untouched pages cost nothing.
# Python on Windows refuses a thread's stack of 256 MB or more.
WASM_STACK = 247 << 20
THREAD_STACK = WASM_STACK + (8 << 20)

# The first try. These steps take about as long as Cranelift does over a short program.
QUICK_STEPS = 3_000_000
QUICK_STACK = 256 << 10  # Any thread has room for this.

# Cranelift can take minutes and gigabytes over a large function, so large programs stay on Winch.
MAX_OPTIMIZED_WEIGHT = 4_000_000  # See `Compiled.weight`.
WINCH = 2  # Its number in wasmtime's C API.

CLOCK_SECONDS = 0.1  # Between two checks of the deadline.
_STOP = -1  # As a limit on steps, it ends a run at its next check.
_STACK_IS_FULL = Failure(Overrun.DEPTH, None)


def run_native(
    checked: Checked, budget: Budget, omega_as_zero: bool, whole_arrays: bool
) -> Execution:
    """Without `whole_arrays`, only the cells that are shown are copied out of its memory."""
    compiled = compile_program(checked, budget, omega_as_zero)
    budget.check(COMPILED_CHARS, len(compiled.text))
    optimize = compiled.weight <= MAX_OPTIMIZED_WEIGHT
    if optimize:
        if execution := _try_quickly(compiled, budget, whole_arrays):
            return execution
        compiled = compile_program(checked, budget, omega_as_zero, compiled.sizes)
    with _loaded(compiled, _engine(WASM_STACK, optimize=optimize)) as machine:
        return machine.execution(_run_until_deadline(machine, budget), budget, whole_arrays)


def _try_quickly(compiled: Compiled, budget: Budget, whole_arrays: bool) -> Execution | None:
    """None if the program needs more steps or more stack than a first try has."""
    allowed = budget.allowed(STEPS)
    with _loaded(compiled, _engine(QUICK_STACK, optimize=False)) as machine:
        machine.step_limit.value = min(allowed, QUICK_STEPS)
        failure = machine.run()
        needs_steps = failure and failure.cause is Overrun.STEPS and allowed > QUICK_STEPS
        if needs_steps or failure is _STACK_IS_FULL:
            return None
        return machine.execution(failure, budget, whole_arrays)


def _run_until_deadline(machine: "_Machine", budget: Budget) -> Failure | None:
    machine.step_limit.value = budget.allowed(STEPS)
    # WebAssembly runs on its caller's stack, and only a new thread can be given a large one.
    previous = threading.stack_size(THREAD_STACK)
    with ThreadPoolExecutor(max_workers=1) as thread:
        try:
            running = thread.submit(machine.run)
        except RuntimeError as error:  # There is no room for the thread's stack.
            raise MemoryError from error
        finally:
            threading.stack_size(previous)
        try:
            # Steps bound the instructions but not the time: a cache miss counts no more than a hit.
            while not wait([running], timeout=CLOCK_SECONDS).done:
                if budget.seconds_left() < 0:
                    machine.step_limit.value = _STOP
            return running.result()
        finally:
            machine.step_limit.value = _STOP  # For Ctrl-C.


@cache
def _engine(stack: int, *, optimize: bool) -> wasmtime.Engine:
    config = wasmtime.Config()
    config.wasm_relaxed_simd = config.wasm_simd = False
    config.parallel_compilation = False
    config.max_wasm_stack = stack
    # wasmtime refuses a stack larger than its asynchronous one. Its Python package has no setter
    # for that, and answers the refusal with a segmentation fault.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK)
    if not optimize:
        _bindings.wasmtime_config_strategy_set(config.ptr(), WINCH)
        config.cranelift_opt_level = "none"  # It still compiles the way in from Python.
    return wasmtime.Engine(config)


@contextmanager
def _loaded(compiled: Compiled, engine: wasmtime.Engine) -> Iterator["_Machine"]:
    with wasmtime.Module(engine, compiled.text) as module, wasmtime.Store(engine) as store:
        yield _Machine(compiled, module, store)


class _Machine:
    def __init__(self, compiled: Compiled, module: wasmtime.Module, store: wasmtime.Store) -> None:
        self.compiled = compiled
        self.store = store
        try:
            self.exports = wasmtime.Instance(store, module, []).exports(store)
        except wasmtime.WasmtimeError as error:  # With no imports, only its memory can be lacking.
            raise MemoryError from error
        memory = self.exports["memory"]
        assert isinstance(memory, wasmtime.Memory)
        # It never grows, and so never moves.
        self.memory = memoryview(memory.get_buffer_ptr(store)).cast("B")
        self.memory[STRINGS_AT : STRINGS_AT + len(compiled.strings)] = compiled.strings
        self.step_limit = ctypes.c_int64.from_buffer(self.memory, STEP_LIMIT_AT)

    def run(self) -> Failure | None:
        main = self.exports["main"]
        assert isinstance(main, wasmtime.Func)
        try:
            main(self.store)
        except wasmtime.Trap as trap:
            return self.failure(trap)
        return None

    def failure(self, trap: wasmtime.Trap) -> Failure:
        if trap.trap_code is wasmtime.TrapCode.STACK_OVERFLOW:
            return _STACK_IS_FULL
        if (site := self.global_("failed")) == NO_SITE:
            raise trap
        failure = self.compiled.sites[site]
        if failure.cause is Overrun.STEPS and self.step_limit.value == _STOP:
            return Failure(Overrun.TIME, failure.span)
        return replace(failure, value=self.global_("value"), length=self.global_("length"))

    def execution(self, failure: Failure | None, budget: Budget, whole_arrays: bool) -> Execution:
        values = () if failure else tuple(self.final_values(whole_arrays))
        return Execution(self.output(budget), values, failure)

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

    def read(self, start: int, size: int) -> bytes:
        return bytes(self.memory[start : start + size])
