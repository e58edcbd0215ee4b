"""GraphML, and networkx's own edge lists, read by networkx."""

import re
import warnings
from collections.abc import Mapping, Sequence
from operator import itemgetter

from lxml import etree
from lxml.etree import _Element

from soapwort.base.budget import Meter
from soapwort.base.pasted import as_typed
from soapwort.base.source import Source
from soapwort.subjects.graph.algorithms.model import networkx
from soapwort.subjects.graph.limits import GRAPH_EDGES, GRAPH_NODES
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.subjects.graph.readers.other_formats import other_format
from soapwort.subjects.graph.readers.weights import IS_DIRECTED, TRUTH, Link, add_links, value_text
from soapwort.text.sheets import Line
from soapwort.text.xml_files import XmlFile

_XML = re.compile(r"\s*+<(?:[?!]|(?:\w++:)?(?:graphml|gexf|gxl|graph|structure|pnml|svg)[\s>])")
_GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"
_OTHER_XML = {"gexf": "GEXF", "gxl": "GXL", "structure": "a JFLAP file", "pnml": "PNML"}
_REQUIRED = {"node": ("id",), "edge": ("source", "target"), "key": ("id",)}
_EDGE_DATA = re.compile(r"""([ \t,;]) ?\{(?:\}|["'])""")
# Python's parser reads the data, and it recurses.
_MAX_LINE_LENGTH = 1_000
_MAX_ERROR_LENGTH = 200
_WORK_PER_ITEM = 100  # A node or an edge.
_WORK_PER_DEFAULT = 10  # For each item, and each key that has a default value.


def is_xml(source: Source) -> bool:
    return bool(_XML.match(as_typed(source.text)))


def read_graphml(source: Source, draft: Draft) -> None:
    file = XmlFile(source, "GraphML")
    graph = _only_graph(file)
    nodes, edges = list(graph.iter(_tag(file, "node"))), list(graph.iter(_tag(file, "edge")))
    draft.budget.check(GRAPH_NODES, len(nodes))
    draft.budget.check(GRAPH_EDGES, len(edges))
    default_count = len(file.root.findall("{*}key/{*}default"))
    work_per_item = _WORK_PER_ITEM + _WORK_PER_DEFAULT * default_count
    Meter(draft.budget).spend(work_per_item * (len(nodes) + len(edges)))
    draft.suggested = IS_DIRECTED.get(graph.get("edgedefault", ""))
    spans_and_directions = [(file.span(edge), _is_directed(file, edge)) for edge in edges]
    root_span = file.span(file.root)
    try:
        read = networkx().parse_graphml(_flat(file, nodes, edges), force_multigraph=True)
    except networkx().NetworkXError as error:
        message = str(error)[:_MAX_ERROR_LENGTH]
        raise file.source.invalid("graphml-syntax", message, root_span) from error
    for name in read:
        draft.node(name)
    defaults = read.graph["edge_default"]
    links = [
        Link(tail, head, _texts(defaults | data), *spans_and_directions[number])
        for tail, head, number, data in sorted(read.edges(keys=True, data=True), key=itemgetter(2))
    ]
    add_links(file.source, links, draft)


def _tag(file: XmlFile, name: str) -> str:
    """Tools differ in the namespace that they give GraphML."""
    return etree.QName(etree.QName(file.root).namespace, name).text


def _only_graph(file: XmlFile) -> _Element:
    kind = etree.QName(file.root).localname
    if kind != "graphml":
        name = _OTHER_XML.get(kind, "another kind of XML than GraphML")
        raise other_format(file.source, name, file.span(file.root))
    for element in file.root.iter(_tag(file, "hyperedge"), _tag(file, "locator")):
        message = f"GraphML's {etree.QName(element).localname} is not read"
        raise file.invalid("graphml-syntax", message, element)
    for name, attributes in _REQUIRED.items():
        for element in file.root.iter(_tag(file, name)):
            if not all(map(element.get, attributes)):
                message = f"this {name} needs its {' and '.join(attributes)}"
                raise file.invalid("graphml-syntax", message, element)
    graphs = file.root.findall(_tag(file, "graph"))
    if len(graphs) != 1:
        message = f"the file must hold one graph, not {len(graphs)}"
        raise file.invalid("graphml-syntax", message, graphs[1] if graphs else file.root)
    return graphs[0]


def _is_directed(file: XmlFile, edge: _Element) -> bool | None:
    # yEd calls every edge directed, and draws those that are not without heads.
    arrows = edge.find("{*}data/*/{*}Arrows")
    if arrows is not None and (arrows.get("source") == "none") == (arrows.get("target") == "none"):
        return False
    if arrows is not None and arrows.get("target") == "none":
        message = "this edge is drawn backwards, so it may lead either way"
        raise file.invalid("unclear-edge", message, edge, "draw it from its tail to its head")
    if edge.get("directed") in TRUTH:
        return TRUTH[edge.get("directed", "")]
    graph = next(edge.iterancestors(_tag(file, "graph")))
    return IS_DIRECTED.get(graph.get("edgedefault", ""))


def _flat(file: XmlFile, nodes: Sequence[_Element], edges: Sequence[_Element]) -> bytes:
    """The file as one directed graph, with numbered edges and with text for every value.

    Otherwise networkx drops nested graphs and edges that share an id, and loses the edges' order.
    """
    root = etree.Element(f"{_GRAPHML}graphml")
    for key in file.root.findall(_tag(file, "key")):
        if key.get("for", "all") in ("edge", "all"):
            name = key.get("attr.name") or key.get("id", "")
            attributes = {"id": key.get("id", ""), "for": "edge", "attr.name": name}
            copy = etree.SubElement(root, f"{_GRAPHML}key", attributes | {"attr.type": "string"})
            if default := key.findtext(_tag(file, "default")):
                etree.SubElement(copy, f"{_GRAPHML}default").text = default
    graph = etree.SubElement(root, f"{_GRAPHML}graph", edgedefault="directed")
    for node in nodes:
        etree.SubElement(graph, f"{_GRAPHML}node", id=node.get("id", ""))
    for number, edge in enumerate(edges):
        ends = {end: edge.get(end, "") for end in ("source", "target")}
        copy = etree.SubElement(graph, f"{_GRAPHML}edge", ends, id=str(number))
        for data in edge.findall(_tag(file, "data")):
            data.tag = f"{_GRAPHML}data"
            copy.append(data)
    return etree.tostring(root)


def is_edge_list(lines: Sequence[Line]) -> bool:
    """Whether the first edge is like 0 1 {'weight': 3}."""
    first = lines[0].text.rstrip()
    return first.endswith("}") and bool(_EDGE_DATA.search(first)) and "=" not in first.split("{")[0]


def read_edge_list(source: Source, lines: Sequence[Line], draft: Draft) -> None:
    """A line at a time, since networkx keeps neither the order of the lines nor their places."""
    Meter(draft.budget).spend(_WORK_PER_ITEM * len(lines))
    links = []
    for line in lines:
        edge = _parsed_edge(line.text.strip())
        if edge is None:
            message = "this is not an edge of networkx's, such as: 0 1 {'weight': 3}"
            hint = "a name there has no blank in it, and a value is a plain number or a string"
            raise source.invalid("graph-syntax", message, line.span, hint)
        tail, head, data = edge
        links.append(Link(tail.strip(), head.strip(), _texts(data), line.span))
    add_links(source, links, draft)


def _parsed_edge(text: str) -> tuple[str, str, Mapping[str, object]] | None:
    found = _EDGE_DATA.search(text)
    if not found or len(text) > _MAX_LINE_LENGTH:
        return None
    delimiter = None if found[1] == " " else found[1]
    library = networkx()
    try:
        with warnings.catch_warnings(action="ignore"):
            graph = library.parse_edgelist([text], None, delimiter, library.DiGraph)
    except TypeError:
        return None
    return next(iter(graph.edges(data=True)), None)


def _texts(data: Mapping[str, object]) -> dict[str, str]:
    return {name: value_text(value) for name, value in data.items()}
