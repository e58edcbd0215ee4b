"""The terms by which an entity is found, and the tally of each term."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import CompoundSelect, Connection, bindparam, func, select
from sqlalchemy.dialects import postgresql, sqlite

from soapwort.registry.entities import BindingTemplate, BusinessEntity, Entity, TModel
from soapwort.registry.family import key_of, kind_of, names_of
from soapwort.registry.keys import GENERAL_KEYWORDS
from soapwort.registry.tables import tallies, terms

Field = Literal["name", "category", "identifier", "instance"]

_TALLIED_BY = ("kind", "field", "scheme", "value")


class Term(NamedTuple):
    field: Field
    scheme: str  # A tModel's key.
    value: str = ""
    detail: str = ""  # A name's language, or a general keyword's keyName.


def terms_of(entity: Entity) -> list[Term]:
    """Each term once. A hidden tModel has none, so no search finds it."""
    hidden = isinstance(entity, TModel) and entity.deleted
    return [] if hidden else list(dict.fromkeys(_terms(entity)))


def first_name(entity: Entity) -> str:
    return next((name.value for name in names_of(entity)), "")


def is_tallied(kind: str, field: str, scheme: str) -> bool:
    """Whether the entities that have such a term are counted in `tallies`.

    Bindings are not, as they expire with no write. Nor are names and general keywords, as one
    entity may have the same value twice with different details.
    """
    return kind != "binding" and field != "name" and scheme != GENERAL_KEYWORDS


def add(connection: Connection, entities: Sequence[Entity]) -> None:
    rows = [row for entity in entities for row in _rows(entity)]
    if rows:
        connection.execute(terms.insert(), rows)
        _tally(connection, Counter(tuple(row[name] for name in _TALLIED_BY) for row in rows))


def drop(connection: Connection, keys: Sequence[str] | CompoundSelect[Any]) -> None:
    columns, of_entities = [terms.c[name] for name in _TALLIED_BY], terms.c.entity.in_(keys)
    counts = connection.execute(
        select(*columns, func.count()).where(of_entities).group_by(*columns)
    )
    _tally(connection, {tuple(term): -count for *term, count in counts})
    connection.execute(terms.delete().where(of_entities))


def _terms(entity: Entity) -> Iterator[Term]:
    for name in names_of(entity):
        yield Term("name", "", name.value, (name.lang or "").lower())
    identifiers = entity.identifier_bag if isinstance(entity, BusinessEntity | TModel) else None
    bags: dict[Field, Any] = {"category": entity.category_bag, "identifier": identifiers}
    for field, bag in bags.items():
        for each in bag.keyed_reference if bag else ():
            detail = each.key_name if each.t_model_key == GENERAL_KEYWORDS else None
            yield Term(field, each.t_model_key, each.key_value, detail or "")
    if isinstance(entity, BindingTemplate) and entity.t_model_instance_details:
        for info in entity.t_model_instance_details.t_model_instance_info:
            yield Term("instance", info.t_model_key)


def _rows(entity: Entity) -> Iterator[dict[str, Any]]:
    own = {"entity": key_of(entity), "kind": kind_of(entity).name, "first_name": first_name(entity)}
    for position, term in enumerate(terms_of(entity)):
        folded = {"folded": term.value.casefold(), "folded_detail": term.detail.casefold()}
        yield own | term._asdict() | folded | {"position": position}


def _tally(connection: Connection, changes: dict[tuple[str, ...], int]) -> None:
    rows: list[dict[str, Any]] = [
        {"kind": kind, "field": field, "scheme": scheme, "value": value, "holders": change}
        for (kind, field, scheme, value), change in changes.items()
        if is_tallied(kind, field, scheme)
    ]
    if not rows:
        return
    dialect: Any = sqlite if connection.dialect.name == "sqlite" else postgresql
    insert = dialect.insert(tallies)
    total = {"holders": tallies.c.holders + insert.excluded.holders}
    connection.execute(insert.on_conflict_do_update(index_elements=_TALLIED_BY, set_=total), rows)
    if lowered := [row for row in rows if row["holders"] < 0]:
        same = (tallies.c[name] == bindparam(name) for name in _TALLIED_BY)
        connection.execute(tallies.delete().where(*same, tallies.c.holders == 0), lowered)
