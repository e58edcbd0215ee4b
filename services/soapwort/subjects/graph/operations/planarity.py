"""Whether a graph can be drawn with no crossing, with a proof either way."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.graph.algorithms.kuratowski import Obstruction, find_obstruction
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.planarity import Embedding, embed
from soapwort.subjects.graph.algorithms.plane import grid_points
from soapwort.subjects.graph.operations.graphs import (
    GraphField,
    Reading,
    read_undirected,
    reading,
)
from soapwort.subjects.graph.operations.routes import Route
from soapwort.subjects.graph.pictures.answers import picture
from soapwort.subjects.graph.pictures.plane import plane_svg


class PlaneFormat(StrEnum):
    """This picture comes only as svg, an image."""

    SVG = "svg"


class Rotation(NamedTuple):
    """A node's neighbours, clockwise, in a drawing with no crossing."""

    node: Attribute[str]
    neighbours: tuple[str, ...] = ()


class Subdivision(NamedTuple):
    """A part of the graph that cannot be drawn in the plane."""

    kind: Annotated[Literal["K5", "K3,3"], Help("K5 or K3,3.")]
    corners: Annotated[tuple[str, ...], Help("The five or six nodes that the paths join.")] = ()
    paths: Annotated[
        tuple[Route, ...],
        Help(
            "They meet only at the corners, and their lengths count edges. In K5 they join every"
            " two corners, and in K3,3 each of the first three to each of the last three."
        ),
    ] = ()


@dataclass(frozen=True, slots=True)
class CheckPlanarityResult:
    """Whether a graph is planar, and the proof."""

    graph: Reading
    planar: bool
    embedding: Annotated[
        tuple[Rotation, ...], Help("The proof that it is planar. Loops are left out.")
    ] = ()
    subdivision: Annotated[Subdivision | None, Help("The proof that it is not planar.")] = None
    picture: Picture = None
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report([self.graph.sentence(), *self._answer()], self.planar, self.picture)

    def _answer(self) -> list[str | Table]:
        if self.subdivision is None:
            rows = [(each.node, ", ".join(each.neighbours)) for each in self.embedding]
            table = [Table("", ("Node", "Neighbours, clockwise"), rows)] if rows else []
            return [*table, "It is planar." if self.planar else "It is not planar."]
        kind, corners, paths = self.subdivision
        sides = (corners,) if kind == "K5" else (corners[:3], corners[3:])
        where = " and ".join(f"{{{', '.join(side)}}}" for side in sides)
        return [
            f"It is not planar: these paths make a {kind} on {where}.",
            Table("", ("Path",), [(" – ".join(path.nodes),) for path in paths]),
        ]


def check_planarity(
    budget: Budget,
    graph: GraphField,
    summary_only: Annotated[
        bool, Help("Say whether the graph is planar, and leave out the proof.")
    ] = False,
    export: Annotated[
        PlaneFormat | None,
        Help(
            "Also draw the graph with no crossing or, if it is not planar,"
            " the subdivision with its corners highlighted."
        ),
    ] = None,
    handout: Handout = None,
) -> CheckPlanarityResult:
    """Say whether a graph can be drawn with no edges crossing.

    The proof is an embedding in the plane, or a subdivision of K5 or K3,3 within the graph.

    Example: soapwort graph check-planarity examples/graphs/petersen.graph
    """
    parsed, diagnostics = read_undirected(graph, budget)
    edges = [(a, b) for a, b in parsed.edges if a != b]
    embedding = embed(edges)
    rotations: tuple[Rotation, ...] = ()
    subdivision = drawing = None
    if embedding is not None:
        rotations = () if summary_only else _rotations(parsed, embedding)
        drawing = _plane_picture(parsed, embedding, budget) if export else None
    elif export or not summary_only:
        found = find_obstruction(edges, Meter(budget))
        subdivision = None if summary_only else _subdivision(parsed, found)
        drawing = _obstruction_picture(parsed, found, budget) if export else None
    result = CheckPlanarityResult(
        reading(parsed),
        embedding is not None,
        rotations,
        subdivision,
        drawing,
        diagnostics=diagnostics,
    )
    return with_handout(result, handout, budget)


def _rotations(graph: Graph, embedding: Embedding) -> tuple[Rotation, ...]:
    return tuple(
        Rotation(name, graph.named(embedding.get(node, ())))
        for node, name in enumerate(graph.names)
    )


def _subdivision(graph: Graph, found: Obstruction) -> Subdivision:
    paths = tuple(Route(len(path) - 1, graph.named(path)) for path in found.paths)
    return Subdivision(found.kind, graph.named(found.corners), paths)


def _plane_picture(graph: Graph, embedding: Embedding, budget: Budget) -> str:
    budget.check(DRAWN_NODES, len(graph.names))
    edges = [(a, b) for a, b in graph.edges if a != b]
    return plane_svg(graph.names, grid_points(len(graph.names), embedding), edges)


def _obstruction_picture(graph: Graph, found: Obstruction, budget: Budget) -> str:
    nodes = dict.fromkeys([*found.corners, *(node for path in found.paths for node in path)])
    numbers = {node: number for number, node in enumerate(nodes)}
    edges = [(numbers[a], numbers[b]) for path in found.paths for a, b in pairwise(path)]
    part = Graph(graph.named(nodes), edges, directed=False)
    return picture(part, PictureFormat.SVG, budget, lit=range(len(found.corners)))
