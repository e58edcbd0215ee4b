"""SOAP faults, and which fault each error becomes."""

from dataclasses import dataclass
from typing import Literal

from soapwort.base.errors import Busy, InvalidInput, LimitExceeded, ServerFailure
from soapwort.contract.messages import internal_error


@dataclass(eq=False)
class Fault(Exception):
    """The codes are those of SOAP 1.1. `detail` is a record that the service declares."""

    code: Literal["Client", "Server", "VersionMismatch", "MustUnderstand"]
    reason: str
    detail: object = None
    not_understood: tuple[str, ...] = ()


def fault_for(error: Exception) -> Fault:
    match error:
        case Fault():
            return error
        case InvalidInput() | LimitExceeded():
            return Fault("Client", str(error), error)
        case Busy():
            return Fault("Server", str(error), error)
        case ServerFailure():
            return Fault("Server", str(error))
        case _:
            return fault_for(internal_error(error))
