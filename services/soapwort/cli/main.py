"""The commands, gathered under one name."""

from inspect import signature
from typing import Annotated

import typer

from soapwort.cli import assignments, compilers, contracts, minijaja, registry, server, users
from soapwort.cli.access import with_access
from soapwort.cli.services import ServiceGroup
from soapwort.cli.typer_classes import Command, Root
from soapwort.contract.catalogue import ASSIGNMENT, SERVICES

app = typer.Typer(
    cls=Root,
    help="A compiler course's lexers, parsers, automata and MiniJaJa, as SOAP services.\n\n"
    "Each command has a --help, and works without a server. The exit code is 0 when it is done, "
    "1 when the answer is no, and 2 for an error.",
    epilog="\b\nExample: soapwort automata match-words '(a|b)*abb' abb",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    # Rich's help takes as long to import as all the rest, and reads a regex's [a-z] as markup.
    rich_markup_mode=None,
)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"soapwort {version('soapwort')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


app.command()(server.serve)
for command in (minijaja.run, minijaja.check, minijaja.compile, minijaja.debug):
    app.command()(command)
app.command()(compilers.check_compiler)
app.command()(compilers.generate)
app.command()(compilers.shrink)
app.command()(contracts.stubs)
app.command()(contracts.wsdl)
for name, (summary, _) in SERVICES.items():
    group = typer.Typer(cls=ServiceGroup, help=summary, short_help=summary, no_args_is_help=True)
    app.add_typer(group, name=name)
    if name == ASSIGNMENT:
        for own in (assignments.check, assignments.grade, assignments.export):
            group.command(cls=Command)(own)
app.add_typer(registry.registry, name="registry")
app.add_typer(users.user, name="user")
for group in (app, registry.registry, users.user):
    for declared in group.registered_commands:
        declared.cls = Command
        if declared.callback and {"server", "registry"} & set(
            signature(declared.callback).parameters
        ):
            declared.callback = with_access(declared.callback)
