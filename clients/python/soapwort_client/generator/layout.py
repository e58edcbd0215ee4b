"""Decide the modules of a package, one for each XML namespace, and the name of everything in it."""

import re
from collections.abc import Iterator, Sequence

from soapwort_client.generator.description import Enumeration, Record, Service
from soapwort_client.generator.text import Scope, pascal_case, snake_case

Definition = Enumeration | Record | Service

MAX_MODULE_NAME_CHARS = 40

# What generated modules may import, and from where, in the order in which they do it.
IMPORTS = {
    "collections.abc": ("Sequence",),
    "dataclasses": ("dataclass", "field"),
    "decimal": ("Decimal",),
    "typing": ("Annotated", "ClassVar", "Literal"),
    "soapwort_client.runtime": (
        *("AnyXml", "Attribute", "Content", "Element", "Fault", "ListWrapper", "NoReply"),
        *("OneOf", "Repetition", "Stub", "Wildcard", "XmlName"),
    ),
}
_GLOBALS = (
    *(name for names in IMPORTS.values() for name in names),
    *("annotations", "bool", "bytes", "float", "int", "list", "mro", "property", "self", "str"),
    *("Directory", "Services"),
)
# Many fields have these names, so the types are reached through their module.
DATETIME_TYPES = ("date", "datetime", "time")
_EXCEPTION_MEMBERS = ("add_note", "args", "fault_code", "fault_string", "with_traceback")
_STUB_MEMBERS = (
    "address",
    "default_address",
    "service_name",
    "service_namespace",
    "soap12",
    "transport",
)


class Layout:
    def __init__(self, services: Sequence[Service]) -> None:
        definitions = list(dict.fromkeys(_definitions(services)))
        modules = Scope([*_GLOBALS, "datetime"])
        namespaces = dict.fromkeys(map(home_namespace, definitions))
        module_of = {name: modules.claim(_module_name(name)) for name in namespaces}
        scopes = {module: Scope(_GLOBALS) for module in module_of.values()}

        # Their fields say the names of their types, which SOAP encoding sends with each value.
        self.labelled = set(_reachable(_encoded_requests(services)))
        self.modules: dict[str, list[Definition]] = {module: [] for module in sorted(scopes)}
        self.places: dict[Definition, tuple[str, str]] = {}
        for definition in definitions:
            module = module_of[home_namespace(definition)]
            self.modules[module].append(definition)
            self.places[definition] = (
                module,
                scopes[module].claim(pascal_case(definition.qname.name)),
            )

    def field_names(self, record: Record) -> list[str]:
        """A field hides whatever has its name from the annotations that follow it."""
        scope = Scope(_GLOBALS + _EXCEPTION_MEMBERS if record.is_fault else _GLOBALS)
        return [scope.claim(snake_case(field.qname.name)) for field in record.fields]

    def method_names(self, service: Service) -> list[str]:
        scope = Scope(_GLOBALS + _STUB_MEMBERS)
        return [scope.claim(snake_case(operation.name)) for operation in service.operations]


def home_namespace(definition: Definition) -> str:
    """An extension goes in its base's module, since modules may import each other in a circle."""
    root = definition.lineage[-1] if isinstance(definition, Record) else definition
    return root.qname.namespace


def _definitions(services: Sequence[Service]) -> Iterator[Definition]:
    """Services come first, then faults, so that theirs are the plain names if two would clash."""
    yield from services
    operations = [operation for service in services for operation in service.operations]
    records = [fault.record for operation in operations for fault in operation.faults]
    records += [record for operation in operations for record in operation.records]
    for record in _reachable(records):
        yield record
        yield from (f.type for f in record.fields if isinstance(f.type, Enumeration))


def _encoded_requests(services: Sequence[Service]) -> list[Record]:
    operations = [each for service in services for each in service.operations if each.encoded]
    headers = [each.header for each in operations if each.header]
    return [*headers, *(each.request.record for each in operations)]


def _reachable(roots: Sequence[Record]) -> Iterator[Record]:
    records, seen = list(roots), set()
    for record in records:
        if record not in seen:
            seen.add(record)
            yield record
            records += [*record.parts, *record.extensions]


def _module_name(namespace: str) -> str:
    """The last part of the namespace that is not a version or a date."""
    parts = [part for part in re.split("[:/#]", namespace) if not re.fullmatch(r"v?[\d.-]*", part)]
    if not parts:
        return "records"
    name = parts[-1].removesuffix(".wsdl").removesuffix(".xsd")
    return snake_case(name)[:MAX_MODULE_NAME_CHARS]
