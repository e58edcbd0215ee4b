from contextlib import closing
from dataclasses import replace

import pytest

from soapwort.registry import database as databases
from soapwort.registry import inquiry, loading, search, store
from soapwort.registry.caller import Caller
from soapwort.registry.entities import IdentifierBag, Name
from soapwort.registry.errors import Code
from soapwort.registry.family import children_of, with_children, with_keys
from soapwort.registry.keys import GENERAL_KEYWORDS
from soapwort.registry.messages import (
    FindBinding,
    FindBusiness,
    FindService,
    FindTModel,
    GetBusinessDetail,
    GetServiceDetail,
    GetTModelDetail,
    TModelBag,
)
from tests.registry.support import (
    binding,
    business,
    categories,
    found,
    options,
    references,
    refused,
    service,
    tmodel,
)


def offer(name, *bindings, bag=None, lang=None):
    """A service of the shop. Each binding is written as the letters of the tModels it follows."""
    key = f"uddi:s:{name.lower()}"
    templates = [with_keys(binding(f"{name}/{b}", *b), f"{key}:{b}", key) for b in bindings]
    return with_keys(service(name, *templates, category_bag=bag, lang=lang), key, "uddi:shop")


SHOP = replace(
    business(
        "Shop",
        offer("abc", "xy", bag=categories("c=1", "c=2", "d=1")),
        offer("a_c", "x", "y", bag=categories("c=1")),
        offer("Été", "y", bag=categories("c=2", "d=1", "e=Straße"), lang="fr-CA"),
        offer("a\\b", bag=categories(f"{GENERAL_KEYWORDS}=red", name="colour")),
        identifier_bag=IdentifierBag(keyed_reference=references("i=1")),
        key="uddi:shop",
    ),
    name=(Name(value="Shop"), Name(value="Boutique", lang="fr")),
)


@pytest.fixture(scope="module")
def database(new_url, tmp_path_factory):
    tmodels = [tmodel("X", "x"), tmodel("X", "y", deleted=True)]
    with closing(databases.open_database(tmp_path_factory.getbasetemp(), new_url())) as opened:
        for entity in (*tmodels, with_children(SHOP, ()), *children_of(SHOP)):
            with opened.writing() as transaction:
                store.put(transaction, None, [entity])
        yield opened


@pytest.fixture
def caller(database):
    return Caller(database)


@pytest.mark.parametrize(
    ("qualifiers", "names", "expected"),
    [
        ("", [], []),
        ("", ["abc", "Été"], ["abc", "Été"]),
        ("", ["ABC", "ab", "a%"], []),
        ("caseInsensitiveMatch", ["éTÉ"], ["Été"]),
        ("uddi:uddi.org:findqualifier:CASEINSENSITIVEMATCH", ["ABC"], ["abc"]),
        ("approximateMatch", ["a_c"], ["a_c", "abc"]),
        ("approximateMatch", ["a\\_c", "ab", "A%"], ["a_c"]),
        ("approximateMatch", ["a\\b", "x\\"], ["a\\b"]),
        ("approximateMatch caseInsensitiveMatch", ["%B_"], ["abc"]),
        ("approximateMatch", [Name(value="%", lang="FR")], ["Été"]),
        ("approximateMatch sortByNameDesc", ["%"], ["Été", "abc", "a_c", "a\\b"]),
        ("approximateMatch sortByDateAsc", ["%"], ["abc", "a_c", "Été", "a\\b"]),
        ("approximateMatch sortByDateDesc", ["%"], ["a\\b", "Été", "a_c", "abc"]),
        ("", [Name(value="Été", lang="fr" + "-a" * 30_000)], []),
        ("exactMatch caseSensitiveMatch sortByNameAsc", ["abc", "a_c", "ÉTÉ"], ["a_c", "abc"]),
        ("sortByDateAsc sortByNameAsc", ["abc", "a_c"], ["a_c", "abc"]),
        ("", ["x' OR '1'='1"], []),
    ],
)
def test_names(database, qualifiers, names, expected):
    assert found(database, qualifiers, names) == expected


@pytest.mark.parametrize(
    ("qualifiers", "bag", "expected"),
    [
        ("", categories("C=1", "c=2"), ["abc"]),
        ("andAllKeys", categories("c=2", "d=1"), ["abc", "Été"]),
        ("sortByNameDesc", categories("c=1"), ["abc", "a_c"]),
        ("sortByDateAsc", categories("c=1"), ["abc", "a_c"]),
        ("", categories("e=STRASSE"), []),
        ("caseInsensitiveMatch", categories("e=STRASSE"), ["Été"]),
        ("approximateMatch", categories("c=%"), ["a_c", "abc", "Été"]),
        ("approximateMatch", categories(f"{GENERAL_KEYWORDS}=r%", name="col%"), ["a\\b"]),
        ("orAllKeys", categories("c=1", "d=1"), ["a_c", "abc", "Été"]),
        ("orLikeKeys", categories("c=1", "c=2", "d=1"), ["abc", "Été"]),
        ("", categories("c=1", name="ignored"), ["a_c", "abc"]),
        ("", categories(f"{GENERAL_KEYWORDS}=red", name="colour"), ["a\\b"]),
        ("", categories(f"{GENERAL_KEYWORDS}=red", name="party"), []),
    ],
)
def test_categories(database, qualifiers, bag, expected):
    assert found(database, qualifiers, category_bag=bag) == expected


def test_a_tmodel_bag_must_hold_on_one_binding(database, caller):
    bag = TModelBag(t_model_key=("x", "Y"))
    assert found(database, t_model_bag=bag) == ["abc"]
    assert found(database, "orAllKeys", t_model_bag=bag) == ["a_c", "abc", "Été"]
    assert found(database, names=["a_c"], t_model_bag=bag) == []
    (binding,) = inquiry.find_binding(caller, FindBinding(t_model_bag=bag)).binding_template
    assert binding.access_point.value.endswith("/abc/xy")


def test_an_embedded_search_adds_its_visible_hits_to_the_bag(database, caller):
    assert found(database, find_t_model=FindTModel(name=Name(value="X"))) == ["a_c", "abc"]
    assert found(database, find_t_model=FindTModel(name=Name(value="none"))) == []
    assert inquiry.get_tmodel_detail(caller, GetTModelDetail(t_model_key=("y",))).t_model[0].deleted


def test_a_business_lists_only_the_services_that_matched(caller):
    find = FindBusiness(name=(Name(value="Boutique"),), t_model_bag=TModelBag(t_model_key=("x",)))
    (info,) = inquiry.find_business(caller, find).business_infos.business_info
    assert [each.name[0].value for each in info.service_infos.service_info] == ["abc", "a_c"]


@pytest.mark.parametrize(("qualifiers", "count"), [("", 1), ("andAllKeys", 0)])
def test_any_identifier_is_enough_by_default(caller, qualifiers, count):
    bag = IdentifierBag(keyed_reference=references("i=1", "i=2"))
    find = FindBusiness(find_qualifiers=options(qualifiers), identifier_bag=bag)
    assert inquiry.find_business(caller, find).list_description.actual_count == count


@pytest.mark.parametrize(("head", "expected"), [(2, ["a_c", "abc"]), (4, ["Été"]), (9, [])])
def test_pages(database, caller, head, expected):
    criteria = {"business_key": "UDDI:SHOP", "max_rows": 2, "list_head": head}
    assert found(database, **criteria) == expected
    page = inquiry.find_service(caller, FindService(**criteria)).list_description
    assert (page.include_count, page.actual_count, page.list_head) == (len(expected), 4, head)


def test_details_come_whole_and_in_the_order_asked(caller):
    get = GetBusinessDetail(business_key=("UDDI:Shop",))
    assert inquiry.get_business_detail(caller, get).business_entity == (SHOP,)
    keys = ("uddi:s:été", "uddi:s:abc")
    services = inquiry.get_service_detail(caller, GetServiceDetail(service_key=keys))
    assert tuple(each.service_key for each in services.business_service) == keys


@pytest.mark.parametrize("keys", [("uddi:none",), ("uddi:shop",), ("uddi:s:abc", "uddi:s:ABC")])
def test_an_unknown_or_repeated_key_fails_the_call(caller, keys):
    with refused(Code.INVALID_KEY_PASSED):
        inquiry.get_service_detail(caller, GetServiceDetail(service_key=keys))


@pytest.mark.parametrize(
    ("criteria", "code"),
    [
        ({"qualifiers": "soundsLike"}, Code.UNSUPPORTED),
        ({"qualifiers": "exactMatch caseInsensitiveMatch"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "orAllKeys orLikeKeys"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "andAllKeys orAllKeys"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "exactMatch approximateMatch"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "caseSensitiveMatch caseInsensitiveMatch"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "sortByNameAsc sortByNameDesc"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "sortByDateAsc sortByDateDesc"}, Code.INVALID_COMBINATION),
        ({"category_bag": categories(*["c=1"] * 101)}, Code.TOO_MANY_OPTIONS),
        ({"t_model_bag": TModelBag(t_model_key=("x",) * 1001)}, Code.TOO_MANY_OPTIONS),
        ({"business_key": "uddi:none"}, Code.INVALID_KEY_PASSED),
        ({"names": ["a"] * 2000}, Code.TOO_MANY_OPTIONS),
    ],
)
def test_a_faulty_search_is_refused(database, criteria, code):
    with refused(code):
        found(database, **criteria)


def test_the_most_criteria_allowed_can_be_searched_for(database):
    bag = categories(*["c=1"] * search.MAX_CRITERIA)
    names = ["abc"] * search.MAX_CRITERIA
    assert found(database, "approximateMatch", names, category_bag=bag) == ["abc"]


@pytest.mark.parametrize(
    ("qualifiers", "expected"),
    [("", ["Été/y", "a_c/y", "abc/xy"]), ("sortByDateAsc", ["abc/xy", "a_c/y", "Été/y"])],
)
def test_bindings_come_newest_first(caller, qualifiers, expected):
    find = FindBinding(
        find_qualifiers=options(qualifiers), t_model_bag=TModelBag(t_model_key=("y",))
    )
    bindings = inquiry.find_binding(caller, find).binding_template
    assert [each.access_point.value.split("/", 3)[3] for each in bindings] == expected


def test_a_page_has_a_largest_size(database, monkeypatch):
    monkeypatch.setattr(search, "MAX_ROWS", 3)
    sizes = [len(found(database, business_key="uddi:shop", max_rows=n)) for n in (None, 9, 0, -1)]
    assert sizes == [3, 3, 0, 0]


def test_a_reply_has_a_largest_size(caller, monkeypatch):
    monkeypatch.setattr(loading, "REPLY_BYTES", 3_000)
    with refused(Code.RESULT_SET_TOO_LARGE, "ask for less"):
        inquiry.get_business_detail(caller, GetBusinessDetail(business_key=("uddi:shop",)))
