"""A download, from its files to each student's answers. Cost: linear in the number of files.

Invariant: every file becomes an answer or is listed as unmatched, unless it is hidden, is the
platform's index or receipt, repeats another copy's text, or the teacher has dropped it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from soapwort.assignments.downloads.answers import Item, items_of, student_of
from soapwort.assignments.downloads.archives import files_of, files_of_one
from soapwort.assignments.downloads.matching import Match, Matcher
from soapwort.assignments.downloads.names import folded
from soapwort.assignments.downloads.overrides import Overrides
from soapwort.assignments.downloads.plain import looks_like_answer, place_plainly
from soapwort.assignments.downloads.platforms import Person, Placed, place_by_platform
from soapwort.assignments.downloads.suffixes import stem_of
from soapwort.assignments.students import Download, Unmatched
from soapwort.text.files import Unreadable, composed, name_as_text


def read_download(
    path: Path,
    question_ids: Sequence[str],
    overrides: Path | None = None,
    own_files: Sequence[Path] = (),
) -> Download:
    """`path` is a zip or a folder. `own_files` are passed over if they lie in that folder."""
    matcher, chosen = Matcher(question_ids), Overrides(overrides, question_ids)
    ignored = {each for each, choice in chosen.files.items() if not choice.question}
    files = files_of(path, [*own_files, overrides] if overrides else own_files, ignored)
    placed = place_by_platform(files, partial(looks_like_answer, matcher=matcher))
    if not placed:
        settled = ignored | {each for each, choice in chosen.files.items() if choice.student}
        placed = place_plainly(files, matcher, _name(path), settled)
        if all(each.file.refusal for each in placed):
            cause = f": {files[0].path}: {files[0].refusal}" if files else ""
            raise Unreadable(f"{path} has no student's files{cause}")
    people = _people(placed)
    if not people:
        raise Unreadable(f"{path} has no student's files: none is named after a question")
    return _download(placed, people, matcher, chosen)


def read_one_student(path: Path, question_ids: Sequence[str]) -> Download:
    """`path` is a folder, a zip or a single file, and all of it is one student's."""
    # Its name may be a question's, so it is not taken for the student's own in files' names.
    placed = [Placed(file, Person("", ""), file.parts) for file in files_of_one(path)]
    people = [Person("", stem_of(_name(path)))]
    return _download(placed, people, Matcher(question_ids), Overrides(None, question_ids))


def _name(path: Path) -> str:
    return composed(name_as_text(path.resolve().name))


def _people(placed: Sequence[Placed]) -> list[Person]:
    """Only Blackboard's receipt has the student's name. Without one, the username must do."""
    people: dict[str, Person] = {}
    for person in (each.person for each in placed if each.person):
        if person.key not in people or not people[person.key].name:
            people[person.key] = person
    named = (each._replace(name=each.name or each.id) for each in people.values())
    return sorted(named, key=lambda each: (folded(each.name), each.name, len(each.id), each.id))


def _labels(people: Sequence[Person]) -> dict[str, str]:
    """By each person's key."""
    namesakes = Counter(each.name for each in people)
    labels: dict[str, str] = {}
    for key, name, id in people:
        label = f"{name} ({id})" if namesakes[name] > 1 and id else name
        while label in labels:
            label += f" ({key})"
        labels[label] = key
    return {key: label for label, key in labels.items()}


def _download(
    placed: Sequence[Placed], people: Sequence[Person], matcher: Matcher, overrides: Overrides
) -> Download:
    labels = _labels(people)
    items = [item for each in placed for item in items_of(each, matcher, overrides.files)]
    by_label = _overridden(items, labels, overrides)
    unmatched = [Unmatched(e.placed.file.path, "", e.match.reason) for e in by_label.pop("", [])]
    students, question_ids = [], list(matcher.ids.values())
    for person in people:
        label = labels[person.key]
        student, left_over = student_of(person, label, by_label.get(label, []), question_ids)
        students.append(student)
        unmatched += left_over
    unmatched.sort(key=lambda each: each.path)
    return Download(tuple(students), tuple(unmatched), overrides.points or None)


def _overridden(
    items: Sequence[Item], labels: Mapping[str, str], overrides: Overrides
) -> dict[str, list[Item]]:
    """The items by their student's label, once the teacher has had their say."""
    files = {}
    by_label = defaultdict(list)
    for item in items:
        file, person = item.placed.file, item.placed.person
        label = labels[person.key] if person else ""
        files[file.path] = (file, label)
        choice = overrides.files.get(file.path)
        if not choice:
            by_label[label].append(item)
        elif choice.question:
            by_label[choice.student or label].append(
                Item(item.placed, Match(choice.question), True)
            )
    overrides.check(files, dict.fromkeys(labels.values()))
    return by_label
