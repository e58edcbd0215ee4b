"""Records to and from JSON, under the names that they have on the wire."""

from typing import Annotated, Any

import msgspec

from soapwort.base.source import Source
from soapwort.cli.texts import Unreadable
from soapwort.contract.shapes import Field, Record, Scalar


def to_builtins(record: Record, value: object) -> dict[str, Any]:
    return {each.wire_name: _plain(each, getattr(value, each.name)) for each in record.fields}


def write_json(value: object) -> str:
    return msgspec.json.format(msgspec.json.encode(value)).decode() + "\n"


def from_json(field: Field, source: Source) -> object:
    try:
        return _built(field, msgspec.json.decode(source.text, type=_schema(field)))
    except msgspec.ValidationError as error:
        raise Unreadable(f"{source.name}: {error}") from None
    except msgspec.DecodeError as error:
        raise Unreadable(f"{source.name}: {error}; --help shows the form") from None


def integer_range(scalar: Scalar) -> range:
    """Operations count on the schema's bounds, so a command keeps to them too."""
    bound = 2**63 if scalar.wide else 2**31
    return range(-bound, bound)


def _plain(field: Field, value: Any) -> object:
    shape = field.shape
    if value is None:
        return None
    if isinstance(shape, Scalar):
        # Python lets a whole number stand for a float, but a server always sends 2.0.
        if shape.type is float:
            return list(map(float, value)) if field.repeated else float(value)
        return value
    return [to_builtins(shape, v) for v in value] if field.repeated else to_builtins(shape, value)


def _schema(field: Field) -> Any:
    """A type for msgspec. Given our records, it would want Python names, and arrays for tuples."""
    shape = field.shape
    kind: Any
    if isinstance(shape, Record):
        kind = msgspec.defstruct(
            shape.name,
            [_struct_field(each) for each in shape.fields],
            rename={f.name: f.wire_name for f in shape.fields},
            kw_only=True,
            forbid_unknown_fields=True,
        )
    elif shape.type is int:
        allowed = integer_range(shape)
        kind = Annotated[int, msgspec.Meta(ge=allowed[0], le=allowed[-1])]
    else:
        kind = shape.type
    return tuple[kind, ...] if field.repeated else kind


def _struct_field(field: Field) -> tuple[str, Any] | tuple[str, Any, None]:
    """A name and a type, and for an optional field the default."""
    if field.required:
        return field.name, _schema(field)
    return field.name, _schema(field) | None, None


def _built(field: Field, value: Any) -> object:
    shape = field.shape
    if isinstance(shape, Scalar):
        return value
    return tuple(_record(shape, v) for v in value) if field.repeated else _record(shape, value)


def _record(record: Record, struct: object) -> object:
    values = {}
    for field in record.fields:
        if (value := getattr(struct, field.name)) is not None:
            values[field.name] = _built(field, value)
    return record.build(**values)
