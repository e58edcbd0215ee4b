"""A result as people read it. A terminal and a hand-out show the same sentences and tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, TypeVar

from soapwort.base.diagnostics import Diagnostic
from soapwort.render.tables import Markup, Table, write_handout

Result = TypeVar("Result", bound=Any)


@dataclass(frozen=True, slots=True)
class Report:
    """What a result's `report` method returns. A string among the parts is a line of plain text."""

    parts: Sequence[str | Table] = ()
    # False where the answer is a "no", such as a rejected word.
    yes: bool = True
    # A file's whole text, to be written out as it is.
    document: str | None = None


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def remarks(diagnostics: Iterable[Diagnostic]) -> str:
    """A submission's first few diagnostics, for one cell of a table."""
    return "; ".join(
        f"line {each.line}, column {each.column}: {each.message}" if each.line else each.message
        for each in islice(diagnostics, 3)
    )


def with_handout(result: Result, markup: Markup | None) -> Result:
    """The result, with its own report in its field `handout` if a markup was asked for."""
    if markup is None:
        return result
    return replace(result, handout=write_handout(result.report().parts, markup))
