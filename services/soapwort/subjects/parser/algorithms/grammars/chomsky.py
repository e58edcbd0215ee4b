"""A grammar's place in Chomsky's hierarchy, from the form of its rules. Cost: linear.

3: every rule is A → w B or A → w, for a string of terminals w; or every rule is A → B w or A → w.
2: every head is one nonterminal.
1: no rule shrinks, but for S → ε where the start S is in no body.
0: anything else.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.rewritings import Rewriting, Symbol

Linearity = Literal["right", "left", "both"]


class Breach(NamedTuple):
    """A rule, by its place in the list, that the next stricter type does not allow."""

    rule: int
    reason: str


class ChomskyType(NamedTuple):
    number: int
    breaches: tuple[Breach, ...] = ()
    linear: Linearity | None = None


def chomsky_type(rules: Sequence[Rewriting], start: str) -> ChomskyType:
    long_head = next((n for n, rule in enumerate(rules) if len(rule.head) > 1), None)
    if long_head is None:
        return _context_free(rules)
    if shrinking := next(_shrinking(rules, Symbol(start, True)), None):
        return ChomskyType(0, (shrinking,))
    return ChomskyType(1, (Breach(long_head, "its head has several symbols"),))


def rewritings(grammar: Grammar) -> list[Rewriting]:
    symbols = [Symbol(name, not grammar.is_terminal(n)) for n, name in enumerate(grammar.names)]
    return [
        Rewriting([symbols[head]], [symbols[each] for each in body])
        for head, body in grammar.productions
    ]


def _context_free(rules: Sequence[Rewriting]) -> ChomskyType:
    not_right = [n for n, (_, body) in enumerate(rules) if _nonterminal_count(body[:-1])]
    not_left = [n for n, (_, body) in enumerate(rules) if _nonterminal_count(body[1:])]
    if not not_right:
        return ChomskyType(3, linear="right" if not_left else "both")
    if not not_left:
        return ChomskyType(3, linear="left")
    if neither := set(not_right).intersection(not_left):
        first = min(neither)
        several = _nonterminal_count(rules[first].body) > 1
        reason = "it has several nonterminals" if several else "its nonterminal is in the middle"
        return ChomskyType(2, (Breach(first, reason),))
    mixed = Breach(not_right[0], "it is left-linear"), Breach(not_left[0], "it is right-linear")
    return ChomskyType(2, tuple(sorted(mixed)))


def _shrinking(rules: Sequence[Rewriting], start: Symbol) -> Iterator[Breach]:
    start_recurs = any(start in body for _, body in rules)
    for number, (head, body) in enumerate(rules):
        if not body and list(head) == [start]:
            if start_recurs:
                yield Breach(number, "it erases the start symbol, which is also in a body")
        elif len(body) < len(head):
            yield Breach(number, "its body is shorter than its head")


def _nonterminal_count(symbols: Sequence[Symbol]) -> int:
    return sum(symbol.is_nonterminal for symbol in symbols)
