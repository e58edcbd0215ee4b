"""A diagram as a TikZ picture that shrinks, if it must, to fit the page.

Edges follow the layout's curves, which keep loops and opposite edges apart. They start and end at
named nodes, so they stay attached when a node is moved by hand.
"""

import math
from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.drawing.arcs import arranged
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape, drawable
from soapwort.drawing.layout import Layout, Point, Route, caption_centre
from soapwort.drawing.limits import TIKZ_POINTS
from soapwort.drawing.sizes import TOKEN_RADIUS, node_size, token_offsets
from soapwort.text.latex_text import escaped, settable

_PREAMBLE = r"% Needs \usepackage{tikz} \usetikzlibrary{automata,arrows.meta,shapes.geometric}"
_OPTIONS = "x=1pt, y=-1pt, semithick, >=Stealth, initial text=, align=center, inner sep=0pt"
_PAGE_HEIGHT_OVER_WIDTH = 1.35
_SHAPES = {Shape.CIRCLE: "state", Shape.BOX: "draw, align=left", Shape.BARE: "draw=none"}


def write_tikz(diagram: Diagram, budget: Budget) -> str:
    diagram = drawable(diagram, budget, settable)
    layout = arranged(diagram)
    # TeX has no length above 16,383 points, and TikZ adds lengths together.
    budget.check(TIKZ_POINTS, math.ceil(max(layout.width, layout.height)))
    picture = [
        rf"\begin{{tikzpicture}}[{_OPTIONS}]",
        *(f"  {statement};" for statement in _statements(diagram, layout)),
        r"\end{tikzpicture}",
    ]
    if diagram.nodes:
        picture = [rf"\noindent{_shrink(layout)}{{%", *picture[:-1], picture[-1] + "}"]
    return "\n".join([_PREAMBLE, *picture]) + "\n"


def _shrink(layout: Layout) -> str:
    if layout.height > layout.width * _PAGE_HEIGHT_OVER_WIDTH:
        return r"\resizebox{!}{\ifdim\height>.85\textheight.85\textheight\else\height\fi}"
    return r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}"


def _statements(diagram: Diagram, layout: Layout) -> Iterator[str]:
    for number, (node, centre) in enumerate(zip(diagram.nodes, layout.centres, strict=True)):
        style = ", ".join(_style(node))
        yield rf"\node[{style}] (n{number}) at {_at(centre)} {_text(node.lines)}"
        if node.caption:
            yield rf"\node at {_at(caption_centre(node, centre))} {_text(node.caption)}"
        if node.tokens:
            yield from _tokens(node.tokens, f"n{number}")
    for arrow, route in zip(diagram.arrows, layout.routes, strict=True):
        yield rf"\draw{'[->]' if diagram.directed else ''} {_path(arrow, route)}"
        if route.label:
            yield rf"\node at {_at(route.label)} {_text(arrow.lines)}"


def _tokens(tokens: int, node: str) -> Iterator[str]:
    offsets = token_offsets(tokens)
    for across, down in offsets:
        yield rf"\fill ({node}) +({across:.1f},{down:.1f}) circle[radius={TOKEN_RADIUS}pt]"
    if not offsets:
        yield rf"\node at ({node}) {{{tokens}}}"


def _style(node: Node) -> Iterator[str]:
    width, height = node_size(node)
    yield _SHAPES[node.shape]
    if width == height:
        yield f"minimum size={width}pt"
    else:
        if node.shape is Shape.CIRCLE:
            yield "ellipse"
        yield f"minimum width={width}pt, minimum height={height}pt"
    if node.start:
        yield "initial"
    if node.lit:
        yield "fill=green!20"
    if node.double:
        yield "accepting, double distance=1.5pt"


def _path(arrow: Arrow, route: Route) -> str:
    source, target = f"(n{arrow.source})", f"(n{arrow.target})"
    if arrow.source != arrow.target and _is_straight(route.curve):
        return f"{source} -- {target}"
    points = [source, *(_at(point) for point in route.curve[1:-1]), target]
    return source + "".join(
        f" .. controls {points[n]} and {points[n + 1]} .. {points[n + 2]}"
        for n in range(1, len(points), 3)
    )


def _is_straight(curve: Sequence[Point]) -> bool:
    detour = sum(map(math.dist, curve, curve[1:])) - math.dist(curve[0], curve[-1])
    return detour < 0.01


def _at(point: Point) -> str:
    return f"({point.x:g},{point.y:g})"


def _text(lines: Sequence[str]) -> str:
    # In braces, a line's first [ is not taken for an argument of the \\ before it.
    texts = [escaped(line) for line in lines]
    return "{" + r"\\".join(f"{{{text}}}" if len(texts) > 1 else text for text in texts) + "}"
