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


def identity(entry: Entry) -> tuple[str, str]:
    """The entry's kind and key."""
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
    lines = [line for each in entries for line in ("", *_lines(each))]
    _write(entries, lines[1:], json)


def _write(entries: Sequence[Entry], parts: Sequence[str | Table], json: bool) -> None:
    plain = [asdict(each, dict_factory=_with_wire_names) for each in entries]
    write(write_json(plain) if json else draw(parts, sys.stdout.isatty()), None)


def _with_wire_names(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {
        camel_case(name).replace("tmodel", "tModel").replace("Url", "URL"): v for name, v in fields
    }


def _lines(entry: Entry) -> Iterator[str]:
    kind, key = identity(entry)
    yield f"{kind} {_names(entry)}"
    facts = [("key", key), *(("about", each.value) for each in entry.description), *_facts(entry)]
    for each in entry.category_bag.keyed_reference if entry.category_bag else ():
        scheme = each.tmodel_key.removeprefix("uddi:uddi.org:")
        facts.append(
            ("category", f"{scheme} {each.key_name or ''}".strip() + f" = {each.key_value}")
        )
    yield from (f"  {label:9} {value}" for label, value in facts)
    if isinstance(entry, uddi.BusinessService):
        yield from (f"  {line}" for binding in bindings_of(entry) for line in _lines(binding))


def _facts(entry: Entry) -> Iterator[tuple[str, str]]:
    match entry:
        case uddi.BusinessEntity(business_services=uddi.BusinessServices() as held):
            yield from (("service", f"{_names(s)}  {s.service_key}") for s in held.business_service)
        case uddi.BusinessService():
            yield "business", entry.business_key or ""
        case uddi.BindingTemplate(tmodel_instance_details=uddi.TModelInstanceDetails() as held):
            for each in held.tmodel_instance_info:
                yield "follows", each.tmodel_key
                yield from _documents(each.instance_details)
        case uddi.TModel():
            yield from [("state", "hidden")] * bool(entry.deleted)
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
