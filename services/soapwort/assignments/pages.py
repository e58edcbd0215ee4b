"""A feedback page for each student and a report on the class, as HTML that stands alone."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from statistics import fmean

from soapwort.assignments.classwork import Marked, Outcome, Script
from soapwort.assignments.figures import figure, given_figure, terms
from soapwort.assignments.findings import Mistake, loose_ends, mistakes, overrides_to_copy
from soapwort.assignments.marking import VERDICTS, points_of, shown_points
from soapwort.assignments.sheets import Question, Sheet
from soapwort.assignments.statements import as_html
from soapwort.assignments.students import Download
from soapwort.base.budget import WORK, Budget
from soapwort.drawing.limits import DRAWN_EDGES, DRAWN_NODES
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Written
from soapwort.reports import html
from soapwort.reports.report import counted
from soapwort.reports.tables import Table
from soapwort.text.machine_formats import is_jflap
from soapwort.text.visible import visible

# By this a page is known for ours, and may be removed once it is out of date.
SIGNATURE = '<meta name="generator" content="Soapwort">'

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #ccc; margin-top: 2rem; padding-top: 1rem }
pre { background: #f4f4f4; padding: .5rem; overflow: auto }
img { max-width: 100% } small { color: #555 } table { border-collapse: collapse }
th, td { border-bottom: 1px solid #ddd; padding: .2rem .6rem; text-align: left }
td { overflow-wrap: anywhere } .correct { color: #176b2c } .other { color: #a3231a }
"""
_HOW_TO_OVERRIDE = (
    "To place a file, copy these lines into overrides.toml. Take the # from its line, put its "
    "question's id in place of ignore, and grade again with --overrides overrides.toml."
)
_LONGEST_ANSWER = 3_000
_MAX_DRAWN_MISTAKES = 8
_MAX_DRAWN_STATES, _MAX_DRAWN_MOVES, _DRAWING_WORK = 30, 150, 500_000
_LONGEST_FILE_NAME = 50
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def student_pages(
    sheet: Sheet, scripts: Iterable[Script], budget: Budget
) -> Iterator[tuple[str, str]]:
    """Each page with its file's name. A page has only the feedback that each question allows."""
    alike = {each.id: _question(each, budget) for each in sheet.questions if not each.variety}
    taken: set[str] = set()
    for script in scripts:
        total = f"{shown_points(script.total)} of {points_of(sheet.points)}"
        parts = [_p(f"{script.student.name}: {total}{'' if script.is_settled else ' so far'}")]
        for outcome in script.outcomes:
            posed = outcome.question
            earned = "not settled yet"
            if outcome.points is not None:
                earned = f"{shown_points(outcome.points)} of {points_of(posed.points)}"
            parts.append(_tag("h2", f"{posed.id}: {earned}"))
            parts += [alike.get(posed.id) or _question(posed, budget), *_feedback(outcome)]
        yield _file_name(script.student.label, taken), _page(sheet.title, parts)


def _file_name(label: str, taken: set[str]) -> str:
    """Only letters and digits of a name are kept, so that none can leave the folder."""
    stem = re.sub(r"[\W_]+", "-", label).strip("-")[:_LONGEST_FILE_NAME] or "student"
    name, number = stem, 1
    while name.casefold() in taken or _DEVICE.fullmatch(name):
        number += 1
        name = f"{stem}-{number}"
    taken.add(name.casefold())
    return f"{name}.html"


def _question(question: Question, budget: Budget) -> str:
    given = given_figure(question, PictureFormat.SVG, budget)
    lines = _p("; ".join(terms(question)))
    return as_html(question.statement) + lines + (_figure(given) if given else "")


def _feedback(outcome: Outcome) -> Iterator[str]:
    if outcome.by_hand is not None:
        yield _p("Your teacher gave these points by hand.")
    elif not outcome.copies:
        yield _p("No answer was found.")
    for copy, assessment in outcome.copies:
        yield _verdict(assessment.verdict, copy.path.rpartition("/")[2])
        yield from map(_p, assessment.told(outcome.question.feedback).sentences())
        yield _listing(copy.text)


def class_report(
    sheet: Sheet, download: Download, scripts: Sequence[Script], budget: Budget
) -> str:
    """For the teacher alone: it has every counterexample and hint."""
    mean = shown_points(fmean(each.total for each in scripts))
    summary = (
        f"{counted(len(scripts), 'student')}. The mean is {mean} of {points_of(sheet.points)}."
    )
    parts = [_p(summary), _table(_overview(sheet, scripts))]
    for table in loose_ends(download, scripts):
        parts += [_tag("h2", f"{table.title} ({len(table.rows):,})"), _table(table)]
    if lines := overrides_to_copy(download, scripts):
        parts += [_tag("h2", "Overrides"), _p(_HOW_TO_OVERRIDE), f"<pre>{escape(lines)}</pre>"]
    small = budget.at_most(DRAWN_NODES, _MAX_DRAWN_STATES).at_most(DRAWN_EDGES, _MAX_DRAWN_MOVES)
    for number, question in enumerate(sheet.questions):
        parts += [_tag("h2", f"Question {question.id}"), _question(question, budget)]
        for rank, mistake in enumerate(mistakes(scripts, number)):
            is_drawn = rank < _MAX_DRAWN_MISTAKES
            example = _example(question, mistake.example, small) if is_drawn else ""
            parts += _mistake(mistake, example or _listing(mistake.example.copy.text))
    return _page(f"{sheet.title}: the class", parts)


def _overview(sheet: Sheet, scripts: Sequence[Script]) -> Table:
    rows = []
    for number, question in enumerate(sheet.questions):
        outcomes = [each.outcomes[number] for each in scripts]
        counts = Counter(map(_standing, outcomes))
        mean = shown_points(fmean(each.points or 0.0 for each in outcomes))
        shown = (str(counts[each]) for each in ("correct", "wrong", "missing", "other"))
        rows.append([question.id, shown_points(question.points), mean, *shown])
    return Table("", ["question", "points", "mean", "correct", "wrong", "missing", "other"], rows)


def _standing(outcome: Outcome) -> str:
    if not outcome.copies:
        return "missing"
    verdict = outcome.copies[0].assessment.verdict
    return verdict if verdict in ("correct", "wrong") and outcome.points is not None else "other"


def _mistake(mistake: Mistake, example: str) -> Iterator[str]:
    copy, assessment = mistake.example
    least, most = shown_points(min(mistake.points)), max(mistake.points)
    earned = points_of(most) if least == shown_points(most) else f"{least} to {points_of(most)}"
    count = f"{counted(len(mistake.students), 'student')}, {earned}"
    yield _tag("h3", f"{count}: {assessment.counterexample or VERDICTS[assessment.verdict]}")
    yield _tag("small", ", ".join(mistake.students))
    yield _p(f"For example, {copy.path}:")
    yield example
    yield from (_p(each) for each in assessment.sentences() if each != assessment.counterexample)


def _example(question: Question, marked: Marked, budget: Budget) -> str:
    if question.kind.has_states and marked.assessment.verdict == "wrong":
        written, quick = Written(marked.copy.text), budget.at_most(WORK, _DRAWING_WORK)
        return _figure(figure(question.kind, written, PictureFormat.SVG, quick))
    return ""


def _figure(shown: Figure) -> str:
    return html.picture(shown.picture, "The machine") if shown.picture else _listing(shown.text)


def _listing(text: str) -> str:
    if not text.strip() or is_jflap(text):
        return ""
    cut = text[:_LONGEST_ANSWER].expandtabs(4) + "…" * (len(text) > _LONGEST_ANSWER)
    return f"<pre>{escape(chr(10).join(map(visible, cut.splitlines())))}</pre>"


def _verdict(verdict: str, file: str) -> str:
    style = "correct" if verdict == "correct" else "other"
    return f'<p><b class="{style}">{VERDICTS[verdict]}</b> {_tag("small", file)}</p>'


def _table(table: Table) -> str:
    rows = ["".join(_tag("th", cell) for cell in table.header)]
    rows += ("".join(_tag("td", cell) for cell in row) for row in table.rows)
    return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"


def _p(text: str) -> str:
    return _tag("p", text) if text else ""


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(visible(text))}</{name}>"


def _page(title: str, parts: Iterable[str]) -> str:
    head = (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"{SIGNATURE}\n"
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"{_tag('title', title)}\n<style>{_STYLE}</style>"
    )
    return "\n".join([head, _tag("h1", title), *filter(None, parts), "</html>\n"])
