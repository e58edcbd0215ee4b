"""Cut a student's FIRST and FOLLOW sets, or LL(1) table, into entries.

A text holds statements, such as FIRST(E) = {(, id} and M[E, id] = E -> T E', or grids. What an
entry says is left to `cells`. A line that is no title or comment is read or reported.
"""

import re
from collections.abc import Collection, Iterator
from functools import partial

from soapwort.base.budget import Meter
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.readers.answers.cells import Productions, is_among, members
from soapwort.subjects.parser.readers.answers.grids import Grid, grid_under, with_sets_whole
from soapwort.subjects.parser.readers.answers.parts import Entry, Unreadable, Written
from soapwort.subjects.parser.readers.answers.set_statements import (
    NULLABLE,
    SetStatements,
    kind_of,
    kinds_in,
    names_a_set,
)
from soapwort.text.sheets import Delimiter, Line, grid_lines, split

# Reading and checking one line or cell, and each of its characters, in units of `work`.
WORK_PER_PIECE, WORK_PER_CHARACTER = 100, 10
_WORK_PER_LINE_CHARACTER = 50

_COMMENT = re.compile(r"\s*+(//|#++ )")
_PROSE = re.compile(r"(?=.*?[^\W\d_]{2})[\w\s.,:;'’()*#/@&-]++")
_NUMBERING = re.compile(r"\([0-9a-z]\)|\b[0-9][\w.]*+\)?")
_NULLABLES = re.compile(r"(?:nullable|ann?ulable)s?\s*+[=:](?P<rows>.*)", re.IGNORECASE)
_WORDS = re.compile(r"[\w\s#*&/-]++[\s:.,;*]*+")
_VALUE = re.compile(r"[={]")
_CONTINUED = re.compile(r"\s*+[=∪{]")
_UNDER_TITLE = re.compile(r"\s*+(?P<row>[^\s=:{→-]++)\s*+(?::?=|:|(?:->|→)?(?=\s*+\{))")
_ENTRY = re.compile(
    r"\s*+\w*+\s*+[(\[](?P<row>[^,\]]{1,90}+)(,|\]\s*+\[)\s*+(?P<column>.{1,90}?)[)\]]\s*+(:?=|:)"
)


def set_entries(
    source: Source, grammar: Grammar, sets: SetStatements, meter: Meter
) -> Iterator[Entry | Unreadable]:
    productions = Productions(grammar)
    is_nonterminal = partial(is_among, known=productions.heads)
    grid: Grid | None = None
    titled: list[str] = []  # The sets that the last title names.
    for typed in _with_continuations(source, _lines(source, meter)):
        line = typed if sets.has_braces else with_sets_whole(typed)
        text = _written(typed)
        head = _UNDER_TITLE.match(text.text)
        is_row_name = is_nonterminal if grid and grid.is_heading is _is_kind else _is_word
        if _COMMENT.match(line.text):
            titled = _title(text) or titled
        elif productions.is_rule(text.text):
            continue  # Working often quotes the grammar.
        elif len(titled) == 1 and head and is_nonterminal(head["row"]):
            value = sets.last_term(text.part(head.end(), len(text.text)))
            yield Entry(text.part(*head.span("row")), Written(titled[0]), value)
        elif grid and grid.is_row(line, is_row_name):
            yield from _grid_sets(source, grid, line, sets)
        elif not _VALUE.search(line.text) and (
            header := grid_under(line, (_is_kind, is_nonterminal), grid)
        ):
            grid, titled = header, []
        elif names_a_set(line.text):
            yield from sets.entries(_statement(line))
        elif listed := _NULLABLES.fullmatch(text.text):
            for row in members(text.part(*listed.span("rows")), productions.heads):
                yield Entry(row, Written(NULLABLE), Written("yes"))
        elif _title(text) or _is_label(line.text, productions.symbols):
            titled = _title(text)
        elif grid and len(grid.filled(line)) > 1:
            yield from _grid_sets(source, grid, line, sets)
        else:
            yield _unreadable(text, "FIRST(E) = {(, id}")


def table_entries(
    source: Source, nonterminals: Collection[str], terminals: Collection[str], meter: Meter
) -> Iterator[Entry | Unreadable]:
    is_nonterminal, symbols = partial(is_among, known=nonterminals), {*nonterminals, *terminals}
    grid: Grid | None = None
    for line in _lines(source, meter):
        if _COMMENT.match(line.text):
            continue
        if statements := _table_statements(_written(line), nonterminals):
            yield from statements
        elif grid and grid.is_row(line, is_nonterminal):
            yield from grid.entries(source, line)
        elif header := grid_under(line, [partial(is_among, known=terminals)], grid):
            grid = header
        elif _is_label(line.text, symbols):
            continue
        elif grid and len(grid.filled(line)) > 1:
            yield from grid.entries(source, line)
        else:
            yield _unreadable(_written(line), "M[E, id] = E -> T E'")


def _lines(source: Source, meter: Meter) -> list[Line]:
    meter.spend(_WORK_PER_LINE_CHARACTER * len(source.text))
    lines = grid_lines(source)
    meter.spend(WORK_PER_PIECE * len(lines))
    return lines


def _with_continuations(source: Source, lines: list[Line]) -> list[Line]:
    """Working may go on in lines that start with an equals sign, and a set after a comma."""
    spans: list[Span] = []
    may_go_on = is_open = False
    for line in lines:
        start = line.start
        if may_go_on and (is_open or _CONTINUED.match(line.text)):
            start = spans.pop().start
        else:
            may_go_on = "=" in line.text and not _COMMENT.match(line.text)
        is_open = line.text.rstrip().endswith(",") and line.text.count("{") > line.text.count("}")
        spans.append(Span(start, line.start + len(line.text)))
    return [Line(source.text[start:end], start) for start, end in spans]


def _statement(line: Line) -> Written:
    """A spreadsheet may hold a statement in one cell, or a set's name and its members in two."""
    for delimiter in (Delimiter.BAR, Delimiter.TAB, Delimiter.SEMICOLON, Delimiter.COMMA):
        match [cell for cell in split(line, delimiter) if cell.text]:
            case [whole] if whole.is_quoted:
                return Written(whole.text, whole.span)
            case [name, value] if _is_kind(name.text) and _is_members(value.text):
                between = "=".ljust(value.span.start - name.span.end)
                text = name.text + between + value.text
                return Written(text, Span(name.span.start, value.span.end))
    is_fenced = line.text.lstrip().startswith("|")
    return _written(line._replace(text=line.text.replace("|", " ")) if is_fenced else line)


def _is_members(text: str) -> bool:
    return not text.startswith(("=", ":")) and not names_a_set(text)


def _is_label(text: str, symbols: Collection[str]) -> bool:
    """Whether a line is a title or a name. It has no symbol of the grammar, so answers nothing."""
    plain = _NUMBERING.sub(" ", text).rstrip().rstrip(",;")
    words = {*plain.split(), *re.findall(r"\w++", plain)}
    is_heading = plain.endswith(":") or words.isdisjoint(symbols)
    return is_heading and _PROSE.fullmatch(plain) is not None


def _is_kind(text: str) -> bool:
    return kind_of(text) is not None


def _is_word(text: str) -> bool:
    """FIRST alone can name a row, but FIRST(E) starts a statement."""
    return _is_kind(text) and "(" not in text


def _title(line: Written) -> list[str]:
    """The sets that a title such as "First sets" names."""
    return kinds_in(line.text) if _WORDS.fullmatch(line.text) else []


def _grid_sets(
    source: Source, grid: Grid, line: Line, sets: SetStatements
) -> Iterator[Entry | Unreadable]:
    for each in grid.entries(source, line):
        if isinstance(each, Unreadable):
            yield each
        elif grid.is_heading is _is_kind:
            yield Entry(each.row, each.column, sets.last_term(each.value))
        else:
            yield Entry(each.column, each.row, sets.last_term(each.value))


def _table_statements(line: Written, nonterminals: Collection[str]) -> list[Entry]:
    """In M[E, id] = M[E, (] = T E', both cells have the last value."""
    heads: list[re.Match[str]] = []
    at = 0
    while head := _ENTRY.match(line.text, at):
        if heads and not is_among(head["row"], nonterminals):
            break
        heads.append(head)
        at = head.end()
    value = line.part(at, len(line.text))
    return [Entry(line.part(*h.span("row")), line.part(*h.span("column")), value) for h in heads]


def _written(line: Line) -> Written:
    return Written(line.text, line.span).part(0, len(line.text))


def _unreadable(line: Written, example: str) -> Unreadable:
    hint = f"write {example}, or start a grid with the names of its columns"
    return Unreadable(line, "this line cannot be read", hint)
