"""A registry's entries, for a terminal or as JSON."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from soapwort.cli.records import write_json
from soapwort.cli.results import write
from soapwort.cli.tables import draw
from soapwort.contract.shapes import camel_case
from soapwort.publishing.browsing import Entry, bindings_of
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


def list_services(services: Sequence[uddi.BusinessService], json: bool) -> None:
    rows = [[_names(s), " ".join(_addresses(s)), s.service_key or ""] for s in services]
    table = Table("", ["service", "addresses", "key"], rows)
    _write(services, [table if rows else "No service was found."], json)


def show_entries(entries: Sequence[Entry], json: bool) -> None:
    lines: list[str] = []
    for entry in entries:
        if lines:
            lines.append("")
        lines += _lines(entry)
    _write(entries, lines, json)


def _write(entries: Sequence[Entry], parts: Sequence[str | Table], json: bool) -> None:
    plain = [asdict(each, dict_factory=_with_wire_names) for each in entries]
    write(write_json(plain) if json else draw(parts, sys.stdout.isatty()), None)


def _with_wire_names(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {_wire_name(name): value for name, value in fields}


def _wire_name(name: str) -> str:
    return camel_case(name).replace("tmodel", "tModel").replace("Url", "URL")


def _lines(entry: Entry) -> Iterator[str]:
    kind, key = kind_and_key(entry)
    yield f"{kind} {_names(entry)}"
    facts = [("key", key), *(("about", each.value) for each in entry.description), *_facts(entry)]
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
        case uddi.BindingTemplate(tmodel_instance_details=uddi.TModelInstanceDetails() as details):
            for each in details.tmodel_instance_info:
                yield "follows", each.tmodel_key
                yield from _documents(each.instance_details)
        case uddi.TModel():
            if entry.deleted:
                yield "state", "hidden"
            yield from _documents(entry)


def _documents(holder: uddi.TModel | uddi.InstanceDetails | None) -> Iterator[tuple[str, str]]:
    for each in holder.overview_doc if holder else ():
        if each.overview_url:
            yield "document", each.overview_url.value


def _names(entry: Entry) -> str:
    if isinstance(entry, uddi.BindingTemplate):
        return entry.access_point.value
    names = [entry.name] if isinstance(entry, uddi.TModel) else entry.name
    return ", ".join(each.value for each in names)


def _addresses(service: uddi.BusinessService) -> list[str]:
    return list(dict.fromkeys(each.access_point.value for each in bindings_of(service)))
