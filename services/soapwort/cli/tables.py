"""A report's lines and tables as text. Nothing is ever cut off."""

from collections.abc import Sequence

from rich.cells import cell_len

from soapwort.cli import terminal
from soapwort.reports.tables import Table
from soapwort.text.visible import visible

# Rich takes about a second for this many cells.
_MAX_STYLED_CELLS = 4_000
# One very long cell must not pad every other row to its width.
_MAX_COLUMN_WIDTH = 120
_MIN_WRAPPED_WIDTH = 20
_BORDER_WIDTH = 3  # A bar and two spaces for each column of a box. One more bar closes the box.


def draw(parts: Sequence[str | Table], styled: bool) -> str:
    """`styled` is for a terminal. Otherwise each row is one line of plain aligned columns."""
    lines: list[str] = []
    after_table = False
    for part in parts:
        is_table = isinstance(part, Table)
        if lines and lines[-1] and part and (is_table or after_table):
            lines.append("")
        lines += _table(part, styled) if isinstance(part, Table) else [visible(part)]
        after_table = is_table
    return "".join(f"{line}\n" for line in lines)


def _table(table: Table, styled: bool) -> list[str]:
    rows = [[visible(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    title = [visible(table.title)] if table.title else []
    boxed = _boxed(rows, widths) if styled and len(rows) * len(widths) <= _MAX_STYLED_CELLS else []
    return title + (boxed or _aligned(rows, widths))


def _boxed(rows: list[list[str]], widths: list[int]) -> list[str]:
    """Only the last column may wrap. If that is not enough for the terminal, there is no box."""
    from rich import box
    from rich.table import Table as RichTable
    from rich.text import Text

    console = terminal.console()
    room = console.width - sum(widths[:-1]) - _BORDER_WIDTH * len(widths) - 1
    if not widths or room < min(widths[-1], _MIN_WRAPPED_WIDTH):
        return []
    table = RichTable(box=box.ROUNDED, border_style="dim")
    for name, width in zip(rows[0], [*widths[:-1], min(widths[-1], room)], strict=True):
        table.add_column(Text(name), width=width, overflow="fold")
    for row in rows[1:]:
        table.add_row(*map(Text, row))  # Unlike a string, a Text is never read as markup.
    with console.capture() as captured:
        console.print(table)
    return captured.get().splitlines()


def _aligned(rows: list[list[str]], widths: list[int]) -> list[str]:
    widths = [min(width, _MAX_COLUMN_WIDTH) for width in widths]
    rule = ["-" * width for width in widths]
    header, *body = rows
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in (header, rule, *body)]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)
