"""Generate a typed Python package from WSDLs, which zeep reads."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from soapwort_client.fetching import Fetcher
from soapwort_client.generator.description import GenerationError, Service
from soapwort_client.generator.emitter import MARK, emit
from soapwort_client.generator.reader import read_services

__all__ = ["GenerationError", "generate", "left_out", "write_package"]


def generate(
    wsdls: Sequence[str],
    fetcher: Fetcher | None = None,
    warn: Callable[[str], None] = warnings.warn,
) -> dict[str, str]:
    """The package's files by name. WSDLs that share a namespace share its classes.

    `warn` is told of each operation that is left out.
    """
    services = read_services(wsdls, fetcher)
    for line in left_out(services):
        warn(line)
    return emit(services)


def left_out(services: Sequence[Service]) -> list[str]:
    return [
        f"{service.qname.name}.{name} is left out: {reason}"
        for service in services
        for name, reason in service.left_out
    ]


def write_package(files: Mapping[str, str], folder: Path) -> None:
    """Replace what was generated in the folder before, and nothing else."""
    ours = {path for path in folder.glob("*.py") if path.read_bytes().startswith(MARK.encode())}
    for path in (folder / name for name in files if name.endswith(".py")):
        if path.exists() and path not in ours:
            raise GenerationError(f"{path} was not generated, so it will not be overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    for path in ours:
        path.unlink()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8", newline="\n")
