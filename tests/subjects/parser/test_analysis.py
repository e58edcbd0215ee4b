import random
from collections import defaultdict

import pytest

from soapwort.base.budget import Budget
from soapwort.reports.tables import Markup
from soapwort.subjects.parser.operations.analysing import Recursion, analyze
from soapwort.subjects.parser.operations.grammars import Grammar
from tests.subjects.parser.test_transforms import random_text


def analyzed(text, **options):
    return analyze(Budget(), Grammar(text), **options)


def test_reasons_in_words():
    result = analyzed("S -> A B\nA -> a\nB -> b | ε", explain=True)
    assert [(r.kind, r.nonterminal, *r.members, r.because) for r in result.reasons] == [
        ("nullable", "B", "ε", "B → ε is a production"),
        ("first", "A", "a", "in A → a, a comes first"),
        ("first", "S", "a", "in S → A B, A comes first: take FIRST(A) without ε"),
        ("first", "B", "b", "in B → b, b comes first"),
        ("follow", "S", "$", "S is the start symbol"),
        ("follow", "A", "b", "in S → A B, B comes right after A: take FIRST(B) without ε"),
        ("follow", "A", "$", "in S → A B, A comes last but for nullable symbols: take FOLLOW(S)"),
        ("follow", "B", "$", "in S → A B, B comes last: take FOLLOW(S)"),
    ]


@pytest.mark.parametrize(
    ("text", "kind", "chain"),
    [
        ("S -> S a | b", "direct", ("S → S a",)),
        ("S -> A a | b\nA -> S c", "indirect", ("S → A a", "A → S c")),
        ("S -> A S a | b\nA -> ε", "hidden", ("S → A S a",)),
        ("S -> A S a | S b | c\nA -> ε", "direct", ("S → S b",)),
    ],
)
def test_left_recursion_comes_with_its_chain(text, kind, chain):
    result = analyzed(text)
    assert (result.left_recursive[0], result.cyclic) == (Recursion("S", kind, chain), ())


def test_useless_symbols_and_sentences():
    result = analyzed("S -> a S | ε | B\nB -> B\nC -> c", handout=Markup.MARKDOWN)
    assert (result.unreachable, result.unproductive, result.reasons) == (("C",), ("B",), ())
    assert [each.text for each in result.sentences] == ["", "a", "a a", "a a a", "a a a a"]
    assert "Unreachable: C" in result.handout
    assert "Cycles" in result.handout


def test_a_long_ring_names_every_symbol_but_not_every_chain():
    found = analyzed("".join(f"A{n} -> A{(n + 1) % 1000} a\n" for n in range(1000))).left_recursive
    assert (len(found), len(found[0].chain), found[-1]) == (1000, 1000, Recursion("A999"))


def loops(result, whole):
    nullable = {each.name for each in result.nonterminals if each.nullable}
    pairs = {
        (each.head, symbol)
        for each in result.productions
        for at, symbol in enumerate(each.body)
        if nullable.issuperset(each.body[:at] + each.body[at + 1 :] * whole)
    }
    for _ in result.nonterminals:
        pairs |= {(a, d) for a, b in pairs for c, d in pairs if b == c}
    return {a for a, b in pairs if a == b}


def first_of(symbols, known):
    first = set()
    for symbol in symbols:
        first |= known["first", symbol] - {"ε"}
        if "ε" not in known["first", symbol]:
            return first
    return first | {"ε"}


def justified(reason, result, known):
    """The members that the reason's production gives, from what is known so far."""
    if reason.production is None:
        return {"$"} if reason.nonterminal == result.start else set()
    production = result.productions[reason.production - 1]
    if reason.kind != "follow":
        return first_of(production.body, known) if production.head == reason.nonterminal else set()
    places = [at for at, symbol in enumerate(production.body) if symbol == reason.nonterminal]
    after = set().union(*(first_of(production.body[at + 1 :], known) for at in places))
    return after | known["follow", production.head] if "ε" in after else after


def test_random_grammars():
    rng = random.Random(2)
    for _ in range(300):
        result = analyzed(random_text(rng), explain=True)
        assert {each.name for each in result.left_recursive} == loops(result, whole=False)
        assert {each.name for each in result.cyclic} == loops(result, whole=True)
        known = defaultdict(set, {("first", name): {name} for name in result.terminals})
        for reason in result.reasons:
            members = known[reason.kind.replace("nullable", "first"), reason.nonterminal]
            assert set(reason.members) <= justified(reason, result, known) - members
            members.update(reason.members)
        for each in result.nonterminals:
            assert known["first", each.name] == set(each.first)
            assert known["follow", each.name] == set(each.follow)
