"""The textbook's top-down machine for a grammar. Cost: linear.

It expands the nonterminal on top of the stack, or matches the terminal there. Its one accepting
state is entered by the only move that empties the stack, so every mode gives the same language.
"""

from collections.abc import Iterable

from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.pushdown.algorithms.model import BOTTOM, Move, Pda

_START, _LOOP, _END = range(3)


def machine_for(grammar: Grammar) -> Pda:
    """A terminal such as `id` is one symbol on the stack, and is read as its letters."""
    *symbols, bottom = _with_primes([*grammar.names[1:], BOTTOM])
    named = dict(enumerate(symbols, 1))
    expansions = (
        Move(_LOOP, "", (named[head],), _LOOP, tuple(named[symbol] for symbol in body))
        for head, body in grammar.productions
    )
    used = sorted({s for _, body in grammar.productions for s in body if grammar.is_terminal(s)})
    moves = (
        Move(_START, "", (bottom,), _LOOP, (named[grammar.start], bottom)),
        *expansions,
        *(Move(_LOOP, grammar.names[each], (named[each],), _LOOP, ()) for each in used),
        Move(_LOOP, "", (bottom,), _END, ()),
    )
    return Pda(("q0", "q1", "q2"), _START, frozenset({_END}), moves, (bottom,))


def _with_primes(names: Iterable[str]) -> list[str]:
    """A grammar may have a Z of its own, or both the terminal `if` and the nonterminal <if>."""
    distinct: dict[str, None] = {}
    for wanted in names:
        name = wanted
        while name in distinct:
            name += "'"
        distinct[name] = None
    return list(distinct)
