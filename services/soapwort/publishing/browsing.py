"""Looking entries up in a registry, by name or by key."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from soapwort.publishing.account import is_refusal
from soapwort.registry.errors import Code
from soapwort_client import uddi

PAGE_SIZE = 100

Entry = uddi.BusinessEntity | uddi.BusinessService | uddi.BindingTemplate | uddi.TModel


class Search(NamedTuple):
    """`name` is a whole name, or with `partial` any part of one. Case never matters."""

    name: str
    partial: bool = False
    business: str | None = None


def services(registry: uddi.Inquiry, search: Search) -> Iterator[uddi.BusinessService]:
    escaped = search.name.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
    pattern = f"%{escaped}%" if search.partial else escaped
    qualifiers = uddi.FindQualifiers(find_qualifier=["approximateMatch", "caseInsensitiveMatch"])
    head = 1
    while True:
        page = registry.find_service(
            name=[uddi.Name(value=pattern)],
            find_qualifiers=qualifiers,
            business_key=search.business,
            max_rows=PAGE_SIZE,
            list_head=head,
        )
        found = page.service_infos.service_info if page.service_infos else ()
        if found:
            keys = [each.service_key for each in found]
            yield from registry.get_service_detail(keys).business_service
        if len(found) < PAGE_SIZE:
            return
        head += PAGE_SIZE


def entry(registry: uddi.Inquiry, key: str) -> Entry | None:
    """A key does not say what kind of entry it names, so each kind is tried."""
    getters: list[Callable[[], Sequence[Entry]]] = [
        lambda: registry.get_service_detail([key]).business_service,
        lambda: registry.get_business_detail([key]).business_entity,
        lambda: registry.get_binding_detail([key]).binding_template,
        lambda: registry.get_tmodel_detail([key]).tmodel,
    ]
    for get in getters:
        try:
            return get()[0]
        except uddi.DispositionReport as report:
            if not is_refusal(report, Code.INVALID_KEY_PASSED):
                raise
    return None


def bindings_of(service: uddi.BusinessService) -> Sequence[uddi.BindingTemplate]:
    return service.binding_templates.binding_template if service.binding_templates else ()
