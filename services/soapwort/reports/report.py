"""A result as people read it. A terminal and a hand-out show the same sentences and tables."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from operator import attrgetter
from typing import Annotated, Any, TypeVar

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Help
from soapwort.reports.tables import Markup, Table, write_handout

Result = TypeVar("Result", bound=Any)

_MAX_REMARKS = 3

# The field `handout` of a request, and that of its reply.
Handout = Annotated[Markup | None, Help("Also write the result as a hand-out.")]
HandoutText = Annotated[str | None, Help("The hand-out, if one was asked for.")]


@dataclass(frozen=True, slots=True)
class Report:
    """What a result's `report` method returns. A string among the parts is a line of plain text."""

    parts: Sequence[str | Table] = ()
    # False where the answer is a "no", such as a rejected word.
    yes: bool = True
    # A file's whole text, to be written out as it is.
    document: str | None = None


def counted(count: int, noun: str, plural: str | None = None) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"


def as_sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}."


def remarks(diagnostics: Iterable[Diagnostic]) -> str:
    """A submission's first few diagnostics, for one cell of a table."""
    return "; ".join(
        f"line {each.line}, column {each.column}: {each.message}" if each.line else each.message
        for each in islice(diagnostics, _MAX_REMARKS)
    )


def with_handout(
    result: Result,
    markup: Markup | None,
    budget: Budget,
    report: Callable[[], Report] | None = None,
) -> Result:
    """The result, with a report in its field `handout` if a markup was asked for.

    By default that is the result's own report.
    """
    if markup is None:
        return result
    # A long name that many records share is one string so far, but a report copies it.
    budget.check(REPLY_CHARS, _characters([result]))
    parts = (report or result.report)().parts
    return replace(result, handout=write_handout(parts, markup, budget))


def _characters(values: Sequence[Any]) -> int:
    """The length of all the strings within values of one type."""
    present = [value for value in values if value is not None]
    if not present:
        return 0
    first = present[0]
    if isinstance(first, str):
        return sum(map(len, present))
    if names := getattr(first, "__match_args__", None):  # It is a record, with these fields.
        return sum(_characters(list(map(attrgetter(name), present))) for name in names)
    if isinstance(first, tuple):
        return _characters(list(chain.from_iterable(present)))
    return 0
