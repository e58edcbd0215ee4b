"""Whose each file is, in a folder that no platform made.

Below any outer folders, a folder or a zip is a student's, unless it is named after a question or
holds other students. Otherwise the student is what is left of the file's name without the question.
"""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from itertools import chain
from typing import NamedTuple

from soapwort.assignments.downloads.archives import File
from soapwort.assignments.downloads.matching import Match, Matcher
from soapwort.assignments.downloads.names import folded, words
from soapwort.assignments.downloads.platforms import Person, Placed
from soapwort.assignments.downloads.suffixes import ARCHIVES, stem_of, suffix_of
from soapwort.assignments.students import VARIANT_FILE

_PAPERWORK = re.compile(
    r"(?:read[ _-]?me|leia-?me|liesmich|licen[cs]e|index)(?:\.\w+)?|.*\.toml", re.IGNORECASE
)


class _Seen(NamedTuple):
    file: File
    folders: tuple[str, ...]  # An archive that could not be opened is one too.
    by_name: Match  # Of the name alone.
    is_answer: bool


def is_paperwork(name: str) -> bool:
    return name.lower() == VARIANT_FILE or bool(_PAPERWORK.fullmatch(name))


def looks_like_answer(file: File, matcher: Matcher) -> bool:
    return _see(file, matcher).is_answer


def place_plainly(
    files: Sequence[File], matcher: Matcher, name: str, settled: Container[str]
) -> list[Placed]:
    """`name` is the download's. The teacher has placed the `settled` files: they make no one."""
    seen = [_see(file, matcher) for file in files]
    outer = _outer_folders([each for each in seen if each.file.path not in settled], matcher)
    inside = [each for each in seen if each.folders[: len(outer)] == outer]
    placed = {each.file.path: Placed(each.file) for each in seen}
    only = _person(_folder_name(outer[-1] if outer else name))
    for depth, group in _by_section(inside, len(outer), matcher):
        placed |= _place_group(group, depth, only, settled, matcher)
    return list(placed.values())


def _place_group(
    seen: list[_Seen], depth: int, only: Person, settled: Container[str], matcher: Matcher
) -> dict[str, Placed]:
    by_question = _question_folders(seen, depth, matcher)
    placed, loose = {}, []
    for each in seen:
        if found := _in_own_folder(each, depth, by_question, matcher):
            placed[each.file.path] = found
        elif each.file.path not in settled:
            loose.append(each)
    people = {each.person.key: each.person for each in placed.values() if each.person}
    return placed | _by_names(loose, depth, people, only, matcher)


def _by_section(seen: list[_Seen], depth: int, matcher: Matcher) -> list[tuple[int, list[_Seen]]]:
    """A folder such as "Group A" or "late" holds students, and is none. Each with its depth."""
    by_folder: dict[str, list[_Seen]] = defaultdict(list)
    for each in seen:
        by_folder[each.folders[depth] if each.folders[depth:] else ""].append(each)
    loose = by_folder.pop("", [])
    authors = {name: _authors(name, files, depth, matcher) for name, files in by_folder.items()}
    is_flat = any(each.is_answer and each.by_name.rest for each in loose)
    # Within a student's own folder, two names seldom answer one question.
    has_class = any(len(pairs) > len({id for _, id in pairs}) for pairs in authors.values())
    is_sectioned = is_flat or (has_class and all(authors.values()))
    sections = [name for name in by_folder if is_sectioned and authors[name]]
    groups = [(depth + 1, by_folder.pop(name)) for name in sections]
    return [(depth, [*loose, *chain.from_iterable(by_folder.values())]), *groups]


def _authors(folder: str, seen: list[_Seen], depth: int, matcher: Matcher) -> set[tuple[str, str]]:
    """Who answers what in a folder. Empty unless each answer bears a name, and not the folder's."""
    if suffix_of(folder) in ARCHIVES or _question_of_folder(folder, matcher):
        return set()
    pairs, own = set(), set(words(folded(folder)))
    for each in (each for each in seen if each.by_name.id and each.is_answer):
        below = each.folders[depth + 1 :]
        name = (matcher.match_name(below[0], None) if below else each.by_name).rest
        if not name or own & set(words(folded(name))):
            return set()
        pairs.add((_person(name).key, each.by_name.id))
    return pairs


def _see(file: File, matcher: Matcher) -> _Seen:
    parts = file.parts
    match = matcher.match_name(parts[-1], None)
    is_answer = bool(match.id or matcher.only_id) and _may_be_answer(file)
    return _Seen(file, parts if suffix_of(parts[-1]) in ARCHIVES else parts[:-1], match, is_answer)


def _may_be_answer(file: File) -> bool:
    return not file.refusal and not is_paperwork(file.parts[-1])


def _outer_folders(seen: list[_Seen], matcher: Matcher) -> tuple[str, ...]:
    """Those that only wrap the class. A stray file beside one does not make it a student's."""
    seen = [e for e in seen if _may_be_answer(e.file) or suffix_of(e.file.path) in ARCHIVES]
    outer: tuple[str, ...] = ()
    while not any(each.is_answer for each in seen if each.folders == outer):
        depth = len(outer)
        seen = [each for each in seen if len(each.folders) > depth]
        names = {each.folders[depth] for each in seen}
        if len(names) != 1 or _question_folders(seen, depth, matcher):
            break
        if all(len(e.folders) == depth + 1 and not (e.is_answer and e.by_name.rest) for e in seen):
            break
        outer += (names.pop(),)
    return outer


def _question_folders(seen: list[_Seen], depth: int, matcher: Matcher) -> set[str]:
    """A folder 2 that holds 1a.txt is a student's. A lone Ex1 with ann_2.txt is the sheet's."""
    seen = [each for each in seen if len(each.folders) > depth]
    names = {each.folders[depth] for each in seen}
    keys = {name: key for name in names if (key := _question_of_folder(name, matcher))}
    for each in seen:
        key, file = keys.get(each.folders[depth], ()), each.by_name
        is_no_slip = not file.rest or len(names) == 1
        if key and file.id and is_no_slip and file.key[: len(key)] != key:
            del keys[each.folders[depth]]
    return set(keys)


def _question_of_folder(name: str, matcher: Matcher) -> tuple[str, ...]:
    found = matcher.match_name(name, None)
    return () if found.rest else found.key


def _in_own_folder(
    seen: _Seen, depth: int, by_question: Container[str], matcher: Matcher
) -> Placed | None:
    """Within a question's folder there may be a folder for each part, and for each student."""
    parts = seen.file.parts
    for at, folder in enumerate(seen.folders[depth:], depth):
        if at == depth and folder in by_question:
            continue
        if at > depth and (len(folder) == 1 or _question_of_folder(folder, matcher)):
            continue
        name = _folder_name(folder)
        own_parts = parts[depth:at] + parts[at + 1 :]
        return Placed(seen.file, Person(name, name), own_parts or parts[-1:])
    return None


def _by_names(
    loose: list[_Seen], depth: int, people: dict[str, Person], only: Person, matcher: Matcher
) -> dict[str, Placed]:
    """`only` is the student if the files bear no one's name."""
    found = []
    for each in loose:
        parts = each.file.parts[depth:]
        match = matcher.match(parts, None) if parts[1:] else each.by_name
        is_answer = bool(match.key or matcher.only_id) and _may_be_answer(each.file)
        found.append((each.file, parts, _person(match.rest), is_answer))
    answering = [person for _, _, person, is_answer in found if is_answer]
    nameless = sum(not person.key for person in answering)
    if not people and nameless * 2 > len(answering):
        return {file.path: Placed(file, only, parts) for file, parts, _, _ in found}
    known = {_person(each.name).key: each for each in people.values()}
    for person in answering:
        known.setdefault(person.key, person)
    placed = {}
    for file, parts, person, is_answer in found:
        if person.key and (student := known.get(person.key)):
            # An answer keeps its own spelling of the name, which must be found in it again.
            spelling = person.name if is_answer else student.name
            placed[file.path] = Placed(file, Person(student.key, spelling), parts)
    return placed


def _person(name: str) -> Person:
    return Person("".join(words(folded(name))), name)


def _folder_name(folder: str) -> str:
    return stem_of(folder) if suffix_of(folder) in ARCHIVES else folder
