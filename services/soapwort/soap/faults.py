"""SOAP faults, and which fault each error becomes."""

import logging
import traceback
from dataclasses import dataclass
from typing import Literal

from soapwort.base.errors import Busy, InvalidInput, LimitExceeded, ServerFailure

log = logging.getLogger(__name__)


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
            # An exception's message may quote the caller's text, so only its frames are logged.
            frames = "".join(traceback.format_tb(error.__traceback__, limit=-20))
            log.error("internal error: %s\n%s", type(error).__name__, frames)
            return Fault("Server", "internal error")
