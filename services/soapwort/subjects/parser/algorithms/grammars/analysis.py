"""Nullable, FIRST and FOLLOW, and the symbols that can be in no sentence.

FIRST and FOLLOW are bitsets of terminals, without ε. Each is one pass over a graph that says which
set includes which, rather than a loop until nothing changes.

Cost: linear in the grammar, counted in unions.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from soapwort.base.graphs import propagate, reachable
from soapwort.subjects.parser.algorithms.grammars.model import END, EPSILON_NAME, Grammar, in_order


@dataclass(frozen=True, slots=True)
class Sets:
    nullable: set[int]
    first: list[int]
    follow: list[int]

    def first_of(self, symbols: Iterable[int]) -> tuple[int, bool]:
        """FIRST of a string of symbols, and whether it is nullable."""
        first = 0
        for symbol in symbols:
            first |= self.first[symbol]
            if symbol not in self.nullable:
                return first, False
        return first, True

    def member_count(self, symbols: Iterable[int]) -> int:
        return sum(self.first[each].bit_count() + self.follow[each].bit_count() for each in symbols)

    def named(self, grammar: Grammar, symbol: int) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """FIRST and FOLLOW as the textbook lists them, with ε in FIRST of a nullable symbol."""
        first = grammar.named(in_order(self.first[symbol]))
        if symbol in self.nullable:
            first += (EPSILON_NAME,)
        return first, grammar.named(in_order(self.follow[symbol]))


def analyze(grammar: Grammar) -> Sets:
    nullable = nullable_symbols(grammar)
    first = propagate(begins_with(grammar, nullable), first_of_terminals(grammar))
    return Sets(nullable, first, _follow(grammar, nullable, first))


def nullable_symbols(grammar: Grammar) -> set[int]:
    return _deriving_only(grammar, ())


def productive_symbols(grammar: Grammar) -> set[int]:
    return _deriving_only(grammar, grammar.terminals)


def reachable_symbols(grammar: Grammar) -> set[int]:
    uses: list[list[int]] = [[] for _ in grammar.names]
    for head, body in grammar.productions:
        uses[head] += body
    return reachable(uses, [grammar.start])


def begins_with(grammar: Grammar, nullable: set[int]) -> list[list[int]]:
    """For each symbol, those in its bodies that have only nullable symbols before them."""
    graph: list[list[int]] = [[] for _ in grammar.names]
    for head, body in grammar.productions:
        for symbol in body:
            graph[head].append(symbol)
            if symbol not in nullable:
                break
    return graph


def first_of_terminals(grammar: Grammar) -> list[int]:
    """Where FIRST starts from: a terminal has itself, and a nonterminal has nothing yet."""
    return [1 << s if grammar.is_terminal(s) else 0 for s in range(len(grammar.names))]


def _deriving_only(grammar: Grammar, given: Iterable[int]) -> set[int]:
    """The symbols that derive some string made only of the given ones."""
    missing = [len(body) for _, body in grammar.productions]
    used_in: list[list[int]] = [[] for _ in grammar.names]
    for number, (_, body) in enumerate(grammar.productions):
        for symbol in body:
            used_in[symbol].append(number)
    found = {*given, *(head for head, body in grammar.productions if not body)}
    pending = list(found)
    for symbol in pending:
        for number in used_in[symbol]:
            missing[number] -= 1
            head = grammar.productions[number].head
            if missing[number] == 0 and head not in found:
                found.add(head)
                pending.append(head)
    return found


def _follow(grammar: Grammar, nullable: set[int], first: list[int]) -> list[int]:
    follow = [0] * len(grammar.names)
    follow[grammar.start] = 1 << END
    ends: list[list[int]] = [[] for _ in grammar.names]
    # FOLLOW speaks of sentential forms, so a rule that the start never reaches adds nothing.
    used = reachable_symbols(grammar)
    for head, body in (each for each in grammar.productions if each.head in used):
        after, at_end = 0, True
        for symbol in reversed(body):
            follow[symbol] |= after
            if at_end:
                ends[symbol].append(head)
            after = (after | first[symbol]) if symbol in nullable else first[symbol]
            at_end = at_end and symbol in nullable
    return propagate(ends, follow)
