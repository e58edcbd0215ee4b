"""Flatten a schema's sequences and choices into the fields of one record.

Invariant: writing the fields that are set, in order, gives elements in an order that the schema
allows. An element that has two places has two fields, unless branches of a choice can share one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from soapwort_client.generator.description import Choice, Field, Key


@dataclass(frozen=True, slots=True)
class Model:
    fields: tuple[Field, ...] = ()
    choices: tuple[Choice, ...] = ()

    @property
    def keys(self) -> tuple[Key, ...]:
        return tuple(field.key for field in self.fields)

    @property
    def may_be_empty(self) -> bool:
        needs_field = any(field.required for field in self.fields)
        return not needs_field and not any(choice.required for choice in self.choices)


def sequence(parts: Sequence[Model]) -> Model:
    parts = _kept_apart(parts)
    fields = tuple(field for part in parts for field in part.fields)
    return Model(fields, tuple(choice for part in parts for choice in part.choices))


def optional(model: Model) -> Model:
    """What it requires is still required once any other part of it is there."""
    needs = [Choice(((field.key,),), True) for field in model.fields if field.required]
    choices = [
        _given(each, model.keys) if each.required else each for each in (*model.choices, *needs)
    ]
    fields = tuple(replace(field, required=False) for field in model.fields)
    return Model(fields, tuple(filter(_says_something, choices)))


def _given(choice: Choice, keys: Iterable[Key]) -> Choice:
    own = {key for branch in choice.branches for key in branch}
    return Choice(choice.branches, False, tuple(key for key in keys if key not in own))


def _says_something(choice: Choice) -> bool:
    return len(choice.branches) > 1 or bool(choice.given)


def choice(branches: Sequence[Model]) -> Model:
    """Branches that have an element in common share its field, if they agree on type and order."""
    if len(branches) == 1:
        return branches[0]
    uses: dict[Key, list[Field]] = {}
    for field in (field for branch in branches for field in branch.fields):
        uses.setdefault(field.key, []).append(field)
    order = _common_order(branches)
    if order is None or any(field.type != same[0].type for same in uses.values() for field in same):
        return choice(_kept_apart(branches))
    fields = tuple(_shared(uses[key], len(branches)) for key in order)
    # A choice within a branch does not bind a field that another branch has too.
    shared = {key for key, same in uses.items() if len(same) > 1}
    inner = [
        _given(each, (key for key in each.given if key not in shared))
        for branch in branches
        for each in optional(branch).choices
        if len(each.branches) == 1 or all(map(shared.isdisjoint, each.branches))
    ]
    alternatives = tuple(dict.fromkeys(branch.keys for branch in branches if branch.fields))
    required = not any(branch.may_be_empty for branch in branches)
    own = [Choice(alternatives, required)] if len(alternatives) > 1 else []
    return Model(fields, (*own, *filter(_says_something, inner)))


def _shared(uses: Sequence[Field], branch_count: int) -> Field:
    return replace(
        uses[0],
        required=len(uses) == branch_count and all(use.required for use in uses),
        repeated=any(use.repeated for use in uses),
        nillable=any(use.nillable for use in uses),
    )


def _common_order(branches: Sequence[Model]) -> list[Key] | None:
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
                return None
    return order


def _kept_apart(parts: Sequence[Model]) -> list[Model]:
    """The same parts, with a key of its own for each field."""
    counts: Counter[Key] = Counter()
    renumbered = []
    for part in parts:
        fields = {}
        for field in part.fields:
            name = replace(field, namesakes=0).key
            fields[field.key] = replace(field, namesakes=counts[name])
            counts[name] += 1
        choices = tuple(_with_keys(each, fields) for each in part.choices)
        renumbered.append(Model(tuple(fields.values()), choices))
    return renumbered


def _with_keys(old: Choice, fields: dict[Key, Field]) -> Choice:
    branches = tuple(tuple(fields[key].key for key in keys) for keys in old.branches)
    return Choice(branches, old.required, tuple(fields[key].key for key in old.given))
