"""A request and a reply as bytes, in whichever protocol, and what turns one into the other."""

import logging
import traceback
from typing import NamedTuple, Protocol

from soapwort.base.errors import ServerFailure

log = logging.getLogger(__name__)


class Request(NamedTuple):
    body: bytes
    media_type: str = ""
    charset: str | None = None
    id: str = ""


class Reply(NamedTuple):
    status: int
    content_type: str
    body: bytes
    # For the log and the metrics.
    operation: str = ""
    error: str = ""  # Its kind, such as Busy, if the call failed.


class Responder(Protocol):
    """What answers at one route. This is all that the server asks of a protocol."""

    @property
    def name(self) -> str:
        """The service's name."""

    def likely_operation(self, request: Request) -> str:
        """The operation that a request seems to name, without parsing it."""

    def answer(self, request: Request, context: object) -> Reply:
        """Run the operation that a request names, with `context` as its first argument."""

    def refuse(self, request: Request, error: Exception) -> Reply:
        """The reply that reports an error."""


def internal_error(error: Exception) -> ServerFailure:
    """Log a bug, and return what the caller is told of it."""
    # An exception's message may quote the caller's text, so only its frames are logged.
    frames = "".join(traceback.format_tb(error.__traceback__, limit=-20))
    log.error("internal error: %s\n%s", type(error).__name__, frames)
    return ServerFailure("internal error")
