"""One account's saves and deletes: who may change what, and which keys entities get."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from soapwort.registry import store, validation
from soapwort.registry.database import Transaction
from soapwort.registry.entities import BusinessService, Entity, TModel
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import (
    KINDS,
    E,
    children_of,
    descend,
    key_of,
    kind_of,
    parent_key_of,
    with_children,
    with_keys,
)
from soapwort.registry.keys import (
    distinct_keys,
    generator_for,
    invalid_key,
    new_key,
    quoted_key,
    unavailable,
)
from soapwort.registry.loading import Loader
from soapwort.registry.tables import accounts, entities

MAX_ENTITIES = 5_000  # In one save.
ACCOUNT_BYTES = 256 * 2**20


class Publisher:
    """An error leaves the transaction half done, so the caller must roll it back."""

    def __init__(self, transaction: Transaction, account: str) -> None:
        self.transaction = transaction
        self.account = account
        # The registry as it was before the call, so that one save can move a child either way.
        self._known: dict[str, store.Entry | None] = {}
        self._saved_keys: set[str] = set()  # The keys that this call has saved so far.
        store.remove_expired(transaction)

    def save(self, submitted: Sequence[E]) -> tuple[E, ...]:
        everything = list(descend(submitted))
        if len(everything) > MAX_ENTITIES:
            message = f"a save takes at most {MAX_ENTITIES:,} entities, children included"
            raise RegistryError(Code.TOO_MANY_OPTIONS, message)
        keys = distinct_keys(list(filter(None, map(key_of, everything))), MAX_ENTITIES)
        self._look_up([*keys, *map(parent_key_of, submitted)])
        saved = tuple(
            self._checked_and_keyed(validation.normalised(each), self._parent(each))
            for each in submitted
        )
        store.put(self.transaction, self.account, saved)
        left_out = entities.c.parent.in_(keys) & entities.c.key.not_in(self._saved_keys)
        store.remove(self.transaction, left_out)
        self._check_references(saved)
        self._check_quota()
        return saved

    def delete(self, kind: type[Entity], written: Sequence[str]) -> None:
        keys = distinct_keys(written)
        self._look_up(keys)
        owned = [self._owned(kind, key) for key in keys]
        if kind is TModel:
            visible = [entry.key for entry in owned if not entry.hidden]
            hide(self.transaction, self.account, visible)
        else:
            store.remove(self.transaction, entities.c.key.in_(keys))
            store.touch(self.transaction, [entry.parent for entry in owned])

    def _parent(self, entity: Entity) -> str:
        """The parent of an entity saved by itself. If it names none, it stays where it is."""
        kind = kind_of(entity)
        if kind.parent is None:
            return ""
        if named := parent_key_of(entity):
            return self._owned(kind.parent, named).key
        if self._entry(key_of(entity)):
            return self._owned(type(entity), key_of(entity)).parent or ""
        message = f"a new {kind.name} needs a {KINDS[kind.parent].name}Key"
        raise RegistryError(Code.INVALID_KEY_PASSED, message)

    def _checked_and_keyed(self, entity: E, parent: str) -> E:
        if (named := parent_key_of(entity)) not in ("", parent):
            if isinstance(entity, BusinessService):
                message = "a service names another business: projections are not supported"
                raise RegistryError(Code.UNSUPPORTED, message)
            raise invalid_key(named, "is not that of the service which holds the binding")
        key = key_of(entity)
        if key:
            self._check_key(entity, key)
        else:
            key = new_key()
        self._saved_keys.add(key)
        alone = with_keys(with_children(entity, ()), key, parent)
        validation.check(alone)
        children = [self._checked_and_keyed(child, key) for child in children_of(entity)]
        return with_children(alone, children)

    def _check_key(self, entity: Entity, key: str) -> None:
        kind, entry = type(entity), self._entry(key)
        # The tModel of a removed account goes to whoever could have proposed its key.
        is_orphan = entry and kind is TModel and entry.hidden and entry.owner is None
        if entry and not is_orphan:
            self._owned(kind, key)
            return
        generator = generator_for(key)
        if generator is None or generator in self._saved_keys:
            return
        found = self._entry(generator)
        if found is None or found.owner != self.account or found.hidden:
            raise unavailable(key, f"needs a visible tModel of yours, {quoted_key(generator)}")

    def _owned(self, kind: type[Entity], key: str) -> store.Entry:
        entry = self._entry(key)
        if entry is None or entry.kind != KINDS[kind].name:
            raise invalid_key(key, f"names no {KINDS[kind].name}")
        if entry.owner != self.account:
            message = f"the {entry.kind} {quoted_key(key)} does not belong to this account"
            raise RegistryError(Code.USER_MISMATCH, message)
        return entry

    def _entry(self, key: str) -> store.Entry | None:
        self._look_up([key])
        return self._known.get(key)

    def _look_up(self, keys: Sequence[str]) -> None:
        if unknown := {key for key in keys if key and key not in self._known}:
            self._known |= dict.fromkeys(unknown) | store.entries(self.transaction, unknown)

    def _check_references(self, saved: Sequence[Entity]) -> None:
        """This comes after the save, so that tModels saved together may refer to each other."""
        keys = dict.fromkeys(key for entity in saved for key in validation.referred_to(entity))
        found = store.entries(self.transaction, list(keys))
        for key in keys:
            if key not in found or found[key].kind != KINDS[TModel].name:
                raise invalid_key(key, "names no tModel")

    def _check_quota(self) -> None:
        stored = select(accounts.c.stored).where(accounts.c.name == self.account)
        if self.transaction.connection.execute(stored).scalar_one() > ACCOUNT_BYTES:
            message = f"an account may store at most {ACCOUNT_BYTES // 2**20} MB"
            raise RegistryError(Code.ACCOUNT_LIMIT_EXCEEDED, message)


def hide(transaction: Transaction, owner: str | None, tmodels: Sequence[str]) -> None:
    """A tModel is never deleted, because other entries may refer to it."""
    found = Loader(transaction).where(TModel, entities.c.key.in_(tmodels))
    store.put(transaction, owner, [replace(each, deleted=True) for each in found])
