"""The options of a search."""

from enum import StrEnum

from soapwort.base.diagnostics import quoted
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.messages import Find


class Qualifier(StrEnum):
    EXACT = "exactMatch"
    APPROXIMATE = "approximateMatch"
    CASE_SENSITIVE = "caseSensitiveMatch"
    CASE_INSENSITIVE = "caseInsensitiveMatch"
    AND_ALL_KEYS = "andAllKeys"
    OR_ALL_KEYS = "orAllKeys"
    OR_LIKE_KEYS = "orLikeKeys"
    NAME_ASCENDING = "sortByNameAsc"
    NAME_DESCENDING = "sortByNameDesc"
    DATE_ASCENDING = "sortByDateAsc"
    DATE_DESCENDING = "sortByDateDesc"
    # These name what the registry always does, so no search looks at them.
    BINARY_SORT = "binarySort"
    CASE_SENSITIVE_SORT = "caseSensitiveSort"
    DIACRITIC_SENSITIVE = "diacriticSensitiveMatch"
    NO_PROJECTIONS = "suppressProjectedServices"


_KEY_PREFIX = "uddi:uddi.org:findqualifier:"
_BY_NAME = {
    **{qualifier.lower(): qualifier for qualifier in Qualifier},
    **{_KEY_PREFIX + qualifier.lower(): qualifier for qualifier in Qualifier},
    # Two standard keys do not follow from their qualifiers' names.
    "uddi:uddi.org:sortorder:binarysort": Qualifier.BINARY_SORT,
    f"{_KEY_PREFIX}diacriticssensitivematch": Qualifier.DIACRITIC_SENSITIVE,
}
_EXCLUSIVE = (
    {Qualifier.EXACT, Qualifier.APPROXIMATE},
    {Qualifier.EXACT, Qualifier.CASE_INSENSITIVE},
    {Qualifier.CASE_SENSITIVE, Qualifier.CASE_INSENSITIVE},
    {Qualifier.AND_ALL_KEYS, Qualifier.OR_ALL_KEYS, Qualifier.OR_LIKE_KEYS},
    {Qualifier.NAME_ASCENDING, Qualifier.NAME_DESCENDING},
    {Qualifier.DATE_ASCENDING, Qualifier.DATE_DESCENDING},
)


def read_qualifiers(find: Find) -> frozenset[Qualifier]:
    written = find.find_qualifiers.find_qualifier if find.find_qualifiers else ()
    qualifiers = frozenset(map(_qualifier, written))
    for group in _EXCLUSIVE:
        if len(clash := sorted(group & qualifiers)) > 1:
            message = f"{clash[0]} and {clash[1]} cannot be used together"
            raise RegistryError(Code.INVALID_COMBINATION, message)
    return qualifiers


def _qualifier(text: str) -> Qualifier:
    name = text.lower()
    if name not in _BY_NAME:
        raise RegistryError(Code.UNSUPPORTED, f"the qualifier {quoted(text)} is not supported")
    return _BY_NAME[name]
