"""Turn a find request into criteria, and those into a page of keys."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, func, select

from soapwort.registry.criteria import (
    ROWS,
    Condition,
    Criterion,
    has_term,
    meets,
    rarest_first,
)
from soapwort.registry.database import Transaction
from soapwort.registry.entities import (
    BindingTemplate,
    CategoryBag,
    Entity,
    IdentifierBag,
    KeyedReference,
    Name,
)
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import KINDS
from soapwort.registry.index import Field, is_tallied
from soapwort.registry.keys import GENERAL_KEYWORDS
from soapwort.registry.messages import Find, ListDescription
from soapwort.registry.qualifiers import Qualifier, read_qualifiers
from soapwort.registry.tables import tallies, terms

MAX_ROWS = 1_000
MAX_CRITERIA = 100

# Only %, _ and \ can be escaped. Any other backslash stands for itself.
_ESCAPE_OR_BACKSLASH = re.compile(r"(?P<escape>\\[%_\\])|\\")


class Search:
    """Criteria are added one by one, and an entity must meet them all."""

    def __init__(self, transaction: Transaction, kind: type[Entity], find: Find) -> None:
        self.transaction = transaction
        self.kind = kind
        self.find = find
        self.qualifiers = read_qualifiers(find)
        self.criteria: list[Criterion] = []
        # The one exact term that a criterion asks for, if its holders are counted in `tallies`.
        self._tallied_term: dict[str, str] = {}

    def by_names(self, wanted: Sequence[Name]) -> None:
        _check_count(wanted)
        if wanted:
            self.criteria.append(has_term(self.kind, [self._name(each) for each in wanted]))

    def by_categories(self, bag: CategoryBag | None) -> None:
        if bag:
            self._by_references("category", bag.keyed_reference, Qualifier.AND_ALL_KEYS)

    def by_identifiers(self, bag: IdentifierBag | None) -> None:
        if bag:
            self._by_references("identifier", bag.keyed_reference, Qualifier.OR_ALL_KEYS)

    def follows(self, tmodels: Sequence[str]) -> list[Criterion]:
        """Criteria for a binding that follows all these tModels, or with orAllKeys any of them."""
        keys = sorted({key.lower() for key in tmodels})
        any_of = Qualifier.OR_ALL_KEYS in self.qualifiers or not keys
        groups = [keys] if any_of else [[key] for key in keys]
        _check_count(groups)
        instance = terms.c.field == "instance"
        return [has_term(BindingTemplate, [instance & terms.c.scheme.in_(g)]) for g in groups]

    def page(self) -> tuple[list[str], ListDescription]:
        """The keys on the page asked for. No criteria means no hits, as the standard says."""
        head = max(1, self.find.list_head or 1)
        size = MAX_ROWS if self.find.max_rows is None else self.find.max_rows
        size = min(max(size, 0), MAX_ROWS)
        keys: list[str] = []
        total = 0
        if self.criteria:
            hits, count = self._queries()
            keys = list(self.transaction.connection.scalars(hits.offset(head - 1).limit(size)))
            # An empty page may lie far beyond the last hit, unless it is the first page.
            is_last_page = len(keys) < size and (bool(keys) or head == 1)
            if is_last_page:
                total = head - 1 + len(keys)
            else:
                total = self.transaction.connection.scalar(count) or 0
        page = ListDescription(include_count=len(keys), actual_count=total, list_head=head)
        return keys, page

    def _queries(self) -> tuple[Select[Any], Select[Any]]:
        """The hits in order, and their number."""
        row = ROWS[self.kind]
        if self._tallied_term and len(self.criteria) == 1:
            # The index has one term's holders in order of name, so only the page is read.
            term = self._tallied_term.items()
            hits = select(row.c.key).join_from(terms, row, terms.c.entity == row.c.key)
            hits = hits.where(*(terms.c[name] == value for name, value in term))
            count = select(tallies.c.holders).where(*(tallies.c[n] == value for n, value in term))
            return self._sorted(hits, terms.c.first_name), count
        found = meets(self.transaction, row, rarest_first(self.transaction, self.criteria))
        count = select(func.count()).select_from(row).where(found)
        return self._sorted(select(row.c.key).where(found), row.c.first_name), count

    def _sorted(self, hits: Select[Any], name: ColumnElement[str]) -> Select[Any]:
        row = ROWS[self.kind]
        by_name = name.desc() if Qualifier.NAME_DESCENDING in self.qualifiers else name
        oldest_first = Qualifier.DATE_ASCENDING in self.qualifiers
        by_date = row.c.touched if oldest_first else row.c.touched.desc()
        dated = oldest_first or Qualifier.DATE_DESCENDING in self.qualifiers
        named = self.qualifiers & {Qualifier.NAME_ASCENDING, Qualifier.NAME_DESCENDING}
        orders = (by_date, by_name) if dated and not named else (by_name, by_date)
        # The key comes last so that pages never overlap.
        return hits.order_by(*orders, row.c.key)

    def _by_references(
        self, field: Field, references: Sequence[KeyedReference], default: Qualifier
    ) -> None:
        """An entity must match one reference of each group, and the qualifier makes the groups."""
        _check_count(references)
        modes = {Qualifier.AND_ALL_KEYS, Qualifier.OR_ALL_KEYS, Qualifier.OR_LIKE_KEYS}
        mode = next(iter(modes & self.qualifiers), default)
        groups: dict[object, list[Condition]] = defaultdict(list)
        for position, reference in enumerate(references):
            match = self._reference(field, reference)
            if mode is Qualifier.AND_ALL_KEYS:
                groups[position].append(match)
            elif mode is Qualifier.OR_LIKE_KEYS:
                groups[reference.t_model_key.lower()].append(match)
            else:
                groups["all"].append(match)
        self.criteria += (has_term(self.kind, matches) for matches in groups.values())
        loose = self.qualifiers & {Qualifier.APPROXIMATE, Qualifier.CASE_INSENSITIVE}
        if len(references) == 1 and not loose:
            (reference,) = references
            scheme = reference.t_model_key.lower()
            term = {"kind": KINDS[self.kind].name, "field": field, "scheme": scheme}
            if is_tallied(**term):
                self._tallied_term = term | {"value": reference.key_value}

    def _name(self, name: Name) -> Condition:
        match = self._term("name", "", name.value)
        lang = (name.lang or "").lower()
        return match & (func.substr(terms.c.detail, 1, len(lang)) == lang) if lang else match

    def _reference(self, field: Field, reference: KeyedReference) -> Condition:
        scheme = reference.t_model_key.lower()
        match = self._term(field, scheme, reference.key_value)
        if scheme != GENERAL_KEYWORDS:
            return match
        return match & self._text(terms.c.detail, terms.c.folded_detail, reference.key_name or "")

    def _term(self, field: Field, scheme: str, value: str) -> Condition:
        text = self._text(terms.c.value, terms.c.folded, value)
        return and_(terms.c.field == field, terms.c.scheme == scheme, text)

    def _text(self, exact: ColumnElement[str], folded: ColumnElement[str], text: str) -> Condition:
        ignore_case = Qualifier.CASE_INSENSITIVE in self.qualifiers
        column, text = (folded, text.casefold()) if ignore_case else (exact, text)
        if Qualifier.APPROXIMATE not in self.qualifiers:
            return column == text
        pattern = _ESCAPE_OR_BACKSLASH.sub(lambda found: found["escape"] or r"\\", text)
        return column.like(pattern, escape="\\")


def _check_count(criteria: Sequence[object]) -> None:
    if len(criteria) > MAX_CRITERIA:
        message = f"a search takes at most {MAX_CRITERIA} names, or keys in one bag"
        raise RegistryError(Code.TOO_MANY_OPTIONS, message)
