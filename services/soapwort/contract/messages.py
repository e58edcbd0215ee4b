"""A request and a reply as bytes, in whichever protocol, and what turns one into the other."""

from typing import NamedTuple, Protocol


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
    """One service in one protocol. This is all that the server asks of a protocol."""

    @property
    def name(self) -> str:
        """The service's name."""

    def likely_operation(self, request: Request) -> str:
        """The operation that a request seems to name, without parsing it."""

    def answer(self, request: Request, context: object) -> Reply:
        """Run the operation that a request names, with `context` as its first argument."""

    def refuse(self, request: Request, error: Exception) -> Reply:
        """The reply that reports an error."""
