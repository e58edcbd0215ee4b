"""Commands that write WSDLs, and clients from WSDLs."""

import re
from pathlib import Path
from typing import Annotated

import typer

from soapwort.cli.access import access
from soapwort.cli.registry_options import DEFAULT_SERVER, By, Server, reported
from soapwort.cli.terminal import fail, warn
from soapwort.server.settings import Settings

_FILE_OR_URL = re.compile(r".*[/\\:@].*|.*\.(wsdl|xml|xsd)", re.IGNORECASE | re.DOTALL)


def stubs(
    wsdl: Annotated[
        list[str],
        typer.Argument(
            help="The file or URL of each WSDL, or the name or key of one service in the registry."
        ),
    ],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The folder that becomes the package.")
    ],
    by: By = None,
    server: Server = DEFAULT_SERVER,
) -> None:
    """Generate a typed Python client package from WSDLs, or for a service in the registry.

    Example: soapwort stubs HelloService --by ada --out hello

    Example: soapwort stubs 'http://127.0.0.1:8000/soap/lexer?wsdl' --out lexer_client
    """
    from soapwort_client.generator import GenerationError, write_package

    try:
        if by or any(map(_is_in_registry, wsdl)):
            files = _from_registry(wsdl, by, server)
        else:
            files = _from_wsdls(wsdl, server)
        write_package(files, out)
    except (GenerationError, OSError) as error:
        fail(str(error))
    typer.echo(f"Wrote {', '.join(files)} in {out}")


def _is_in_registry(argument: str) -> bool:
    """A file of that name comes first, and a mistyped path stays a missing file."""
    if argument.lower().startswith("uddi:"):
        return True
    return not (_FILE_OR_URL.fullmatch(argument) or Path(argument).is_file())


def _from_wsdls(wsdls: list[str], server: str) -> dict[str, str]:
    from soapwort.publishing.account import fetcher_for
    from soapwort_client.fetching import Fetcher
    from soapwort_client.generator import generate

    typed = access(for_server=False)
    with reported():
        fetcher = Fetcher(typed.ca_file) if typed.headers else fetcher_for(server, access())
        return generate([fetcher.admit(each, typed.headers) for each in wsdls], fetcher, warn)


def _from_registry(names: list[str], by: str | None, server: str) -> dict[str, str]:
    from soapwort.cli.lookups import bound_service, connected
    from soapwort_client import Unreachable
    from soapwort_client.generator.emitter import emit

    if len(names) > 1:
        name = next(filter(_is_in_registry, names), names[0])
        fail(f"{name} is not a file, and a service from the registry needs a package of its own")
    with reported(), connected(server) as inquiry:
        try:
            return emit(bound_service(inquiry, server, names[0], by))
        except Unreachable as error:
            fail(f"{names[0]} is not a file, and the registry cannot be asked: {error}")


def wsdl(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="The folder to write into.")],
) -> None:
    """Write every service's WSDL, with the default address.

    Example: soapwort wsdl --out wsdl
    """
    from soapwort.soap.endpoint import Endpoint
    from soapwort.soap.ports import service_ports
    from soapwort.soap.uddi import REGISTRY_PORTS
    from soapwort.soap.wsdl import XML_XSD, XML_XSD_NAME

    files = {f"uddi/{XML_XSD_NAME}": XML_XSD}
    for service in (*service_ports(), *REGISTRY_PORTS):
        name = service.path.removeprefix("/soap").lstrip("/")
        files[f"{name}.wsdl"] = Endpoint(service).wsdl(f"http://{Settings.bind}")
    for name, data in files.items():
        try:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).write_bytes(data)
        except OSError as error:
            fail(f"cannot write {out / name}: {error.strerror}")
    typer.echo(f"Wrote {', '.join(sorted(files))} in {out}")
