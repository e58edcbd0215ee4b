"""What the functions of one compiled program share, and how they are put together as a module.

Memory holds, in order: scratch space for digits, the limit on steps, the strings, the final values,
the output, and the heap. A check that fails stores the number of its site in a global and traps;
the host then looks the site up, so that the compiled code carries no messages.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from soapwort.base.budget import Budget
from soapwort.subjects.minijaja.algorithms.checker import Checked
from soapwort.subjects.minijaja.algorithms.execution import Failure
from soapwort.subjects.minijaja.algorithms.syntax import (
    Declaration,
    Method,
    Scalar,
    Type,
    Variable,
    can_complete,
)
from soapwort.subjects.minijaja.algorithms.wasm.inlining import Size
from soapwort.subjects.minijaja.limits import HEAP_CELLS, OUTPUT_CHARS

PAGE = 65_536
STEP_LIMIT_AT = 16
STRINGS_AT = STEP_LIMIT_AT + 8
WORD_BYTES = 4
FINAL_VALUE_BYTES = 2 * WORD_BYTES  # The value, and whether there is one.
CELLS_OFFSET = 2 * WORD_BYTES  # An array's length and its number of references come first.
NO_SITE = -1

_ALIGNMENT = 8
_MAX_BYTES_PER_CHAR = 4
# Half as much again as the cells need, and some pages, leave room for headers and for gaps.
_HEAP_BYTES_PER_CELL = WORD_BYTES * 3 // 2
_SPARE_HEAP_BYTES = 16 * PAGE
# In a function's weight, what its length alone costs is that of this many variables.
_BASE_WEIGHT = 16

ScopedVariable = tuple[Literal["class", "main"], Variable]


@dataclass(frozen=True, slots=True)
class Compiled:
    """`weight` estimates an optimiser's work: each function's length times its variables."""

    text: str
    strings: bytes  # The host copies them in, as a data segment would be more code to compile.
    weight: int
    sizes: Mapping[Method, Size]
    sites: Sequence[Failure]
    final_variables: Sequence[ScopedVariable]
    final_values_at: int
    output_at: int


def may_be_omega(variable: Variable) -> bool:
    return isinstance(variable, Scalar) and variable.initial is None


class Module:
    def __init__(
        self, checked: Checked, omega_as_zero: bool, plain_sizes: Mapping[Method, Size] | None
    ) -> None:
        program = checked.program
        self.checked = checked
        self.omega_as_zero = omega_as_zero
        self.plain_sizes = plain_sizes  # From an earlier translation, if this one may inline.
        self.sizes: dict[Method, Size] = {}  # Those that this translation finds.
        self.may_lack_result = {
            each
            for each in program.declarations
            if isinstance(each, Method)
            and each.type is not Type.VOID
            and can_complete(each.body.instructions)
        }
        self.seen_by_methods: set[Declaration | Variable] = set()
        for method, used in checked.uses.items():
            if method is not None:
                self.seen_by_methods |= used
        self.sites: list[Failure] = []
        self.uses_heap = self.releases_arrays = False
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
            (self.rank[each] for each in checked.initialised_by_call), default=len(self.rank)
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
            self._strings[data] = STRINGS_AT + len(self._data)
            self._data += data
        return self._strings[data]

    def assemble(self, functions: Sequence[str], budget: Budget) -> Compiled:
        final_values = _aligned(STRINGS_AT + len(self._data))
        output = final_values + FINAL_VALUE_BYTES * len(self.final_variables)
        # The last write may pass the limit, by a number's digits or by any of the strings.
        overshoot = STRINGS_AT + len(self._data)
        heap = _aligned(output + _MAX_BYTES_PER_CHAR * budget.allowed(OUTPUT_CHARS) + overshoot)
        heap_end = heap
        if self.uses_heap:
            cell_bytes = _HEAP_BYTES_PER_CELL * budget.allowed(HEAP_CELLS)
            heap_end += _aligned(cell_bytes + _SPARE_HEAP_BYTES)
        constants = {"final_values": final_values, "heap": heap, "heap_end": heap_end}
        counters = {
            "chars_left": budget.allowed(OUTPUT_CHARS),
            "cells_left": budget.allowed(HEAP_CELLS),
            "declared": self.first_uncertain,
        }
        for _, variable in self.final_variables:
            if variable in self.seen_by_methods:
                number = self.number(variable)
                counters[f"v{number}"] = counters[f"s{number}"] = 0
        exported = {
            "output_end": output,
            "failed": NO_SITE,
            "value": 0,
            "length": 0,
        }
        parts = [
            f'(memory (export "memory") {heap_end // PAGE + 1})',
            *(f"(global ${name} i32 (i32.const {n}))" for name, n in constants.items()),
            *(f"(global ${name} (mut i32) (i32.const {n}))" for name, n in counters.items()),
            *(
                f'(global ${name} (export "{name}") (mut i32) (i32.const {n}))'
                for name, n in exported.items()
            ),
            _runtime("output.wat"),
            _runtime("heap.wat") if self.uses_heap else "",
            _runtime("release.wat") if self.releases_arrays else "",
            *functions,
        ]
        text = "\n".join(["(module", *parts, ")"])
        weight = sum(map(_weight, functions))
        return Compiled(
            text=text,
            strings=bytes(self._data),
            weight=weight,
            sizes=self.sizes,
            sites=self.sites,
            final_variables=self.final_variables,
            final_values_at=final_values,
            output_at=output,
        )


def _weight(function: str) -> int:
    variables = function.count(" i32)")
    return len(function) * (_BASE_WEIGHT + variables)


def _aligned(address: int) -> int:
    return (address + _ALIGNMENT - 1) // _ALIGNMENT * _ALIGNMENT


@cache
def _runtime(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
