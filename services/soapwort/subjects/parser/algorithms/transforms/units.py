"""Remove unit rules: where A → B, give A the bodies of B.

B is done before A, and nonterminals on one cycle together, so each body is copied once a unit rule.
Cost: the result can be quadratic in the grammar.
"""

from collections.abc import Iterator

from soapwort.base.graphs import strong_components
from soapwort.subjects.parser.algorithms.transforms.draft import Body, Draft
from soapwort.subjects.parser.algorithms.transforms.useless import remove_emptied


def remove_unit_rules(draft: Draft) -> None:
    units = _unit_graph(draft)
    for group in map(sorted, strong_components(units)):
        if not units[group[0]]:
            continue
        bodies = draft.distinct(
            copied
            for body in _leaving(draft, group)
            for copied in (draft.rules[body[0]] if _is_unit(draft, body) else [body])
        )
        for head in group:
            action = f"Replace the unit rule by the alternatives of {draft.show(units[head], ', ')}"
            if units[head] == [head]:
                action = "Drop the unit rule, which derives nothing new"
            draft.rewrite(head, action, {head: bodies})
    remove_emptied(draft)


def break_unit_cycles(draft: Draft) -> None:
    """Nonterminals on a cycle have one language, so the first can hold the bodies of all."""
    units = _unit_graph(draft)
    for first, *others in map(sorted, strong_components(units)):
        if others or first in units[first]:
            group = [first, *others]
            rules = {first: list(_leaving(draft, group))} | {head: [(first,)] for head in others}
            draft.rewrite(first, f"Break the cycle through {draft.show(group, ', ')}", rules)


def _is_unit(draft: Draft, body: Body) -> bool:
    return len(body) == 1 and body[0] >= draft.first_nonterminal


def _unit_graph(draft: Draft) -> list[list[int]]:
    units: list[list[int]] = [[] for _ in draft.names]
    for head, body in draft.grammar().productions:
        if _is_unit(draft, body):
            units[head] += body
    return units


def _leaving(draft: Draft, group: list[int]) -> Iterator[Body]:
    """A group's bodies, but for the unit rules that stay inside it."""
    inside = {(head,) for head in group}
    return (body for head in group for body in draft.rules[head] if body not in inside)
