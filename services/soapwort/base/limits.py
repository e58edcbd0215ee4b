"""Limits as people name them, such as nfaStates=1000, read into fields of a `Budget`."""

from collections.abc import Iterable
from dataclasses import fields
from difflib import get_close_matches

from soapwort.base.budget import DEFAULT_BUDGET, Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid

FIELDS = {
    DEFAULT_BUDGET.exceeded(field.name).limit: field.name
    for field in fields(Budget)
    if field.name != "started"
}
_MOST_DIGITS = 18


def read_limits(written: Iterable[str]) -> dict[str, int]:
    limits = {}
    for each in written:
        name, _, value = each.partition("=")
        digits = value.replace(",", "").replace("_", "")
        if name not in FIELDS:
            guess = "".join(f": try {n}" for n in get_close_matches(name[:50], FIELDS, 1))
            raise invalid("limit", f"there is no limit {quoted(name)}{guess}")
        if not (digits.isdecimal() and len(digits) <= _MOST_DIGITS and int(digits)):
            raise invalid("limit", f"write the limit as {name}=N, with a whole number from 1 up")
        limits[FIELDS[name]] = int(digits)
    return limits
