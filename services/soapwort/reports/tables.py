"""Tables of plain text, and the markups that they are written in."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain

from soapwort.base.budget import Budget
from soapwort.reports import latex, markdown
from soapwort.reports.limits import HANDOUT_CHARS

# Where a spreadsheet may see a formula start. In many countries it separates cells at semicolons.
_FORMULA = re.compile(r"^(?=[\t\r]|\s*+[-+=@－＋＝＠])|(?<=[;\t\r\n])(?=\"?[-+=@])")
_BETWEEN_CELLS = len(" | ")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


@dataclass(frozen=True, slots=True)
class Table:
    """A row that is shorter than the others ends in empty cells."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Markup(StrEnum):
    """markdown is GitHub's dialect, and latex a fragment for pdflatex."""

    MARKDOWN = "markdown"
    LATEX = "latex"


def write_handout(parts: Sequence[str | Table], markup: Markup, budget: Budget) -> str:
    """A paragraph for each sentence, and a heading and a table for each table."""
    budget.check(HANDOUT_CHARS, sum(map(_length, parts)))
    writer = latex if markup is Markup.LATEX else markdown
    blocks = [latex.PREAMBLE] if markup is Markup.LATEX else []
    for part in parts:
        if isinstance(part, Table):
            header, *rows = _rectangle(part)
            blocks.append(writer.table(part.title, header, rows))
        elif part.strip():
            blocks.append(writer.sentence(part))
    return "\n\n".join(blocks) + "\n"


def write_csv(table: Table) -> str:
    """The header and the rows, with an apostrophe before whatever could be run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in _rectangle(table))
    return text.getvalue()


def _length(part: str | Table) -> int:
    if isinstance(part, str):
        return len(part) + _BETWEEN_CELLS
    rows = (part.header, *part.rows)
    cells = len(rows) * max(map(len, rows))
    return len(part.title) + cells * _BETWEEN_CELLS + sum(map(len, chain.from_iterable(rows)))


def _inert(cell: str) -> str:
    return cell if _NUMBER.fullmatch(cell) else _FORMULA.sub("'", cell)


def _rectangle(table: Table) -> list[list[str]]:
    rows = (table.header, *table.rows)
    width = max(1, *map(len, rows))
    return [[*row, *[""] * (width - len(row))] for row in rows]
