"""Load entities from the tables, for one reply."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from sqlalchemy import ColumnElement, func, select

from soapwort.registry.database import Transaction
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import KINDS, E, key_of, parent_key_of, with_children
from soapwort.registry.keys import distinct_keys, invalid_key
from soapwort.registry.tables import entities

# Replies are made in the front process, which has no memory cap behind it.
REPLY_BYTES = 16 * 2**20


class Loader:
    def __init__(self, transaction: Transaction, addresses: Sequence[tuple[str, str]] = ()) -> None:
        self.transaction = transaction
        self.addresses = [(_url_prefix(stored), _url_prefix(shown)) for stored, shown in addresses]
        self.loaded_bytes = 0

    def get(self, kind: type[E], written: Sequence[str]) -> tuple[E, ...]:
        """In the order asked for, without children. An unknown or repeated key fails the call."""
        keys = distinct_keys(written)
        found = {key_of(each): each for each in self.where(kind, entities.c.key.in_(keys))}
        for key in keys:
            if key not in found:
                raise invalid_key(key, f"names no {KINDS[kind].name}")
        return tuple(found[key] for key in keys)

    def with_descendants(self, parents: Sequence[E]) -> tuple[E, ...]:
        """The same entities, with all that is in them."""
        kind = KINDS[type(parents[0])].child if parents else None
        if kind is None:
            return tuple(parents)
        children = self.where(kind, entities.c.parent.in_([key_of(each) for each in parents]))
        children_by_parent = by_parent(self.with_descendants(children))
        return tuple(with_children(each, children_by_parent[key_of(each)]) for each in parents)

    def where(self, kind: type[E], *conditions: ColumnElement[bool]) -> list[E]:
        """The entities that meet the conditions, without children. Siblings are in their order."""
        connection = self.transaction.connection
        conditions += (entities.c.kind == KINDS[kind].name, self.transaction.is_live(entities))
        size = select(func.sum(entities.c.size)).where(*conditions)
        self.loaded_bytes += connection.scalar(size) or 0
        if self.loaded_bytes > REPLY_BYTES:
            megabytes = REPLY_BYTES // 2**20
            message = f"the reply would be larger than {megabytes} MB: ask for less at a time"
            raise RegistryError(Code.RESULT_SET_TOO_LARGE, message)
        query = select(entities.c.owner, entities.c.document).where(*conditions)
        rows = connection.execute(query.order_by(entities.c.position, entities.c.created))
        decode = msgspec.json.Decoder(kind).decode
        return [decode(text if owner else self._readdressed(text)) for owner, text in rows]

    def _readdressed(self, document: str) -> str:
        for stored, shown in self.addresses:
            document = document.replace(stored, shown)
        return document


def by_parent(children: Sequence[E]) -> defaultdict[str, list[E]]:
    children_by_parent = defaultdict(list)
    for child in children:
        children_by_parent[parent_key_of(child)].append(child)
    return children_by_parent


def _url_prefix(address: str) -> str:
    """How the JSON string of a service's URL at this address begins."""
    return msgspec.json.encode(f"{address}/soap/").decode().removesuffix('"')
