from contextlib import closing

import pytest

from soapwort.registry.builtin import Listing
from soapwort.registry.errors import Code
from soapwort.registry.family import children_of, key_of
from soapwort.registry.keys import BUSINESS_KEY, LEASE, TYPES
from soapwort.registry.messages import TModelBag
from soapwort.registry.presence import Presence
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
    service,
)

SERVICE = "uddi:lab.example:service"
LEXERS = LEXER.key("service")


def leased(*seconds, key=None):
    bag = categories(*(f"{LEASE}={each}" for each in seconds))
    return binding("leased", TYPES, category_bag=bag, service_key=SERVICE, key=key)


@pytest.fixture
def shop(ada):
    ada.save(generator("uddi:lab.example"))
    return ada.save(business("Shop", service("S", binding("lasting"), key=SERVICE)))[0]


def test_a_binding_is_listed_for_as_long_as_it_is_renewed(database, ada, shop, wait):
    (port,) = ada.save(leased(30))
    for _ in range(3):
        wait(29)
        assert len(endpoints(database, SERVICE)) == 2
        ada.save(port)
    assert found(database, t_model_bag=TModelBag(t_model_key=(TYPES,))) == ["S"]
    wait(30)
    assert endpoints(database, SERVICE) == ["http://service.invalid/lasting"]
    assert found(database, t_model_bag=TModelBag(t_model_key=(TYPES,))) == []
    assert fetch(database, shop) == shop
    with refused(Code.INVALID_KEY_PASSED):
        fetch(database, port)


def test_after_expiry_only_a_chosen_key_comes_back(database, ada, shop, wait):
    assigned, chosen = ada.save(leased(1), leased(1, key="uddi:lab.example:port"))
    wait(1)
    with refused(Code.KEY_UNAVAILABLE):
        ada.save(assigned)
    ada.save(chosen)
    assert children_of(fetch(database, children_of(shop)[0]))[1:] == (chosen,)


def test_a_save_without_the_lease_makes_a_binding_last(database, ada, shop, wait):
    (port,) = ada.save(leased(1))
    (lasting,) = ada.save(binding("kept", key=key_of(port)))
    wait(600)
    assert fetch(database, port) == lasting


def test_a_lease_is_one_whole_number_of_seconds(ada, shop):
    for seconds in (["0"], ["-1"], ["1.5"], ["86401"], [""], ["soon"], ["²"], ["5", "5"]):
        with refused(Code.VALUE_NOT_ALLOWED, "from 1 to 86400"):
            ada.save(leased(*seconds))


def replica(database, name, listings=(LEXER,)):
    presence = Presence(database, listings, f"http://{name}.invalid", 600)
    presence.start()
    return closing(presence)


def test_each_replica_withdraws_only_its_own_binding(database):
    with replica(database, "a"):
        with replica(database, "b"):
            assert len(endpoints(database, LEXERS)) == 2
        assert endpoints(database, LEXERS) == ["http://a.invalid/soap/lexer"]
    assert endpoints(database, LEXERS) == []


def test_a_replica_of_another_version_adds_its_services_and_takes_none_away(database):
    newer = [LEXER, Listing("Newer", "Is new.", "urn:newer", "/soap/newer")]
    other = [LEXER, Listing("Other", "Is different.", "urn:other", "/soap/other")]
    with replica(database, "a", newer), replica(database, "b", other):
        assert found(database, business_key=BUSINESS_KEY) == ["Lexer", "Newer", "Other"]
        assert len(endpoints(database, LEXERS)) == 2
