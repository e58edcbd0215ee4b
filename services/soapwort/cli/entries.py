"""A registry's entries, for a terminal or as JSON."""

import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from soapwort.cli.records import write_json
from soapwort.cli.results import write
from soapwort.cli.tables import draw
from soapwort.contract.shapes import camel_case
from soapwort.publishing.browsing import Entry, Listed, bindings_of, documents_of
from soapwort.reports.tables import Table
from soapwort_client import uddi


def kind_and_key(entry: Entry) -> tuple[str, str]:
    match entry:
        case uddi.BusinessEntity():
            return "business", entry.business_key or ""
        case uddi.BusinessService():
            return "service", entry.service_key or ""
        case uddi.BindingTemplate():
            return "binding", entry.binding_key or ""
    return "tModel", entry.tmodel_key or ""


def publisher_of(listed: Listed[Entry]) -> str:
    """An account's name has no blank, so none can pass for the other two answers."""
    is_orphan = isinstance(listed.entry, uddi.TModel) and listed.entry.deleted
    return listed.publisher or ("a removed account" if is_orphan else "the server")


def service_table(services: Sequence[Listed[uddi.BusinessService]]) -> Table:
    rows = [
        [_names(s.entry), publisher_of(s), " ".join(_addresses(s.entry)), s.entry.service_key or ""]
        for s in services
    ]
    return Table("", ["service", "publisher", "addresses", "key"], sorted(rows))


def list_services(services: Sequence[Listed[uddi.BusinessService]], as_json: bool) -> None:
    table = service_table(services) if services else "No service was found."
    write_either(_plain(services), [table], as_json)


def show_entries(entries: Sequence[Listed[Entry]], as_json: bool) -> None:
    lines: list[str] = []
    for listed in entries:
        if lines:
            lines.append("")
        lines += _lines(listed.entry, ("publisher", publisher_of(listed)))
    write_either(_plain(entries), lines, as_json)


def write_either(plain: object, parts: Sequence[str | Table], as_json: bool) -> None:
    """Write a stranger's text. JSON need not escape every control character, so this does."""
    if as_json:
        text = write_json(plain)
        write("".join(c if c.isprintable() or c == "\n" else _escaped(c) for c in text), None)
    else:
        write(draw(parts, sys.stdout.isatty()), None)


def _escaped(char: str) -> str:
    return json.dumps(char).strip('"')


def _plain(entries: Sequence[Listed[Entry]]) -> list[dict[str, Any]]:
    return [
        {"publisher": publisher} | asdict(entry, dict_factory=_with_wire_names)
        for entry, publisher in entries
    ]


def _with_wire_names(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {_wire_name(name): value for name, value in fields}


def _wire_name(name: str) -> str:
    return camel_case(name).replace("tmodel", "tModel").replace("Url", "URL")


def _lines(entry: Entry, *first_facts: tuple[str, str]) -> Iterator[str]:
    kind, key = kind_and_key(entry)
    yield f"{kind} {_names(entry)}"
    about = [("about", each.value) for each in entry.description]
    facts = [*first_facts, ("key", key), *about, *_facts(entry)]
    for each in entry.category_bag.keyed_reference if entry.category_bag else ():
        scheme = each.tmodel_key.removeprefix("uddi:uddi.org:")
        name = f"{scheme} {each.key_name or ''}".strip()
        facts.append(("category", f"{name} = {each.key_value}"))
    yield from (f"  {label:9} {value}" for label, value in facts)
    if isinstance(entry, uddi.BusinessService):
        yield from (f"  {line}" for binding in bindings_of(entry) for line in _lines(binding))


def _facts(entry: Entry) -> Iterator[tuple[str, str]]:
    match entry:
        case uddi.BusinessEntity(business_services=uddi.BusinessServices() as services):
            for service in services.business_service:
                yield "service", f"{_names(service)}  {service.service_key}"
        case uddi.BusinessService():
            yield "business", entry.business_key or ""
            if not bindings_of(entry):
                yield "state", "it has no address"
        case uddi.BindingTemplate(tmodel_instance_details=uddi.TModelInstanceDetails() as details):
            for each in details.tmodel_instance_info:
                yield "follows", each.tmodel_key
                yield from _documents(each.instance_details)
        case uddi.TModel():
            if entry.deleted:
                yield "state", "hidden"
            yield from _documents(entry)


def _documents(holder: uddi.TModel | uddi.InstanceDetails | None) -> Iterator[tuple[str, str]]:
    return (("document", url) for url in documents_of(holder))


def _names(entry: Entry) -> str:
    if isinstance(entry, uddi.BindingTemplate):
        return entry.access_point.value
    names = [entry.name] if isinstance(entry, uddi.TModel) else entry.name
    return ", ".join(each.value for each in names)


def _addresses(service: uddi.BusinessService) -> list[str]:
    return list(dict.fromkeys(each.access_point.value for each in bindings_of(service)))
