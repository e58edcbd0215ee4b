"""What an entity must meet to be found, as SQL.

A criterion's holders are the entities that meet it. Each criterion can list its holders from an
index, or test one entity. A search lists the holders of its rarest criterion and tests those for
the others, so its cost follows the rarest, whatever the size of the registry. SQLite would not
choose this plan by itself: it lists the holders of every criterion.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, FromClause, Select, and_, exists, false, func, or_, select

from soapwort.registry.database import Transaction
from soapwort.registry.entities import Entity
from soapwort.registry.family import KINDS
from soapwort.registry.tables import entities, terms

Condition = ColumnElement[bool]

# A search over businesses has conditions on services and bindings within it.
ROWS = {kind: entities.alias(names.name.lower()) for kind, names in KINDS.items()}
_MAX_COUNTED = 1_000  # To find the rarest criterion, holders are counted only this far.


@dataclass(frozen=True, slots=True)
class Criterion:
    holders: Select[Any]
    test: Callable[[FromClause], Condition]
    sample: Select[Any]  # For estimating the number of holders. Its first rows come quickly.


def has_term(kind: type[Entity], matches: Sequence[Condition]) -> Criterion:
    """The entity has a term that meets one of these conditions."""
    of_kind = terms.c.kind == KINDS[kind].name
    holders = select(terms.c.entity).where(or_(false(), *(of_kind & each for each in matches)))

    def test(row: FromClause) -> Condition:
        # With no kind given, the only index that fits is the right one: the entity's own terms.
        return _exists(terms.c.entity == row.c.key, or_(false(), *matches))

    return Criterion(holders, test, holders)


def has_parent(parent: str) -> Criterion:
    holders = select(entities.c.key).where(entities.c.parent == parent)
    return Criterion(holders, lambda row: row.c.parent == parent, holders)


def has_child(
    transaction: Transaction, kind: type[Entity], criteria: Sequence[Criterion]
) -> Criterion:
    """The entity has one child, of this kind, that meets all the criteria."""
    child, ranked = ROWS[kind], rarest_first(transaction, criteria)

    def test(row: FromClause) -> Condition:
        tests = (each.test(child) for each in ranked)
        return _exists(child.c.parent == row.c.key, transaction.is_live(child), *tests)

    holders = select(child.c.parent).where(meets(transaction, child, ranked))
    return Criterion(holders, test, ranked[0].sample)


def rarest_first(transaction: Transaction, criteria: Sequence[Criterion]) -> list[Criterion]:
    def holders(criterion: Criterion) -> int:
        counted = select(func.count()).select_from(criterion.sample.limit(_MAX_COUNTED).subquery())
        return transaction.connection.scalar(counted) or 0

    return sorted(criteria, key=holders) if len(criteria) > 1 else list(criteria)


def meets(transaction: Transaction, row: FromClause, ranked: Sequence[Criterion]) -> Condition:
    rarest, *others = ranked
    tests = (each.test(row) for each in others)
    return and_(row.c.key.in_(rarest.holders), transaction.is_live(row), *tests)


def _exists(*conditions: Condition) -> Condition:
    """PostgreSQL turns a bare EXISTS into a join, and takes seconds to plan a hundred joins."""
    return exists().where(*conditions).is_(True)
