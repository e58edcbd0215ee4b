"""Place/transition nets in PNML, as the Model Checking Contest, ProM, WoPeD and PIPE write it.

They differ in namespaces, pages, and whether a value is in <text> or <value>. Graphics and
remarks say nothing of how a net fires, and are not read.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lxml.etree import _Element

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.petri.algorithms.model import Net, Place, Transition, without_zeros
from soapwort.subjects.petri.limits import NET_NODES
from soapwort.subjects.petri.readers.names import count_fault, unique_names
from soapwort.subjects.petri.readers.pnml_extensions import refuse_extensions, tag_of, value_of
from soapwort.text.sheets import LONGEST_NAME
from soapwort.text.xml_files import XmlFile

_COLOURED = re.compile(r"symmetricnet|highlevelnet|hlpn|hlcore", re.IGNORECASE)
_NODES = ("place", "transition", "referencePlace", "referenceTransition")


def read_pnml(source: Source, budget: Budget) -> Net:
    file = XmlFile(source, "PNML")
    net = _only_net(file)
    contents = list(_contents(net))
    refuse_extensions(file, [net, *contents])
    places, transitions, arcs = (
        [each for each in contents if tag_of(each) == tag] for tag in ("place", "transition", "arc")
    )
    budget.check(NET_NODES, len(places) + len(transitions))
    if not places and not transitions:
        raise file.invalid("empty-net", "this net has no places and no transitions", net)
    counts = _Counts(file)
    names = unique_names([_label(each) for each in places])
    nodes = _nodes_by_id(file, [each for each in contents if tag_of(each) in _NODES])
    return Net(
        [_place(file, counts, each, name) for each, name in zip(places, names, strict=True)],
        _transitions(file, counts, places, transitions, arcs, nodes),
        is_listed=False,
    )


def _only_net(file: XmlFile) -> _Element:
    if tag_of(file.root) != "pnml":
        message = f"this is not a PNML file: its root is {quoted(tag_of(file.root))}, not 'pnml'"
        raise file.invalid("pnml-syntax", message, file.root)
    nets = file.root.findall("{*}net")
    if not nets:
        raise file.invalid("pnml-syntax", "this PNML file has no <net>", file.root)
    if kind := _COLOURED.search(nets[0].get("type", "")):
        message = f"this is a coloured net ({kind[0]}), and only place/transition nets are read"
        raise file.invalid("pnml-unsupported", message, nets[0])
    if len(nets) > 1:
        message = f"this file has {len(nets)} nets, and an answer is about one"
        raise file.invalid("several-nets", message, nets[1], "save each in a file of its own")
    return nets[0]


def _contents(net: _Element) -> Iterator[_Element]:
    """The children of the net and of its pages. ProM has <place> elsewhere, for other purposes."""
    pending = list(reversed(net))
    while pending:
        element = pending.pop()
        yield element
        if tag_of(element) == "page":
            pending += reversed(element)


def _nodes_by_id(file: XmlFile, elements: Sequence[_Element]) -> dict[str, _Element]:
    """The id of a reference, which stands for a node of another page, maps to that node."""
    nodes: dict[str, _Element] = {}
    for element in elements:
        id = element.get("id")
        if id is None or id in nodes:
            message = "this node has no id" if id is None else f"two nodes have the id {quoted(id)}"
            raise file.invalid("pnml-syntax", message, element)
        nodes[id] = element
    for id in nodes:
        chain = {id}
        node = nodes[id]
        while tag_of(node).startswith("reference"):
            ref = node.get("ref", "")
            if ref not in nodes or ref in chain:
                raise file.invalid("pnml-syntax", "this reference leads to no node", node)
            if _is_place(node) != _is_place(nodes[ref]):
                message = "this reference joins a place and a transition"
                raise file.invalid("pnml-syntax", message, node)
            chain.add(ref)
            node = nodes[ref]
        nodes.update(dict.fromkeys(chain, node))
    return nodes


class _Counts:
    """Reads numbers. PIPE writes a colour before each, as in Default,1: one colour is allowed."""

    def __init__(self, file: XmlFile) -> None:
        self._file = file
        self._colours: set[str] = set()

    def read(self, parent: _Element, tag: str, what: str, default: int) -> int:
        elements = parent.findall(f"{{*}}{tag}")
        if not elements:
            return default
        element, text = elements[-1], value_of(elements[-1])
        if len(elements) > 1 or _text_within(element) not in ("", text):
            raise self._file.invalid("not-a-count", f"the {what} is not one number", element)
        if not text:
            return default
        parts = [part.strip() for part in text.split(",")]
        if len(parts) % 2 or parts[0].isdecimal():
            return self._number(text, what, element)
        colours, numbers = parts[0::2], parts[1::2]
        counts = [self._number(each, what, element) for each in numbers]
        self._colours.update(name for name, count in zip(colours, counts, strict=True) if count)
        if len(self._colours) > 1:
            first, second = map(quoted, sorted(self._colours)[:2])
            message = f"tokens of several colours ({first} and {second}) are not supported"
            raise self._file.invalid("pnml-unsupported", message, element)
        return sum(counts)

    def _number(self, text: str, what: str, element: _Element) -> int:
        if fault := count_fault(text, what):
            raise self._file.invalid("not-a-count", fault, element)
        return int(text)


def _place(file: XmlFile, counts: _Counts, element: _Element, name: str) -> Place:
    tokens = counts.read(element, "initialMarking", "marking", 0)
    # PIPE writes 0 for no capacity.
    capacity = counts.read(element, "capacity", "capacity", 0) or None
    if capacity is not None and tokens > capacity:
        message = f"{quoted(name)} starts with {tokens} tokens, but its capacity is {capacity}"
        raise file.invalid("over-capacity", message, element)
    return Place(name, tokens, capacity)


def _transitions(
    file: XmlFile,
    counts: _Counts,
    places: Sequence[_Element],
    transitions: Sequence[_Element],
    arcs: Sequence[_Element],
    nodes: Mapping[str, _Element],
) -> list[Transition]:
    numbers = {element: number for number, element in enumerate(places)}
    inputs: dict[_Element, Counter[int]] = {each: Counter() for each in transitions}
    outputs: dict[_Element, Counter[int]] = {each: Counter() for each in transitions}
    for arc in arcs:
        source, target = (_end(file, arc, end, nodes) for end in ("source", "target"))
        weight = counts.read(arc, "inscription", "weight", 1)
        if tag_of(source) == tag_of(target):
            raise file.invalid("pnml-syntax", f"this arc joins two {tag_of(source)}s", arc)
        if source in numbers:
            inputs[target][numbers[source]] += weight
        else:
            outputs[source][numbers[target]] += weight
    labels = [_label(each) for each in transitions]
    return [
        Transition(name, label, without_zeros(inputs[each]), without_zeros(outputs[each]))
        for each, name, label in zip(transitions, unique_names(labels), labels, strict=True)
    ]


def _end(file: XmlFile, arc: _Element, end: str, nodes: Mapping[str, _Element]) -> _Element:
    id = arc.get(end)
    if id is None or id not in nodes:
        message = f"this arc has no {end}" if id is None else f"no node has the id {quoted(id)}"
        raise file.invalid("pnml-syntax", message, arc)
    return nodes[id]


def _label(node: _Element) -> str:
    name = node.find("{*}name")
    text = "" if name is None else value_of(name)
    return (text or " ".join(node.get("id", "").split()) or tag_of(node))[:LONGEST_NAME]


def _text_within(label: _Element) -> str:
    texts = label.xpath("text() | *[local-name() != 'toolspecific']//text()")
    return " ".join(" ".join(texts).split())


def _is_place(node: _Element) -> bool:
    return tag_of(node) in ("place", "referencePlace")
