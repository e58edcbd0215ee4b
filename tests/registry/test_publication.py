from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from soapwort.registry import inquiry, saving
from soapwort.registry.caller import Caller
from soapwort.registry.database import open_database
from soapwort.registry.entities import Description, Name, OverviewDoc
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import children_of, descend, key_of, with_children
from soapwort.registry.keys import BUSINESS_KEY, GENERAL_KEYWORDS, LEASE, TYPES
from soapwort.registry.messages import FindTModel, GetOperationalInfo
from tests.registry.support import (
    LEXER,
    binding,
    business,
    categories,
    endpoints,
    fetch,
    found,
    generator,
    refused,
    rows,
    service,
    tmodel,
)

SHOP = business("Shop", service("One", binding("1a"), binding("1b")), service("Two", binding("2")))


def outline(entity):
    return [each.name[0].value for each in children_of(entity)]


def test_a_save_gives_keys_and_can_be_read_back(database, ada):
    shop, other = ada.save(SHOP, business("Other", key=""))
    keys = [key_of(each) for each in descend([shop, other])]
    assert len(set(keys)) == 7
    assert all(len(key) == len("uddi:") + 36 for key in keys)
    assert (outline(shop), other.name[0].value) == (["One", "Two"], "Other")
    assert [fetch(database, each) for each in descend([shop])] == list(descend([shop]))


def test_a_save_replaces_the_whole_entity(database, ada):
    (shop,) = ada.save(SHOP)
    one, two = children_of(shop)
    renamed = replace(with_children(one, children_of(one)[1:]), name=(Name(value="Uno"),))
    ada.save(with_children(shop, [service("New"), renamed]))
    assert outline(fetch(database, shop)) == ["New", "Uno"]
    assert found(database, names=["One", "Two", "Uno"]) == ["Uno"]
    for gone in (two, *children_of(two), children_of(one)[0]):
        with refused(Code.INVALID_KEY_PASSED):
            fetch(database, gone)


def test_a_child_saved_alone_keeps_its_place_or_goes_last(database, ada):
    (shop,) = ada.save(SHOP)
    first = key_of(children_of(shop)[0])
    ada.save(service("Three", business_key=key_of(shop)), service("Uno", key=first))
    assert outline(fetch(database, shop)) == ["Uno", "Two", "Three"]


def test_a_delete_takes_all_that_is_inside(database, ada):
    before = rows(database)
    ada.delete(*ada.save(SHOP))
    assert rows(database) == before


def test_naming_another_parent_moves_an_entity(database, ada):
    shop, other = ada.save(SHOP, business("Other"))
    one, two = children_of(shop)
    ada.save(replace(one, business_key=key_of(other)))
    ada.save(replace(children_of(one)[0], service_key=key_of(two)))
    assert (outline(fetch(database, shop)), outline(fetch(database, other))) == (["Two"], ["One"])
    ada.delete(other)
    assert [url[-2:] for url in endpoints(database, key_of(two))] == ["1a", "/2"]


@pytest.mark.parametrize("order", [1, -1])
def test_one_save_can_move_a_child_between_two_parents(database, ada, order):
    shop, other = ada.save(SHOP, business("Other"))
    one, two = children_of(shop)
    moved = [with_children(shop, [two]), with_children(other, [replace(one, business_key=None)])]
    ada.save(*moved[::order])
    assert fetch(database, one) == replace(one, business_key=key_of(other))
    assert outline(fetch(database, shop)) == ["Two"]


def test_a_binding_can_be_moved_out_of_a_service_that_the_same_save_drops(database, ada):
    (shop,) = ada.save(SHOP)
    rescued = replace(children_of(children_of(shop)[1])[0], service_key=None)
    (saved,) = ada.save(with_children(shop, [service("New", rescued)]))
    assert fetch(database, shop) == saved


def test_only_the_owner_changes_moves_or_deletes(database, ada, bob):
    (shop,), (concept,), (own,) = ada.save(SHOP), ada.save(tmodel("T")), bob.save(SHOP)
    one, mine = children_of(shop)[0], children_of(own)[0]
    port = children_of(one)[0]
    before = rows(database)
    for entity in (shop, one, port, concept):
        with refused(Code.USER_MISMATCH):
            bob.save(entity)
        with refused(Code.USER_MISMATCH):
            bob.delete(entity)
    for change in (
        service("Added", business_key=key_of(shop)),
        binding("added", service_key=key_of(one)),
        replace(mine, business_key=key_of(shop)),
        replace(one, business_key=key_of(own)),
        replace(one, business_key=None),
        replace(port, service_key=key_of(mine)),
        business("Taker", replace(one, business_key=None)),
        with_children(mine, [replace(port, service_key=None)]),
    ):
        with refused(Code.USER_MISMATCH):
            bob.save(change)
    assert rows(database) == before


def test_nobody_alters_the_built_in_entries(database, ada):
    lexer = service("Lexer", key=LEXER.key("service"))
    before = rows(database)
    for entity in (business("Mine", key=BUSINESS_KEY.upper()), lexer, tmodel("Mine", TYPES)):
        with refused(Code.USER_MISMATCH):
            ada.save(entity)
        with refused(Code.USER_MISMATCH):
            ada.delete(entity)
    for child in (service("S", business_key=BUSINESS_KEY), binding("b", service_key=key_of(lexer))):
        with refused(Code.USER_MISMATCH):
            ada.save(child)
    assert rows(database) == before


def test_nobody_poses_as_the_built_in_entries(ada):
    for name in ("Soapwort", "SOAPWORT.", "Soap\u200bwort", "Söap wort", "\uff33oapwort"):
        with refused(Code.VALUE_NOT_ALLOWED, "reserved for the registry"):
            ada.save(replace(SHOP, name=(Name(value="Shop"), Name(value=name))))
    with refused(Code.VALUE_NOT_ALLOWED):
        ada.save(tmodel("uddi-org:types"))
    for stem in ("uddi:a.soapwort.invalid", "uddi:soapwort.invalid:lexer", "uddi:uddi.org:x"):
        with refused(Code.KEY_UNAVAILABLE, "reserved"):
            ada.save(generator(stem))
    with refused(Code.KEY_UNAVAILABLE):
        ada.save(business("Shop", service("S", binding("b", key=LEXER.key("port:2")))))
    assert ada.save(business("Soapwort at the lab"))


def test_a_chosen_key_needs_the_generator_of_its_partition(ada, bob):
    (keys,) = ada.save(generator("UDDI:Lab.Example"))
    (shop,) = ada.save(business("Shop", key="uddi:lab.example:Shop"))
    assert shop.business_key == "uddi:lab.example:shop"
    assert ada.save(business("Lab", key="uddi:lab.example"))
    for account, entity in [
        (bob, business("B", key="uddi:lab.example:b")),
        (bob, generator("uddi:lab.example:b")),
        (ada, business("B", key="uddi:lab.example:deep:b")),
        (ada, business("B", key="uddi:other.example:b")),
        (ada, business("B", key="uddi:00000000-0000-4000-8000-000000000000")),
    ]:
        with refused(Code.KEY_UNAVAILABLE):
            account.save(entity)
    assert ada.save(generator("uddi:lab.example:deep"), tmodel("T", "uddi:lab.example:deep:t"))
    ada.delete(keys)
    with refused(Code.KEY_UNAVAILABLE, "visible"):
        ada.save(business("B", key="uddi:lab.example:b"))
    with refused(Code.USER_MISMATCH):
        bob.save(keys)


def test_a_save_with_one_fault_changes_nothing(database, ada):
    (keys,) = ada.save(generator("uddi:a"))
    (shop,) = ada.save(SHOP)
    large = (Description(value="d" * 255),) * 600
    faults = [
        (business("B", key="shop"), Code.INVALID_KEY_PASSED),
        (business("B", key="uddi:a:two words"), Code.INVALID_KEY_PASSED),
        (business("B", key=key_of(shop).upper()), Code.INVALID_KEY_PASSED),
        (business("B", key=key_of(keys)), Code.INVALID_KEY_PASSED),
        (business("B", service("S", key="uddi:a:b"), key="uddi:a:b"), Code.INVALID_KEY_PASSED),
        (business("B", service("S", binding("b", "uddi:none"))), Code.INVALID_KEY_PASSED),
        (business("B", category_bag=categories(f"{BUSINESS_KEY}=1")), Code.INVALID_KEY_PASSED),
        (business("B", service("S", business_key=BUSINESS_KEY)), Code.UNSUPPORTED),
        (business("B", category_bag=categories(f"{GENERAL_KEYWORDS}=1")), Code.VALUE_NOT_ALLOWED),
        (business("B", category_bag=categories(f"{LEASE}=1")), Code.VALUE_NOT_ALLOWED),
        (business("B", key="uddi:b:keygenerator"), Code.VALUE_NOT_ALLOWED),
        (business("B", service("S", lang="not a language")), Code.FATAL_ERROR),
        (business("B", description=large), Code.ACCOUNT_LIMIT_EXCEEDED),
        (business("B", *[service("S")] * saving.MAX_ENTITIES), Code.TOO_MANY_OPTIONS),
    ]
    before = rows(database)
    for faulty, code in faults:
        with refused(code):
            ada.save(business("New"), with_children(shop, ()), faulty)
        assert rows(database) == before
    for faulty, code in [
        (service("Orphan"), Code.INVALID_KEY_PASSED),
        (tmodel("T", "uddi:b:keygenerator"), Code.VALUE_NOT_ALLOWED),
        (tmodel("T", overview_doc=(OverviewDoc(),)), Code.FATAL_ERROR),
    ]:
        with refused(code):
            ada.save(faulty)


def test_a_delete_with_one_unknown_or_repeated_key_changes_nothing(database, ada):
    (shop,) = ada.save(SHOP)
    for other in (shop, business("B", key="uddi:none")):
        with refused(Code.INVALID_KEY_PASSED):
            ada.delete(shop, other)
    assert fetch(database, shop) == shop


def test_an_account_that_is_full_can_make_room(ada, monkeypatch):
    monkeypatch.setattr(saving, "ACCOUNT_BYTES", 8_000)
    (shop,) = ada.save(SHOP)
    with refused(Code.ACCOUNT_LIMIT_EXCEEDED):
        ada.save(SHOP)
    ada.delete(shop)
    assert ada.save(SHOP)


def test_a_deleted_tmodel_is_only_hidden(database, ada, bob):
    def hits():
        find = FindTModel(name=Name(value="T"))
        return inquiry.find_tmodel(ada.caller, find).list_description.actual_count

    (concept,) = ada.save(tmodel("T"))
    ada.delete(concept)
    ada.delete(concept)
    assert (hits(), fetch(database, concept).deleted) == (0, True)
    assert bob.save(business("B", category_bag=categories(f"{key_of(concept).upper()}=1")))
    assert ada.registered("visible").t_model_infos is None
    assert ada.registered("hidden").t_model_infos == ada.registered().t_model_infos is not None
    ada.save(fetch(database, concept))
    assert (hits(), fetch(database, concept).deleted) == (1, False)


def test_an_account_lists_only_its_own(ada, bob):
    ada.save(SHOP)
    (info,) = ada.registered().business_infos.business_info
    assert len(info.service_infos.service_info) == 2
    assert bob.registered().business_infos is None


def test_a_change_inside_an_entity_shows_in_its_dates(ada, wait):
    (shop,) = ada.save(SHOP)
    wait(60)
    ada.delete(children_of(children_of(shop)[0])[0])
    get = GetOperationalInfo(entity_key=(key_of(shop),))
    (info,) = inquiry.get_operational_info(ada.caller, get).operational_info
    assert info.created == info.modified < info.modified_including_children
    assert info.authorized_name == "ada"


@pytest.fixture
def second(url, database, tmp_path):
    """The same database, as another replica has it."""
    with closing(open_database(tmp_path, url)) as opened:
        yield Caller(opened)


def test_of_two_who_claim_a_domain_at_once_one_wins(ada, bob, second):
    def claim(account, number):
        try:
            return len(account.save(generator(f"uddi:d{number}.example")))
        except RegistryError as error:
            return error.code

    with ThreadPoolExecutor(2) as pool:
        for number in range(10):
            outcomes = pool.map(claim, [ada, replace(bob, caller=second)], [number] * 2)
            assert set(outcomes) == {1, Code.USER_MISMATCH}


def test_saves_at_once_neither_mix_nor_show_half_done(database, ada, second):
    def version(number):
        return business("Shop", *[service(f"v{number}", binding("b"))] * 3, key=key_of(shop))

    def save_and_look(number):
        (replace(ada, caller=second) if number % 2 else ada).save(version(number))
        seen = fetch(database, shop)
        return len(set(outline(seen))), len(list(descend([seen])))

    (shop,) = ada.save(business("Shop"))
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(save_and_look, range(24))) == {(1, 7)}
    assert found(database, "approximateMatch", ["v%"]) == outline(fetch(database, shop))
