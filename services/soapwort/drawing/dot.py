"""A diagram in Graphviz's DOT language, for those who want to lay it out themselves."""

from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.drawing.diagrams import LIT_COLOUR, Diagram, Node, Shape, drawable
from soapwort.drawing.layers import layer_order
from soapwort.drawing.sizes import node_size, token_offsets

# Graphviz expands \N, \G and the like, and entities such as &lt;, even within quotes.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def write_dot(diagram: Diagram, budget: Budget) -> str:
    diagram = drawable(diagram, budget)
    body = "".join(f"  {statement};\n" for statement in _statements(diagram))
    return f"digraph {{\n{body}}}\n"


def _statements(diagram: Diagram) -> Iterator[str]:
    yield "ordering=out" if diagram.tree else "rankdir=LR"
    if layer_order(diagram) is None:
        yield "layout=neato; overlap=scale"
    if not diagram.directed:
        yield "edge [dir=none]"
    for number, node in enumerate(diagram.nodes):
        if node.start:
            yield f"start{number} [shape=point, style=invis]"
            yield f"start{number} -> n{number}"
        yield f"n{number} [{', '.join(_attributes(node))}]"
    for arrow in diagram.arrows:
        label = f" [label={_label(arrow.lines)}]" if arrow.lines else ""
        yield f"n{arrow.source} -> n{arrow.target}{label}"


def _attributes(node: Node) -> Iterator[str]:
    lines = list(node.lines)
    if node.tokens:
        lines.append("•" * node.tokens if token_offsets(node.tokens) else str(node.tokens))
    yield f"label={_label(lines, left=node.shape is Shape.BOX)}"
    if node.caption:
        yield f"xlabel={_label(node.caption)}"
    if node.lit:
        yield f'style=filled, fillcolor="{LIT_COLOUR}"'
    if node.shape is Shape.CIRCLE:
        width, height = node_size(node)
        yield "shape=circle" if width == height else "shape=ellipse"
    else:
        yield "shape=box" if node.shape is Shape.BOX else "shape=plaintext"
    if node.double:
        yield "peripheries=2"


def _label(lines: Sequence[str], *, left: bool = False) -> str:
    escaped = [line.translate(_ESCAPES) for line in lines]
    text = "".join(rf"{line}\l" for line in escaped) if left else r"\n".join(escaped)
    return f'"{text}"'
