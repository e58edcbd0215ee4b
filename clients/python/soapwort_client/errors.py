"""The ways in which a call can fail. A wrong argument is a TypeError or a ValueError, as usual."""

# The codes of a fault that is the server's, in SOAP 1.1 and 1.2.
SERVER_FAULT_CODES = ("Server", "Receiver")


class ClientError(Exception):
    """The base of this package's errors."""


class TransportError(ClientError):
    """No usable SOAP reply came: the server is down or slow, or is not the service expected."""

    def __init__(self, *args: object, _transient: bool = False) -> None:
        """`_transient` says that it looks like an outage, rather than a wrong address."""
        super().__init__(*args)
        self._transient = _transient


class Unreachable(TransportError):
    """No connection could be made, so the request was surely not sent."""


class TimedOut(TransportError):
    """The server did not take the request in time, or did not reply in time."""


class ServiceNotFound(ClientError):
    """The registry lists no address for a service, or does not tell which service is meant."""


class Fault(ClientError):
    """The service refused the call. Each fault that a WSDL declares is a generated subclass."""

    fault_code = ""
    fault_string = ""
    # What a Soapwort server's log calls this request.
    request_id = ""

    def __str__(self) -> str:
        if self.request_id and self.fault_code in SERVER_FAULT_CODES:
            return f"{self.fault_string} [request {self.request_id}]"
        return self.fault_string

    def __reduce__(self) -> tuple[object, ...]:
        # By default an exception is unpickled by calling its class, which here needs keywords.
        return Exception.__new__, (type(self),), vars(self)
