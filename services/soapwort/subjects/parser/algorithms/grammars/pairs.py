"""A grammar made ready for building sentences from the bottom up.

Bodies are cut into pairs, so that a sentence is joined from two parts at most. Each symbol gets a
margin: the fewest terminals that stand around it in a sentence. In sentences of length n, a symbol
then matters only up to n less its margin.

Cost: n log n in the grammar.
"""

from dataclasses import dataclass
from heapq import heappop, heappush

from soapwort.subjects.parser.algorithms.grammars.model import Grammar, Production
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest


@dataclass(frozen=True, slots=True)
class Paired:
    """Both mappings hold only the symbols that are in some sentence."""

    grammar: Grammar
    margins: dict[int, int]
    bodies: dict[int, list[tuple[int, ...]]]


def paired(grammar: Grammar) -> Paired:
    grammar = _in_pairs(grammar)
    length = shortest(grammar).length
    margins: dict[int, int] = {}
    bodies: dict[int, list[tuple[int, ...]]] = {}
    pending = [(0, grammar.start)] if grammar.start in length else []
    while pending:
        margin, symbol = heappop(pending)
        if symbol in margins:
            continue
        margins[symbol] = margin
        written = dict.fromkeys(grammar.productions[n].body for n in grammar.alternatives[symbol])
        bodies[symbol] = [body for body in written if all(part in length for part in body)]
        for body in bodies[symbol]:
            whole = margin + sum(length[part] for part in body)
            for part in body:
                heappush(pending, (whole - length[part], part))
    return Paired(grammar, margins, bodies)


def _in_pairs(grammar: Grammar) -> Grammar:
    """A → x y z becomes A → x T and T → y z. Bodies that end alike share their tails."""
    tails: dict[tuple[int, ...], int] = {}
    productions = []
    for head, body in grammar.productions:
        pair = body[-2:]
        for symbol in reversed(body[:-2]):
            pair = (symbol, tails.setdefault(pair, len(grammar.names) + len(tails)))
        productions.append(Production(head, pair))
    productions += (Production(tail, pair) for pair, tail in tails.items())
    names = grammar.names + ("",) * len(tails)
    return Grammar(names, grammar.first_nonterminal, tuple(productions), grammar.start)
