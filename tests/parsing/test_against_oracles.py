"""Random grammars, checked against brute force and against merged canonical LR(1) item sets."""

import random
from collections import defaultdict
from contextlib import suppress
from itertools import product

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.base.graphs import bits
from soapwort.base.source import Source
from soapwort.grammar.analysis import analyze
from soapwort.grammar.reader import read_grammar
from soapwort.operations.parser.grammars import Grammar
from soapwort.operations.parser.parsing import parse
from soapwort.operations.parser.tables import ParsingMethod, build_table
from soapwort.parsing.lr0 import ACCEPT
from soapwort.parsing.lr_table import lalr1_table

LONGEST = 4


def random_grammar(seed):
    """Rules in which every symbol is useful, and their text."""
    rng = random.Random(seed)
    while True:
        rules = [
            (head, rng.choices("SABab", weights=[1, 2, 2, 3, 3], k=rng.randint(0, 3)))
            for head in "SAB"
            for _ in range(rng.randint(1, 2))
        ]
        text = "\n".join(f"{head} -> {' '.join(body)}" for head, body in rules)
        if not read_grammar(Source(text, "grammar"), Budget()).warnings:
            return rules, text


def short_sentences(rules):
    derived = defaultdict(set, a={"a"}, b={"b"})
    while True:
        before = sum(map(len, derived.values()))
        for head, body in rules:
            words = {""}
            for symbol in body:
                words = {w + v for w in words for v in derived[symbol] if len(w + v) <= LONGEST}
            derived[head] |= words
        if sum(map(len, derived.values())) == before:
            return derived["S"]


@pytest.mark.parametrize("seed", range(120))
def test_a_conflict_free_parser_accepts_exactly_the_language_and_any_parser_no_more(seed):
    rules, text = random_grammar(seed)
    language = short_sentences(rules)
    words = ["".join(word) for size in range(LONGEST + 1) for word in product("ab", repeat=size)]
    for method in ParsingMethod:
        accepted = set()
        for word in words:
            with suppress(InvalidInput):
                result = parse(Budget(), Grammar(text), method, word)
                if result.accepted:
                    assert "".join(node.text or "" for node in result.nodes) == word
                    accepted.add(word)
        assert accepted <= language
        if build_table(Budget(), Grammar(text), method).conflict_free:
            assert accepted == language


def canonical_states(grammar):
    sets = analyze(grammar)

    def closure(kernel):
        items = list(kernel)
        for production, dot, lookahead in items:
            rest = grammar.productions[production].body[dot:]
            for number in grammar.alternatives[rest[0]] if rest else ():
                first, _ = sets.first_of((*rest[1:], lookahead))
                items += {(number, 0, terminal) for terminal in bits(first)} - set(items)
        return frozenset(items)

    states = [closure({(ACCEPT, 0, 0)})]
    for state in states:
        moved = defaultdict(set)
        for production, dot, lookahead in state:
            for symbol in grammar.productions[production].body[dot : dot + 1]:
                moved[symbol].add((production, dot + 1, lookahead))
        states += set(map(closure, moved.values())) - set(states)
    return states


@pytest.mark.parametrize("seed", range(200))
def test_lalr_lookaheads_are_those_of_merged_canonical_states(seed):
    reading = read_grammar(Source(random_grammar(seed)[1], "grammar"), Budget())
    table = lalr1_table(reading.grammar, Budget())
    grammar, merged = table.automaton.grammar, defaultdict(set)
    for state in canonical_states(grammar):
        reductions = {(p, t) for p, dot, t in state if dot == len(grammar.productions[p].body)}
        merged[frozenset(item[:2] for item in state)] |= reductions
    assert merged == {
        frozenset(table.automaton.items(state)): {(p, t) for p, ts in row for t in bits(ts)}
        for state, row in enumerate(table.reductions)
    }
