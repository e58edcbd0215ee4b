"""Turn a search's criteria into SQL: each criterion is a condition on the table of entities."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, and_, false, func, or_, select

from soapwort.registry.entities import CategoryBag, Entity, IdentifierBag, KeyedReference, Name
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.messages import Find, ListDescription
from soapwort.registry.qualifiers import Qualifier, read_qualifiers
from soapwort.registry.store import KINDS
from soapwort.registry.tables import entities, keyed_references, names

Condition = ColumnElement[bool]

MOST_ROWS = 1_000
MOST_CRITERIA = 100
GENERAL_KEYWORDS = "uddi:uddi.org:categorization:general_keywords"

# Only %, _ and \ can be escaped. Any other backslash stands for itself.
_LONE_BACKSLASH = re.compile(r"(\\[%_\\])|\\")


class Search:
    """Criteria are added one by one, and an entity must meet them all."""

    def __init__(self, connection: Connection, kind: type[Entity], find: Find) -> None:
        self.connection = connection
        self.kind = kind
        self.find = find
        self.qualifiers = read_qualifiers(find)
        self.conditions: list[Condition] = []

    def by_names(self, wanted: Sequence[Name]) -> None:
        _check_count(wanted)
        matches = [
            self._text(names.c.name, names.c.folded, name.value)
            & _begins_with(names.c.lang, (name.lang or "").lower())
            for name in wanted
        ]
        if matches:
            self.conditions.append(entities.c.key.in_(select(names.c.entity).where(or_(*matches))))

    def by_categories(self, bag: CategoryBag | None) -> None:
        if bag:
            self._by_references("category", bag.keyed_reference, Qualifier.AND_ALL_KEYS)

    def by_identifiers(self, bag: IdentifierBag | None) -> None:
        if bag:
            self._by_references("identifier", bag.keyed_reference, Qualifier.OR_ALL_KEYS)

    def follows(self, tmodels: Sequence[str]) -> Condition:
        """Holds for a binding that follows these tModels: all of them, or any with orAllKeys."""
        table = keyed_references
        keys = {key.lower() for key in tmodels}
        bindings = select(table.c.entity).where(table.c.bag == "instance", table.c.tmodel.in_(keys))
        if Qualifier.OR_ALL_KEYS not in self.qualifiers:
            followed = func.count(table.c.tmodel.distinct())
            bindings = bindings.group_by(table.c.entity).having(followed == len(keys))
        return entities.c.key.in_(bindings)

    def page(self) -> tuple[list[str], ListDescription]:
        """The keys on the page asked for. No criteria means no hits, as the standard says."""
        head = max(1, self.find.list_head or 1)
        size = MOST_ROWS if self.find.max_rows is None else self.find.max_rows
        hits = select(entities.c.key).where(
            entities.c.kind == KINDS[self.kind], ~entities.c.hidden, *self.conditions or [false()]
        )
        total = self.connection.scalar(select(func.count()).select_from(hits.subquery())) or 0
        query = self._sorted(hits).offset(head - 1).limit(min(max(size, 0), MOST_ROWS))
        keys = list(self.connection.scalars(query))
        return keys, ListDescription(include_count=len(keys), actual_count=total, list_head=head)

    def _sorted(self, hits: Select[Any]) -> Select[Any]:
        name, date = entities.c.first_name, entities.c.modified
        orders: dict[Qualifier, Any] = {
            Qualifier.NAME_ASCENDING: name,
            Qualifier.NAME_DESCENDING: name.desc(),
            Qualifier.DATE_ASCENDING: date,
            Qualifier.DATE_DESCENDING: date.desc(),
        }
        asked = [order for qualifier, order in orders.items() if qualifier in self.qualifiers]
        # The key comes last so that pages never overlap.
        return hits.order_by(*asked, name, date.desc(), entities.c.key)

    def _by_references(
        self, bag: str, references: Sequence[KeyedReference], default: Qualifier
    ) -> None:
        """An entity must match one reference of each group, and the qualifier makes the groups."""
        _check_count(references)
        modes = {Qualifier.AND_ALL_KEYS, Qualifier.OR_ALL_KEYS, Qualifier.OR_LIKE_KEYS}
        mode = next(iter(modes & self.qualifiers), default)
        groups: dict[object, list[Condition]] = defaultdict(list)
        for place, reference in enumerate(references):
            like = reference.t_model_key.lower()
            group = {Qualifier.AND_ALL_KEYS: place, Qualifier.OR_LIKE_KEYS: like}.get(mode)
            groups[group].append(self._reference(bag, reference))
        for matches in groups.values():
            holders = select(keyed_references.c.entity).where(or_(*matches))
            self.conditions.append(entities.c.key.in_(holders))

    def _reference(self, bag: str, reference: KeyedReference) -> Condition:
        table, tmodel = keyed_references, reference.t_model_key.lower()
        value = self._text(table.c.key_value, table.c.folded, reference.key_value)
        match = and_(table.c.bag == bag, table.c.tmodel == tmodel, value)
        if tmodel != GENERAL_KEYWORDS:
            return match
        key_name = table.c.key_name
        return match & self._text(key_name, func.lower(key_name), reference.key_name or "")

    def _text(self, exact: ColumnElement[str], folded: ColumnElement[str], text: str) -> Condition:
        blind = Qualifier.CASE_INSENSITIVE in self.qualifiers
        column, text = (folded, text.casefold()) if blind else (exact, text)
        if Qualifier.APPROXIMATE not in self.qualifiers:
            return column == text
        return column.like(_LONE_BACKSLASH.sub(lambda found: found[1] or r"\\", text), escape="\\")


def parent_of(condition: Condition) -> Condition:
    """Holds for an entity that has a child for which the condition holds."""
    return entities.c.key.in_(select(entities.c.parent).where(condition).correlate(None))


def _begins_with(column: ColumnElement[str], prefix: str) -> Condition:
    return func.substr(column, 1, len(prefix)) == prefix


def _check_count(criteria: Sequence[object]) -> None:
    if len(criteria) > MOST_CRITERIA:
        message = f"a search takes at most {MOST_CRITERIA} names, or references in one bag"
        raise RegistryError(Code.TOO_MANY_OPTIONS, message)
