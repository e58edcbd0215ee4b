"""A compiler course's machinery as SOAP services. `local` is this package's one public name."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from soapwort_client import Platform

__all__ = ["local"]


def local(*, limits: Mapping[str, int] | None = None) -> "Platform":
    """A platform like that of `soapwort_client.connect`, which works in this process.

    `limits` changes the default ones, by their names: {"nfaStates": 1000}.
    """
    from soapwort.inprocess.platform import local_platform  # A command must not wait for it.

    return local_platform(limits or {})
