"""One student's files, sorted into answers and files that are left over."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from soapwort.assignments.downloads.archives import File
from soapwort.assignments.downloads.matching import Match, Matcher
from soapwort.assignments.downloads.noise import Owner, owner_called
from soapwort.assignments.downloads.overrides import Choice
from soapwort.assignments.downloads.plain import is_paperwork
from soapwort.assignments.downloads.platforms import Person, Placed
from soapwort.assignments.downloads.suffixes import ARCHIVES, suffix_of
from soapwort.assignments.downloads.typed import split_answers
from soapwort.assignments.students import VARIANT_FILE, Copy, Student, Unmatched
from soapwort.base.diagnostics import quoted
from soapwort.text.files import composed

_LONGEST_VARIANT_NAME = 200
# A platform or a browser may have numbered it.
_VARIANT_FILE = re.compile(VARIANT_FILE.replace(".", r"(?:-\d+| ?\(\d+\))?\."))
# Without a q or a name in front, 1-2 is as likely to be the second question of the first sheet.
_CANVAS_COUNTER = re.compile(r"(.+)-1(\.\w+)|(\D.*)-\d(\.\w+)")


class Item(NamedTuple):
    """A file or a piece of a typed text, with the question that it answers."""

    placed: Placed
    match: Match
    is_chosen: bool = False  # By the teacher.


def items_of(placed: Placed, matcher: Matcher, choices: Mapping[str, Choice]) -> Iterator[Item]:
    if placed.is_typed and placed.file.path not in choices:
        yield from _typed_items(placed, matcher)
    else:
        yield Item(placed, _match(placed, matcher))


def _match(placed: Placed, matcher: Matcher) -> Match:
    if not placed.person and suffix_of(placed.file.path) not in ARCHIVES:
        return Match(reason="it is not among any student's files")
    if placed.file.refusal or not placed.person:
        return Match(reason=placed.file.refusal)
    if _is_variant(placed) or is_paperwork(placed.parts[-1]):
        return Match()
    found = _by_name(placed, owner_called(placed.person.name, placed.person.id), matcher)
    return matcher.or_only_question(found)


def _by_name(placed: Placed, owner: Owner, matcher: Matcher) -> Match:
    found = matcher.match(placed.parts, owner)
    counted = placed.may_have_counter and _CANVAS_COUNTER.fullmatch(placed.parts[0])
    if found.id or not counted:
        return found
    again = matcher.match(("".join(counted.groups("")), *placed.parts[1:]), owner)
    return again if again.id else found


def _typed_items(placed: Placed, matcher: Matcher) -> Iterator[Item]:
    """Each piece gets a path of its own, so that the overrides file can name it."""

    def piece(name: str, text: str) -> Placed:
        return replace(placed, file=File(f"{placed.file.path}#{name}", text))

    text = placed.file.text
    if split := split_answers(text, matcher):
        yield from (Item(piece(id, answer), Match(id)) for id, answer in split.answers.items())
        if split.rest:
            reason = f"this typed text is under no question's label: {quoted(split.rest)}"
            yield Item(piece("(rest)", split.rest), Match(reason=reason))
    elif text:
        reason = f"this typed text cannot be split into answers for certain: {quoted(text)}"
        yield Item(placed, Match(matcher.only_id, reason, is_assumed=True))


def student_of(
    person: Person, label: str, items: Sequence[Item], question_ids: Sequence[str]
) -> tuple[Student, list[Unmatched]]:
    copies, variants, unmatched = defaultdict(list), [], []
    for item in items:
        if item.match.id:
            copies[item.match.id].append(item)
        elif _is_variant(item.placed):
            variants.append(item.placed)
        else:
            unmatched.append(Unmatched(item.placed.file.path, label, item.match.reason))
    answers = {}
    for id in filter(copies.__contains__, question_ids):
        kept, dropped, reason = _counted(copies[id], id)
        answers[id] = _distinct(kept)
        unmatched += [Unmatched(each.placed.file.path, label, reason) for each in dropped]
    is_late = any(item.placed.is_late for item in items)
    student = Student(label, person.name, person.id, answers, is_late, _variant_name(variants))
    return student, unmatched


def _counted(copies: list[Item], id: str) -> tuple[list[Item], list[Item], str]:
    """The copies that count, the others, and why those do not."""
    if chosen := [each for each in copies if each.is_chosen]:
        others = [each for each in copies if not each.is_chosen]
        return chosen, others, f"the overrides give another file for {id}"
    dates = ("", max(each.placed.date for each in copies))
    earlier = [each for each in copies if each.placed.date not in dates]
    latest = [each for each in copies if each.placed.date in dates]
    named = [each for each in latest if not each.match.is_assumed]
    if named and len(named) < len(latest):
        others = [each for each in copies if each not in named]
        return named, others, f"the latest attempt has another file that is named after {id}"
    return latest, earlier, f"a later attempt has another copy of {id}"


def _distinct(items: list[Item]) -> tuple[Copy, ...]:
    copies: dict[tuple[str, str], Copy] = {}
    for file in (each.placed.file for each in items):
        key = (file.text, file.path if file.problem else "")
        copies.setdefault(key, Copy(file.path, file.text, file.problem))
    return tuple(copies.values())


def _is_variant(placed: Placed) -> bool:
    name = placed.parts[-1].lower()
    return not placed.file.refusal and bool(_VARIANT_FILE.fullmatch(name))


def _variant_name(variants: list[Placed]) -> str:
    text = max(variants, key=lambda each: each.date).file.text if variants else ""
    return composed(text.strip().partition("\n")[0].strip()[:_LONGEST_VARIANT_NAME])
