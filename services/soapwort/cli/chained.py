"""Take a list out of what another command printed with --json, so that commands can be piped."""

import msgspec

from soapwort.base.source import Source
from soapwort.contract.shapes import Field
from soapwort.text.files import Unreadable


class _Remark(msgspec.Struct):
    message: str
    severity: str = "error"
    line: int | None = None
    column: int | None = None


class _Printed(msgspec.Struct):
    """The parts of a result, or of a failure, that say whether its lists are whole."""

    error: _Remark | None = None
    diagnostics: tuple[_Remark, ...] = ()


def list_in(source: Source, field: Field) -> Source:
    """The field's list, if the JSON is a result with one of that name, and else the JSON itself."""
    try:
        parts = msgspec.json.decode(source.text, type=dict[str, msgspec.Raw])
        printed = msgspec.json.decode(source.text, type=_Printed)
    except msgspec.DecodeError:
        return source
    for remark in filter(None, [printed.error, *printed.diagnostics]):
        if remark.severity == "error":
            place = f"line {remark.line}, column {remark.column}: " if remark.line else ""
            cause = f"{place}{remark.message}"
            raise Unreadable(f"{source.name} is from a command that met an error: {cause}")
    if field.wire_name not in parts:
        return source
    listed = bytes(parts[field.wire_name]).decode()
    count = bytes(parts.get(f"{field.wire_name.removesuffix('s')}Count", b"0"))
    if count != b"0" and not listed.strip("[] \t\r\n"):
        hint = "leave out --summary-only"
        raise Unreadable(f"{source.name} counts the {field.name} but does not list them: {hint}")
    return Source(listed, source.name)
