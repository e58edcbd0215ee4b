"""List and call the operations of any service, through a stub that is generated for the moment."""

import importlib
import inspect
import json
import secrets
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import NoneType
from typing import Any, get_type_hints

from soapwort.cli import foreign_values as values
from soapwort.cli.entries import write_either
from soapwort.cli.foreign_values import Member
from soapwort.cli.terminal import fail
from soapwort.text.visible import visible
from soapwort_client import Fault, Transport, TransportError
from soapwort_client.generator import write_package
from soapwort_client.generator.description import Operation, Service
from soapwort_client.generator.emitter import emit
from soapwort_client.generator.layout import Layout

_INDENT = "  "


@dataclass(frozen=True, slots=True)
class _Method:
    """`request` is the record that the stub takes whole, if it does not take the fields."""

    name: str
    doc: str
    stub: Any
    python_name: str
    parameters: list[Member]
    request: type | None
    returns: Any

    def call(self, arguments: dict[str, Any], transport: Transport) -> Any:
        if self.request:
            own = {each.python_name for each in values.members_of(self.request)}
            record = self.request(**{k: v for k, v in arguments.items() if k in own})
            arguments = {k: v for k, v in arguments.items() if k not in own} | {"request": record}
        return getattr(self.stub(transport=transport), self.python_name)(**arguments)


def list_operations(services: Sequence[Service], as_json: bool) -> None:
    methods = _methods(services)
    records = {each.__name__: values.members_of(each) for each in _records_taken(methods)}
    lines = []
    for method in methods:
        lines.append(f"{method.name}({_signature(method.parameters)}) -> {_returns(method)}")
        if method.doc:
            lines.append(_INDENT + " ".join(method.doc.split("\n\n")[0].split()))
    if records:
        lines += ["", *(f"{name} = {{{_signature(own)}}}" for name, own in records.items())]
    plain = {
        "operations": [
            {
                "name": each.name,
                "documentation": each.doc,
                "parameters": _described(each.parameters),
                "returns": _returns(each),
            }
            for each in methods
        ],
        "records": {name: _described(own) for name, own in records.items()},
    }
    write_either(plain, lines, as_json)


def call_operation(
    services: Sequence[Service],
    name: str,
    words: Sequence[str],
    transport: Transport,
    as_json: bool,
) -> None:
    methods = _methods(services)
    method = _named(methods, name)
    try:
        arguments = values.read_arguments(method.parameters, words, method.name)
        result = values.to_plain(method.call(arguments, transport))
        parts = ["Done."] if method.returns is NoneType else list(_outline(result))
    except (TypeError, ValueError) as error:  # The stub checks choices and characters too.
        fail(visible(str(error)), "usage")
    except Fault as fault:
        fail(_fault_message(method.name, fault), "server")
    except TransportError as error:
        fail(visible(str(error)), "server")
    except RecursionError:
        fail("an argument or the result is nested too deeply")
    write_either(result, parts, as_json)


def _methods(services: Sequence[Service]) -> list[_Method]:
    layout, package = Layout(services), f"stubs_{secrets.token_hex(8)}"
    with TemporaryDirectory() as folder:
        write_package(emit(services), Path(folder, package))
        sys.path.insert(0, folder)
        try:
            modules = {
                name: importlib.import_module(f"{package}.{name}") for name in layout.modules
            }
        finally:
            sys.path.remove(folder)
    classes = {
        definition: getattr(modules[module], name, None)
        for definition, (module, name) in layout.places.items()
    }
    methods = []
    for service in services:
        # Two portTypes may each have an operation of one name.
        prefix = f"{service.qname.name}." if len(services) > 1 else ""
        for name, each in zip(layout.method_names(service), service.operations, strict=True):
            request = classes.get(each.request.record)
            methods.append(_method(layout, prefix, each, classes[service], name, request))
    return methods


def _method(
    layout: Layout, prefix: str, operation: Operation, stub: Any, python_name: str, request: Any
) -> _Method:
    function, record = getattr(stub, python_name), operation.request.record
    hints = get_type_hints(function)
    takes_record = request is not None and hints.get("request") is request
    wire_names = {
        name: field.qname.name
        for name, field in zip(layout.field_names(record), record.fields, strict=True)
    }
    parameters = []
    for name, parameter in list(inspect.signature(function).parameters.items())[1:]:
        if takes_record and name == "request":
            parameters += values.members_of(request)
        else:
            has_default = parameter.default is not parameter.empty
            parameters.append(Member(wire_names.get(name, name), name, hints[name], has_default))
    return _Method(
        name=prefix + operation.name,
        doc=operation.doc,
        stub=stub,
        python_name=python_name,
        parameters=values.distinct(parameters),
        request=request if takes_record else None,
        returns=hints["return"],
    )


def _named(methods: Sequence[_Method], name: str) -> _Method:
    """Its case and its portType may be left out, where that leaves no doubt."""
    exact = [each for each in methods if each.name == name]
    found = exact or [m for m in methods if f".{m.name}".lower().endswith(f".{name}".lower())]
    if len(found) != 1:
        choices = ", ".join(visible(each.name) for each in found or methods)
        problem = "several operations are" if found else "no operation is"
        fail(f"{problem} named {name}: the service has {choices or 'none'}", "usage")
    return found[0]


def _records_taken(methods: Sequence[_Method]) -> list[type]:
    hints = [each.hint for method in methods for each in method.parameters]
    records: list[type] = []
    for hint in hints:
        if (record := values.record_in(hint)) and record not in records:
            records.append(record)
            hints += [each.hint for each in values.members_of(record)]
    return records


def _signature(members: Sequence[Member]) -> str:
    return ", ".join(
        f"{each.name}{'' if each.required else '?'}: {values.type_name(each.hint)}"
        for each in members
    )


def _described(members: Sequence[Member]) -> list[dict[str, object]]:
    return [
        {"name": each.name, "type": values.type_name(each.hint), "required": each.required}
        for each in members
    ]


def _returns(method: _Method) -> str:
    return "nothing" if method.returns is NoneType else values.type_name(method.returns)


def _fault_message(operation: str, fault: Fault) -> str:
    message = f"{operation} answered with a {fault.fault_code} fault: {fault}"
    if is_dataclass(fault):
        detail = json.dumps(values.to_plain(fault), ensure_ascii=False)
        message += f" ({type(fault).__name__}: {detail})"
    return visible(" ".join(message.split()))


def _outline(plain: Any) -> Iterator[str]:
    """A line for each value, with what it holds indented under it. What is absent is left out."""
    if isinstance(plain, dict) and (present := _present(plain)):
        for name, value in present.items():
            yield from _labelled(f"{name}:", value)
    elif isinstance(plain, list) and plain:
        for value in plain:
            yield from _labelled("-", value)
    elif isinstance(plain, str):
        yield from plain.replace("\r\n", "\n").removesuffix("\n").split("\n")
    else:
        yield json.dumps(plain)


def _present(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value not in (None, [])}


def _labelled(label: str, value: Any) -> list[str]:
    first, *others = _outline(value)
    if label == "-" or not (others or isinstance(value, dict | list)):
        return [f"{label} {first}", *(_INDENT + line for line in others)]
    return [label, *(_INDENT + line for line in (first, *others))]
