"""Put entities into the tables and remove them. Who may do so is decided elsewhere."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, bindparam, func, select, union

from soapwort.registry import index
from soapwort.registry.database import SECOND, Transaction
from soapwort.registry.entities import Entity, TModel
from soapwort.registry.family import (
    children_of,
    descend,
    key_of,
    kind_of,
    parent_key_of,
    with_children,
)
from soapwort.registry.leases import lease_of
from soapwort.registry.tables import NEVER, accounts, entities

# An entity's size is its document's, and these for the rows and index entries that come with it.
ENTITY_BYTES = 512
TERM_BYTES = 128


class Entry(NamedTuple):
    """What is known of an entity without reading it."""

    key: str
    kind: str
    parent: str | None
    position: int
    owner: str | None
    hidden: bool
    size: int
    created: int
    modified: int
    touched: int


def entries(transaction: Transaction, keys: Collection[str]) -> dict[str, Entry]:
    query = select(*(entities.c[name] for name in Entry._fields)).where(
        entities.c.key.in_(keys), transaction.is_live(entities)
    )
    return {row.key: Entry(*row) for row in transaction.connection.execute(query)}


def put(transaction: Transaction, owner: str | None, saved: Sequence[Entity]) -> None:
    """Add, replace or move entities whose keys are all given. Children left out are kept."""
    connection, everything = transaction.connection, list(descend(saved))
    old = entries(transaction, [key_of(each) for each in everything])
    positions = _positions(transaction, saved, old)
    rows = [_row(each, positions[key_of(each)], owner, transaction.now) for each in everything]
    if added := [row | {"created": transaction.now} for row in rows if row["key"] not in old]:
        connection.execute(entities.insert(), added)
    if old:
        changed = [{"old": row.pop("key"), **row} for row in rows if row["key"] in old]
        connection.execute(entities.update().where(entities.c.key == bindparam("old")), changed)
        index.drop(connection, list(old))
    index.add(connection, everything)
    growth = Counter({owner: sum(row["size"] for row in rows)})
    for entry in old.values():
        growth[entry.owner] -= entry.size
    _charge(transaction, growth.items())
    touch(transaction, [*map(parent_key_of, saved), *(entry.parent for entry in old.values())])


def remove(transaction: Transaction, condition: ColumnElement[bool]) -> None:
    """Delete the entities that meet the condition, with all that is in them."""
    connection = transaction.connection
    chosen = select(entities.c.key).where(condition).correlate(None)
    if connection.scalar(chosen.limit(1)) is None:
        return
    children = select(entities.c.key).where(entities.c.parent.in_(chosen)).correlate(None)
    grandchildren = select(entities.c.key).where(entities.c.parent.in_(children)).correlate(None)
    removed = union(chosen, children, grandchildren)
    sizes = select(entities.c.owner, -func.sum(entities.c.size)).where(entities.c.key.in_(removed))
    _charge(transaction, connection.execute(sizes.group_by(entities.c.owner)).all())
    index.drop(connection, removed)
    connection.execute(entities.delete().where(condition))


def remove_expired(transaction: Transaction) -> None:
    """Readers skip expired bindings. A writer calls this first, and so never meets one."""
    remove(transaction, entities.c.expires <= transaction.now)


def touch(transaction: Transaction, parents: Iterable[str | None]) -> None:
    """Note that something in these entities has changed."""
    if keys := set(filter(None, parents)):
        keys.update(each.parent for each in entries(transaction, keys).values() if each.parent)
        update = entities.update().where(entities.c.key.in_(keys))
        transaction.connection.execute(update.values(touched=transaction.now))


def document_of(entity: Entity) -> bytes:
    return msgspec.json.encode(with_children(entity, ()))


def size_of(entity: Entity) -> int:
    return len(document_of(entity)) + ENTITY_BYTES + TERM_BYTES * len(index.terms_of(entity))


def _row(entity: Entity, position: int, owner: str | None, now: int) -> dict[str, Any]:
    seconds = lease_of(entity)
    return {
        "key": key_of(entity),
        "kind": kind_of(entity).name,
        "parent": parent_key_of(entity) or None,
        "position": position,
        "owner": owner,
        "hidden": isinstance(entity, TModel) and entity.deleted,
        "size": size_of(entity),
        "modified": now,
        "touched": now,
        "expires": now + seconds * SECOND if seconds else NEVER,
        "first_name": index.first_name(entity),
        "document": document_of(entity).decode(),
    }


def _positions(
    transaction: Transaction, saved: Sequence[Entity], old: dict[str, Entry]
) -> dict[str, int]:
    """Children are in the order given. One saved by itself keeps its place, or else goes last."""
    positions = {
        key_of(child): position
        for parent in descend(saved)
        for position, child in enumerate(children_of(parent))
    }
    last: dict[str, int] = {}
    for entity in saved:
        key, parent = key_of(entity), parent_key_of(entity)
        if not parent:
            positions[key] = 0
        elif key in old and old[key].parent == parent:
            positions[key] = old[key].position
        else:
            if parent not in last:
                query = select(func.max(entities.c.position)).where(entities.c.parent == parent)
                last[parent] = transaction.connection.scalar(query) or 0
            last[parent] += 1
            positions[key] = last[parent]
    return positions


def _charge(transaction: Transaction, growth: Iterable[Sequence[Any]]) -> None:
    for owner, size in growth:
        if owner and size:
            update = accounts.update().where(accounts.c.name == owner)
            transaction.connection.execute(update.values(stored=accounts.c.stored + size))
