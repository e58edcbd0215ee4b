from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import pytest
from sqlalchemy import select

from soapwort.registry import logins, passwords, security
from soapwort.registry.accounts import add_account, change_password, remove_account
from soapwort.registry.errors import Code, RegistryError
from soapwort.registry.family import key_of
from soapwort.registry.publication_messages import DiscardAuthToken
from soapwort.registry.tables import metadata
from tests.registry.support import (
    PASSWORD,
    business,
    categories,
    fetch,
    generator,
    log_in,
    refused,
    rows,
    service,
    tmodel,
)

SHOP = business("Shop", service("One"))


def fail(database, name, times=1, **options):
    for _ in range(times):
        with refused(Code.UNKNOWN_USER, "^the name or the password is wrong$"):
            log_in(database, name, "wrong", **options)


def test_publishing_needs_a_token(ada):
    for token in (None, "", "0" * 64, ada.token.upper()):
        with refused(Code.AUTH_TOKEN_REQUIRED):
            replace(ada, token=token).save(SHOP)
    assert replace(ada, token=f"\n  {ada.token}\n").save(SHOP)


def test_a_token_expires(ada, wait):
    wait(security.TOKEN_SECONDS - 60)
    (shop,) = ada.save(SHOP)
    wait(60)
    for call in (lambda: ada.save(SHOP), lambda: ada.delete(shop), ada.registered):
        with refused(Code.AUTH_TOKEN_EXPIRED):
            call()


def test_discarding_a_token_ends_no_other(database, ada):
    other = replace(ada, token=log_in(database, "ada"))
    security.discard_auth_token(ada.caller, DiscardAuthToken(auth_info=ada.token))
    with refused(Code.AUTH_TOKEN_REQUIRED):
        ada.save(SHOP)
    assert other.save(SHOP)


def test_one_token_too_many_ends_the_oldest(database, ada, monkeypatch):
    monkeypatch.setattr(security, "MAX_TOKENS", 2)
    newer = [replace(ada, token=log_in(database, "ada")) for _ in range(2)]
    with refused(Code.AUTH_TOKEN_REQUIRED):
        ada.save(SHOP)
    assert all(each.save(SHOP) for each in newer)


def test_tokens_end_with_their_password(database, ada, bob):
    change_password(database, "ada", "a new one")
    with refused(Code.AUTH_TOKEN_REQUIRED):
        ada.save(SHOP)
    with refused(Code.UNKNOWN_USER):
        log_in(database, "ada")
    assert replace(ada, token=log_in(database, "ada", "a new one")).save(SHOP)
    assert bob.save(SHOP)


def test_a_password_that_changes_during_a_login_gives_no_token(database, ada, monkeypatch):
    change = partial(change_password, database, "ada", "a new one")
    monkeypatch.setattr(passwords, "matches", lambda *_: not change())
    with refused(Code.UNKNOWN_USER):
        log_in(database, "ada")


def test_tokens_and_entries_end_with_their_account(database, request):
    before = rows(database)
    ada = request.getfixturevalue("ada")
    ada.save(SHOP)
    ada.save(tmodel("T"))
    assert remove_account(database, "ada") == 3
    assert rows(database) == before
    add_account(database, "ada", PASSWORD)
    with refused(Code.AUTH_TOKEN_REQUIRED):
        ada.save(SHOP)


def test_a_tmodel_that_others_use_outlives_its_account(database, ada, bob):
    keys, concept = ada.save(generator("uddi:a.example"), tmodel("T", "uddi:a.example:t"))
    (shop,) = bob.save(business("B", category_bag=categories(f"{key_of(concept)}=1")))
    remove_account(database, "ada")
    assert fetch(database, concept).deleted
    assert bob.save(shop) == (shop,)
    with refused(Code.KEY_UNAVAILABLE):
        bob.save(concept)
    assert bob.save(keys, concept) == (keys, concept)


def test_no_secret_is_stored(database, ada):
    fail(database, PASSWORD)  # Typed where the name goes.
    with database.reading() as transaction:
        tables = [transaction.connection.execute(select(t)).all() for t in metadata.sorted_tables]
    stored = repr([tuple(row) for table in tables for row in table])
    assert "$argon2id" in stored
    assert ada.token not in stored
    assert PASSWORD not in stored


def test_an_accent_may_be_typed_either_way(database, ada):
    assert log_in(database, "ada", PASSWORD.replace("é", "e\u0301"))


@pytest.mark.parametrize("name", ["ada", "nobody"])
def test_the_wait_doubles_with_each_failure(database, ada, wait, name):
    fail(database, name, logins.FREE_FOR_A_NAME)
    for seconds in (1, 2, 4, 8, 16, 32, 60, 60):
        with refused(Code.BUSY, f"try again in {seconds} s"):
            log_in(database, name)
        wait(seconds)
        fail(database, name)
    wait(logins.REMEMBERED_SECONDS)
    fail(database, name, logins.FREE_FOR_A_NAME)


def test_a_login_forgives_only_that_name(database, ada, bob, wait):
    fail(database, "bob", logins.FREE_FOR_A_NAME)
    for _ in range(2):
        fail(database, "ada", logins.FREE_FOR_A_NAME - 1)
        assert log_in(database, "ada")
    with refused(Code.BUSY):
        log_in(database, "bob")


def test_failures_from_elsewhere_do_not_lock_the_owner_out(database, ada, wait):
    fail(database, "ada", logins.FREE_FOR_A_NAME, peer="2001:db8::1")
    with refused(Code.BUSY):
        log_in(database, "ada", peer="2001:db8::2")
    assert log_in(database, "ada", peer="2001:db8:0:1::1")


def test_trying_many_names_is_slowed_too(database, ada, wait):
    for number in range(logins.FREE_FOR_ALL_NAMES):
        fail(database, f"name{number}")
    with refused(Code.BUSY):
        log_in(database, "ada")


def test_guesses_sent_together_count_against_each_other(database, ada, wait):
    def guess(password):
        with pytest.raises(RegistryError) as raised:
            log_in(database, "ada", password)
        return raised.value.code

    with ThreadPoolExecutor(20) as pool:
        codes = list(pool.map(guess, map(str, range(20))))
    assert set(codes) == {Code.UNKNOWN_USER, Code.BUSY}
    assert codes.count(Code.UNKNOWN_USER) < logins.FREE_FOR_A_NAME + passwords.AT_ONCE
