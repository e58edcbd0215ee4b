"""Telling a machine's plain-text table from its JFLAP file."""

import re
from enum import StrEnum

from soapwort.base.pasted import as_typed

_XML_START = re.compile(r"\s*<(?:\?xml|!--|structure|(?P<doctype>!DOCTYPE))")


class MachineFormat(StrEnum):
    """Our plain-text `table`, or a `jflap` file."""

    TABLE = "table"
    JFLAP = "jflap"


def format_of_file(name: str | None) -> MachineFormat | None:
    """The format that a file's name gives, if it gives one."""
    if name and name.lower().endswith(".jff"):
        return MachineFormat.JFLAP
    return None


def format_of_text(text: str, *, may_be_regex: bool = False) -> MachineFormat:
    """JFLAP if the text starts as XML does. JFLAP writes no DOCTYPE, but a regex may match one."""
    found = _XML_START.match(as_typed(text))
    if not found or (may_be_regex and found["doctype"]):
        return MachineFormat.TABLE
    return MachineFormat.JFLAP


def is_jflap(text: str) -> bool:
    """For a text that may also be a regex."""
    return format_of_text(text, may_be_regex=True) is MachineFormat.JFLAP
