import pytest

from soapwort.registry import inquiry, store
from soapwort.registry.database import open_database, writing
from soapwort.registry.entities import (
    AccessPoint,
    BindingTemplate,
    BindingTemplates,
    BusinessEntity,
    BusinessService,
    BusinessServices,
    CategoryBag,
    IdentifierBag,
    KeyedReference,
    Name,
    TModel,
    TModelInstanceDetails,
    TModelInstanceInfo,
)
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.messages import (
    FindBinding,
    FindBusiness,
    FindQualifiers,
    FindService,
    FindTModel,
    GetBusinessDetail,
    GetServiceDetail,
    GetTModelDetail,
    TModelBag,
)
from soapwort.registry.search import GENERAL_KEYWORDS


def references(*pairs, name=None):
    parts = (pair.rpartition("=") for pair in pairs)
    return tuple(KeyedReference(t_model_key=k, key_value=v, key_name=name) for k, _, v in parts)


def categories(*pairs, name=None):
    return CategoryBag(keyed_reference=references(*pairs, name=name))


def service(name, *bindings, bag=None, lang=None):
    key = f"uddi:s:{name.lower()}"
    templates = tuple(
        BindingTemplate(
            access_point=AccessPoint(value=f"http://service.invalid/{name}/{tmodels}"),
            t_model_instance_details=TModelInstanceDetails(
                t_model_instance_info=tuple(
                    TModelInstanceInfo(t_model_key=each) for each in tmodels
                )
            ),
            binding_key=f"{key}:{tmodels}",
            service_key=key,
        )
        for tmodels in bindings
    )
    return BusinessService(
        name=(Name(value=name, lang=lang),),
        binding_templates=BindingTemplates(binding_template=templates) if templates else None,
        category_bag=bag,
        service_key=key,
        business_key="uddi:shop",
    )


SHOP = BusinessEntity(
    name=(Name(value="Shop"), Name(value="Boutique", lang="fr")),
    business_services=BusinessServices(
        business_service=(
            service("abc", "xy", bag=categories("c=1", "c=2", "d=1")),
            service("a_c", "x", "y", bag=categories("c=1")),
            service("Été", "y", bag=categories("c=2", "d=1"), lang="fr-CA"),
            service("a\\b", bag=categories(f"{GENERAL_KEYWORDS}=red", name="colour")),
        )
    ),
    identifier_bag=IdentifierBag(keyed_reference=references("i=1")),
    business_key="uddi:shop",
)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    engine = open_database(tmp_path_factory.mktemp("registry"))
    with writing(engine) as connection:
        store.insert(connection, TModel(name=Name(value="X"), t_model_key="x"))
        store.insert(connection, TModel(name=Name(value="X"), t_model_key="y", deleted=True))
        store.insert(connection, SHOP)
    yield engine
    engine.dispose()


def options(text):
    return FindQualifiers(find_qualifier=tuple(text.split())) if text else None


def found(database, qualifiers="", names=(), **criteria):
    names = tuple(Name(value=each) if isinstance(each, str) else each for each in names)
    find = FindService(find_qualifiers=options(qualifiers), name=names, **criteria)
    infos = inquiry.find_service(database, find).service_infos
    return [info.name[0].value for info in infos.service_info] if infos else []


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
        ("", ["x' OR '1'='1"], []),
    ],
)
def test_names(database, qualifiers, names, expected):
    assert found(database, qualifiers, names) == expected


@pytest.mark.parametrize(
    ("qualifiers", "bag", "expected"),
    [
        ("", categories("C=1", "c=2"), ["abc"]),
        ("orAllKeys", categories("c=1", "d=1"), ["a_c", "abc", "Été"]),
        ("orLikeKeys", categories("c=1", "c=2", "d=1"), ["abc", "Été"]),
        ("", categories("c=1", name="ignored"), ["a_c", "abc"]),
        ("", categories(f"{GENERAL_KEYWORDS}=red", name="colour"), ["a\\b"]),
        ("", categories(f"{GENERAL_KEYWORDS}=red", name="party"), []),
    ],
)
def test_categories(database, qualifiers, bag, expected):
    assert found(database, qualifiers, category_bag=bag) == expected


def test_a_tmodel_bag_must_hold_on_one_binding(database):
    bag = TModelBag(t_model_key=("x", "Y"))
    assert found(database, t_model_bag=bag) == ["abc"]
    assert found(database, "orAllKeys", t_model_bag=bag) == ["a_c", "abc", "Été"]
    assert found(database, names=["a_c"], t_model_bag=bag) == []
    (binding,) = inquiry.find_binding(database, FindBinding(t_model_bag=bag)).binding_template
    assert binding.access_point.value.endswith("/abc/xy")


def test_an_embedded_search_adds_its_visible_hits_to_the_bag(database):
    assert found(database, find_t_model=FindTModel(name=Name(value="X"))) == ["a_c", "abc"]
    assert found(database, find_t_model=FindTModel(name=Name(value="none"))) == []
    assert (
        inquiry.get_tmodel_detail(database, GetTModelDetail(t_model_key=("y",))).t_model[0].deleted
    )


def test_a_business_lists_only_the_services_that_matched(database):
    find = FindBusiness(name=(Name(value="Boutique"),), t_model_bag=TModelBag(t_model_key=("x",)))
    (info,) = inquiry.find_business(database, find).business_infos.business_info
    assert [each.name[0].value for each in info.service_infos.service_info] == ["abc", "a_c"]


@pytest.mark.parametrize(("qualifiers", "count"), [("", 1), ("andAllKeys", 0)])
def test_any_identifier_is_enough_by_default(database, qualifiers, count):
    bag = IdentifierBag(keyed_reference=references("i=1", "i=2"))
    find = FindBusiness(find_qualifiers=options(qualifiers), identifier_bag=bag)
    assert inquiry.find_business(database, find).list_description.actual_count == count


@pytest.mark.parametrize(("head", "expected"), [(2, ["a_c", "abc"]), (4, ["Été"]), (9, [])])
def test_pages(database, head, expected):
    criteria = {"business_key": "UDDI:SHOP", "max_rows": 2, "list_head": head}
    assert found(database, **criteria) == expected
    page = inquiry.find_service(database, FindService(**criteria)).list_description
    assert (page.include_count, page.actual_count, page.list_head) == (len(expected), 4, head)


def test_details_come_whole_and_in_the_order_asked(database):
    get = GetBusinessDetail(business_key=("UDDI:Shop",))
    assert inquiry.get_business_detail(database, get).business_entity == (SHOP,)
    keys = ("uddi:s:été", "uddi:s:abc")
    services = inquiry.get_service_detail(database, GetServiceDetail(service_key=keys))
    assert tuple(each.service_key for each in services.business_service) == keys


@pytest.mark.parametrize("keys", [("uddi:none",), ("uddi:shop",), ("uddi:s:abc", "uddi:s:ABC")])
def test_an_unknown_or_repeated_key_fails_the_call(database, keys):
    with pytest.raises(RegistryError) as raised:
        inquiry.get_service_detail(database, GetServiceDetail(service_key=keys))
    assert raised.value.code is Code.INVALID_KEY_PASSED


@pytest.mark.parametrize(
    ("criteria", "code"),
    [
        ({"qualifiers": "soundsLike"}, Code.UNSUPPORTED),
        ({"qualifiers": "exactMatch caseInsensitiveMatch"}, Code.INVALID_COMBINATION),
        ({"qualifiers": "orAllKeys orLikeKeys"}, Code.INVALID_COMBINATION),
        ({"business_key": "uddi:none"}, Code.INVALID_KEY_PASSED),
        ({"names": ["a"] * 2000}, Code.TOO_MANY_OPTIONS),
    ],
)
def test_a_faulty_search_is_refused(database, criteria, code):
    with pytest.raises(RegistryError) as raised:
        found(database, **criteria)
    assert raised.value.code is code
