"""A small registry in memory, which lists this server alone.

A server knows its own services. So when the database fails, inquiries about nothing else are
answered from here, and callers in any language can still find the services and compute.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import QueuePool, create_engine, event, select

from soapwort.registry import builtin, store
from soapwort.registry.builtin import Listing
from soapwort.registry.database import WAIT_SECONDS, Database, configure_sqlite
from soapwort.registry.entities import BindingTemplate
from soapwort.registry.family import key_of
from soapwort.registry.tables import NEVER, entities, metadata


@dataclass(frozen=True, slots=True)
class Standby:
    database: Database
    keys: frozenset[str]  # Of all its entries.
    bindings: tuple[str, ...]  # The keys of this server's bindings.
    lapsed: bool = False  # Their lease in the real database is over, or never began.

    def holds(self, keys: Collection[str]) -> bool:
        return bool(keys) and self.keys.issuperset(map(str.lower, keys))


def new_standby(listings: Sequence[Listing], bindings: Sequence[BindingTemplate]) -> Standby:
    # The data lives in the one connection, which threads take in turn.
    engine = create_engine(
        "sqlite://",
        poolclass=QueuePool,
        pool_size=1,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        connect_args={"check_same_thread": False},
    )
    event.listen(engine, "connect", configure_sqlite)
    database = Database(engine)
    with database.writing() as transaction:
        connection = transaction.connection
        connection.exec_driver_sql("PRAGMA temp_store = MEMORY")  # The disk may be full.
        metadata.create_all(connection)
        builtin.seed(transaction, listings)
        store.put(transaction, None, bindings)
        connection.execute(entities.update().values(expires=NEVER))
        keys = frozenset(connection.scalars(select(entities.c.key)))
    return Standby(database, keys, tuple(map(key_of, bindings)))
