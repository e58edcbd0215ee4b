"""The qualifiers that name what the registry does anyway."""

from tests.registry.support import business, found, service

DEFAULTS = (
    "binarySort",
    "uddi:uddi.org:sortorder:binarysort",
    "caseSensitiveSort",
    "uddi:uddi.org:findqualifier:casesensitivesort",
    "diacriticSensitiveMatch",
    "uddi:uddi.org:findqualifier:diacriticssensitivematch",
    "suppressProjectedServices",
    "uddi:uddi.org:findqualifier:suppressprojectedservices",
)
# The last two would change places in UTF-16.
NAMES = ["a", "B", "a b", "ab", "Z", "ete", "été", "Été", "_", "10", "9", "\uff5e", "😀"]


def test_names_are_sorted_by_code_point_and_matched_with_their_accents(database, ada):
    (shop,) = ada.save(business("Shop", *map(service, NAMES)))
    for each in DEFAULTS:
        assert found(database, each, business_key=shop.business_key) == sorted(NAMES)
        blind = f"{each} caseInsensitiveMatch sortByNameDesc"
        assert found(database, blind, ["ÉTÉ"]) == ["été", "Été"]
        assert found(database, blind, ["ETE"]) == ["ete"]
