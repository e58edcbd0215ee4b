"""UDDI's error codes, and the report in which they travel."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated

from soapwort.base.wire import Attribute, Content, Help
from soapwort.registry.entities import structure


@structure
class ErrInfo:
    """An error's message, with its code."""

    value: Content[str]
    err_code: Annotated[
        Attribute[str], Help("UDDI's name for the error, such as E_invalidKeyPassed.")
    ]


@structure
class Result:
    """One error."""

    err_info: ErrInfo | None = None
    errno: Annotated[Attribute[int], Help("UDDI's number for the error.")]


@structure
class DispositionReport:
    """Why the registry refused a call."""

    result: tuple[Result, ...]


class Code(Enum):
    TOO_MANY_OPTIONS = "E_tooManyOptions", 10030
    UNSUPPORTED = "E_unsupported", 10050
    AUTH_TOKEN_EXPIRED = "E_authTokenExpired", 10110
    AUTH_TOKEN_REQUIRED = "E_authTokenRequired", 10120
    USER_MISMATCH = "E_userMismatch", 10140
    UNKNOWN_USER = "E_unknownUser", 10150
    ACCOUNT_LIMIT_EXCEEDED = "E_accountLimitExceeded", 10160
    INVALID_KEY_PASSED = "E_invalidKeyPassed", 10210
    BUSY = "E_busy", 10400
    FATAL_ERROR = "E_fatalError", 10500
    VALUE_NOT_ALLOWED = "E_valueNotAllowed", 20210
    KEY_UNAVAILABLE = "E_keyUnavailable", 40100
    RESULT_SET_TOO_LARGE = "E_resultSetTooLarge", 40300
    INVALID_COMBINATION = "E_invalidCombination", 40500

    def __init__(self, err_code: str, errno: int) -> None:
        self.err_code = err_code
        self.errno = errno

    def report(self, message: str) -> DispositionReport:
        info = ErrInfo(value=message, err_code=self.err_code)
        return DispositionReport(result=(Result(err_info=info, errno=self.errno),))


@dataclass(eq=False)
class RegistryError(Exception):
    code: Code
    message: str

    def __str__(self) -> str:
        return self.message
