"""The one splitter of tables: rows of cells as people type, paste or save them.

A grid whose cells may be symbols, such as # or a comma, is read with `grid_lines` and `split_grid`,
once its reader knows the delimiter. A table of names and numbers is read with `content_lines` and
`rows_of`, which take out comments and find the delimiter.

Cost: linear. `rows_of` works out a cell's place only for a diagnostic.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span

LONGEST_NAME = 200
MAX_TITLES = 20
# With a number after it, such a word has the form of a row: an edge, or a process and its burst.
TITLE_WORD = re.compile(
    r"exerci[sc]e|question|problem|ex[ae]mple|fig(?:ure|\.)|table|sheet|lab|td|tp", re.IGNORECASE
)
# A cell that starts like a number, as do 5 km and $3.
QUANTITY = re.compile(r"\W{0,2}\d")


class Delimiter(StrEnum):
    """What separates the cells. A gap is two blanks or more, so a cell may have single ones."""

    BAR = "|"
    TAB = "\t"
    SEMICOLON = ";"
    COMMA = ","
    GAP = "  "
    BLANK = " "


class Line(NamedTuple):
    """`mask` is a copy of the text in which a reader has hidden the delimiters that are symbols."""

    text: str
    start: int
    mask: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text.rstrip()))


class Cell(NamedTuple):
    """`text` and `span` are without the blanks and CSV's quotes around the cell."""

    text: str
    span: Span
    quotes: Span | None = None

    @property
    def is_quoted(self) -> bool:
        return self.quotes is not None

    @property
    def written(self) -> Span:
        """With the quotes, for a reader to which they mean something."""
        return self.quotes or self.span


_QUOTED = r'"(?:[^"]|"")*+"'
_CELLS = {
    Delimiter.BAR: re.compile(
        rf"""\s*+{_QUOTED}\s*+(?![^|│┃])|(?:\\.|'\|'|"\|"|[^|│┃])*+""", re.DOTALL
    ),
    Delimiter.TAB: re.compile(rf" *+{_QUOTED} *+(?![^\t])|[^\t]*+"),
    Delimiter.SEMICOLON: re.compile(rf"\s*+{_QUOTED}\s*+(?![^;])|[^;]*+"),
    Delimiter.COMMA: re.compile(rf"\s*+{_QUOTED}\s*+(?![^,])|[^,]*+"),
}
_WORDS = {
    Delimiter.GAP: re.compile(r"\S++(?: \S++)*+"),
    Delimiter.BLANK: re.compile(rf"{_QUOTED}(?!\S)|\S++"),
}
_WHOLLY_QUOTED = re.compile(_QUOTED)
# A spreadsheet saves a cell of several lines within quotes.
_RECORD = re.compile(
    r"[ \t]*+\|[^\r\n]*+"
    r'|(?:(?<![^,;\t\r\n])"(?![\s,;])(?:[^"]|"")*+"(?![^,;\t\r\n])|[^\r\n][^"\r\n]*+)++'
)
_EMPTY_ROW = re.compile(r"[\s,]*+|[\s;]*+|[\s|]*+|\s*+```\w*+\s*+|sep=.\s*+")
_RULE = re.compile(r"(?=.*?(?:[-=─━═]{2}|-\+-))[-=+:|\s─-╿]++")
_SHORT_RULE = re.compile(r"\s*+\|?(?:\s*+:?-:?\s*+(?:\||$))++\s*+")
_QUOTES = str.maketrans("«»", '""')
# The # of "Job #1", or of a column "#" or "Process #", starts no comment.
_COMMENT = re.compile(
    r'^\s*+"?(?:#(?!"?(?:[,;]"?\w|\t\w[^\t]*+\t\w))|//).*|(?P<kept>"[^"]*+")'
    r"|(?<=\s)(?:#(?= (?!\s*+\|)|[^\W\d])|//).*"
)
_NUMBER = re.compile(r"[-+]?(?:[0-9]++(?:[.,][0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]{1,3})?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_DECIMAL_COMMA = re.compile(r"(?<=\s)-?[0-9]++,[0-9]++(?!\S)|^-?[0-9]++,[0-9]++(?=\s++\S)")


def grid_lines(source: Source) -> list[Line]:
    """All but empty rows, the rules that are drawn between rows, and Markdown's fences."""
    lines: list[Line] = []
    is_under_header = False
    for found in _RECORD.finditer(source.text):
        text = found[0]
        # Anywhere else, | - | - | is a row of dashes.
        is_rule = _RULE.fullmatch(text) or (is_under_header and _SHORT_RULE.fullmatch(text))
        is_under_header = False
        if not is_rule and not _EMPTY_ROW.fullmatch(text):
            is_under_header = "|" in text and not (lines and "|" in lines[-1].text)
            lines.append(Line(text, found.start()))
    return lines


def delimiter_of_header(header: Line, is_heading: Callable[[str], bool]) -> Delimiter | None:
    """The first delimiter that gives the most headings, or None if the line is not a header."""
    best, best_count = None, 0
    for delimiter in Delimiter:
        if _is_heading_too(delimiter, header.text):
            continue
        cells = [cell.text for cell in split(header, delimiter)]
        # A delimiter that was not cut at must not count as a heading.
        count = sum(1 for cell in cells if cell not in ("", "|", ",", ";") and is_heading(cell))
        if len(cells) > 1 and count > best_count:
            best, best_count = delimiter, count
    return best


def split(line: Line, delimiter: Delimiter) -> list[Cell]:
    r"""Every cell, with the empty one before a first bar. The bars \| and '|' separate nothing."""
    mask = line.mask or line.text
    if delimiter in _WORDS:
        return [_cell(line, *found.span()) for found in _WORDS[delimiter].finditer(mask)]
    cells: list[Cell] = []
    start = 0
    while start <= len(mask) and (found := _CELLS[delimiter].match(mask, start)):
        cells.append(_cell(line, start, found.end()))
        start = found.end() + 1
    return cells


def split_grid(lines: Sequence[Line], delimiter: Delimiter) -> list[list[Cell]]:
    """Without the empty margin on the left of all rows, or the empty cells that end a row."""
    rows = [split(line, delimiter) for line in lines]
    for row in rows:
        while len(row) > 1 and _is_empty(row[-1], delimiter):
            row.pop()
    margin = min((_first_filled(row, delimiter) for row in rows), default=0)
    return [row[margin:] for row in rows]


def aligned(source: Source, headings: Sequence[Cell], cells: Sequence[Cell]) -> list[Cell] | None:
    """A cell for each heading, where blanks line the columns up and some cells are left empty.

    None unless each of the cells stands under one heading, and has it to itself.
    """
    extents = [_extent(source, heading) for heading in headings]
    starts, ends = [each.start for each in extents], [each.end for each in extents]
    under: dict[int, Cell] = {}
    for cell in cells:
        start, end = _extent(source, cell)
        first, last = bisect_right(ends, start), bisect_right(starts, end - 1) - 1
        if first != last or first in under:
            return None
        under[first] = cell
    after = cells[-1].span.end if cells else 0
    return [under.get(column, Cell("", Span(after, after))) for column in range(len(headings))]


def _is_heading_too(delimiter: Delimiter, header: str) -> bool:
    """Whether the character stands alone, among cells that are separated by blanks or tabs."""
    if delimiter is Delimiter.BAR:
        return header.count("|") == 1 and "|" in header.split("\t")
    return delimiter in (Delimiter.COMMA, Delimiter.SEMICOLON) and f" {delimiter} " in header


def _extent(source: Source, cell: Cell) -> Span:
    """The columns of the screen that a cell takes up."""
    _, column = source.locate(cell.span.start)
    return Span(column, column + cell.span.end - cell.span.start)


def _first_filled(row: Sequence[Cell], delimiter: Delimiter) -> int:
    return next((n for n, cell in enumerate(row) if not _is_empty(cell, delimiter)), 0)


def _is_empty(cell: Cell, delimiter: Delimiter) -> bool:
    """A spreadsheet may quote an empty cell. Someone who types "" means something by it."""
    is_saved = delimiter in (Delimiter.TAB, Delimiter.SEMICOLON, Delimiter.COMMA)
    return not cell.text and (is_saved or not cell.is_quoted)


def _cell(line: Line, start: int, end: int) -> Cell:
    written = line.text[start:end].lstrip()
    start = line.start + end - len(written)
    written = written.rstrip()
    if not _WHOLLY_QUOTED.fullmatch(written):
        return Cell(written, Span(start, start + len(written)))
    quotes, inside = Span(start, start + len(written)), written[1:-1]
    start += 1 + len(inside) - len(inside.lstrip())
    return Cell(unquoted(written), Span(start, start + len(inside.strip())), quotes)


class Row(NamedTuple):
    """`text` is the line without its comment, and `start` its offset."""

    cells: Sequence[str]
    text: str
    start: int
    delimiter: Delimiter = Delimiter.BLANK

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text.rstrip()))

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def placed(self, column: int) -> Cell:
        """The row may have lost empty cells, so only the others are counted."""
        filled = [cell for cell in split(Line(self.text, self.start), self.delimiter) if cell.text]
        before = sum(1 for cell in self.cells[:column] if cell)
        if before < len(filled) and filled[before].text == self.at(column):
            return filled[before]
        return Cell(self.at(column), self.span)

    def span_of(self, column: int) -> Span:
        return self.placed(column).span

    def fitted(self, width: int) -> "Row":
        """In a row that is too wide, the empty cells are tabs that were typed to align it."""
        if len(self.cells) <= width or self.delimiter is not Delimiter.TAB:
            return self
        return self._replace(cells=[cell for cell in self.cells if cell])


def content_lines(source: Source) -> list[Line]:
    """The lines of a grid, without their comments."""
    lines = []
    for line in grid_lines(source):
        text = line.text if line.text.isascii() else line.text.translate(_QUOTES)
        if "#" in text or "//" in text:
            text = _COMMENT.sub(lambda found: found["kept"] or "", text)
        source.refuse_undecoded(Span(line.start, line.start + len(text)))
        if text == line.text:
            lines.append(line)
        elif not _EMPTY_ROW.fullmatch(text):
            lines.append(Line(text, line.start))
    return lines


def rows_of(lines: Sequence[Line]) -> list[Row]:
    """As `split_grid`, but a line that lacks the table's delimiter is cut at its blanks."""
    delimiter = _delimiter([line.text for line in lines])
    rows = [_row(line, delimiter if delimiter in line.text else Delimiter.BLANK) for line in lines]
    cut = [row for row in rows if row.delimiter is delimiter]
    if not cut or any(row.cells[0] for row in cut):
        return rows
    margin = min(next((n for n, cell in enumerate(row.cells) if cell), 0) for row in cut)
    return [
        row._replace(cells=row.cells[margin:]) if row.delimiter is delimiter else row
        for row in rows
    ]


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def as_number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None also for 1,000, which may be either."""
    if not is_number(text) or ("," in text and _THOUSANDS.fullmatch(text)):
        return None
    return float(text.replace(",", "."))


def read_number(source: Source, row: Row, column: int, what: str) -> float:
    number = as_number(row.cells[column])
    if number is None:
        raise not_a_number(source, row.cells[column], row.span_of(column), what)
    return number


def not_a_number(source: Source, text: str, span: Span, what: str) -> InvalidInput:
    if is_number(text):
        message = f"the comma in {quoted(text)} may mark thousands or decimals"
        hint = f"write {text.replace(',', '')} or {text.replace(',', '.')}"
        return source.invalid("ambiguous-number", message, span, hint)
    hint = "a title or a remark starts with #, and a name with a blank in it goes in quotes"
    message = f"the {what} {quoted(text)} is not a number"
    return source.invalid("not-a-number", message, span, hint)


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


def _delimiter(texts: Sequence[str]) -> Delimiter:
    """The first delimiter that half of the lines have: a title or a stray tab does not decide."""
    for delimiter in (Delimiter.BAR, Delimiter.SEMICOLON, Delimiter.TAB, Delimiter.COMMA):
        having = [text for text in texts if delimiter in text.strip()]
        if delimiter is Delimiter.COMMA:
            having = [text for text in having if "," in _DECIMAL_COMMA.sub("", text)]
        if 2 * len(having) >= len(texts):
            return delimiter
    return Delimiter.BLANK


def _row(line: Line, delimiter: Delimiter) -> Row:
    if '"' in line.text or delimiter is Delimiter.BAR:
        cells = [cell.text for cell in split(line, delimiter)]
    elif delimiter is Delimiter.BLANK:
        # These two give the same cells, and are much quicker on a long table.
        cells = line.text.split()
    else:
        cells = [cell.strip() for cell in line.text.split(delimiter)]
    while len(cells) > 1 and not cells[-1]:
        cells.pop()
    return Row(cells, line.text, line.start, delimiter)
