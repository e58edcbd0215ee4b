"""The formats of other graph tools, which are refused by name."""

import re
from collections.abc import Sequence

from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.text.sheets import Line

_SIGNATURES = {
    "Pajek": r"\*(?:vertices|network|arcs|edges|matrix)",
    "GML": r'graph\s*+\[|creator\s++"',
    "DIMACS": r"p ++(?:edges?|col|sp|max|min|asn|tw) ++\d++ ++\d|e \d++ \d++\s++e \d++ \d",
    "Matrix Market": r"%%MatrixMarket",
    "KONECT": r"% *+(?:a?sym|bip)\b",
    "JSON": r"""(?:\w++ *+= *+)?\[?\s*+\{\s*+(?:"[^"\r\n]*+"|'[^'\r\n]*+'|\w++) *+:""",
    "Mermaid": r"(?:graph|flowchart) ++(?-i:TD|TB|BT|LR|RL)\b|```mermaid|\w++Diagram(?:-v2)?\s*$",
    "PlantUML": r"@start\w",
    "TikZ": r"\\(?:begin|tikz|node|draw|graph)\b",
    "LEDA": r"LEDA\.GRAPH",
    "GDF": r"nodedef>",
    "UCINET": r"dl[\s,]++n *+=",
    "TSPLIB": r"(?:NODE_COORD|EDGE_WEIGHT|EDGE_DATA)_SECTION",
    "Tulip": r"\(tlp\b",
    "graph6": r">>(?:graph|sparse|digraph)6<<",
}
_PATTERNS = {
    name: re.compile(rf"(?<![^\r\n])[ \t]*+(?=\S)(?:{signature})", re.IGNORECASE | re.MULTILINE)
    for name, signature in _SIGNATURES.items()
}
_TGF_DIVIDER = re.compile(r"(?<![^\r\n])# *+(?=[\r\n])")
# A signature comes early, if after some comments.
_OPENING_CHARS = 20_000


def refuse_other_formats(source: Source) -> None:
    for name, pattern in _PATTERNS.items():
        if found := pattern.search(source.text, 0, _OPENING_CHARS):
            raise other_format(source, name, Span(*found.span()))


def refuse_tgf(source: Source, lines: Sequence[Line]) -> None:
    """TGF has nodes and their labels, a line with only #, and then edges between those nodes."""
    dividers = (each for each in _TGF_DIVIDER.finditer(source.text) if each.end() > lines[0].start)
    if divider := next(dividers, None):
        nodes = {line.text.split()[0] for line in lines if line.start < divider.start()}
        edges = [line.text.split()[:2] for line in lines if line.start > divider.start()]
        if edges and all(len(ends) == 2 and nodes.issuperset(ends) for ends in edges):
            raise other_format(source, "TGF", Span(*divider.span()))


def other_format(source: Source, name: str, span: Span) -> InvalidInput:
    hint = "save the graph as GraphML, as DOT, or as CSV with the columns from, to and weight"
    return source.invalid("other-format", f"this is {name}, which is not read", span, hint)
