"""Telling the names of nodes from the other words of a text: titles, headings and misspellings."""

import re
from collections.abc import Collection, Iterable, Sequence

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.graph.readers.draft import Draft
from soapwort.text.misspellings import twins
from soapwort.text.sheets import Row, is_number, title_warnings

AS_WRITTEN = "or set the format to edges, which takes every name as it is written"

# Only the start of a title is searched for the names of nodes.
_TITLE_CHARS = 500
_SHORT = re.compile(r"[^\W\d_][_\d'′]*+")
_WORD = re.compile(r"[\w'′.]*\w['′]*")
_HEADING = re.compile(
    r"(?:di)?graphe?|edges?|arcs?|arêtes|nodes?|vertex|vertices|sommets?|links?|adjacency|matrix"
    r"|from|to|id|name|nom|user|person|city|ville|task|course|prerequisites?|depends(?: on)?"
    r"|parent|child|caller|callee|follower|before|after|predecessor|successor|neighbou?rs?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"[ _]?\d$|_[ab]$")
_SAYS_MORE = re.compile(r"[={]|\b(?:nodes|vertices|sommets|isolated|directed|orienté)\b", re.I)
_DIRECTION = re.compile(
    r"[\s#/]*+(?:(?:an?|simple|(?:un)?weighted),? ++)*+"
    r"(?:(?P<un>un)?directed\b|graphe (?P<non>non.)?orienté)",
    re.IGNORECASE,
)


def name_style(name: str) -> str:
    """A graph's nodes are mostly named alike: 1 and 2, a and v3, or Mill and Farm."""
    if is_number(name):
        return "number"
    if _SHORT.fullmatch(name):
        return "letter"
    return "capitalised" if name[:1].isupper() else "word"


def is_heading(cells: Sequence[str], others: Collection[str]) -> bool:
    """Whether a first line may be a heading, given the names on the other lines."""
    if not others or any(cell in others for cell in cells):
        return False
    if any(_HEADING.fullmatch(_NUMBERED.sub("", cell).replace("_", " ")) for cell in cells):
        return True
    if "".join(cells).lower() in ("uv", "ij", "xy", "startend", "nm"):
        return True
    styles = set(map(name_style, others))
    unlike = [cell for cell in cells if name_style(cell) not in styles]
    return len(unlike) == len(cells) or (bool(unlike) and styles == {"number"})


def suggested_direction(text: str) -> bool | None:
    """True for a title or a comment like "Directed graph", False for "Undirected", or else None."""
    found = _DIRECTION.match(text)
    if found is None:
        return None
    return not found["un"] and not found["non"]


def skip_titles(source: Source, titles: Sequence[Row], draft: Draft) -> None:
    """Warn of each title, or refuse one that may be a part of the graph, which is already read."""
    for title in titles:
        text = title.text
        if (direction := suggested_direction(text)) is not None:
            draft.suggested = direction
            text = _DIRECTION.sub("", text, count=1)
        words = _WORD.findall(text[:_TITLE_CHARS])
        other_words = [word for word in words if word not in draft.nodes]
        nodes = {word for word in words if word in draft.nodes}
        # "A small graph" and "Sheet 2, question 1" name no nodes.
        if len(other_words) >= 2:
            nodes = {word for word in nodes if word not in ("a", "A") and not is_number(word)}
        is_wordy = any(name_style(word) in ("word", "capitalised") for word in other_words)
        if nodes or _SAYS_MORE.search(text) or (words and not is_wordy):
            message = "this line may be a title, or a part of the graph"
            hint = "start a title with #. Write an edge as the others are, and nodes as: nodes: a b"
            raise source.invalid("unclear-line", message, title.span, hint)
    draft.diagnostics += title_warnings(source, titles)


def check_spellings(source: Source, names: Iterable[str]) -> None:
    # Books do name nodes v1 and V1.
    if pair := twins(names, shortest=3):
        message = f"{quoted(pair[0])} and {quoted(pair[1])} may be one node, or two"
        raise unclear_name(source, pair[1], message, "spell them alike")


def unclear_name(source: Source, name: str, message: str, remedy: str) -> InvalidInput:
    found = re.search(rf"(?<!\w){re.escape(name)}(?!\w)", source.text)
    span = Span(*found.span()) if found else Span(0, 0)
    return source.invalid("unclear-name", message, span, f"{remedy}, {AS_WRITTEN}")
