"""Flatten a schema's sequences and choices into the fields of one record.

Invariant: writing the fields that are set, in order, gives elements in an order that the schema
allows. Where no one order serves, `Ambiguous` is raised.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from soapwort_client.generator.description import Choice, Field, Key, Record


class Ambiguous(Exception):
    """An element has two places in a type, so one field cannot stand for it."""

    def __init__(self, field: Field) -> None:
        what = "xs:any" if field.place == "Wildcard" else f"the element {field.qname.name}"
        super().__init__(f"{what} in two places")


@dataclass(frozen=True, slots=True)
class Model:
    fields: tuple[Field, ...] = ()
    choices: tuple[Choice, ...] = ()

    @property
    def keys(self) -> tuple[Key, ...]:
        return tuple(field.key for field in self.fields)

    @property
    def may_seem_empty(self) -> bool:
        """Whether a valid record can have none of these fields set. None may stand for nil."""
        needs_field = any(field.required and not field.nillable for field in self.fields)
        return not needs_field and not any(choice.required for choice in self.choices)


def sequence(parts: Sequence[Model]) -> Model:
    fields = tuple(field for part in parts for field in part.fields)
    _check_distinct(fields)
    return Model(fields, tuple(choice for part in parts for choice in part.choices))


def optional(model: Model) -> Model:
    return Model(
        tuple(replace(field, required=False) for field in model.fields),
        tuple(replace(choice, required=False) for choice in model.choices),
    )


def choice(branches: Sequence[Model]) -> Model:
    """Branches that have an element in common share its field."""
    if len(branches) == 1:
        return branches[0]
    uses: dict[Key, list[Field]] = {}
    for field in (field for branch in branches for field in branch.fields):
        uses.setdefault(field.key, []).append(field)
    fields = tuple(_shared(uses[key], len(branches)) for key in _common_order(branches))
    _check_distinct(fields)
    # A choice within a branch does not bind a field that another branch has too.
    inner = [
        each
        for branch in branches
        for each in optional(branch).choices
        if all(len(uses[key]) == 1 for keys in each.branches for key in keys)
    ]
    alternatives = tuple(dict.fromkeys(branch.keys for branch in branches if branch.fields))
    required = not any(branch.may_seem_empty for branch in branches)
    own = [Choice(alternatives, required)] if len(alternatives) > 1 else []
    return Model(fields, (*own, *inner))


def _shared(uses: Sequence[Field], branch_count: int) -> Field:
    if any(use.type != uses[0].type for use in uses):
        raise Ambiguous(uses[0])
    return replace(
        uses[0],
        required=len(uses) == branch_count and all(use.required for use in uses),
        repeated=any(use.repeated for use in uses),
        nillable=any(use.nillable for use in uses),
    )


def _common_order(branches: Sequence[Model]) -> list[Key]:
    """Each new key goes just before the next key of its branch that is already placed."""
    order: list[Key] = []
    placed: set[Key] = set()
    for branch in branches:
        limit = len(order)
        for field in reversed(branch.fields):
            if field.key not in placed:
                placed.add(field.key)
                order.insert(limit, field.key)
            elif (at := order.index(field.key)) < limit:
                limit = at
            else:
                raise Ambiguous(field)
    return order


def _check_distinct(fields: Sequence[Field]) -> None:
    seen: set[Key] = set()
    for field in _flattened(fields):
        if field.key in seen:
            raise Ambiguous(field)
        seen.add(field.key)


def _flattened(fields: Sequence[Field]) -> Iterator[Field]:
    """The fields, with those of each repeated group in its place."""
    for field in fields:
        if field.place == "Repetition" and isinstance(field.type, Record):
            yield from _flattened(field.type.fields)
        else:
            yield field
