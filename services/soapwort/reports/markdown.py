"""Sentences and tables in GitHub's Markdown."""

import re
from collections.abc import Sequence

from soapwort.text.visible import visible, with_marked_ends

_INLINE_MARK = re.compile(r"[\\`*_\[\]<|&~$#]")
# What makes a list, a quotation or a rule of the line that it starts.
_BLOCK_MARK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+>=])")


def sentence(text: str) -> str:
    return _BLOCK_MARK.sub(r"\1\\\2", _escaped(text.strip(" ")))


def table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [_row(header), "|" + "---|" * len(header), *map(_row, rows)]
    return "\n".join([f"### {_escaped(title)}", "", *lines] if title else lines)


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(_escaped(with_marked_ends(cell)) for cell in cells)} |"


def _escaped(text: str) -> str:
    return _INLINE_MARK.sub(r"\\\g<0>", visible(text))
