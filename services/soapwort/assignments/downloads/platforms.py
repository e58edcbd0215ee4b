"""Whose each file is, by the names that Moodle, Blackboard, Brightspace and Canvas give them."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from soapwort.assignments.downloads.archives import File
from soapwort.assignments.downloads.html_text import text_of_html
from soapwort.text.files import composed

_MOODLE = re.compile(r"(.+?)(?:_(\d+))?_assignsubmission_([a-z0-9]+)(?:_(.*))?")
_BLACKBOARD = re.compile(r"(.+)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)")
_BRIGHTSPACE = re.compile(
    r"(\d+)-\d+ - (.+?) - ([^-]{0,30}\d{4}(?:-\d\d-\d\d)?[^-]{0,30}?)(?: - (.+))?"
)
_CANVAS = re.compile(
    r"(?:(?!LATE_)([^\WA-Z]*?)_)??((?:LATE|late)_)?(?:anon_([^\W_]+)|(\d+))"
    r"_(?:(?:[1-9]\d+|\d(?=_.*\d))_(.+)|(text|link)\.html)"
)
_BRIGHTSPACE_DATES = [
    f"{day} {time}"
    for day in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")
    for time in ("%I%M %p", "%H%M")
]
_RECEIPT_NAME = re.compile(r"[^:\n]{1,20}: *(.{1,200}) \(([^()\n]{1,100})\)\s")
_RECEIPT_TEXT = re.compile(r"\nSubmission Field:\s*?\n(.*)\nComments:", re.DOTALL)
_NO_RECEIPT_TEXT = "There is no student submission text data"
_HTML_TAG = re.compile(r"</(?:p|div|pre|span|table)>|<br ?/?>")


class Person(NamedTuple):
    key: str  # The same for all files of one student, and for no other's.
    name: str
    id: str = ""


@dataclass(frozen=True, slots=True)
class Placed:
    """A file, with its student if it has one."""

    file: File
    person: Person | None = None
    parts: tuple[str, ...] = ()  # Its path as the student named it.
    date: str = ""  # Of the attempt. Later dates sort later.
    is_late: bool = False
    is_typed: bool = False  # In the platform's editor. The file's text is then what was typed.
    # Canvas calls a file q1-1.jff if q1.jff has been handed in before.
    may_have_counter: bool = False


# It takes a file, one part of its path, and the parts below that.
_Layout = Callable[[File, str, tuple[str, ...]], Placed | None]


def place_by_platform(files: Sequence[File], is_answer: Callable[[File], bool]) -> list[Placed]:
    """Empty if the names are no platform's."""
    for layout in (_moodle, _blackboard, _brightspace, _canvas):
        placed = [_place(file, layout) for file in files]
        count = sum(each.person is not None for each in placed)
        if not count:
            continue
        # A student might give a file such a name as Canvas does, so most files must have one.
        if layout is _canvas and count < sum(is_answer(e.file) for e in placed if not e.person):
            continue
        return [each for each in placed if each.person or each.file.parts[-1] != "index.html"]
    return []


def _place(file: File, layout: _Layout) -> Placed:
    parts = file.parts
    for number, part in enumerate(parts, 1):
        if placed := layout(file, part, parts[number:]):
            return placed
    return Placed(file)


def _moodle(file: File, part: str, below: tuple[str, ...]) -> Placed | None:
    if not (found := _MOODLE.fullmatch(part)):
        return None
    name, id, plugin, own_name = found.groups("")
    parts = (own_name, *below) if own_name else below
    placed = Placed(file, Person(id or name, name, id), parts or (part,))
    if plugin == "onlinetext" and parts == ("onlinetext.html",):
        return _typed(placed, text_of_html(file.text))
    if plugin not in ("file", "onlinetext"):
        return _refused(placed, f"it comes from Moodle's plugin '{plugin}', and is no answer")
    return placed


def _blackboard(file: File, part: str, below: tuple[str, ...]) -> Placed | None:
    if not (found := _BLACKBOARD.fullmatch(part)):
        return None
    key, date, own_name = found.groups("")
    username = key.rpartition("_")[2]
    if own_name:
        return Placed(file, Person(key, "", username), (own_name, *below), date)
    # Only the receipt has the name, and tells where a username with a _ in it begins.
    named = _RECEIPT_NAME.match(file.text)
    name, username = named.groups() if named and key.endswith(named[2]) else ("", username)
    placed = Placed(file, Person(key, composed(name), username), (part,), date)
    typed = _RECEIPT_TEXT.search(file.text)
    text = typed[1] if typed and _NO_RECEIPT_TEXT not in typed[1] else ""
    return _typed(placed, text_of_html(text) if _HTML_TAG.search(text) else text)


def _brightspace(file: File, part: str, below: tuple[str, ...]) -> Placed | None:
    if not (found := _BRIGHTSPACE.fullmatch(part)):
        return None
    id, name, date, own_name = found.groups("")
    parts = (own_name, *below) if own_name else below
    return Placed(file, Person(id, name, id), parts or (part,), _sortable(date))


def _sortable(date: str) -> str:
    """Empty for a date in another language. Its files are then rivals of the other attempts."""
    for format in _BRIGHTSPACE_DATES:
        with suppress(ValueError):
            return datetime.strptime(re.sub("[,.:_]", "", date), format).isoformat()
    return ""


def _canvas(file: File, part: str, below: tuple[str, ...]) -> Placed | None:
    found = _CANVAS.fullmatch(part)
    # A name in another script may leave nothing before the first _.
    if not found or (found[1] is None and not found[3]):
        return None
    name, late, anonymous_id, user_id, own_name, page = found.groups("")
    id = user_id or anonymous_id
    person, parts = Person(f"{name}_{id}", name or "anon", id), (own_name or part, *below)
    placed = Placed(file, person, parts, is_late=bool(late), may_have_counter=True)
    if page == "link":
        return _refused(placed, "a link cannot be marked: follow it, and give its points by hand")
    if page == "text":
        # Canvas puts the assignment's title and the student's name above the text.
        return _typed(placed, text_of_html(file.text, without="/html/body/h1[1]"))
    return placed


def _typed(placed: Placed, text: str) -> Placed:
    if placed.file.problem:
        return _refused(placed, placed.file.problem)
    file = File(placed.file.path, text.lstrip("\r\n").rstrip())
    return replace(placed, file=file, is_typed=True)


def _refused(placed: Placed, reason: str) -> Placed:
    return replace(placed, file=replace(placed.file, refusal=reason))
