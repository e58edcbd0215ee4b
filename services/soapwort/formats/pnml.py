"""Place/transition nets in PNML, as the Model Checking Contest, ProM, WoPeD and PIPE write it.

They differ in namespaces, pages, and whether a value is in <text> or <value>. Graphics, rates and
tools' own data are passed over. Whatever would change the firing rule is refused by name.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from lxml.etree import _Element

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.source import Source
from soapwort.formats.net_names import count_fault, told_apart
from soapwort.formats.sheets import LONGEST_NAME
from soapwort.formats.xml_files import XmlFile
from soapwort.models.petri.model import Net, Place, Transition

_COLOURED = re.compile(r"symmetricnet|highlevelnet|hlpn|hlcore", re.IGNORECASE)
_NODES = ("place", "transition", "referencePlace", "referenceTransition")


def read_pnml(source: Source, budget: Budget) -> tuple[Net, tuple[Diagnostic, ...]]:
    file = XmlFile(source, "PNML")
    net, *others = _nets(file)
    contents = list(_contents(net))
    places, transitions, arcs = (
        [each for each in contents if _tag(each) == tag] for tag in ("place", "transition", "arc")
    )
    budget.check("net_nodes", len(places) + len(transitions))
    if not places and not transitions:
        raise file.invalid("empty-net", "this net has no places and no transitions", net)
    counts = _Counts(file)
    names = told_apart([_label(each) for each in places])
    nodes = _nodes_by_id(file, [each for each in contents if _tag(each) in _NODES])
    read = Net(
        [_place(file, counts, each, name) for each, name in zip(places, names, strict=True)],
        _transitions(file, counts, places, transitions, arcs, nodes),
    )
    return read, abridged(_warnings(file, contents, others))


def _nets(file: XmlFile) -> list[_Element]:
    if _tag(file.root) != "pnml":
        message = f"this is not a PNML file: its root is {quoted(_tag(file.root))}, not 'pnml'"
        raise file.invalid("pnml-syntax", message, file.root)
    nets = file.root.findall("{*}net")
    if not nets:
        raise file.invalid("pnml-syntax", "this PNML file has no <net>", file.root)
    if kind := _COLOURED.search(nets[0].get("type", "")):
        message = f"this is a coloured net ({kind[0]}), and only place/transition nets are read"
        raise file.invalid("pnml-unsupported", message, nets[0])
    return nets


def _contents(net: _Element) -> Iterator[_Element]:
    """The children of the net and of its pages. ProM has <place> elsewhere, for other ends."""
    pending = list(reversed(net))
    while pending:
        element = pending.pop()
        yield element
        if _tag(element) == "page":
            pending += reversed(element)


def _nodes_by_id(file: XmlFile, elements: Sequence[_Element]) -> dict[str, _Element]:
    """A reference, which stands for a node of another page, gives way to that node."""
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
        while _tag(node).startswith("reference"):
            ref = node.get("ref", "")
            if ref not in nodes or ref in chain:
                raise file.invalid("pnml-syntax", "this reference leads to no node", node)
            chain.add(ref)
            node = nodes[ref]
        nodes.update(dict.fromkeys(chain, node))
    return nodes


class _Counts:
    """Reads numbers. PIPE writes a colour before each, as in Default,1, of which one is read."""

    def __init__(self, file: XmlFile) -> None:
        self._file = file
        self._colours: set[str] = set()

    def read(self, parent: _Element, tag: str, what: str, default: int) -> int:
        element = parent.find(f"{{*}}{tag}")
        if element is None or not (text := _value(element)):
            return default
        parts = [part.strip() for part in text.split(",")]
        if len(parts) % 2 or parts[0].isdecimal():
            return self._number(text, what, element)
        counts = [self._number(each, what, element) for each in parts[1::2]]
        self._colours.update(name for name, count in zip(parts[::2], counts, strict=True) if count)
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
    _refuse_colours(file, element, "hlinitialMarking")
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
        _refuse_special(file, arc)
        source, target = (_end(file, arc, end, nodes) for end in ("source", "target"))
        weight = counts.read(arc, "inscription", "weight", 1)
        if _tag(source) == _tag(target):
            raise file.invalid("pnml-syntax", f"this arc joins two {_tag(source)}s", arc)
        if source in numbers:
            inputs[target][numbers[source]] += weight
        else:
            outputs[source][numbers[target]] += weight
    labels = [_label(each) for each in transitions]
    return [
        Transition(name, label, dict(+inputs[each]), dict(+outputs[each]))
        for each, name, label in zip(transitions, told_apart(labels), labels, strict=True)
    ]


def _end(file: XmlFile, arc: _Element, end: str, nodes: Mapping[str, _Element]) -> _Element:
    id = arc.get(end)
    if id is None or id not in nodes:
        message = f"this arc has no {end}" if id is None else f"no node has the id {quoted(id)}"
        raise file.invalid("pnml-syntax", message, arc)
    return nodes[id]


def _refuse_special(file: XmlFile, arc: _Element) -> None:
    _refuse_colours(file, arc, "hlinscription")
    marks = [*arc.iterfind("{*}type"), *arc.iterfind("{*}arctype")]
    for kind in (arc.get("type"), *(each.get("value") or _value(each) for each in marks)):
        if kind and kind.lower() != "normal":
            message = f"arcs of the type {quoted(kind)} are not supported"
            raise file.invalid("pnml-unsupported", message, arc)


def _refuse_colours(file: XmlFile, element: _Element, tag: str) -> None:
    if element.find(f"{{*}}{tag}") is not None:
        message = f"<{tag}> belongs to a coloured net, and only place/transition nets are read"
        raise file.invalid("pnml-unsupported", message, element)


def _warnings(
    file: XmlFile, contents: Sequence[_Element], other_nets: Sequence[_Element]
) -> Iterator[Diagnostic]:
    for page in contents:
        if _tag(page) == "page" and page.find("{*}net") is not None:
            message = "this subprocess is not unfolded: it fires as one transition"
            yield file.warning("subprocess", message, page)
    ranks = [rank for each in contents for rank in each.iterfind("{*}priority")]
    if len(set(map(_value, ranks))) > 1:
        message = "priorities are ignored: any enabled transition may fire"
        yield file.warning("priorities", message, ranks[0])
    if other_nets:
        yield file.warning("several-nets", "only the file's first net is read", other_nets[0])


def _label(node: _Element) -> str:
    name = node.find("{*}name")
    text = "" if name is None else _value(name)
    return (text or " ".join(node.get("id", "").split()) or _tag(node))[:LONGEST_NAME]


def _value(element: _Element) -> str:
    text = element.findtext("{*}text") or element.findtext("{*}value") or element.text or ""
    return " ".join(text.split())


def _tag(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]
