"""Remove ε-rules: write each body with and without its nullable symbols.

If the language holds ε, the start symbol keeps the one ε-rule, and is in no body.
Cost: a body with n nullable symbols can become 2**n bodies.
"""

from collections.abc import Iterator, Set
from itertools import groupby

from soapwort.base.graphs import reachable
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    nullable_symbols,
    productive_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.transforms.draft import Body, Draft
from soapwort.subjects.parser.algorithms.transforms.useless import remove_emptied


def remove_epsilon_rules(draft: Draft) -> None:
    make_non_nullable(draft, nullable_symbols(draft.grammar()))


def make_non_nullable(draft: Draft, symbols: Set[int], purpose: str = "") -> None:
    """Take ε from some nullable symbols, and from those that make them nullable."""
    grammar = draft.grammar()
    chosen = _with_their_causes(grammar, symbols)
    only_empty = chosen - _deriving_terminals(grammar)
    used = {symbol for _, body in grammar.productions for symbol in body}
    if draft.start in chosen - only_empty and draft.start in used:
        _add_start(draft)
    for head, bodies in list(draft.rules.items()):
        keeps_empty = head not in chosen or head == draft.start
        if head in only_empty:
            action = f"{draft.names[head]} derives only ε"
            if keeps_empty:
                draft.rewrite(head, action, {head: [()]})
            else:
                draft.drop(head, f"{action}, so remove it{purpose}")
            continue
        optional = sorted(chosen.intersection(symbol for body in bodies for symbol in body))
        actions = []
        if optional:
            actions.append(f"leave out the nullable {draft.show(optional, ', ')} in every way")
        if not keeps_empty:
            actions.append("drop ε")
        if action := ", and ".join(actions):
            variants = (
                variant
                for body in bodies
                for variant in _variants(draft, body, chosen, only_empty)
                if variant != (head,) and (variant or keeps_empty)
            )
            draft.rewrite(head, action[0].upper() + action[1:] + purpose, {head: variants})
    remove_emptied(draft)


def _add_start(draft: Draft) -> None:
    old, new = draft.start, draft.primed(draft.start)
    action = f"Add the start symbol {draft.names[new]}, to keep ε in the language"
    draft.rewrite(old, action, {new: [(old,), ()]})
    draft.start = new


def _with_their_causes(grammar: Grammar, symbols: Set[int]) -> set[int]:
    nullable = nullable_symbols(grammar)
    causes: list[list[int]] = [[] for _ in grammar.names]
    for head, body in grammar.productions:
        if nullable.issuperset(body):
            causes[head] += body
    return reachable(causes, symbols)


def _deriving_terminals(grammar: Grammar) -> set[int]:
    """The symbols that derive some string of terminals other than ε."""
    productive = productive_symbols(grammar)
    users: list[list[int]] = [[] for _ in grammar.names]
    for head, body in grammar.productions:
        if productive.issuperset(body):
            for symbol in body:
                users[symbol].append(head)
    return reachable(users, grammar.terminals)


def _variants(draft: Draft, body: Body, optional: Set[int], absent: Set[int]) -> list[Body]:
    variants: list[Body] = [()]
    for endings in _choices([symbol for symbol in body if symbol not in absent], optional):
        variants = draft.distinct(begun + ending for begun in variants for ending in endings)
    return variants


def _choices(symbols: list[int], optional: Set[int]) -> Iterator[list[Body]]:
    for is_optional, run in groupby(symbols, optional.__contains__):
        if is_optional:
            yield from ([(symbol,), ()] for symbol in run)
        else:
            yield [tuple(run)]
