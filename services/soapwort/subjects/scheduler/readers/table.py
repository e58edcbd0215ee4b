"""A table of processes: a row for each, or a column for each, with or without headings."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.subjects.scheduler.algorithms.model import TICKS_PER_UNIT, Process, ticks, time_fault
from soapwort.subjects.scheduler.limits import SCHEDULE_SLICES
from soapwort.subjects.scheduler.readers.columns import (
    HEADER_HINT,
    Layout,
    named_layout,
    unnamed_layout,
)
from soapwort.subjects.scheduler.readers.headings import (
    Role,
    is_header,
    is_irrelevant,
    joined_headings,
    role_of,
)
from soapwort.text.sheets import (
    MAX_TITLES,
    TITLE_WORD,
    Delimiter,
    Line,
    Row,
    as_number,
    content_lines,
    is_number,
    name_fault,
    read_number,
    rows_of,
    title_warnings,
)

_DIGIT = re.compile(r"\d")
_SUMMARY = re.compile(r"(?i)(?:grand )?(?:totals?|sum|somme|mean|average|avg|moyenne)(?:\W.*)?")
_SETTING = re.compile(r"(?i)(?:time )?(?:quantum|slice|tq)\W*|(?:context )?switch\W*|q ?=")
_SAYS_MORE = re.compile(r"(?i)switch|overhead|commutation|arriv|\bi/o\b")
_SUMMARY_HINT = "start a summary with #, or give the process another name"
_WORK_PER_CELL = 35


def read_processes(source: Source, budget: Budget) -> tuple[list[Process], list[Diagnostic]]:
    # The work is charged first, since counting is far quicker than reading.
    cells = len(source.text.split()) + sum(map(source.text.count, ",;|\t"))
    Meter(budget).spend(_WORK_PER_CELL * cells)
    lines = content_lines(source)
    budget.check(SCHEDULE_SLICES, len(lines) - MAX_TITLES, "the table has more than {} rows")
    titles, header, rows = _parts(source, rows_of(lines))
    # These are set aside before the columns are worked out, which a row of sums would mislead.
    summaries: list[Row] = []
    while len(rows) > 1 and _is_summary(rows[-1]):
        summaries.append(rows.pop())
    if not rows:
        raise invalid("no-processes", "the table has no process, such as: P1 24", source.name)
    if header is None:
        rows = [row.fitted(0) for row in rows]
    layout = named_layout(source, header, rows) if header else unnamed_layout(source, rows)
    for title in titles:
        _check_title(source, title, layout, has_header=header is not None)
    processes = list(_processes(source, rows, layout))
    total = sum(each.burst for each in processes) / TICKS_PER_UNIT
    warnings = [_summary_warning(source, row, layout, total, len(processes)) for row in summaries]
    return processes, [*title_warnings(source, titles), *warnings, *layout.warnings]


def _parts(source: Source, rows: list[Row]) -> tuple[list[Row], Row | None, list[Row]]:
    """The titles, the header if there is one, and the rows."""
    headers = [n for n, row in enumerate(rows[:MAX_TITLES]) if is_header(row.cells)]
    if headers:
        return rows[: headers[-1]], rows[headers[-1]], rows[headers[-1] + 1 :]
    titles = list(takewhile(lambda row: not _DIGIT.search(row.text), rows))
    rows = rows[len(titles) :]
    if transposed := _transposed(source, titles, rows):
        titles, (header, *rows) = transposed
        return titles, header, rows
    if not rows:
        return titles, None, rows
    return titles, _commented_header(source, rows[0]), rows


def _commented_header(source: Source, first: Row) -> Row | None:
    """A comment such as `# name burst priority`, just above the rows."""
    above = source.text[: first.start].rstrip()
    start = max(above.rfind("\n"), above.rfind("\r")) + 1
    text = above[start:].lstrip("#/ \t")
    if not text or not above[start:].lstrip().startswith(("#", "//")):
        return None
    [row] = rows_of([Line(text, len(above) - len(text))])
    headings = joined_headings(row.cells)
    are_known = all(role_of(heading) or is_irrelevant(heading) for heading in headings)
    return row if is_header(row.cells) and are_known and len(headings) == len(first.cells) else None


def _check_title(source: Source, title: Row, layout: Layout, has_header: bool) -> None:
    numbers = sum(map(is_number, title.cells))
    if has_header:
        is_row = len(title.cells) == layout.width and numbers >= max(1, layout.width - 1)
        word = title.cells[0]
        is_unclear = is_row and not (TITLE_WORD.fullmatch(word) or _SETTING.fullmatch(word))
    else:
        roles = {role_of(cell) for cell in title.cells} - {None, "name"}
        is_unclear = len(title.cells) in (1, layout.width) and " " not in title.cells[0]
        is_unclear = is_unclear or bool(roles)
    if is_unclear:
        message = f"this line may be a title, or {'a process' if has_header else 'a header'}"
        hint = f"start a title with #, and {HEADER_HINT}"
        raise source.invalid("unclear-line", message, title.span, hint)
    if _SAYS_MORE.search(title.text) and _DIGIT.search(title.text):
        message = "this line may change the schedule, but only the table would be read"
        hint = "give arrivals in a column and contextSwitch as a field, and start a remark with #"
        raise source.invalid("unclear-line", message, title.span, hint)


def _is_summary(row: Row) -> bool:
    first_word = next((cell for cell in row.cells if cell and not is_number(cell)), "")
    return bool(_SUMMARY.fullmatch(first_word))


def _summary_warning(
    source: Source, row: Row, layout: Layout, total: float, count: int
) -> Diagnostic:
    """A process may be called sum, so a row that has a burst must show that it is a summary."""
    text = row.at(layout.columns["burst"])
    burst = as_number(text)
    is_in_columns = row.delimiter is not Delimiter.BLANK or len(row.cells) == layout.width
    if burst is not None and is_in_columns:
        decimals = len(text.replace(",", ".").partition(".")[2])
        is_sum = abs(burst - total) <= 1 / TICKS_PER_UNIT
        is_rounded_mean = abs(burst - total / count) < 10**-decimals
        if not is_sum and not is_rounded_mean:
            message = (
                f"this row may be a summary or a process: {text} is not the bursts' sum or mean"
            )
            raise source.invalid("unclear-line", message, row.span, _SUMMARY_HINT)
    return source.warning("summary-row", "this row is a summary, and is not scheduled", row.span)


def _transposed(
    source: Source, titles: list[Row], rows: list[Row]
) -> tuple[list[Row], list[Row]] | None:
    """The titles and rows of a table whose headings run down its left side, if it is one."""
    if titles and role_of(titles[-1].cells[0]) == "name":
        titles, rows = titles[:-1], [titles[-1], *rows]
    if not 0 < len(rows) <= MAX_TITLES:
        return None
    # The headings may have several words, so the processes are counted on the row of bursts.
    bursts = next((row for row in rows if _is_bursts(row)), None)
    if bursts is None:
        return None
    count = sum(map(is_number, bursts.cells))
    lines = [row.fitted(0).cells for row in rows]
    headings = [" ".join(cells[:-count]) for cells in lines]
    for row, heading in zip(rows, headings, strict=True):
        if not heading or is_number(heading.split()[-1]):
            message = f"this row needs a heading and {count} values, one for each burst"
            raise source.invalid("table-syntax", message, row.span)
    whole = source.text[rows[0].start : rows[-1].span.end]
    columns = [headings, *zip(*(cells[-count:] for cells in lines), strict=True)]
    return titles, [Row(cells, whole, rows[0].start) for cells in columns]


def _is_bursts(row: Row) -> bool:
    words = " ".join(takewhile(lambda cell: not is_number(cell), row.cells))
    named = role_of(words) == "burst" and not _DIGIT.search(words)
    # With an arrival and a burst at most, this could be a process that is called "run".
    min_numbers = 1 if "burst" in words.lower() else 3
    return named and sum(map(is_number, row.cells)) >= min_numbers


def _processes(source: Source, rows: Sequence[Row], layout: Layout) -> Iterator[Process]:
    columns = layout.columns
    names: set[str] = set()
    total = 0
    for row in rows:
        row = row.fitted(layout.width)
        _check_width(source, row, layout)
        name = row.at(columns["name"]) if "name" in columns else f"P{len(names) + 1}"
        if fault := _name_fault(name, names):
            raise source.invalid("process-name", fault, row.span_of(columns["name"]))
        names.add(name)
        arrival = _time(source, row, columns["arrival"], "arrival") if "arrival" in columns else 0
        burst = _time(source, row, columns["burst"], "burst")
        if burst == total and _SUMMARY.fullmatch(name):
            message = "this row may be a process, or the sum of those above it"
            raise source.invalid("unclear-line", message, row.span, _SUMMARY_HINT)
        total += burst
        yield Process(name, burst, arrival)


def _name_fault(name: str, earlier: Container[str]) -> str | None:
    if name in earlier:
        return f"two processes are named {quoted(name)}"
    if _SETTING.fullmatch(name):
        return f"{quoted(name)} may be a process or a setting: rename it, or give it as a field"
    return name_fault(name)


def _check_width(source: Source, row: Row, layout: Layout) -> None:
    """Among blanks, nothing shows which cell of a short row was left out."""
    is_short = row.delimiter is Delimiter.BLANK and len(row.cells) < layout.needed
    if is_short or len(row.cells) > layout.width:
        message = f"this row has {len(row.cells)} cells, but the table has {layout.width} columns"
        hint = "fill in every cell, quote a name with a blank, and start a remark with #"
        raise source.invalid("table-syntax", message, row.span, hint)


def _time(source: Source, row: Row, column: int, role: Role) -> int:
    if not row.at(column):
        raise source.invalid("table-syntax", f"this row has no {role}", row.span)
    time = read_number(source, row, column, role)
    if fault := time_fault(time, positive=role == "burst"):
        raise source.invalid("time", f"the {role} {fault}", row.span_of(column))
    return ticks(time)
