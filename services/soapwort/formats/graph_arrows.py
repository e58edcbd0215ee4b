"""Lines that draw their edges, as `a -> b -> c`, or list a node's neighbours, as `a: b c`.

Cost: linear. No pattern goes back over what it has matched.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.formats.graph_draft import Draft
from soapwort.formats.sheets import Row, is_number, read_number, unquoted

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
_NODES = ("nodes", "vertices", "sommets")
_HINT = "an edge is a -> b or a -- b, and then any weight; a name with a blank in it goes in quotes"


class _Step(NamedTuple):
    name: str
    weight: float | None
    found: re.Match[str]


def is_drawn(text: str) -> bool:
    return bool(_HEAD.match(text)) or any(found["link"] for found in _HAS_LINK.finditer(text))


class ArrowReader:
    def __init__(self, source: Source, draft: Draft) -> None:
        self.source = source
        self.draft = draft
        self._doubted = False

    def read(self, text: str, start: int) -> None:
        head = _HEAD.match(text)
        word = head["name"].lower() if head else ""
        if not head or word == "edges":
            self._chains(text, start, head.end() if head else 0)
        elif word in _NODES:
            for step in self._steps(_NEIGHBOUR, text, start, head.end()):
                self.draft.node(step.name)
        else:
            self._list(unquoted(head["name"]), self._steps(_NEIGHBOUR, text, start, head.end()))

    def _list(self, name: str, neighbours: Iterator[_Step]) -> None:
        """list = name ":" { name [ weight ] }"""
        self.draft.from_both_ends = True
        self.draft.node(name)
        for step in neighbours:
            self.draft.edge(name, step.name, step.weight)

    def _chains(self, text: str, start: int, position: int) -> None:
        """chain = name { link name [ weight ] } { "," name [ weight ] }"""
        origin = link = previous = ""
        before = ";"
        for step in self._steps(_STEP, text, start, position):
            then = step.found["then"]
            leads_on = then not in ("", ",", ";")
            if before not in ("", ",", ";"):
                origin, link = previous, before
                self._edge(origin, link, step, start)
            elif before == "," and link and not leads_on:
                self._edge(origin, link, step, start)
                if is_number(step.name) and not is_number(origin):
                    self._doubt(step, "name", "a node", start)
            elif step.weight is None and (before or (link and leads_on)):
                link = ""
                self.draft.node(step.name)
            else:
                span = Span(start + step.found.start("name"), start + step.found.end("name"))
                message = f"nothing joins {quoted(step.name)} to what is before it"
                raise self.source.invalid("graph-syntax", message, span, _HINT)
            previous, before = step.name, then
        if before not in ("", ",", ";"):
            span = Span(start, start + len(text.rstrip()))
            raise self.source.invalid("graph-syntax", "the last edge has no end", span, _HINT)

    def _edge(self, origin: str, link: str, step: _Step, start: int) -> None:
        draft = self.draft
        backwards, forwards = link[0] in "<←↔", link[-1] in ">→⟶⇒↔"
        draft.has_arrows |= backwards or forwards
        if backwards == forwards:
            draft.dashes.append(len(draft.edges))
        draft.node(origin)
        ends = (step.name, origin) if backwards and not forwards else (origin, step.name)
        draft.edge(*ends, step.weight)
        if step.found["bare"] and is_number(step.name):
            self._doubt(step, "bare", "a weight", start)

    def _doubt(self, step: _Step, group: str, reading: str, start: int) -> None:
        if not self._doubted:
            self._doubted = True
            span = Span(start + step.found.start(group), start + step.found.end(group))
            message = f"{quoted(step.found[group])} was read as {reading}"
            hint = "write a -> b: 3 for a weight, and a -> b, c for two edges"
            self.draft.notes.append(self.source.warning("weight-or-node", message, span, hint))

    def _steps(self, pattern: re.Pattern[str], text: str, start: int, at: int) -> Iterator[_Step]:
        while at < len(text):
            found = pattern.match(text, at)
            if not found:
                span = Span(start + at, start + len(text.rstrip()))
                message = f"a node's name should come here, not {quoted(text[at:].strip())}"
                raise self.source.invalid("graph-syntax", message, span, _HINT)
            number = found["marked"] or (found["bare"] if pattern is _STEP else None)
            weight = None
            if number:
                cell = Row([number], text[at : found.end()], start + at)
                weight = read_number(self.source, cell, 0, "weight")
            yield _Step(unquoted(found["name"]), weight, found)
            at = found.end()
