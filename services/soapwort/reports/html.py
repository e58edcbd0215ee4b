"""Sentences, tables and pictures as HTML for a notebook, where no text may become markup."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from soapwort.reports.tables import Table
from soapwort.text.visible import visible, with_marked_ends

# A browser slows down on much more, and the result's fields hold all of it.
MAX_LINES = 200

_AS_TYPED = 'style="text-align: left; white-space: pre"'


def block(elements: Iterable[str]) -> str:
    """The classes keep MathJax from reading a parser's $ as the start of a formula."""
    return f'<div class="mathjax_ignore tex2jax_ignore">{"".join(elements)}</div>'


def parts(report_parts: Sequence[str | Table]) -> Iterator[str]:
    """Neighbouring lines stay together, since they may be a tree or a chart."""
    for are_lines, run in groupby(report_parts, lambda part: isinstance(part, str)):
        if are_lines:
            yield listing("\n".join(visible(str(line)) for line in run))
        else:
            yield from (_table(each) for each in run if isinstance(each, Table))


def listing(text: str) -> str:
    lines = text.splitlines()
    shown = escape("\n".join(lines[:MAX_LINES]))
    return f"<pre>{shown}</pre>{_rest(len(lines), 'lines')}"


def picture(svg: str, alt: str = "The result as a picture") -> str:
    """As an image it can run no script, whoever wrote it, and Jupyter shows it even untrusted."""
    data = b64encode(svg.encode()).decode()
    return f'<p><img alt="{escape(alt)}" src="data:image/svg+xml;base64,{data}"></p>'


def _table(table: Table) -> str:
    title = f"<p><b>{escape(visible(table.title))}</b></p>" if table.title else ""
    rows = "".join(_row("td", row) for row in table.rows[:MAX_LINES])
    grid = f"<table><thead>{_row('th', table.header)}</thead><tbody>{rows}</tbody></table>"
    return title + grid + _rest(len(table.rows), "rows")


def _row(tag: str, cells: Sequence[str]) -> str:
    texts = (escape(visible(with_marked_ends(cell))) for cell in cells)
    return f"<tr>{''.join(f'<{tag} {_AS_TYPED}>{text}</{tag}>' for text in texts)}</tr>"


def _rest(count: int, noun: str) -> str:
    return f"<p>The first {MAX_LINES} of {count:,} {noun}.</p>" if count > MAX_LINES else ""
