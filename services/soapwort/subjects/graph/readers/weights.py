"""Edges that carry named values, as in CSV, DOT and GraphML, and which value is the weight."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.text.sheets import LONGEST_NAME, QUANTITY, as_number, is_number, not_a_number

WEIGHT = re.compile(
    r"(?:edge[ _]?)?(?:weight|w|wt|cost|dist|distance|len|length|km|miles|poids|coût|longueur)"
    r"(?:[ _(].*)?",
    re.IGNORECASE,
)
TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
IS_DIRECTED = {"directed": True, "undirected": False, "mutual": False}

_MAX_QUOTED_NAMES = 5
_IDENTIFIER = re.compile(r"|#|id|no\.?|key|index|edge(?:[ _]?id)?", re.IGNORECASE)


class Link(NamedTuple):
    """`directed` is None where the text does not say."""

    source: str
    target: str
    values: Mapping[str, str]
    span: Span
    directed: bool | None = None


def value_text(value: object) -> str:
    """Only its start, since a long default would be held and read once for each edge."""
    return "" if value is None else str(value)[:LONGEST_NAME].strip()


def add_links(source: Source, links: Sequence[Link], draft: Draft) -> None:
    name = _weight_name(source, links, draft)
    for link in links:
        weight = None
        if name is not None and (text := link.values.get(name)):
            weight = as_number(text)
            if weight is None:
                raise not_a_number(source, text, link.span, "weight")
        draft.edge(link.source, link.target, weight, directed=link.directed)


def _weight_name(source: Source, links: Sequence[Link], draft: Draft) -> str | None:
    """None if there are no weights, or if they are ambiguous, which is recorded in the draft."""
    filled = dict.fromkeys(name for link in links for name, text in link.values.items() if text)
    numeric = {
        name: link.span
        for link in reversed(links)
        for name, text in link.values.items()
        if QUANTITY.match(text)
    }
    names = [name for name in filled if name.lower() == "weight"]
    if not names:
        names = [name for name in filled if WEIGHT.fullmatch(name)]
    if "label" in numeric and not (names and _labels_agree(links, names[0])):
        names.append("label")
    if names == ["label"] and all(is_number(link.values.get("label", "")) for link in links):
        return "label"
    if len(names) == 1 and names != ["label"]:
        return names[0]
    if not names:
        names = [name for name in filled if name in numeric and not _IDENTIFIER.fullmatch(name)]
    if names:
        choices = one_of([*map(quoted, names[:_MAX_QUOTED_NAMES]), "nothing"])
        message = f"the weight of an edge may be its {choices}, so no weights were read"
        hint = "name the weights 'weight', and take out the other numbers"
        span = numeric.get(names[0], links[0].span)
        draft.weight_ambiguity = source.warning("unclear-weight", message, span, hint)
    return None


def _labels_agree(links: Sequence[Link], name: str) -> bool:
    """Whether each label that is a number only shows the weight."""
    pairs = ((link.values.get("label", ""), link.values.get(name, "")) for link in links)
    return all(as_number(label) in (None, as_number(weight)) for label, weight in pairs)
