"""The grids in a student's answer: which line is a header, and which column each cell is in."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from soapwort.base.source import Source
from soapwort.subjects.parser.readers.answers.parts import Entry, Unreadable, Written
from soapwort.text.sheets import Cell, Delimiter, Line, aligned, delimiter_of_header, split

IsHeading = Callable[[str], bool]

_BRACED = re.compile(r"\{[^{}\t|]*+\}")


class Grid(NamedTuple):
    header: list[Cell]
    delimiter: Delimiter
    is_heading: IsHeading

    def filled(self, line: Line) -> list[Cell]:
        return _filled(split(line, self.delimiter))

    def is_row(self, line: Line, is_name: Callable[[str], bool]) -> bool:
        """Whether a line starts with a row's name. One that starts as the header does need not."""
        cells = split(line, self.delimiter)
        first = next((cell.text for cell in cells if cell.text), "")
        return len(cells) > 1 and is_name(first) and first != _filled(self.header)[0].text

    def entries(self, source: Source, line: Line) -> Iterator[Entry | Unreadable]:
        cells = split(line, self.delimiter)
        # A bar at the start of a line leaves an empty cell before the row's name.
        indent = next((place for place, cell in enumerate(cells) if cell.text), 0)
        name, values = cells[indent], cells[indent + 1 :]
        columns = self._columns(indent)
        if len(_filled(values)) == len(_filled(columns)):
            # Any empty cells are tabs that were typed to line the columns up.
            columns, values = _filled(columns), _filled(values)
        elif self.delimiter in (Delimiter.GAP, Delimiter.BLANK):
            if (under := aligned(source, columns, values)) is None:
                hint = "put bars between the cells, or a - in each empty one"
                yield Unreadable(_written(name), "this row does not fit the columns", hint)
                return
            values = under
        for place, value in enumerate(values):
            if place < len(columns) and columns[place].text:
                yield Entry(_written(name), _written(columns[place]), _written(value))
            elif value.text:
                hint = "put a bar or a comma that is part of a cell in quotes"
                yield Unreadable(_written(value), "this cell is in no column", hint)

    def _columns(self, indent: int) -> list[Cell]:
        # Copying often loses the header's empty corner.
        has_corner = not any(self.is_heading(cell.text) for cell in self.header[: indent + 1])
        return self.header[indent + 1 if has_corner else indent :]


def grid_under(line: Line, tests: Sequence[IsHeading], above: Grid | None) -> Grid | None:
    """The grid that a line is the header of, if any.

    There is a test of headings for each orientation that the grid can have.
    """
    for is_heading in tests:
        if delimiter := delimiter_of_header(line, is_heading):
            grid = Grid(split(line, delimiter), delimiter, is_heading)
            if _has_headings(grid) and (not above or _starts_anew(grid, above)):
                return grid
    return None


def with_sets_whole(line: Line) -> Line:
    """A comma or a blank within braces separates no cells."""
    return line._replace(mask=_BRACED.sub(lambda found: "_" * len(found[0]), line.text))


def _has_headings(grid: Grid) -> bool:
    first, *others = (grid.is_heading(cell.text) for cell in _filled(grid.header))
    if grid.delimiter is Delimiter.BLANK:  # A sentence can have a heading among its words.
        return all(others) and [first, *others].count(True) > 1
    return others.count(True) >= others.count(False)


def _starts_anew(grid: Grid, above: Grid) -> bool:
    """A row's cells can look like headings, but it starts with its own name."""
    first = _filled(grid.header)[0].text
    return grid.is_heading(first) or first == _filled(above.header)[0].text


def _filled(cells: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in cells if cell.text]


def _written(cell: Cell) -> Written:
    return Written(cell.text, cell.span)
