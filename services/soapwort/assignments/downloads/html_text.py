"""What a student typed in a platform's editor, from the HTML that the editor made of it."""

import re
from collections.abc import Iterator

from lxml import etree

_BLOCKS = {"blockquote", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre"}
_CELLS = ("td", "th")
_UNSEEN = ("head", "script", "style")
# Marks for what a browser merges: blocks that meet make one line break, and blanks one space.
_EDGE = "\0"
_SPACE = "\1"
_MARKS = re.compile(f"[{_EDGE}{_SPACE}]+")
_EDGES = re.compile(f"{_SPACE}?\n?{_SPACE}?{_EDGE}[{_EDGE}{_SPACE}]*")
_SPACES = re.compile(r"[ \t\r\n]+")


def text_of_html(html: str, without: str | None = None) -> str:
    """`without` is the path of an element to leave out."""
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(_MARKS.sub("", html).encode() or b" ", parser)
    if root is None:
        return ""
    # The parser gives up at a depth of some hundred elements.
    cut = "\n[the rest could not be read]" if parser.error_log.filter_from_fatals() else ""
    for element in root.xpath(without) if without else ():
        element.clear(keep_tail=True)
    text = re.sub(f"{_SPACE}+", _SPACE, "".join(_pieces(root, False)))
    text = re.sub(f"{_SPACE}?\n{_SPACE}?", "\n", _EDGES.sub("\n", text))
    return text.replace(_SPACE, " ").replace("\xa0", " ").replace("\u200b", "") + cut


def _pieces(element: etree._Element, is_in_pre: bool) -> Iterator[str]:
    if element.tag in _UNSEEN:
        return
    if element.tag == "tr":
        cells = ("".join(_pieces(cell, is_in_pre)) for cell in element if cell.tag in _CELLS)
        yield _EDGE + "\t".join(_MARKS.sub(" ", cell).strip() for cell in cells) + _EDGE
        return
    is_in_pre = is_in_pre or element.tag == "pre"
    edge = _EDGE if element.tag in _BLOCKS else ""
    yield edge + _opening(element) + _shown(element.text, is_in_pre)
    for child in element:
        yield from _pieces(child, is_in_pre)
        yield _shown(child.tail, is_in_pre)
    yield edge


def _opening(element: etree._Element) -> str:
    """Without a sign for them, a picture or a raised 2 would be marked as something else."""
    if element.tag == "sup":
        return "" if element.text == "*" else "^"
    return {"br": "\n", "img": "[picture]"}.get(str(element.tag), "")


def _shown(text: str | None, is_in_pre: bool) -> str:
    return (text or "") if is_in_pre else _SPACES.sub(_SPACE, text or "")
