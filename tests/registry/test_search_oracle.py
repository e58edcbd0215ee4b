"""After random saves, moves and deletes, searches must agree with a look at every service."""

import random
import re
from collections import Counter

from sqlalchemy import func, select

from soapwort.registry import inquiry
from soapwort.registry.entities import Name
from soapwort.registry.family import children_of, key_of
from soapwort.registry.messages import FindService, TModelBag
from soapwort.registry.tables import accounts, entities
from tests.registry.support import (
    binding,
    business,
    categories,
    fetch,
    generator,
    options,
    service,
    tmodel,
)

SCHEMES = ["uddi:t.example:a", "uddi:t.example:b", "uddi:t.example:c"]


def word(rng, letters="aAéÉ"):
    return "".join(rng.choices(letters, k=rng.randint(1, 2)))


def bag(rng, letters="aA"):
    pairs = [f"{rng.choice(SCHEMES)}={rng.choice(letters)}" for _ in range(rng.randint(0, 3))]
    return categories(*pairs) if pairs else None


def random_service(rng, **keys):
    bindings = [binding("b", *rng.sample(SCHEMES, 2)) for _ in range(rng.randint(0, 2))]
    return service(word(rng), *bindings, category_bag=bag(rng), **keys)


def churn(rng, account, database):
    """The services that are left."""
    account.save(generator("uddi:t.example"), *(tmodel("T", key) for key in SCHEMES))
    shops = account.save(*(business(n, *(random_service(rng) for _ in range(12))) for n in "ABC"))
    for old in rng.sample([each for shop in shops for each in children_of(shop)], 16):
        if rng.random() < 0.3:
            account.delete(old)
        else:
            shop = key_of(rng.choice(shops))
            account.save(random_service(rng, key=key_of(old), business_key=shop))
    account.delete(shops[2])
    return [each for shop in shops[:2] for each in children_of(fetch(database, shop))]


def is_hit(candidate, find, qualifiers):
    def same(pattern, text):
        if "approximateMatch" in qualifiers:
            pattern = pattern.replace("%", ".*").replace("_", ".")
        return re.fullmatch(pattern, text, re.I if "caseInsensitiveMatch" in qualifiers else 0)

    def has(wanted):
        held = candidate.category_bag.keyed_reference if candidate.category_bag else ()
        alike = (each for each in held if each.t_model_key == wanted.t_model_key)
        return any(same(wanted.key_value, each.key_value) for each in alike)

    def follows(template):
        held = [e.t_model_key for e in template.t_model_instance_details.t_model_instance_info]
        return quantifier(key in held for key in find.t_model_bag.t_model_key)

    quantifier = any if "orAllKeys" in qualifiers else all
    verdicts = []
    if find.name:
        verdicts.append(any(same(each.value, candidate.name[0].value) for each in find.name))
    if find.category_bag and "orLikeKeys" in qualifiers:
        wanted = find.category_bag.keyed_reference
        verdicts += [any(has(b) for b in wanted if b.t_model_key == a.t_model_key) for a in wanted]
    elif find.category_bag:
        verdicts.append(quantifier(map(has, find.category_bag.keyed_reference)))
    if find.t_model_bag:
        verdicts.append(any(map(follows, children_of(candidate))))
    if find.business_key:
        verdicts.append(candidate.business_key == find.business_key)
    return bool(verdicts) and all(verdicts)


def random_search(rng, services):
    choices = (
        ["exactMatch", "", "approximateMatch", "approximateMatch caseInsensitiveMatch"],
        ["", "", "andAllKeys", "orAllKeys", "orLikeKeys"],
        ["sortByNameAsc", "sortByNameDesc"],
    )
    qualifiers = " ".join(map(rng.choice, choices))
    wild = "%_" if "approximateMatch" in qualifiers else ""
    tmodels = TModelBag(t_model_key=tuple(rng.sample(SCHEMES, rng.randint(1, 2))))
    return qualifiers, {
        "find_qualifiers": options(qualifiers),
        "name": tuple(Name(value=word(rng, f"aé{wild}")) for _ in range(rng.choice([0, 0, 1, 3]))),
        "category_bag": bag(rng, f"aA{wild}"),
        "t_model_bag": tmodels if rng.random() < 0.3 else None,
        "business_key": rng.choice(services).business_key if rng.random() < 0.2 else None,
    }


def paged(caller, criteria):
    """The hits on all the pages, and each total that a page gave."""
    hits, totals = [], set()
    while True:
        find = FindService(**criteria, max_rows=4, list_head=len(hits) + 1)
        page = inquiry.find_service(caller, find)
        totals.add(page.list_description.actual_count)
        if page.service_infos is None:
            return hits, totals
        hits += page.service_infos.service_info


def test_searches_agree_with_a_look_at_every_service(database, ada):
    rng = random.Random(6)
    services = churn(rng, ada, database)
    outcomes = Counter()
    for _ in range(120):
        qualifiers, criteria = random_search(rng, services)
        # The built-in service is the only other one, and no list of ours has it.
        if not any(criteria[name] for name in ("category_bag", "t_model_bag", "business_key")):
            criteria["name"] = tuple(n for n in criteria["name"] if n.value.strip("%_"))
        expected = [each for each in services if is_hit(each, FindService(**criteria), qualifiers)]
        hits, totals = paged(ada.caller, criteria)
        assert sorted(each.service_key for each in hits) == sorted(map(key_of, expected)), criteria
        assert totals == {len(expected)}, criteria
        names = [each.name[0].value for each in hits]
        assert names == sorted(names, reverse="Desc" in qualifiers), criteria
        outcomes[min(len(hits), 5)] += 1
    assert min(outcomes[0], outcomes[1], outcomes[5]) >= 10


def test_an_account_is_charged_for_what_it_has_now(database, ada):
    churn(random.Random(7), ada, database)
    with database.reading() as transaction:
        sizes = select(func.sum(entities.c.size)).where(entities.c.owner == "ada")
        charged = transaction.connection.scalar(select(accounts.c.stored))
        assert charged == transaction.connection.scalar(sizes) > 0
