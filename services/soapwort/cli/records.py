"""JSON as a command reads and prints it."""

from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.contract.shapes import Field
from soapwort.json.writer import json_bytes
from soapwort.text.files import Unreadable


def write_json(value: object) -> str:
    return json_bytes(value).decode()


def from_json(field: Field, source: Source) -> object:
    from soapwort.json.reader import Reader, parse

    try:
        return Reader().field(field, parse(source.text), field.wire_name)
    except InvalidInput as error:
        raise Unreadable(f"{source.name}: {error} (--help shows the form)") from None
