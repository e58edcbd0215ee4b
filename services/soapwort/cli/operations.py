"""A command for each operation of a service, made from its signature as the WSDL is."""

import inspect
from functools import partial
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from soapwort.cli import results
from soapwort.cli.access import with_access
from soapwort.cli.arguments import Arguments
from soapwort.cli.calls import calling
from soapwort.cli.failures import reported
from soapwort.cli.help import CommandHelp
from soapwort.cli.options import wants_json
from soapwort.cli.parameters import Signature, hyphenated
from soapwort.cli.typer_classes import TextCommand
from soapwort.contract.service import Operation, Service


def commands_of(service: Service, typed: str | None) -> TyperGroup:
    """All of a service's commands, or only the one named `typed`: each takes a while to make."""
    app = typer.Typer(rich_markup_mode=None)
    named = [each for each in service.operations if hyphenated(each.function.__name__) == typed]
    for operation in named or service.operations:
        _add_command(app, service.name.lower(), operation)
    return typer.main.get_group(app)


def _add_command(app: typer.Typer, service: str, operation: Operation) -> None:
    function = operation.function
    signature = Signature(function, operation.request)
    help = CommandHelp(operation, signature)
    shape = operation.result

    def command(json: bool, out: Path | None, server: str | None, **values: Any) -> None:
        json = wants_json(json, out)
        arguments = Arguments(signature, values, None if json else out)
        with reported(arguments.texts):
            request = arguments.request()
            with calling(service, server) as call:
                work = partial(call, function, **request)
                if signature.folder:
                    from soapwort.cli.grading import grade_folder, show_grades

                    grades = grade_folder(work, arguments, out)
                    arguments.texts.show_diagnostics(grades.result.diagnostics)
                    show_grades(grades, shape, json, out)
                else:
                    raise typer.Exit(results.show(work(), shape, arguments.texts, json, out))

    command.__signature__ = inspect.Signature(help.parameters())  # type: ignore[attr-defined]
    command.__annotations__ = {}
    app.command(
        hyphenated(function.__name__),
        cls=TextCommand,
        help=help.description(),
        short_help=help.summary(),
    )(with_access(command))
