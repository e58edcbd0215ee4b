"""A grammar for a machine's language: its triples, simplified and named.

Triples that the start does not lead to are dropped. One that has a single rule is written out where
it is used, if that makes the grammar no longer. Cost: linear in the rules, for each round of that.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import END_NAME, Grammar, Production
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.pushdown.algorithms.model import AcceptBy, Pda
from soapwort.subjects.pushdown.algorithms.triples import FLOOR, Body, Rules, Triple, triple_rules

_WORK_PER_SYMBOL = 10
# Three parts and their blanks fit within the brackets of a nonterminal.
_MAX_PART = 24
_NOT_IN_A_NAME = re.compile(r"[^\w']")


def grammar_for(pda: Pda, accept_by: AcceptBy, budget: Budget) -> Grammar:
    """Each character is a terminal. The grammar of the empty language has no productions."""
    meter = Meter(budget)
    start, rules = triple_rules(pda, accept_by, meter)
    if start not in rules:
        return Grammar((END_NAME, "S"), 1, (), 1)
    while True:
        rules = _reachable(start, rules, meter)
        only = rules[start][0] if len(rules[start]) == 1 else ()
        if len(only) == 1 and isinstance(only[0], Triple):
            start = only[0]
        elif inlined := _to_write_out(start, rules):
            rules = {
                head: [tuple(_written_out(body, inlined, meter)) for body in bodies]
                for head, bodies in rules.items()
                if head not in inlined
            }
        else:
            break
    pieces = sum(1 + max(1, len(body)) for bodies in rules.values() for body in bodies)
    budget.check(GRAMMAR_SYMBOLS, pieces, "the resulting grammar would have more than {} symbols")
    return _numbered(pda, rules)


def _reachable(start: Triple, rules: Rules, meter: Meter) -> Rules:
    """In order of first use, and without rules that are repeated or lead only to their head."""
    kept: Rules = {start: []}
    heads = [start]
    for head in heads:
        bodies = dict.fromkeys(body for body in rules[head] if body != (head,))
        kept[head] = sorted(bodies, key=len, reverse=True)
        for body in kept[head]:
            meter.spend(_WORK_PER_SYMBOL * (1 + len(body)))
            for symbol in body:
                if isinstance(symbol, Triple) and symbol not in kept:
                    kept[symbol] = []
                    heads.append(symbol)
    return kept


def _to_write_out(start: Triple, rules: Rules) -> dict[Triple, Body]:
    """The triples with one rule that is short, or else those with one rule and one use.

    The two kinds are taken in turn, since writing out a short one can add uses of another.
    """
    single = {head: bodies[0] for head, bodies in rules.items() if len(bodies) == 1}
    single.pop(start, None)
    uses = Counter(symbol for bodies in rules.values() for body in bodies for symbol in body)
    short = {head: body for head, body in single.items() if len(body) < 2}
    return short or {head: body for head, body in single.items() if uses[head] == 1}


def _written_out(
    body: Body, inlined: Mapping[Triple, Body], meter: Meter
) -> Iterator[Triple | str]:
    pending = list(reversed(body))
    while pending:
        meter.spend(_WORK_PER_SYMBOL)
        symbol = pending.pop()
        if isinstance(symbol, Triple) and symbol in inlined:
            pending += reversed(inlined[symbol])
        else:
            yield symbol


def _numbered(pda: Pda, rules: Rules) -> Grammar:
    symbols = (symbol for bodies in rules.values() for body in bodies for symbol in body)
    terminals = list(dict.fromkeys(symbol for symbol in symbols if isinstance(symbol, str)))
    numbers = {symbol: number for number, symbol in enumerate([*terminals, *rules], 1)}
    productions = tuple(
        Production(numbers[head], tuple(numbers[symbol] for symbol in body))
        for head, bodies in rules.items()
        for body in bodies
    )
    names = (END_NAME, *terminals, "S", *(_name(pda, head) for head in list(rules)[1:]))
    return Grammar(names, 1 + len(terminals), productions, 1 + len(terminals))


def _name(pda: Pda, triple: Triple) -> str:
    def state(number: int) -> str:
        added = number - len(pda.names)
        if added < 0:
            return _word(pda.names[number])
        return "end" if added == 0 else f"pop{added}"

    symbols = ("floor" if each == FLOOR else _word(each) for each in triple.popped[:_MAX_PART])
    parts = (state(triple.source), "-".join(symbols), state(triple.target))
    return " ".join(part[:_MAX_PART] for part in parts)


def _word(name: str) -> str:
    """A nonterminal's name has no punctuation, so ( becomes left_parenthesis."""
    if len(name) == 1 and not name.isalnum():
        name = unicodedata.name(name, "").lower()
    return _NOT_IN_A_NAME.sub("_", name[:_MAX_PART]) or "_"
