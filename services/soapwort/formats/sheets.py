"""Rows of cells as people type, paste or save them: with blanks, tabs, commas, semicolons or bars.

Cost: linear. A cell's place in the text is worked out only for a diagnostic.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.source import Source, Span
from soapwort.formats.machine_text import plain_lines

LONGEST_NAME = 200

_QUOTES = str.maketrans("«»", '""')
# In mid-line, the # of "Job #1" or of a column "Process #" starts no comment.
_COMMENT = re.compile(r'^\s*+"?(?:#|//).*|(?P<kept>"[^"]*+")|(?<=\s)(?:#(?= |[^\W\d])|//).*')
_EMPTY_OR_RULE = re.compile(r"[\s,;|]*+|(?=.*?[-=]{3})[-=+:|\s]++|```\w*+\s*+")
_QUOTED = r'"(?:[^"]|"")*+"'
_CELLS = {
    delimiter: re.compile(
        rf"(?:^|[{delimiter}])( *+{_QUOTED} *+(?![^{delimiter}])|[^{delimiter}]*+)"
    )
    for delimiter in "|\t;,"
}
_WORD = re.compile(rf"{_QUOTED}(?!\S)|\S+")
_NUMBER = re.compile(r"[-+]?(?:[0-9]++(?:[.,][0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"(?<=\s)-?[0-9]++,[0-9]++(?!\S)|^-?[0-9]++,[0-9]++(?=\s++\S)")


class Row(NamedTuple):
    """`text` is the line without its comment, and `start` its offset."""

    cells: Sequence[str]
    text: str
    start: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text.rstrip()))

    def span_of(self, column: int) -> Span:
        start = end = 0
        for cell in self.cells[: column + 1]:
            start = self.text.find(cell, end)
            if start < 0:
                return self.span
            end = start + len(cell)
        return Span(self.start + start, self.start + end)

    def fitted(self, width: int) -> "Row":
        """In a row that is too wide, the empty cells are tabs that were typed to align it."""
        if len(self.cells) <= width:
            return self
        return self._replace(cells=[cell for cell in self.cells if cell])


def content_lines(source: Source) -> list[tuple[str, int]]:
    """Each line and its offset, but for comments, empty rows, rules and Markdown's fences."""
    lines = []
    for text, start in plain_lines(source):
        if not text.isascii():
            text = text.translate(_QUOTES)
        if "#" in text or "//" in text:
            text = _COMMENT.sub(lambda found: found["kept"] or "", text)
        if not _EMPTY_OR_RULE.fullmatch(text):
            lines.append((text, start))
    return lines


def rows_of(lines: Sequence[tuple[str, int]]) -> list[Row]:
    """A line that lacks the table's delimiter is cut at its blanks."""
    delimiter = _delimiter([text for text, _ in lines])
    return [Row(_cells(text, delimiter), text, start) for text, start in lines]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def read_number(source: Source, row: Row, column: int, what: str) -> float:
    """With a decimal point or a decimal comma."""
    text = row.cells[column]
    if not is_number(text):
        message = f"the {what} {quoted(text)} is not a number"
        hint = "a title or a remark starts with #, and a name with a blank in it goes in quotes"
        raise source.invalid("not-a-number", message, row.span_of(column), hint)
    if "," in text and _THOUSANDS.fullmatch(text):
        message = f"the comma in {quoted(text)} may mark thousands or decimals"
        hint = f"write {text.replace(',', '')} or {text.replace(',', '.')}"
        raise source.invalid("ambiguous-number", message, row.span_of(column), hint)
    return float(text.replace(",", "."))


def unquoted(cell: str) -> str:
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').strip()
    return cell


def name_fault(name: str) -> str | None:
    """A name is repeated all over a reply, so it must be of a human size."""
    if len(name) > LONGEST_NAME:
        return f"the name {quoted(name)} has more than {LONGEST_NAME} characters"
    return None if name.strip() else "a name is missing"


def title_warnings(source: Source, titles: Sequence[Row]) -> list[Diagnostic]:
    if not titles:
        return []
    span = Span(titles[0].start, titles[-1].span.end)
    hint = "start a title with # to say so"
    return [source.warning("title-skipped", "this was skipped as a title", span, hint)]


def _delimiter(texts: Sequence[str]) -> str | None:
    """The first that half of the lines have: a title or a stray tab does not decide."""
    for delimiter in "|;\t,":
        having = [text for text in texts if delimiter in text.strip()]
        if delimiter == ",":
            having = [text for text in having if "," in _DECIMAL_COMMA.sub("", text)]
        if 2 * len(having) >= len(texts):
            return delimiter
    return None


def _cells(text: str, delimiter: str | None) -> list[str]:
    if delimiter is None or delimiter not in text:
        return list(map(unquoted, _WORD.findall(text))) if '"' in text else text.split()
    if delimiter == "|":
        text = text.strip().removeprefix("|")
    if '"' in text:
        # The blank keeps an empty first cell from swallowing its delimiter.
        cells = [unquoted(cell.strip()) for cell in _CELLS[delimiter].findall(f" {text}")]
    else:
        cells = [cell.strip() for cell in text.split(delimiter)]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return cells
