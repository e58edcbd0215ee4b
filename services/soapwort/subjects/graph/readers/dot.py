"""A graph in the DOT language, read by Graphviz. Nothing is laid out, so no file is ever opened."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import LINE_BREAK, Source, Span
from soapwort.subjects.graph.readers.dot_outline import COMMENT, NOWHERE, STRING, outline
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.weights import WEIGHT, Link, add_links, value_text
from soapwort.text.tidied import tidied

_GAP = rf"(?:{COMMENT}|\s)*+"
_OPENING = re.compile(
    rf"{_GAP}(?:strict\b{_GAP})?(?:di)?graph\b{_GAP}(?:(?:{STRING}|[\w. -]++){_GAP})?\{{",
    re.IGNORECASE | re.DOTALL,
)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")
_IN_LINE = re.compile(r" in line (\d+)(?: of input)?")
# Any other attribute only says how an edge is drawn.
_QUANTITIES = re.compile(r"(?:x|head|tail)?label|capacity|cap|value|time|duration|price|flow")
_STDERR = 2
_MAX_COMPLAINT_LENGTH = 200


def is_dot(source: Source) -> bool:
    return bool(_OPENING.match(tidied(source).text))


def read_dot(source: Source, draft: Draft) -> None:
    # Curly quotes within a string would end it, once they were made straight.
    source = tidied(source, STRING) if re.search("[“”„]", source.text) else tidied(source)
    if control := _CONTROL.search(source.text):
        raise source.invalid("dot-syntax", "this is a control character", Span(*control.span()))
    text, spans = outline(source, draft.budget)
    graphviz = _graphviz(source)
    with _parsed(graphviz, source, text) as graph:
        draft.suggested = bool(graphviz.agisdirected(graph))
        for node in _nodes(graphviz, graph):
            draft.node(_name(graphviz, node, source))
        names = [name for name in _edge_attributes(graphviz, graph) if _has_meaning(name)]
        links = []
        for edge in _edges(graphviz, graph):
            tail = _name(graphviz, graphviz.agtail(edge), source)
            head = _name(graphviz, graphviz.aghead(edge), source)
            values = {
                name: value_text(_text(graphviz.agget(edge, name.encode()))) for name in names
            }
            span = spans.get((tail, head), NOWHERE)
            links.append(_link(source, Link(tail, head, values, span, draft.suggested)))
    order = {ends: number for number, ends in enumerate(spans)}
    links.sort(key=lambda link: order.get((link.source, link.target), len(order)))
    add_links(source, links, draft)


def _has_meaning(name: str) -> bool:
    return name in ("dir", "style") or bool(WEIGHT.fullmatch(name) or _QUANTITIES.fullmatch(name))


def _link(source: Source, link: Link) -> Link:
    """The edge as it is drawn. People also use `dir` and `style` only to move nodes about."""
    edge = f"the edge from {quoted(link.source)} to {quoted(link.target)}"
    direction = link.values.get("dir")
    if "invis" in link.values.get("style", ""):
        message = f"{edge} is invisible, so it may be an edge or only an aid to the layout"
        raise source.invalid("unclear-edge", message, link.span, "take out the edge, or its style")
    if direction == "back":
        message = f"{edge} is drawn backwards, so it may lead either way"
        hint = "write it in the direction that is meant, without dir=back"
        raise source.invalid("unclear-edge", message, link.span, hint)
    if direction in ("forward", "both", "none"):
        return link._replace(directed=direction == "forward")
    return link


def _graphviz(source: Source) -> Any:
    try:
        # Importing takes a while, and needs system libraries. The class AGraph is not used, since
        # it takes a text for a file's name, and trusts the file's `charset`.
        from pygraphviz import graphviz
    except ImportError as error:
        message = f"DOT cannot be read here, since pygraphviz does not load: {error}"
        raise invalid("no-graphviz", message, source.name) from error
    return graphviz


@contextmanager
def _parsed(graphviz: Any, source: Source, text: str) -> Iterator[Any]:
    """Any complaint is a refusal, since Graphviz may go on with a part of the graph."""
    graph = None
    with _nameless_file() as file, _nameless_file() as log:
        file.write(LINE_BREAK.sub("\n", text).encode())
        file.seek(0)
        with _stderr_to(log), suppress(ValueError):
            graph = graphviz.agread(file, None)
        log.seek(0)
        complaint = _text(log.readline())
    try:
        if complaint or graph is None:
            raise _syntax_error(source, complaint)
        yield graph
    finally:
        if graph is not None:
            graphviz.agclose(graph)


def _nameless_file() -> IO[bytes]:
    """Graphviz reads and writes only real files, and a pipe would fill while it holds the GIL."""
    if sys.platform == "linux":
        # This one is in memory, since a server's temporary folder may be full or gone.
        return os.fdopen(os.memfd_create("dot"), "w+b")
    return TemporaryFile()


@contextmanager
def _stderr_to(log: IO[bytes]) -> Iterator[None]:
    """Graphviz reports errors nowhere else. A worker runs one call at a time."""
    sys.stderr.flush()
    saved = os.dup(_STDERR)
    os.dup2(log.fileno(), _STDERR)
    try:
        yield
    finally:
        os.dup2(saved, _STDERR)
        os.close(saved)


def _syntax_error(source: Source, complaint: str) -> InvalidInput:
    starts = [0, *(found.end() for found in LINE_BREAK.finditer(source.text))]
    found = _IN_LINE.search(complaint)
    line = min(int(found[1]), len(starts)) if found else 1
    end = LINE_BREAK.search(source.text, starts[line - 1])
    span = Span(starts[line - 1], end.start() if end else len(source.text))
    cause = _IN_LINE.sub("", complaint.partition(": ")[2]).strip()
    cause = cause[:_MAX_COMPLAINT_LENGTH] or "syntax error"
    cause = cause.replace("memory exhausted", "a chain of edges is too long")
    hint = "a digraph's edge is a -> b, a graph's is a -- b, and an unusual name goes in quotes"
    return source.invalid("dot-syntax", f"Graphviz cannot read this line: {cause}", span, hint)


def _nodes(graphviz: Any, graph: Any) -> Iterator[Any]:
    node = graphviz.agfstnode(graph)
    while node is not None:
        yield node
        node = graphviz.agnxtnode(graph, node)


def _edges(graphviz: Any, graph: Any) -> Iterator[Any]:
    for node in _nodes(graphviz, graph):
        edge = graphviz.agfstout(graph, node)
        while edge is not None:
            yield edge
            edge = graphviz.agnxtout(graph, edge)


def _edge_attributes(graphviz: Any, graph: Any) -> list[str]:
    names, attribute = [], None
    with suppress(StopIteration):
        while True:
            attribute = graphviz.agnxtattr(graph, graphviz.AGEDGE, attribute)
            names.append(_text(graphviz.agattrname(attribute)))
    return names


def _name(graphviz: Any, node: Any, source: Source) -> str:
    name = graphviz.agnameof(node)
    if name is None:
        raise invalid("node-name", "in DOT, a name may not be empty or start with %", source.name)
    return _text(name)


def _text(data: bytes | None) -> str:
    return (data or b"").decode(errors="replace")
