"""Lines that draw their edges, as `a -> b -> c`, or list a node's neighbours, as `a: b c`.

Cost: linear. No pattern goes back over what it has matched.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.names import AS_WRITTEN
from soapwort.text.sheets import Line, Row, is_number, read_number, unquoted

HYPHENATED = re.compile(r"\s*+(?:\w++-\w++(?:[\s:]++-?[0-9.]++(?![\w-]))?[\s,;]*+)++")
NO_NAME = re.compile(r"[∅Ø/]|null|NULL|nil|NIL|[Nn]one|\.\.\.|…")

_LINK = r"<-{1,3}+>?|-{1,3}+>|=>|[→⟶⇒←↔─]|--|(?<=\s)-(?=\s)"
_QUOTED = r'"(?:[^"]|"")*+"'
# A hyphen may be inside a name, as in Saint-Denis, or be the sign of a number.
_NAME = rf"{_QUOTED}|(?:[^-\s,;:=()\[\]{{}}<>→⟶⇒←↔─\"]|-(?=\w))++"
_NUMBER = r"[-+]?[0-9.]++(?:[eE][-+]?[0-9]++)?"
_COMMA_NUMBER = rf"[-+]?[0-9]++,[0-9]++(?=\s*+(?:[;)\]]|$))|{_NUMBER}"
_MARKED_WEIGHT = rf"\s*+[:=(\[]\s*+(?P<marked>{_COMMA_NUMBER})\s*+[)\]]?"
_BARE_WEIGHT = rf"\s++(?P<bare>{_COMMA_NUMBER})(?=\s*+(?:[,;]|$))"
_STEP = re.compile(
    rf"\s*+(?P<name>{_NAME})(?:{_MARKED_WEIGHT}|{_BARE_WEIGHT})?\s*+(?P<then>{_LINK}|[,;]|)\s*+"
)
_NEIGHBOUR = re.compile(rf"[\s,;]*+(?P<name>{_NAME})(?:{_MARKED_WEIGHT})?[\s,;]*+")
_HEAD = re.compile(rf"\s*+(?P<name>{_NAME})\s*+:\s*+")
_HAS_LINK = re.compile(rf"{_QUOTED}|(?P<link>{_LINK})")
# Such as a --5-- b, a -- 5 --> b and a --x--> b.
_LABELLED = re.compile(
    r"(?<=\s)--[\w.]++--?>?(?=\s)|(?<=[^\W\d]) *+-- *+[0-9.]++ *+--?>? *+(?=[^\W\d])"
)
# What may follow a name, other than a link.
_SEPARATORS = ("", ",", ";")
_NODES = ("nodes", "vertices", "sommets")
_EDGES = ("edges", "arcs", "arêtes")
_NO_NEIGHBOURS = re.compile(r"(?:[-∅Ø/]|\[\]|\{\})\s*+")
_REMARK = re.compile(
    r"title|name|note|(?:di)?graph|(?:un)?directed|weighted|type|example|exercise|author|date", re.I
)
_HINT = "an edge is a -> b or a -- b, and then any weight; a name with a blank in it goes in quotes"


class _Step(NamedTuple):
    name: str
    weight: float | None
    found: re.Match[str]


def has_link_or_list(text: str) -> bool:
    return bool(_HEAD.match(text)) or any(found["link"] for found in _HAS_LINK.finditer(text))


def with_dashes(text: str) -> str:
    """Turn each hyphen after a name into a link, in a line where they are known to be edges."""
    return re.sub(r"(?<=\w)-", "─", text)


class ArrowReader:
    """With `as_written`, a number after a node is its weight, and after a comma a node."""

    def __init__(self, source: Source, draft: Draft, *, as_written: bool) -> None:
        self.source = source
        self.draft = draft
        self._as_written = as_written
        self._heads: dict[str, Span] = {}
        self._listed_edges = 0

    def read(self, text: str, start: int) -> None:
        if not self._as_written and (label := _LABELLED.search(text)):
            span = Span(start + label.start(), start + label.end())
            message = f"{quoted(label[0].strip())} may be one edge, or two with a node between them"
            hint = f"write a -- b: 5 for a weight, {AS_WRITTEN}"
            raise self.source.invalid("weight-or-node", message, span, hint)
        head = _HEAD.match(text)
        word = head["name"].lower() if head else ""
        if head and word in (*_NODES, *_EDGES) and text[head.end() :].strip().isdecimal():
            message = f"this may be the number of the {word}, or the name of a node"
            hint = "start a remark with #, and put a node on a line of its own"
            raise self.source.invalid("graph-counts", message, Line(text, start).span, hint)
        if head and word in _EDGES and HYPHENATED.fullmatch(text, head.end()):
            self._chains(with_dashes(text), start, head.end())
        elif not head:
            self._chains(text, start, 0)
        elif word in _EDGES:
            self._chains(text, start, head.end())
        elif word in _NODES:
            for step in self._steps(_NEIGHBOUR, text, start, head.end()):
                self.draft.node(step.name)
        else:
            self._list(head, text, start)

    def check_heads(self) -> None:
        """A line such as `title: roads` or `start: a` has the form of a list of neighbours."""
        draft = self.draft
        targets = {target for _, target, _ in draft.edges}
        is_mixed = self._listed_edges < len(draft.edges)
        for name, span in self._heads.items():
            is_sets = name == "V" and len(self._heads) <= 2 and (is_mixed or "E" in self._heads)
            is_remark = _REMARK.fullmatch(name) or (is_mixed and len(name) > 2) or is_sets
            if is_remark and draft.nodes[unquoted(name)] not in targets:
                message = f"{quoted(name)} may be a node with its neighbours, or start a remark"
                hint = f"start a remark with #, {AS_WRITTEN}"
                raise self.source.invalid("unclear-line", message, span, hint)

    def _list(self, head: re.Match[str], text: str, start: int) -> None:
        """list = name ":" { name [ weight ] }"""
        name = previous = unquoted(head["name"])
        self._heads[head["name"]] = Span(start + head.start("name"), start + head.end("name"))
        self.draft.from_both_ends = True
        self.draft.node(name)
        if _NO_NEIGHBOURS.fullmatch(text, head.end()):
            return
        seen: set[str] = set()
        for step in self._steps(_NEIGHBOUR, text, start, head.end()):
            if is_number(step.name) and seen and not is_number(previous):
                self._refuse_ambiguous_number(step, "name", start)
            if step.name in seen and is_number(step.name) and step.weight is None:
                self._refuse_ambiguous_number(step, "name", start)
            self.draft.edge(name, step.name, step.weight)
            self._listed_edges += 1
            seen.add(step.name)
            previous = step.name

    def _chains(self, text: str, start: int, position: int) -> None:
        """chain = name { link name [ weight ] } { "," name [ weight ] }"""
        origin = link = previous = ""
        before = ";"
        for step in self._steps(_STEP, text, start, position):
            then = step.found["then"]
            leads_on = then not in _SEPARATORS
            if before not in _SEPARATORS:
                origin, link = previous, before
                self._edge(origin, link, step, start)
            elif before == "," and link and not leads_on:
                self._edge(origin, link, step, start)
                if is_number(step.name) and not is_number(previous):
                    self._refuse_ambiguous_number(step, "name", start)
            elif step.weight is None and (before or (link and leads_on)):
                link = ""
                self.draft.node(step.name)
            else:
                span = Span(start + step.found.start("name"), start + step.found.end("name"))
                message = f"nothing joins {quoted(step.name)} to what is before it"
                raise self.source.invalid("graph-syntax", message, span, _HINT)
            previous, before = step.name, then
        if before not in _SEPARATORS:
            span = Span(start, start + len(text.rstrip()))
            raise self.source.invalid("graph-syntax", "the last edge has no end", span, _HINT)

    def _edge(self, origin: str, link: str, step: _Step, start: int) -> None:
        backwards, forwards = link[0] in "<←↔", link[-1] in ">→⟶⇒↔"
        if backwards or forwards:
            self.draft.has_arrows = True
        self.draft.node(origin)
        ends = (step.name, origin) if backwards and not forwards else (origin, step.name)
        self.draft.edge(*ends, step.weight, directed=backwards != forwards)
        if (step.found["bare"] or "").isdecimal() and is_number(step.name):
            self._refuse_ambiguous_number(step, "bare", start)

    def _refuse_ambiguous_number(self, step: _Step, group: str, start: int) -> None:
        if not self._as_written:
            span = Span(start + step.found.start(group), start + step.found.end(group))
            message = f"{quoted(step.found[group])} may be a weight, or a node"
            hint = "write a -> b: 3 for a weight, and a -> b; a -> 3 for two edges"
            raise self.source.invalid("weight-or-node", message, span, hint)

    def _steps(self, pattern: re.Pattern[str], text: str, start: int, at: int) -> Iterator[_Step]:
        while at < len(text):
            found = pattern.match(text, at)
            if not found or NO_NAME.fullmatch(found["name"]):
                span = Span(start + at, start + len(text.rstrip()))
                message = f"a node's name should come here, not {quoted(text[at:].strip())}"
                raise self.source.invalid("graph-syntax", message, span, _HINT)
            number = found["marked"]
            if not number and pattern is _STEP:
                number = found["bare"]
            weight = None
            if number:
                cell = Row([number], number, start + text.rindex(number, at, found.end()))
                weight = read_number(self.source, cell, 0, "weight")
            yield _Step(unquoted(found["name"]), weight, found)
            at = found.end()
