"""What a run should give, and the first way in which one falls short of it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from os.path import commonprefix
from typing import Literal

from soapwort.base.wire import Attribute
from soapwort.minijaja.execution import MOST_CELLS_SHOWN
from soapwort.operations.minijaja.running import Variable

_CONTEXT = 100  # The most characters of a line shown on either side of a difference.
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


@dataclass(frozen=True, slots=True)
class Expectation:
    """What a right program writes, and how its variables end. What is left out is not compared.

    A variable with no scope may be main's or the class's. Blanks in a value do not matter.
    """

    output: str | None = None
    variables: tuple[Variable, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Difference:
    """`kind` is output, with a line and a column of it, or variable, with a name.

    `expected` and `actual` are that line, with its line feed, or that value; for two arrays, the
    cell at `index`. One is left out if there is no such line, variable or cell.
    """

    kind: Literal["output", "variable"]
    line: int | None = None
    column: int | None = None
    name: str | None = None
    index: int | None = None
    expected: Attribute[str | None] = None
    actual: Attribute[str | None] = None


def output_difference(expected: str, actual: str) -> Difference | None:
    pairs = zip_longest(_LINE.findall(expected), _LINE.findall(actual))
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got:
            same = len(commonprefix([wanted or "", got or ""]))  # noqa: RUF071
            shown = slice(max(0, same - _CONTEXT), same + _CONTEXT)
            return Difference(
                kind="output",
                line=number,
                column=same + 1,
                expected=wanted and wanted[shown],
                actual=got and got[shown],
            )
    return None


def variable_difference(
    expected: Sequence[Variable], actual: Sequence[Variable]
) -> Difference | None:
    # main's variables come last, so a name without a scope finds the one that main sees.
    values = {(scope, each.name): each.value for each in actual for scope in (each.scope, None)}
    for wanted in expected:
        got = values.get((wanted.scope, wanted.name))
        if got and got.startswith("[") and wanted.value.lstrip().startswith("["):
            for index, (cell, other) in enumerate(zip_longest(cells(wanted.value), cells(got))):
                if cell != other:
                    return Difference(
                        kind="variable", name=wanted.name, index=index, expected=cell, actual=other
                    )
        elif got != wanted.value.strip():
            return Difference(kind="variable", name=wanted.name, expected=wanted.value, actual=got)
    return None


def cells(array: str) -> list[str]:
    """The cells in an array's text, cut short as a run cuts them."""
    found = re.findall(r"[^\[\],\s]+", array)
    return found[:MOST_CELLS_SHOWN] + ["…"] * (len(found) > MOST_CELLS_SHOWN)
