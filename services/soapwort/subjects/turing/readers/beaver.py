"""Busy-beaver notation, such as 1RB1LB_1LA1RZ: a row for each state, and a move for each symbol."""

import re
from string import ascii_uppercase, digits

from soapwort.base.diagnostics import quoted
from soapwort.base.pasted import as_typed
from soapwort.base.source import Source, Span
from soapwort.reports.report import counted
from soapwort.subjects.turing.algorithms.model import BLANK, LEFT, RIGHT, Move, Tm
from soapwort.text.placements import without_placement
from soapwort.text.tidied import tidied

_HALTING = "ZH"
_SYMBOLS = BLANK + digits[1:]
_UNDEFINED = "---"
_ENTRY = re.compile(r"[0-9][LR][A-Z]|---", re.IGNORECASE | re.ASCII)
_START = re.compile(rf"\s*+(?:{_ENTRY.pattern})(?![^\r\n]*(?:->|→))", re.IGNORECASE)
_ROW = re.compile(r"[^_\r\n]+")
_CHUNK = re.compile(r"\S{1,3}")
_HINT = "write a digit, L or R and a state for each symbol, and _ between states: 1RB1LB_1LA1RZ"


def is_beaver(text: str) -> bool:
    """A YAML file may start with --- too."""
    return bool(_START.match(as_typed(text))) and ":" not in without_placement(text)


def read_beaver(source: Source) -> Tm:
    """The states are A, B, C and so on, 0 is the blank, and the halting state accepts."""
    source = tidied(Source(without_placement(source.text), source.name))
    rows = _rows(source)
    names = list(ascii_uppercase[: len(rows)])
    moves = []
    for state, row in enumerate(rows):
        for read, entry in zip(_SYMBOLS, row, strict=False):
            if entry[0] == _UNDEFINED:
                continue
            write, shift, target = list(entry[0].upper())
            if target in _HALTING and target not in names:
                names.append(target)
            if target not in names:
                message = f"there is no state {target}, and only Z or H halts"
                raise source.invalid("beaver-syntax", message, Span(*entry.span()))
            if int(write) >= len(row):
                message = f"{write} is written, but the states have no move for it"
                raise source.invalid("beaver-syntax", message, Span(*entry.span()), _HINT)
            shifts = (LEFT if shift == "L" else RIGHT,)
            moves.append(Move(state, (read,), names.index(target), (_SYMBOLS[int(write)],), shifts))
    halting = frozenset(range(len(rows), len(names)))
    return Tm(tuple(names), 0, halting, tuple(moves), blank="0")


def _rows(source: Source) -> list[list[re.Match[str]]]:
    rows: list[list[re.Match[str]]] = []
    for line in (each for each in _ROW.finditer(source.text) if each[0].strip()):
        span, row = Span(*line.span()), []
        for entry in _CHUNK.finditer(source.text, *span):
            if not _ENTRY.fullmatch(entry[0]):
                message = f"{quoted(entry[0])} is not a move in busy-beaver notation"
                raise source.invalid("beaver-syntax", message, Span(*entry.span()), _HINT)
            row.append(entry)
            if len(row) > len(_SYMBOLS) or len(rows) == len(ascii_uppercase):
                message = "busy-beaver notation has room for 26 states and 10 symbols"
                raise source.invalid("beaver-syntax", message, span, _HINT)
        if rows and len(row) != len(rows[0]):
            message = f"this state has {counted(len(row), 'move')}, but A has {len(rows[0])}"
            raise source.invalid("beaver-syntax", message, span, "write --- for a missing move")
        rows.append(row)
    if not rows:
        raise source.invalid("beaver-syntax", "the text is empty", Span(0, 0), _HINT)
    _refuse_unparted(source, rows)
    return rows


def _refuse_unparted(source: Source, rows: list[list[re.Match[str]]]) -> None:
    """Older papers part all moves by blanks alone, which would make one state of many symbols."""
    if len(rows) == 1 and any(each[0][2].upper() == "B" for each in rows[0]):
        message = "the states are not parted from one another"
        raise source.invalid("beaver-syntax", message, Span(0, len(source.text)), _HINT)
