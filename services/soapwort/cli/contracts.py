"""Commands that write WSDLs, and clients from WSDLs."""

from pathlib import Path
from typing import Annotated

import typer

from soapwort.cli.terminal import fail, visible
from soapwort.server.settings import Settings


def stubs(
    wsdl: Annotated[list[str], typer.Argument(help="The file or URL of each WSDL.")],
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="The folder that becomes the package.")
    ],
) -> None:
    """Generate a typed Python client package from WSDLs.

    Example: soapwort stubs 'http://127.0.0.1:8000/soap/lexer?wsdl' --out lexer_client
    """
    from soapwort_client.generator import GenerationError, generate, write_package

    try:
        files = generate(wsdl, warn=lambda text: typer.echo(f"warning: {visible(text)}", err=True))
        write_package(files, out)
    except (GenerationError, OSError) as error:
        fail(str(error))
    typer.echo(f"Wrote {', '.join(files)} in {out}")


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
