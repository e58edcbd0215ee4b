"""What the functions of one compiled program share, and how they are put together as a module.

Memory holds, in order: scratch space for digits, the strings, the final values, the output, and the
heap. A check that fails stores the number of its site in a global and traps; the host then looks
the site up, so that the compiled code carries no messages.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import Failure
from soapwort.subjects.minijaja.algorithms.syntax import Declaration, Method, Scalar, Variable
from soapwort.subjects.minijaja.limits import HEAP_CELLS, OUTPUT_CHARS

PAGE = 65_536
SCRATCH_BYTES = 16
FINAL_VALUE_BYTES = 8  # The value, and whether there is one.
NO_SITE = -1

ScopedVariable = tuple[Literal["class", "main"], Variable]


@dataclass(frozen=True, slots=True)
class Compiled:
    """`weight` estimates an optimiser's work: each function's length times its variables."""

    text: str
    weight: int
    sites: Sequence[Failure]
    final_variables: Sequence[ScopedVariable]
    final_values_at: int
    output_at: int


def may_be_omega(variable: Variable) -> bool:
    return isinstance(variable, Scalar) and variable.initial is None


class Module:
    def __init__(self, checked: Checked, omega_as_zero: bool) -> None:
        program = checked.program
        self.checked = checked
        self.omega_as_zero = omega_as_zero
        self.seen_by_methods = {d for owner, used in checked.uses.items() if owner for d in used}
        self.sites: list[Failure] = []
        self.uses_heap = False
        self.final_variables: list[ScopedVariable] = []
        for declaration in program.declarations:
            if not isinstance(declaration, Method):
                self.final_variables.append(("class", declaration))
        self.final_variables += [("main", variable) for variable in program.main.variables]
        self.rank: dict[Variable | Declaration, int] = {
            declaration: rank for rank, declaration in enumerate(program.declarations)
        }
        # No method runs before the first initialiser that calls one, so what is declared before
        # that point needs no check that it has been.
        self.first_uncertain = min(
            map(self.rank.__getitem__, checked.calling), default=len(self.rank)
        )
        self._numbers: dict[Variable | Method, int] = {}
        self._data = bytearray()
        self._strings: dict[bytes, int] = {}

    def number(self, declared: Variable | Method) -> int:
        """Compiled code names things by number, so no text of the user's becomes code."""
        return self._numbers.setdefault(declared, len(self._numbers))

    def site(self, failure: Failure) -> int:
        self.sites.append(failure)
        return len(self.sites) - 1

    def string(self, data: bytes) -> int:
        if data not in self._strings:
            self._strings[data] = SCRATCH_BYTES + len(self._data)
            self._data += data
        return self._strings[data]

    def assemble(self, functions: Sequence[str], budget: Budget) -> Compiled:
        final_values = _aligned(SCRATCH_BYTES + len(self._data))
        output = final_values + FINAL_VALUE_BYTES * len(self.final_variables)
        heap = _aligned(output + 4 * budget.allowed(OUTPUT_CHARS) + SCRATCH_BYTES + len(self._data))
        # Half as much again as the cells need leaves room for headers and for gaps between blocks.
        heap_end = heap + _aligned(6 * budget.allowed(HEAP_CELLS) + 16 * PAGE) * self.uses_heap
        constants = {"final_values": final_values, "heap": heap, "heap_end": heap_end}
        counters = {
            "chars_left": budget.allowed(OUTPUT_CHARS),
            "cells_left": budget.allowed(HEAP_CELLS),
            "declared": self.first_uncertain,
            **{f"{kind}{self.number(v)}": 0 for v in self._globals_in_order() for kind in "vs"},
        }
        exported = {
            "output_end": output,
            "failed": NO_SITE,
            "loop": NO_SITE,
            "value": 0,
            "length": 0,
        }
        data = "\\" + self._data.hex("\\") if self._data else ""
        parts = [
            f'(memory (export "memory") {heap_end // PAGE + 1})',
            f'(data (i32.const {SCRATCH_BYTES}) "{data}")',
            *(f"(global ${name} i32 (i32.const {n}))" for name, n in constants.items()),
            *(f"(global ${name} (mut i32) (i32.const {n}))" for name, n in counters.items()),
            *(
                f'(global ${name} (export "{name}") (mut i32) (i32.const {n}))'
                for name, n in exported.items()
            ),
            _runtime("output.wat"),
            _runtime("heap.wat") if self.uses_heap else "",
            *functions,
        ]
        text = "\n".join(["(module", *parts, ")"])
        weight = sum(len(function) * (16 + function.count(" i32)")) for function in functions)
        return Compiled(text, weight, self.sites, self.final_variables, final_values, output)

    def _globals_in_order(self) -> list[Variable]:
        return [
            variable for _, variable in self.final_variables if variable in self.seen_by_methods
        ]


def _aligned(address: int) -> int:
    return -(-address // 8) * 8


@cache
def _runtime(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
