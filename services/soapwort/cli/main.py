"""The commands, gathered under one name."""

import typer

from soapwort.api.catalogue import SUMMARIES
from soapwort.cli import contracts, minijaja, registry, server, users
from soapwort.cli.services import ServiceGroup

app = typer.Typer(
    help="A compiler course's lexers, parsers, automata and MiniJaJa, as SOAP services.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Rich's help takes as long to import as all the rest, and reads a regex's [a-z] as markup.
    rich_markup_mode=None,
)
app.command()(server.serve)
for command in (minijaja.run, minijaja.check, minijaja.compile, minijaja.debug):
    app.command()(command)
app.command()(contracts.stubs)
app.command()(contracts.wsdl)
for name, summary in SUMMARIES.items():
    app.add_typer(typer.Typer(), name=name, cls=ServiceGroup, help=summary, no_args_is_help=True)
app.add_typer(registry.registry, name="registry")
app.add_typer(users.user, name="user")
