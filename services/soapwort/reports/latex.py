"""Sentences and tables as a LaTeX fragment.

LaTeX lets a table run off the page, so widths are estimated here, in characters. Long cells wrap,
and a table with too many columns is cut into several that repeat its first column.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from soapwort.text.latex_text import escaped, settable
from soapwort.text.visible import pieces, with_marked_ends

PREAMBLE = r"% Needs \usepackage{array,longtable}"

_PAGE_WIDTH = 66
_COLUMN_GAP = 2.5
_NARROWEST_WRAPPED = 12
_WORD_PIECE = 6  # A longer word may break after every so many characters.
# A page never breaks within a row, so a cell of more lines than this goes on in the next row.
_TALLEST_ROW = 12
# TeX reads its input a line at a time, into a buffer of fixed size.
_LONGEST_LINE = 2_000


def sentence(text: str) -> str:
    lines = pieces(settable(text.strip(" ")), _LONGEST_LINE)
    return r"\noindent " + "%\n{}".join(map(_breakable, lines))


def listing(text: str) -> str:
    """Lines in a typewriter's font, which keep their blanks."""
    lines = [_breakable(settable(line.expandtabs(4))) for line in text.rstrip().splitlines()]
    body = "\\\\\n".join(rf"\mbox{{}}{line}" for line in lines)
    return f"\\begin{{flushleft}}\\ttfamily\\frenchspacing\n{body}\n\\end{{flushleft}}"


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    grid = [[settable(with_marked_ends(cell)) for cell in row] for row in (header, *rows)]
    lengths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    blocks = [
        _longtable([[row[n] for n in group] for row in grid], [lengths[n] for n in group])
        for group in _column_groups(lengths)
    ]
    return "\n".join([rf"\subsubsection*{{{escaped(title)}}}", *blocks] if title else blocks)


def _column_groups(lengths: Sequence[int]) -> Iterator[list[int]]:
    needs = [min(length, _NARROWEST_WRAPPED) + _COLUMN_GAP for length in lengths]
    group = [0]
    for column in range(1, len(lengths)):
        if sum(needs[each] for each in group) + needs[column] > _PAGE_WIDTH:
            yield group
            group = [0]
        group.append(column)
    yield group


def _widths(lengths: Sequence[int]) -> list[int]:
    """Narrow the longest columns until the table fits."""
    room = _PAGE_WIDTH - _COLUMN_GAP * len(lengths)
    widest = _PAGE_WIDTH
    while sum(min(length, widest) for length in lengths) > room:
        widest -= 1
    return [min(length, widest) for length in lengths]


def _longtable(grid: Sequence[Sequence[str]], lengths: Sequence[int]) -> str:
    widths = _widths(lengths)
    wraps = [width < length for width, length in zip(widths, lengths, strict=True)]
    columns = "".join(
        rf">{{\raggedright\arraybackslash}}p{{{width / _PAGE_WIDTH:.2f}\linewidth}}"
        if wrap
        else "l"
        for width, wrap in zip(widths, wraps, strict=True)
    )
    header, *rows = (_row(cells, widths, wraps) for cells in grid)
    head = [rf"\begin{{longtable}}[l]{{{columns}}}", r"\hline", header, r"\hline", r"\endhead"]
    return "\n".join([*head, *rows, r"\hline", r"\end{longtable}"])


def _row(cells: Sequence[str], widths: Sequence[int], wraps: Sequence[bool]) -> str:
    columns = [
        map(_breakable, pieces(cell, width * _TALLEST_ROW)) if wrap else [escaped(cell)]
        for cell, width, wrap in zip(cells, widths, wraps, strict=True)
    ]
    lines = (" & ".join(line) for line in zip_longest(*columns, fillvalue=""))
    # The \\ that ends the row before would take a [ or a * as its argument.
    return "\n".join(
        ("{}" if line.lstrip().startswith(("[", "*")) else "") + line + r" \\" for line in lines
    )


def _breakable(text: str) -> str:
    """Let a line end within a word that is too long for a narrow column."""
    words = (
        pieces(word, _WORD_PIECE) if len(word) > _NARROWEST_WRAPPED else [word]
        for word in text.split(" ")
    )
    return " ".join(r"\allowbreak{}".join(map(escaped, word)) or "{}" for word in words)
