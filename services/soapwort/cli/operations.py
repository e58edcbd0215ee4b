"""A command for each operation of a service, made from its signature as the WSDL is."""

import inspect
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.cli import grading, results
from soapwort.cli.arguments import Arguments
from soapwort.cli.help import Manual
from soapwort.cli.parameters import Signature, hyphenated
from soapwort.cli.terminal import EXIT_ERROR, fail
from soapwort.cli.texts import Unreadable
from soapwort.soap.service import Operation, Service
from soapwort.soap.shapes import Record

# Such as -12 or -?[0-9]+. A dash and letters is more likely a short option that we do not have.
_DASHED_TEXT = re.compile(r"-(?!-|[A-Za-z]+\Z)")


def commands_of(service: Service) -> TyperGroup:
    app = typer.Typer(rich_markup_mode=None)
    for operation in service.operations:
        _add_command(app, operation)
    return typer.main.get_group(app)


def _add_command(app: typer.Typer, operation: Operation) -> None:
    function = operation.function
    signature = Signature(function, operation.request)
    manual = Manual(function, signature)
    shape = operation.response.fields[0].shape
    assert isinstance(shape, Record)

    def command(json: bool, out: Path | None, **values: Any) -> None:
        raise typer.Exit(_run(function, Arguments(signature, values), shape, json, out))

    command.__signature__ = inspect.Signature(manual.parameters())  # type: ignore[attr-defined]
    command.__annotations__ = {}
    app.command(
        hyphenated(function.__name__),
        cls=_Command,
        help=manual.description(),
        short_help=manual.summary(),
        epilog=manual.examples(),
    )(command)


def _run(
    function: Callable[..., Any], arguments: Arguments, shape: Record, json: bool, out: Path | None
) -> int:
    """Call the operation, show its result, and return the exit code."""
    try:
        request = arguments.request()
        if arguments.signature.folder:
            grades = grading.grade_folder(function, request, arguments, out)
            arguments.texts.show_diagnostics(grades.result.diagnostics)
            grading.show_grades(grades, shape, json, out)
            return 0
        return results.show(function(Budget(), **request), shape, arguments.texts, json, out)
    except InvalidInput as error:
        arguments.texts.show_diagnostics(error.diagnostics)
        return EXIT_ERROR
    except (LimitExceeded, Unreadable) as error:
        fail(str(error))
    except typer.Exit:
        raise
    except Exception as error:
        # Left to itself Python would exit with 1, which a script takes for the answer "no".
        fail(f"internal error: {error!r}")


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Let a word or a regex begin with a dash, but still refuse a misspelt option."""
        self.make_parser(ctx).parse_args(["-" if _DASHED_TEXT.match(a) else a for a in args])
        ctx.ignore_unknown_options = True
        return super().parse_args(ctx, args)
