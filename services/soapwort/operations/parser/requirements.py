"""The forms that a teacher can demand of a grammar, and why a grammar does not have one."""

from collections.abc import Callable, Iterator
from enum import StrEnum

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.grammar.analysis import nullable_symbols
from soapwort.grammar.model import Grammar
from soapwort.grammar.recursion import left_recursion
from soapwort.parsing.ll_table import ll1_table

_LONGEST_CHAIN = 5


class Requirement(StrEnum):
    """A form that a grammar must have.

    noEmptyRules, chomsky and greibach allow S → ε for a start symbol that is in no body.
    """

    LL1 = "ll1"
    NO_LEFT_RECURSION = "noLeftRecursion"
    LEFT_FACTORED = "leftFactored"
    NO_EMPTY_RULES = "noEmptyRules"
    CHOMSKY = "chomsky"
    GREIBACH = "greibach"


def unmet(requirement: Requirement, grammar: Grammar, budget: Budget) -> str | None:
    failing, find_reasons = _CHECKS[requirement]
    reason = next(find_reasons(grammar, budget), None)
    return reason and f"this grammar {failing}: {reason}"


def _conflicts(grammar: Grammar, budget: Budget) -> Iterator[str]:
    for _, terminal, numbers in ll1_table(grammar, budget).conflicts():
        one, other = (quoted(grammar.show(number)) for number in numbers[:2])
        yield f"both {one} and {other} apply on {quoted(grammar.names[terminal])}"


def _left_recursion(grammar: Grammar, budget: Budget) -> Iterator[str]:
    loops = left_recursion(grammar, nullable_symbols(grammar))
    for symbol, *_ in loops.groups:
        chain = loops.chain(symbol, Meter(budget))
        steps = [quoted(grammar.show(corner.production)) for corner in chain[:_LONGEST_CHAIN]]
        shown = ", ".join(steps + ["…"] * (len(chain) > _LONGEST_CHAIN))
        yield f"{quoted(grammar.names[symbol])} can begin with itself, by {shown}"


def _common_prefixes(grammar: Grammar, _: Budget) -> Iterator[str]:
    earliest: dict[tuple[int, int], int] = {}
    for number, (head, body) in enumerate(grammar.productions):
        if body and (other := earliest.setdefault((head, body[0]), number)) != number:
            yield f"{quoted(grammar.show(other))} and {quoted(grammar.show(number))} begin alike"


def _empty_rules(grammar: Grammar, _: Budget) -> Iterator[str]:
    start_recurs = any(grammar.start in body for _, body in grammar.productions)
    for number, (head, body) in enumerate(grammar.productions):
        if not body and head != grammar.start:
            yield f"{quoted(grammar.show(number))} is not a rule of the start symbol"
        elif not body and start_recurs:
            yield f"{quoted(grammar.show(number))} needs a start symbol that is in no body"


def _not_chomsky(grammar: Grammar, budget: Budget) -> Iterator[str]:
    for number, (_, body) in enumerate(grammar.productions):
        if [*map(grammar.is_terminal, body)] not in ([], [True], [False, False]):
            yield f"{quoted(grammar.show(number))} must give one terminal or two nonterminals"
    yield from _empty_rules(grammar, budget)


def _not_greibach(grammar: Grammar, budget: Budget) -> Iterator[str]:
    for number, (_, body) in enumerate(grammar.productions):
        if body and (not grammar.is_terminal(body[0]) or any(map(grammar.is_terminal, body[1:]))):
            yield f"{quoted(grammar.show(number))} must give a terminal, then only nonterminals"
    yield from _empty_rules(grammar, budget)


_CHECKS: dict[Requirement, tuple[str, Callable[[Grammar, Budget], Iterator[str]]]] = {
    Requirement.LL1: ("is not LL(1)", _conflicts),
    Requirement.NO_LEFT_RECURSION: ("is left-recursive", _left_recursion),
    Requirement.LEFT_FACTORED: ("is not left-factored", _common_prefixes),
    Requirement.NO_EMPTY_RULES: ("has an empty rule", _empty_rules),
    Requirement.CHOMSKY: ("is not in Chomsky normal form", _not_chomsky),
    Requirement.GREIBACH: ("is not in Greibach normal form", _not_greibach),
}
