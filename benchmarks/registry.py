"""How a search's time grows with the registry: 1,000 services against 100,000.

    python benchmarks/registry.py [--postgres]

A search is timed from the request's bytes to the reply's, with no HTTP. Each gives as many hits on
its page at both sizes. The exit status is 1 if one that an index can answer takes over three times
as long at the larger size.
"""

import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from harness import median_ms, print_table

from soapwort.contract.messages import Request
from soapwort.registry import store
from soapwort.registry.caller import Caller
from soapwort.registry.database import Database, open_database
from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BusinessEntity,
    BusinessService,
    CategoryBag,
    KeyedReference,
    Name,
)
from soapwort.registry.family import with_children, with_keys
from soapwort.registry.keys import new_key
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.uddi import INQUIRY

SIZES = (1_000, 100_000)
PER_BUSINESS = 500
PAGE = 20
ROUNDS = 40
MAX_GROWTH = 3


def qualified(*names: str) -> str:
    qualifiers = "".join(f"<findQualifier>{name}</findQualifier>" for name in names)
    return f"<findQualifiers>{qualifiers}</findQualifiers>"


def within(**values: str) -> str:
    references = (
        f'<keyedReference tModelKey="uddi:example.org:{scheme}" keyValue="{value}"/>'
        for scheme, value in values.items()
    )
    return f"<categoryBag>{''.join(references)}</categoryBag>"


APPROXIMATE, ANY_CASE = "approximateMatch", "caseInsensitiveMatch"
# Each with the hits on its page.
SEARCHES = {
    "Name": ("<name>Service 000123</name>", 1),
    "Name in any case": (qualified(ANY_CASE) + "<name>SERVICE 000123</name>", 1),
    "Start of a name": (qualified(APPROXIMATE) + "<name>Service 00012%</name>", 10),
    "Start of a name in any case": (
        qualified(APPROXIMATE, ANY_CASE) + "<name>sERVICE 00012%</name>",
        10,
    ),
    "Category of 10 services": (within(course="12"), 10),
    "Category of a tenth of all, first page": (within(topic="3"), PAGE),
    "Both categories": (within(topic="3", course="12"), 1),
    "Name and large category": ("<name>Service 000123</name>" + within(topic="3"), 1),
}
# These must look at a share of the whole registry.
SCANS = {
    "Middle of a name": (qualified(APPROXIMATE) + "<name>% 00012%</name>", 10),
    "Large category by date": (qualified("sortByDateDesc") + within(topic="3"), PAGE),
}


def main() -> int:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        new_url = postgres(stack) if "--postgres" in sys.argv else lambda: None
        databases = [open_database(folder / str(size), new_url()) for size in SIZES]
        for database, size in zip(databases, SIZES, strict=True):
            fill(stack.enter_context(closing(database)), size)
        growth = compare(databases, "Search", SEARCHES)
        compare(databases, "Scan", SCANS)
    return int(growth > MAX_GROWTH)


def compare(databases: list[Database], heading: str, searches: dict[str, tuple[str, int]]) -> float:
    """Print a table, and return the largest growth in it."""
    rows, growths = [], []
    for title, (criteria, hits) in searches.items():
        small, large = median_ms(ROUNDS, *(partial(search, d, criteria, hits) for d in databases))
        growths.append(large / small)
        rows.append([title, f"{small:.1f} ms", f"{large:.1f} ms", f"{large / small:.1f}×"])
    print_table([heading, *(f"{size:,} services" for size in SIZES), "Growth"], rows)
    return max(growths)


def postgres(stack: ExitStack) -> Callable[[], str]:
    sys.path.append(str(Path(__file__).parent.parent))
    from tests.postgres import Postgres

    return stack.enter_context(Postgres()).new_database


def fill(database: Database, size: int) -> None:
    for business in businesses(size):
        with database.writing() as transaction:
            store.put(transaction, None, [business])
    if not database.is_sqlite:  # Its autovacuum would do this within a minute.
        with database.writing() as transaction:
            transaction.connection.exec_driver_sql("ANALYZE")


def businesses(size: int) -> Iterator[BusinessEntity]:
    numbers = random.Random(1).sample(range(size), size)
    for first in range(0, size, PER_BUSINESS):
        key = new_key()
        services = [service(number, key) for number in numbers[first : first + PER_BUSINESS]]
        alone = BusinessEntity(name=(Name(value=f"Business {first}"),), business_key=key)
        yield with_children(alone, services)


def service(number: int, business: str) -> BusinessService:
    key = new_key()
    references = tuple(
        KeyedReference(t_model_key=f"uddi:example.org:{scheme}", key_value=str(value))
        for scheme, value in (("course", number // 10), ("topic", number % 10))
    )
    alone = BusinessService(
        name=(Name(value=f"Service {number:06}"),),
        category_bag=CategoryBag(keyed_reference=references),
    )
    binding = BindingTemplate(access_point=AccessPoint(value=f"http://service.invalid/{number}"))
    return with_children(with_keys(alone, key, business), [with_keys(binding, new_key(), key)])


ENDPOINT = Endpoint(INQUIRY)


def search(database: Database, criteria: str, hits: int) -> None:
    body = (
        '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>'
        f'<find_service xmlns="{INQUIRY.namespace}" maxRows="{PAGE}">{criteria}</find_service>'
        "</s:Body></s:Envelope>"
    )
    reply = ENDPOINT.answer(Request(body.encode(), "text/xml", None), Caller(database))
    assert reply.body.count(b"serviceKey=") == hits, reply.body


if __name__ == "__main__":
    sys.exit(main())
