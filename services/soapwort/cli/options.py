"""The options that every command for an operation has, shortcuts included."""

from pathlib import Path
from typing import Annotated

import typer

from soapwort.cli.server import checked_url

Json = Annotated[bool, typer.Option("--json", help="Give the result, or the error, as JSON.")]
Out = Annotated[Path | None, typer.Option("--out", metavar="FILE", help="Write to a file.")]
GradesOut = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write the grades to a CSV file.")
]
Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        envvar="SOAPWORT_SERVER",
        metavar="URL",
        help="Send the work to a server.",
        callback=checked_url,
    ),
]


def wants_json(json: bool, out: Path | None) -> bool:
    return json or (out is not None and out.suffix.lower() == ".json")
