"""The grammar that the bottom-up methods work on."""

from dataclasses import replace
from itertools import count

from soapwort.subjects.parser.algorithms.grammars.analysis import productive_symbols
from soapwort.subjects.parser.algorithms.grammars.model import Grammar, Production

Item = tuple[int, int]  # A production, and the place of the dot in its body.

ACCEPT = -1  # The production S' → S: last, so that the user's own keep their numbers.


def augmented(grammar: Grammar) -> Grammar:
    """Add S' → S, and set aside the productions that derive no sentence, as bison does.

    Those keep their numbers, under a head that nothing uses.
    """
    taken = set(grammar.names)
    primed = (grammar.names[grammar.start] + "'" * primes for primes in count(1))
    name = next(each for each in primed if each not in taken)
    start, aside = len(grammar.names), len(grammar.names) + 1
    productive = productive_symbols(grammar)
    productions = [
        each if productive.issuperset(each.body) else Production(aside, ())
        for each in grammar.productions
    ]
    return replace(
        grammar,
        names=(*grammar.names, name, ""),
        productions=(*productions, Production(start, (grammar.start,))),
        start=start,
    )
