"""The commands, gathered under one name."""

import typer

from soapwort.cli import contracts, minijaja, server

app = typer.Typer(
    help="A compiler course's lexers, parsers, automata and MiniJaJa, as SOAP services.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(server.serve)
for command in (minijaja.run, minijaja.check, minijaja.compile, minijaja.debug):
    app.command()(command)
app.command()(contracts.stubs)
app.command()(contracts.wsdl)
app.add_typer(server.user, name="user")
