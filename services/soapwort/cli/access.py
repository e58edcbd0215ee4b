"""The options --header and --ca-file, which every command that can call a server has."""

import inspect
import os
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from soapwort.cli.terminal import fail

if TYPE_CHECKING:
    from soapwort_client.access import Access

HEADERS_VARIABLE = "SOAPWORT_HEADERS"

_OPTIONS = {
    "header": Annotated[
        list[str] | None,
        typer.Option(
            metavar="'NAME: VALUE'", help="An HTTP header for the server. May be repeated."
        ),
    ],
    "ca_file": Annotated[
        Path | None,
        typer.Option(envvar="SOAPWORT_CA_FILE", metavar="FILE", help="A private CA to trust."),
    ],
}


class _Typed(NamedTuple):
    headers: list[str]
    ca_file: Path | None


_typed: ContextVar[_Typed] = ContextVar("typed")


def with_access(command: Callable[..., None]) -> Callable[..., None]:
    """The command with the two options, which it reads with `access` when it makes a call."""

    def wrapper(header: list[str] | None, ca_file: Path | None, **others: Any) -> None:
        _typed.set(_Typed(header or [], ca_file))
        command(**others)

    keyword = inspect.Parameter.KEYWORD_ONLY
    added = [inspect.Parameter(n, keyword, default=None, annotation=a) for n, a in _OPTIONS.items()]
    own = inspect.signature(command).parameters.values()
    wrapper.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapper.__name__, wrapper.__doc__, wrapper.__annotations__ = (
        command.__name__,
        command.__doc__,
        {},
    )
    return wrapper


def access(*, for_server: bool = True) -> "Access":
    """The variable's headers stay set for other commands, so they are for the server alone."""
    from soapwort_client.access import Access, read_headers, trusting

    lines, ca_file = _typed.get()
    if for_server and not lines:
        lines = [line for line in os.environ.get(HEADERS_VARIABLE, "").splitlines() if line.strip()]
    try:
        trusting(ca_file)
        return Access(read_headers(lines), ca_file)
    except ValueError as error:
        fail(str(error), "usage")
