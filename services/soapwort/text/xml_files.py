"""An XML file that a user sent, read safely, with the place of each element for diagnostics."""

import re
from functools import cached_property
from itertools import islice

from lxml import etree
from lxml.etree import _Element

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput
from soapwort.base.source import LINE_BREAK, UNDECODED, Source, Span
from soapwort.text.tidied import tidied

_LONGEST_CAUSE = 200
_DECLARATION = re.compile(r"\s*+<\?xml\s[^>]*+>")
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<!\[CDATA\[.*?(?:]]>|\Z)|<\?.*?(?:\?>|\Z)"
    r"|(?P<doctype><!DOCTYPE)|(?P<tag><[^\s/<>!]+>?)",
    re.DOTALL | re.ASCII,
)
# A note is JFLAP's comment.
_COMMENT_OR_UNDECODED = re.compile(
    rf"<!--.*?(?:-->|\Z)|<note>\s*+<text>[^<]*+|{UNDECODED}", re.DOTALL
)
_VALUE_OR_COMMENT = r"""="[^"<]*+"|='[^'<]*+'|>[^<]*+|<!--(?s:.*?)(?:-->|\Z)"""


class XmlFile:
    """A well-formed file. `kind` names its format in messages and in their codes."""

    def __init__(self, source: Source, kind: str) -> None:
        self.source = tidied(source, _VALUE_OR_COMMENT)
        self._text = _without_declaration(self.source.text)
        for found in _COMMENT_OR_UNDECODED.finditer(self._text):
            if found[0] == UNDECODED:
                self.source.refuse_undecoded(Span(*found.span()))
        self.root = _parse(self._text, self.source, kind)

    def span(self, element: _Element) -> Span:
        return self._spans[element]

    def warning(self, code: str, message: str, at: _Element, hint: str | None = None) -> Diagnostic:
        return self.source.warning(code, message, self._spans[at], hint)

    def invalid(
        self, code: str, message: str, at: _Element, hint: str | None = None
    ) -> InvalidInput:
        return self.source.invalid(code, message, self._spans[at], hint)

    @cached_property
    def _spans(self) -> dict[_Element, Span]:
        """Where each start tag is. lxml knows only lines, and OpenFLAP writes a single one."""
        tags = (Span(*each.span()) for each in _MARKUP.finditer(self._text) if each["tag"])
        return dict(zip(self.root.iter(), tags, strict=True))


def _without_declaration(text: str) -> str:
    """The text is already decoded, so the encoding that it declares no longer holds.

    Blanking the declaration keeps every place, and also forgives blank lines before it.
    """
    if declaration := _DECLARATION.match(text):
        return re.sub(r"[^\r\n]", " ", declaration[0]) + text[declaration.end() :]
    return text


def _parse(text: str, source: Source, kind: str) -> _Element:
    code = f"{kind.lower()}-syntax"
    for found in _MARKUP.finditer(text):
        if found["doctype"]:
            message = f"a {kind} file may not have a DOCTYPE"
            raise source.invalid(code, message, Span(*found.span()))
        if found["tag"]:
            break
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(LINE_BREAK.sub("\n", text).encode(errors="surrogatepass"), parser)
    except etree.XMLSyntaxError as error:
        line, column = (max(1, each) for each in error.position)
        starts = [0, *(found.end() for found in islice(LINE_BREAK.finditer(text), line - 1))]
        at = min(starts[-1] + column - 1, len(text))
        raise source.invalid(code, _explained(error.msg), Span(at, at)) from error


def _explained(complaint: str) -> str:
    """libxml2's complaint, without its place or its advice to programmers."""
    if too_deep := re.match(r"Excessive depth in document: (\d+)", complaint):
        return f"the file's elements are nested more than {too_deep[1]} deep"
    cause = re.sub(r"\s*, line \d+, column \d+$", "", complaint)
    return f"this is not well-formed XML: {cause[:_LONGEST_CAUSE]}"
