"""What must be known of a DOT file before Graphviz is given it, and what Graphviz does not tell.

Graphviz has no limits of its own: {a b c} -> {x y z} is nine edges, and each node has room for
every attribute. It also stops at the first graph's end, and forgets the order of the edges.

Cost: linear in the text and in the edges, which are counted before they are listed.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.graph.limits import GRAPH_EDGES

NOWHERE = Span(0, 0)
STRING = r'"(?:\\.|[^"\\])*+"?'
COMMENT = r"/\*.*?(?:\*/|\Z)|//[^\r\n]*+|(?<![^\r\n])[ \t]*+(?:#|```)[^\r\n]*+|#[^\r\n]*+"

_TOKEN = re.compile(
    rf"(?P<comment>{COMMENT})|(?P<name>{STRING}|(?:-?[\w.]++)++|<|[^\x00-\x7f→])|->|--|\S",
    re.DOTALL,
)
# Graphviz would take a sign such as ⇒ for a node, and n-1 for two.
_BARE_NAME = re.compile(r"[^\W\d]\w*+|-?(?:\d++\.?\d*+|\.\d++)")
_ANGLE = re.compile("[<>]")
_NOT_A_BREAK = re.compile(r"[^\r\n]")
_LINKS = ("->", "--", "→")
_KEYWORDS = ("strict", "graph", "digraph", "subgraph", "node", "edge")
_MAX_NESTING = 20
_MAX_ATTRIBUTES = 200
_WORK_PER_TOKEN = 10
_WORK_PER_SUBGRAPH = 100
_CHARS_PER_UNIT_OF_WORK = 200


class Outline(NamedTuple):
    """`text` has no comments, and -> for →. `edges` has the span of each, in the order written."""

    text: str
    edges: dict[tuple[str, str], Span]


class _Token(NamedTuple):
    """`kind` is name, or a keyword, or the sign itself."""

    kind: str
    text: str
    span: Span


@dataclass
class _Ends:
    """The nodes on one side of a link. `size` is at least their number."""

    names: list[str] = field(default_factory=list)
    size: int = 0


@dataclass
class _Block:
    """The statements within a pair of braces, as far as they have been read."""

    is_named: bool = False
    members: _Ends = field(default_factory=_Ends)
    tails: _Ends = field(default_factory=_Ends)
    heads: _Ends = field(default_factory=_Ends)
    link: Span = NOWHERE
    continues: bool = False


def outline(source: Source, budget: Budget) -> Outline:
    meter = Meter(budget)
    tokens, pieces, end = [], [], 0
    for token in _tokens(source.text):
        meter.spend(_WORK_PER_TOKEN)
        if token.kind == "comment":
            pieces += [source.text[end : token.span.start], _NOT_A_BREAK.sub("", token.text), " "]
            end = token.span.end
        else:
            if token.kind == "→":
                pieces += [source.text[end : token.span.start], "->"]
                end = token.span.end
            _check_spelling(source, token)
            tokens.append(token)
    walk = _Walk(source, budget, meter, tokens)
    return Outline("".join([*pieces, source.text[end:]]), walk.edges)


def _check_spelling(source: Source, token: _Token) -> None:
    source.refuse_undecoded(token.span)
    if token.kind == "name" and token.text[0] not in '"<' and not _BARE_NAME.fullmatch(token.text):
        message = f"to Graphviz, {quoted(token.text)} is not one name"
        raise source.invalid("dot-syntax", message, token.span, "put it in quotes")


def _tokens(text: str) -> Iterator[_Token]:
    at = 0
    while found := _TOKEN.search(text, at):
        at = _end_of_html(text, found.start()) if found[0] == "<" else found.end()
        word = text[found.start() : at]
        kind = found.lastgroup or word
        if word.lower() in _KEYWORDS:
            kind = word.lower()
        yield _Token(kind, word, Span(found.start(), at))


def _end_of_html(text: str, start: int) -> int:
    depth = 0
    for angle in _ANGLE.finditer(text, start):
        depth += 1 if angle[0] == "<" else -1
        if depth == 0:
            return angle.end()
    return len(text)


class _Walk:
    """Lists the edges and counts the work. It takes any tokens, since Graphviz checks syntax."""

    def __init__(
        self, source: Source, budget: Budget, meter: Meter, tokens: Sequence[_Token]
    ) -> None:
        self.source, self.budget, self.meter, self.tokens = source, budget, meter, tokens
        self.edges: dict[tuple[str, str], Span] = {}
        self._blocks = [_Block()]
        self._edge_count = 0
        self._walk()
        # Each node, edge and subgraph is given a value for every attribute.
        work_per_value = 1 + self._longest_string() // _CHARS_PER_UNIT_OF_WORK
        meter.spend(work_per_value * self._attribute_count() * (len(tokens) + self._edge_count))

    def _kind(self, index: int) -> str:
        return self.tokens[index].kind if 0 <= index < len(self.tokens) else ""

    def _walk(self) -> None:
        in_attributes = False
        for index, token in enumerate(self.tokens):
            block = self._blocks[-1]
            if token.kind in ("[", "]"):
                in_attributes = token.kind == "["
            elif in_attributes:
                continue
            elif token.kind == "{":
                self._open(token, is_named=self._kind(index - 2) in ("subgraph", "+"))
            elif token.kind == "}":
                self._close(index)
            elif token.kind in _LINKS:
                block.tails, block.heads, block.link = block.heads, _Ends(), token.span
                block.continues = True
            elif token.kind == ",":
                block.continues = True
            elif token.kind == "name" and self._kind(index - 1) not in (":", "+", "=", "subgraph"):
                name = token.text[1:-1] if token.text[0] in '"<' else token.text
                self._add(_Ends([name], 1), 1)

    def _open(self, brace: _Token, is_named: bool) -> None:
        if len(self._blocks) > _MAX_NESTING:
            message = f"subgraphs may be nested {_MAX_NESTING} deep at most"
            raise self.source.invalid("dot-syntax", message, brace.span)
        self.meter.spend(_WORK_PER_SUBGRAPH)
        self._blocks.append(_Block(is_named))

    def _close(self, index: int) -> None:
        # The first two blocks are the file and the graph. Any other is a subgraph.
        if len(self._blocks) > 2:
            block = self._blocks.pop()
            self.meter.spend(_WORK_PER_TOKEN * len(block.members.names))
            # A subgraph with a name may be opened again, and given any of the nodes.
            self._add(block.members, len(self.tokens) if block.is_named else block.members.size)
        elif any(token.kind != ";" for token in self.tokens[index + 1 :]):
            message, hint = "the graph has ended before this", "give one graph at a time"
            raise self.source.invalid("dot-syntax", message, self.tokens[index + 1].span, hint)

    def _add(self, ends: _Ends, size: int) -> None:
        block = self._blocks[-1]
        if not block.continues:
            block.tails, block.heads = _Ends(), _Ends()
        block.continues = False
        self._edge_count += block.tails.size * size
        self.budget.check(GRAPH_EDGES, self._edge_count, "the DOT text may give more than {} edges")
        self.meter.spend(_WORK_PER_TOKEN * block.tails.size * size * (len(self._blocks) - 1))
        for head in ends.names:
            for tail in block.tails.names:
                self.edges.setdefault((tail, head), block.link)
        for side in (block.heads, block.members):
            side.names += ends.names
            side.size += size

    def _longest_string(self) -> int:
        """Graphviz copies the string so far at each + of "a" + "b" + "c"."""
        start = longest = 0
        for index, token in enumerate(self.tokens):
            if token.kind == "+":
                self.meter.spend(token.span.start - start)
            elif self._kind(index - 1) != "+":
                start = token.span.start
            longest = max(longest, token.span.end - start)
        return longest

    def _attribute_count(self) -> int:
        names = set()
        for index, token in enumerate(self.tokens):
            if self._kind(index + 1) == "=":
                # A name that is joined from pieces is taken to be a new one.
                names.add(token.span if self._kind(index - 1) == "+" else token.text)
            if len(names) > _MAX_ATTRIBUTES:
                message = f"a graph may use {_MAX_ATTRIBUTES} different attributes at most"
                raise self.source.invalid("dot-syntax", message, token.span)
        return len(names)
