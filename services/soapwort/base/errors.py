"""The ways in which a call is refused. The first three also travel, as a fault's detail."""

from dataclasses import dataclass, field
from typing import Annotated

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Help, Long, Shared


@dataclass(eq=False)
class InvalidInput(Exception, Shared):
    """The request, or a regex, grammar or automaton in it, cannot be read."""

    diagnostics: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        first = next(each for each in self.diagnostics if each.severity == "error")
        place = [first.input] if first.input else []
        if first.line is not None:
            place.append(f"line {first.line}, column {first.column}")
        return f"{', '.join(place)}: {first.message}" if place else first.message


@dataclass(eq=False)
class LimitExceeded(Exception, Shared):
    """The work needs more than the server allows. This says nothing of what the answer would be."""

    limit: Annotated[str, Help("The limit's name. The fault's text says what was too large.")]
    allowed: Annotated[Long, Help("The limit's value in this call.")]
    # What was too large, in a sentence. It travels as the fault's text, and not in its detail.
    message: str = field(init=False)

    def __str__(self) -> str:
        return self.message


@dataclass(eq=False)
class Busy(Exception, Shared):
    """No worker was free. Nothing was done, so the call can be sent again."""

    retry_after_seconds: int

    def __str__(self) -> str:
        return f"the server is busy: try again in {self.retry_after_seconds} s"


class ServerFailure(Exception):
    """The server could not finish a call. The message is safe to show to the caller."""


def invalid(
    code: str, message: str, input: str | None = None, hint: str | None = None
) -> InvalidInput:
    """An error that has no place in a text."""
    return InvalidInput((Diagnostic("error", code, message, input, hint=hint),))
