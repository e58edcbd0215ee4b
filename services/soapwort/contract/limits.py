"""Every limit that a caller or a server can set, and reading them as written: nfaStates=1000."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from soapwort.base.budget import Limit
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.contract.catalogue import SUBJECTS

_SHARED = ("soapwort.base.budget", "soapwort.drawing.limits", "soapwort.reports.limits")
_MAX_DIGITS = 18  # So that any limit fits in 64 bits.
LARGEST_LIMIT = 10**_MAX_DIGITS - 1
_MAX_COMPARED = 50  # Of a misspelt name's characters.


def shared_limits() -> list[Limit]:
    return [limit for module in _SHARED for limit in _declared_in(module)]


def limits_of(subject: str) -> list[Limit]:
    module = f"soapwort.subjects.{subject}.limits"
    return _declared_in(module) if find_spec(module) else []


@cache
def all_limits() -> dict[str, Limit]:
    """By name."""
    own = (limit for subject in SUBJECTS for limit in limits_of(subject))
    return {limit.name: limit for limit in (*shared_limits(), *own)}


def read_limits(written: Iterable[str]) -> dict[Limit, int]:
    limits = {}
    for each in written:
        name, _, value = each.partition("=")
        limit = _named(name)
        limits[limit] = _number(name, value)
    return limits


def _declared_in(module: str) -> list[Limit]:
    return [each for each in vars(import_module(module)).values() if isinstance(each, Limit)]


def _named(name: str) -> Limit:
    if name in all_limits():
        return all_limits()[name]
    message = f"there is no limit {quoted(name)}"
    if similar := get_close_matches(name[:_MAX_COMPARED], all_limits(), n=1):
        message += f": try {similar[0]}"
    raise invalid("limit", message)


def _number(name: str, written: str) -> int:
    digits = written.replace(",", "").replace("_", "")
    if digits.isdecimal() and len(digits) <= _MAX_DIGITS and int(digits) > 0:
        return int(digits)
    raise invalid("limit", f"write the limit as {name}=N, with a whole number from 1 up")
