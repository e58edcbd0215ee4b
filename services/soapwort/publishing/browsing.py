"""Looking entries up in a registry, by name or by key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from soapwort.publishing.account import is_refusal
from soapwort.registry.errors import Code
from soapwort_client import uddi

PAGE_SIZE = 100

Entry = uddi.BusinessEntity | uddi.BusinessService | uddi.BindingTemplate | uddi.TModel
E = TypeVar("E", bound=Entry, covariant=True)
T = TypeVar("T")


class Listed(NamedTuple, Generic[E]):
    """`publisher` is the account that saved the entry, as the registry itself recorded it."""

    entry: E
    publisher: str | None


class Search(NamedTuple):
    """`name` is a whole name, or with `partial` any part of one. Its case never matters."""

    name: str
    partial: bool = False
    business: str | None = None
    publisher: str | None = None


def services(registry: uddi.Inquiry, search: Search) -> Iterator[Listed[uddi.BusinessService]]:
    """UDDI cannot search by account, so that filter is applied here."""
    for keys in _pages_of_keys(registry, search):
        owners = publishers(registry, keys)
        wanted = [key for key in keys if key in owners and search.publisher in (None, owners[key])]
        for service in _still_there(wanted, partial(_service_details, registry)):
            yield Listed(service, owners[service.service_key or ""])


def by_name_or_account(
    registry: uddi.Inquiry, search: Search
) -> Iterator[Listed[uddi.BusinessService]]:
    """After the services that the name matches, those of the account that has that name."""
    seen = set()
    for each in services(registry, search):
        seen.add(each.entry.service_key)
        yield each
    if search.name and search.publisher is None:
        for business in _businesses_of(registry, search.name):
            if search.business is None or search.business.lower() == business:
                published = services(registry, Search("", partial=True, business=business))
                yield from (each for each in published if each.entry.service_key not in seen)


def _businesses_of(registry: uddi.Inquiry, account: str) -> Iterator[str]:
    """There are far fewer businesses than services to look through."""
    for head in count(1, PAGE_SIZE):
        page = registry.find_business(
            name=[uddi.Name(value="%")],
            find_qualifiers=["approximateMatch"],
            max_rows=PAGE_SIZE,
            list_head=head,
        )
        keys = [each.business_key for each in page.business_infos or ()]
        yield from (key for key, owner in publishers(registry, keys).items() if owner == account)
        if len(keys) < PAGE_SIZE:
            return


def entry(registry: uddi.Inquiry, key: str) -> Listed[Entry] | None:
    """A key does not say what kind of entry it names, so each kind is tried."""
    getters: list[Callable[[Sequence[str]], Sequence[Entry]]] = [
        partial(_service_details, registry),
        lambda keys: registry.get_business_detail(keys).business_entity,
        lambda keys: registry.get_binding_detail(keys).binding_template,
        lambda keys: registry.get_tmodel_detail(keys).tmodel,
    ]
    for publisher in publishers(registry, [key]).values():
        for get in getters:
            if found := _still_there([key], get):
                return Listed(found[0], publisher)
    return None


def publishers(registry: uddi.Inquiry, keys: Sequence[str]) -> dict[str, str | None]:
    infos = _still_there(keys, lambda some: registry.get_operational_info(some).operational_info)
    return {each.entity_key: each.authorized_name for each in infos}


def bindings_of(service: uddi.BusinessService) -> Sequence[uddi.BindingTemplate]:
    return service.binding_templates.binding_template if service.binding_templates else ()


def documents_of(holder: uddi.TModel | uddi.InstanceDetails | None) -> list[str]:
    documents = holder.overview_doc if holder else ()
    return [each.overview_url.value for each in documents if each.overview_url]


def _pages_of_keys(registry: uddi.Inquiry, search: Search) -> Iterator[list[str]]:
    escaped = search.name.replace("\\", "\\\\").replace("%", "\\%").replace("_", "\\_")
    pattern = f"%{escaped}%" if search.partial else escaped
    qualifiers = uddi.FindQualifiers(find_qualifier=["approximateMatch", "caseInsensitiveMatch"])
    seen: set[str] = set()  # A service that is published meanwhile pushes another to the next page.
    for head in count(1, PAGE_SIZE):
        page = registry.find_service(
            name=[uddi.Name(value=pattern)],
            find_qualifiers=qualifiers,
            business_key=search.business,
            max_rows=PAGE_SIZE,
            list_head=head,
        )
        found = page.service_infos.service_info if page.service_infos else ()
        keys = [each.service_key for each in found if each.service_key not in seen]
        seen.update(keys)
        yield keys
        if len(found) < PAGE_SIZE:
            return


def _service_details(registry: uddi.Inquiry, keys: Sequence[str]) -> Sequence[uddi.BusinessService]:
    return registry.get_service_detail(keys).business_service


def _still_there(keys: Sequence[str], get: Callable[[Sequence[str]], Sequence[T]]) -> Sequence[T]:
    """One key that has gone fails a whole get, and in a class entries come and go all the time."""
    try:
        return get(keys) if keys else []
    except uddi.DispositionReport as report:
        if not is_refusal(report, Code.INVALID_KEY_PASSED):
            raise
    return [found for key in keys for found in _still_there([key], get)] if len(keys) > 1 else []
