"""Pictures of a Petri net, and of the graph of its markings."""

from collections.abc import Container, Iterable, Sequence

from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape
from soapwort.subjects.petri.algorithms.model import Net


def net_diagram(net: Net, marking: Sequence[int], enabled: Container[int]) -> Diagram:
    """The places come first, then the transitions, of which the enabled ones are lit."""
    places = [
        Node((), name=name, caption=_caption(name, capacity), tokens=tokens)
        for (name, _, capacity), tokens in zip(net.places, marking, strict=True)
    ]
    transitions = [
        Node((each.name,), Shape.BOX, lit=number in enabled)
        for number, each in enumerate(net.transitions)
    ]
    arrows = []
    for node, each in enumerate(net.transitions, len(places)):
        arrows += [Arrow(place, node, _weight(n)) for place, n in each.inputs.items()]
        arrows += [Arrow(node, place, _weight(n)) for place, n in each.outputs.items()]
    return Diagram([*places, *transitions], arrows)


def marking_diagram(
    labels: Sequence[Sequence[str]], edges: Iterable[tuple[int, str, int]]
) -> Diagram:
    """A marking that no edge leaves has a double border. Parallel edges share an arrow."""
    joined: dict[tuple[int, int], list[str]] = {}
    for source, transition, target in edges:
        joined.setdefault((source, target), []).append(transition)
    sources = {source for source, _ in joined}
    nodes = [
        Node(tuple(lines), Shape.BOX, start=number == 0, double=number not in sources)
        for number, lines in enumerate(labels)
    ]
    return Diagram(nodes, [Arrow(*ends, tuple(names)) for ends, names in joined.items()])


def _caption(name: str, capacity: int | None) -> tuple[str, ...]:
    return (name if capacity is None else f"{name} (k={capacity})",)


def _weight(weight: int) -> tuple[str, ...]:
    return () if weight == 1 else (str(weight),)
