"""Answer JSON requests for one operation: bytes in, bytes out, whatever the bytes."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import Busy, InvalidInput, LimitExceeded, ServerFailure, invalid
from soapwort.base.wire import NOT_XML
from soapwort.contract.catalogue import SERVICES, load_service
from soapwort.contract.messages import Reply, Request, internal_error
from soapwort.contract.service import Operation, Service
from soapwort.json.reader import Reader, parse
from soapwort.json.writer import check_length, error_form, json_bytes, to_builtins
from soapwort.text.decoding import decode

ROUTE = "/json"
MEDIA_TYPE = "application/json"


class Refusal(NamedTuple):
    status: int
    kind: str
    logged_as: str  # As SOAP's fault is.


REFUSALS: dict[type[Exception], Refusal] = {
    InvalidInput: Refusal(400, "invalidInput", "InvalidInput"),
    LimitExceeded: Refusal(422, "limitExceeded", "LimitExceeded"),
    ServerFailure: Refusal(500, "server", "Server"),
    Busy: Refusal(503, "busy", "Busy"),
}


@dataclass(frozen=True, slots=True)
class JsonEndpoint:
    service: Service
    operation: Operation

    @property
    def name(self) -> str:
        return self.service.name

    @property
    def path(self) -> str:
        return f"{ROUTE}/{self.service.name.lower()}/{self.operation.name}"

    def likely_operation(self, request: Request) -> str:
        return self.operation.name

    def answer(self, request: Request, context: object) -> Reply:
        assert isinstance(context, Budget)
        operation = self.operation
        try:
            # An operation is given no text that it could not be given by SOAP.
            arguments = Reader(NOT_XML).record(operation.request, parse(_text(request)))
            result = operation.function(context, **arguments)
            check_length(operation.result, result, context)
            body = json_bytes(to_builtins(operation.result, result))
        except MemoryError:
            raise
        except Exception as error:
            return self.refuse(request, error)
        return Reply(200, MEDIA_TYPE, body, operation.name)

    def refuse(self, request: Request, error: Exception) -> Reply:
        return _refusal(error)._replace(operation=self.operation.name)


def json_endpoints(services: Iterable[Service]) -> list[JsonEndpoint]:
    return [JsonEndpoint(service, each) for service in services for each in service.operations]


def is_json(path: str) -> bool:
    return path == ROUTE or path.startswith(f"{ROUTE}/")


def no_operation(path: str) -> Reply:
    """The reply for a path that `is_json`, but that no endpoint has."""
    subject = path.removeprefix(f"{ROUTE}/").partition("/")[0].lower()
    if subject in SERVICES:
        names = one_of([each.name for each in load_service(subject).operations])
        advice = f"after {ROUTE}/{subject}/ comes {names}"
    else:
        advice = f"try {ROUTE}/SERVICE/Operation, where SERVICE is {one_of(list(SERVICES))}"
    error = invalid("http", f"there is no operation at {quoted(path)}: {advice}")
    return _refusal(error)._replace(status=404, error="Client")


def _text(request: Request) -> str:
    """The media type is not looked at, since curl and fetch each send another unless told."""
    charset = request.charset or "utf-8"
    try:
        text = decode(request.body, charset, "strict")
    except LookupError:
        raise invalid("json", f"unknown charset {quoted(charset)}") from None
    except UnicodeDecodeError as error:
        # The decoder was not given a byte-order mark.
        place = len(request.body) - len(error.object) + error.start + 1
        message = f"byte {place} of the request cannot be decoded: send it as UTF-8"
        raise invalid("json", message) from None
    if not text.strip():
        raise invalid("json", "the request is empty: POST its fields as a JSON object")
    return text


def _refusal(error: Exception) -> Reply:
    if type(error) not in REFUSALS:
        error = internal_error(error)
    status, kind, logged_as = REFUSALS[type(error)]
    body = json_bytes(error_form(kind, str(error), error))
    return Reply(status, MEDIA_TYPE, body, error=logged_as)
