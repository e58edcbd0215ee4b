"""Describe the JSON endpoints in OpenAPI 3.1.

A record has one schema for requests and another for replies. A request may leave a field out and
may add none. A reply has every field, and a later release may add more.
"""

from enum import StrEnum
from functools import cache
from importlib.metadata import version
from typing import Any

from soapwort.base.budget import Limit
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import Busy, InvalidInput, LimitExceeded
from soapwort.contract.catalogue import all_services
from soapwort.contract.limits import LARGEST_LIMIT, all_limits
from soapwort.contract.service import Service
from soapwort.contract.shapes import (
    COMMON,
    Field,
    Record,
    Scalar,
    documentation,
    integer_range,
    record_of,
)
from soapwort.json.endpoint import MEDIA_TYPE, REFUSALS, JsonEndpoint, json_endpoints
from soapwort.json.writer import json_bytes

Json = dict[str, Any]

OPENAPI_PATH = "/openapi.json"
_ABOUT = (
    "A compiler course's lexers, parsers, automata and MiniJaJa. A wrong subject, such as a "
    "rejected word or a program that fails, is a result with the status 200. A query parameter "
    "lowers one of the server's limits for one call."
)
_ERRORS = {
    "400": ("InvalidInput", documentation(InvalidInput)),
    "413": ("RequestTooLarge", "The request is past the limit requestBytes."),
    "422": ("LimitExceeded", documentation(LimitExceeded)),
    "500": ("ServerFailure", "The server could not finish the call."),
    "503": ("Busy", documentation(Busy)),
}
_TYPES: dict[type, str] = {str: "string", int: "integer", float: "number", bool: "boolean"}


def openapi(base_url: str) -> bytes:
    return json_bytes(_document() | {"servers": [{"url": base_url}]})


@cache
def _document() -> Json:
    services = all_services()
    schemas = _Schemas(services)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Soapwort", "version": version("soapwort"), "description": _ABOUT},
        "servers": [],
        "tags": [{"name": each.name, "description": each.doc} for each in services],
        "paths": {each.path: {"post": _post(each, schemas)} for each in json_endpoints(services)},
        "components": {
            "parameters": {name: _parameter(limit) for name, limit in all_limits().items()},
            "responses": {name: _error_response(name, text) for name, text in _ERRORS.values()},
            "schemas": {"ErrorReply": _error_reply(schemas), **schemas.named},
        },
    }


def _post(endpoint: JsonEndpoint, schemas: "_Schemas") -> Json:
    operation = endpoint.operation
    request = schemas.of(operation.request, in_request=True)
    result = schemas.of(operation.result, in_request=False)
    errors = {status: _reference("responses", name) for status, (name, _) in _ERRORS.items()}
    return {
        "operationId": f"{endpoint.name}_{operation.name}",
        "tags": [endpoint.name],
        "description": operation.doc,
        # All of them, since a subject also counts against the limits of those that it builds on.
        "parameters": [_reference("parameters", name) for name in all_limits()],
        "requestBody": {"required": True, **_content(request)},
        "responses": {"200": {"description": operation.result.doc, **_content(result)}, **errors},
    }


def _parameter(limit: Limit) -> Json:
    return {
        "name": limit.name,
        "in": "query",
        "description": f"Stop if {limit.excess.format('N')}. {limit.note}".strip(),
        "schema": {"type": "integer", "format": "int64", "minimum": 1, "maximum": LARGEST_LIMIT},
    }


def _error_response(name: str, description: str) -> Json:
    response = {"description": description, **_content(_reference("schemas", "ErrorReply"))}
    if name == "Busy":
        wait = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    return response


def _error_reply(schemas: "_Schemas") -> Json:
    kinds = ", ".join(each.kind for each in REFUSALS.values())
    diagnostic = schemas.of(record_of(Diagnostic, COMMON), in_request=False)
    fields = {
        "kind": {"type": "string", "description": f"One of {kinds}."},
        "message": {"type": "string", "description": "What went wrong, for people."},
        "limit": {"type": ["string", "null"], "description": "The limit that was passed."},
        "allowed": {"type": ["integer", "null"], "format": "int64", "description": "Its value."},
        "diagnostics": {"type": "array", "items": diagnostic},
    }
    error = {"type": "object", "properties": fields, "required": list(fields)}
    return {"type": "object", "properties": {"error": error}, "required": ["error"]}


class _Schemas:
    """Gathers the named schemas: Automata.LanguageInput, Automata.ConvertResult, Diagnostic."""

    def __init__(self, services: tuple[Service, ...]) -> None:
        self.named: Json = {}
        self._prefixes = {COMMON: ""} | {each.namespace: f"{each.name}." for each in services}

    def of(self, shape: Scalar | Record, in_request: bool) -> Json:
        if isinstance(shape, Scalar):
            return _scalar(shape, in_request)
        name = self._prefixes[shape.namespace] + shape.name + ("Input" if in_request else "")
        if name not in self.named:
            self.named[name] = self._record(shape, in_request)
        return _reference("schemas", name)

    def _record(self, record: Record, in_request: bool) -> Json:
        schema = {
            "type": "object",
            "description": record.doc,
            "properties": {each.wire_name: self._field(each, in_request) for each in record.fields},
            "required": [f.wire_name for f in record.fields if f.required or not in_request],
        }
        return schema | {"additionalProperties": False} if in_request else schema

    def _field(self, field: Field, in_request: bool) -> Json:
        schema = self.of(field.shape, in_request)
        if field.repeated:
            schema = {"type": "array", "items": schema}
            if field.required and in_request:
                schema["minItems"] = 1
        # In a request, null is as good as leaving a field out.
        if not field.required and (in_request or field.nullable):
            schema = _or_null(schema)
        if description := f"{field.help} {schema.get('description', '')}".strip():
            schema["description"] = description
        return schema


def _scalar(scalar: Scalar, in_request: bool) -> Json:
    schema: Json = {"type": _TYPES.get(scalar.type, "string")}
    if scalar.type is float:
        schema["format"] = "double"
    if scalar.type is int:
        schema["format"] = "int64" if scalar.wide else "int32"
    # Only requests are bound, so that a new value in a reply breaks no client.
    if in_request and scalar.type is int:
        schema |= {"minimum": integer_range(scalar)[0], "maximum": integer_range(scalar)[-1]}
    if in_request and issubclass(scalar.type, StrEnum):
        schema |= {"enum": list(scalar.type), "description": documentation(scalar.type)}
    return schema


def _or_null(schema: Json) -> Json:
    if "$ref" in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | choices


def _content(schema: Json) -> Json:
    return {"content": {MEDIA_TYPE: {"schema": schema}}}


def _reference(section: str, name: str) -> Json:
    return {"$ref": f"#/components/{section}/{name}"}
