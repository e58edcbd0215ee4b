"""Whether a graph can be drawn with no crossing, with a proof either way."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import Literal, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.graph.algorithms.kuratowski import Obstruction, find_obstruction
from soapwort.subjects.graph.algorithms.model import Graph
from soapwort.subjects.graph.algorithms.planarity import Embedding, embed
from soapwort.subjects.graph.algorithms.plane import grid_points
from soapwort.subjects.graph.operations.graphs import GraphSpec, Reading, read_undirected, reading
from soapwort.subjects.graph.operations.routes import Route
from soapwort.subjects.graph.pictures.answers import picture
from soapwort.subjects.graph.pictures.plane import plane_svg


class PlaneFormat(StrEnum):
    """The format of the picture."""

    SVG = "svg"


class Rotation(NamedTuple):
    """A node's neighbours, clockwise, in a drawing with no crossing."""

    node: Attribute[str]
    neighbours: tuple[str, ...] = ()


class Subdivision(NamedTuple):
    """A part of the graph that cannot be drawn in the plane. `kind` is K5 or K3,3.

    The `paths` meet only at the `corners`, and their lengths count edges. In K5 they join every two
    corners, and in K3,3 each of the first three to each of the last three.
    """

    kind: Literal["K5", "K3,3"]
    corners: tuple[str, ...] = ()
    paths: tuple[Route, ...] = ()


@dataclass(frozen=True, slots=True)
class CheckPlanarityResult:
    """A planar graph has an `embedding`, which leaves out loops. Any other has a `subdivision`."""

    graph: Reading
    planar: bool
    embedding: tuple[Rotation, ...] = ()
    subdivision: Subdivision | None = None
    picture: str | None = None
    handout: str | None = None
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
    graph: GraphSpec,
    summary_only: bool = False,
    export: PlaneFormat | None = None,
    handout: Markup | None = None,
) -> CheckPlanarityResult:
    """Give an embedding of a graph in the plane, or a subdivision of K5 or K3,3 within it.

    `export` draws the graph with no crossing, or else draws the subdivision with its corners lit.

    Example: soapwort graph check-planarity examples/graphs/petersen.graph
    """
    given, notes = read_undirected(graph, budget)
    edges = [(a, b) for a, b in given.edges if a != b]
    embedding = embed(edges)
    rotations: tuple[Rotation, ...] = ()
    subdivision = drawing = None
    if embedding is not None:
        rotations = () if summary_only else _rotations(given, embedding)
        drawing = _plane_picture(given, embedding, budget) if export else None
    elif export or not summary_only:
        found = find_obstruction(edges, Meter(budget))
        subdivision = None if summary_only else _subdivision(given, found)
        drawing = _obstruction_picture(given, found, budget) if export else None
    result = CheckPlanarityResult(
        reading(given), embedding is not None, rotations, subdivision, drawing, diagnostics=notes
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
    places = {node: place for place, node in enumerate(nodes)}
    edges = [(places[a], places[b]) for path in found.paths for a, b in pairwise(path)]
    part = Graph(graph.named(nodes), edges, directed=False)
    return picture(part, PictureFormat.SVG, budget, lit=range(len(found.corners)))
