"""One typed text, split into answers at the lines that begin with a question's label.

"Question 1" and "1a:" are labels wherever they stand. But "q1:", "2." and "a)" could be lines of an
answer, so they count only if the text's first label has that style, and no such line is doubtful.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from soapwort.assignments.downloads.matching import Matcher
from soapwort.assignments.downloads.names import LETTER, MARKER, Key, folded, question_key

_LONGEST_LABEL = 40
_LABEL = re.compile(r"\(?[^\W_][\w .()-]*")
_LABEL_END = re.compile(r"\)?[ ]?:(?![:=])|\)\.?|\.(?=\s|$)|(?<=[^\W_])(?=\s|$)")
_NUMBERED = re.compile(
    rf"(?P<marker>{MARKER})?[ .]?\d{{1,3}}(?P<part>(?:[.-]?|[. ]*\(| ){LETTER}|\.\d{{1,2}})?"
)
_AFTER_LABEL = re.compile(r"^\s*[-–—=](?:\s|$)")  # As in "1a - a*".
_MOVE = re.compile(r"(?:->|→) *[Qq]?\d+\s*$")


class Split(NamedTuple):
    answers: dict[str, str]  # By the question's id.
    rest: str


class _Label(NamedTuple):
    line: int
    key: Key
    text: str  # The rest of its line.
    style: str  # Its marker and its sign, as "Q)".
    is_sure: bool  # No answer would have it as a line of its own.


def split_answers(text: str, matcher: Matcher) -> Split | None:
    """None if the text has no labels, or they are not certain."""
    lines = text.splitlines()
    labels = _certain(list(_possible_labels(lines, matcher)), matcher)
    if not labels:
        return None
    answers, rest = {}, lines[: labels[0].line]
    for label, end in zip(labels, [*(each.line for each in labels[1:]), len(lines)], strict=True):
        below = dedent("\n".join(lines[label.line + 1 : end]))
        # A table's first line may begin with an empty cell.
        answer = f"{_AFTER_LABEL.sub('', label.text).strip()}\n{below}".lstrip("\n").rstrip()
        if answer and label.key in matcher.ids:
            answers[matcher.ids[label.key]] = answer
        elif answer:
            rest += lines[label.line : end]
    return Split(answers, "\n".join(rest).strip())


def _certain(possible: list[_Label], matcher: Matcher) -> list[_Label]:
    labels = [each for each in possible if each.is_sure]
    missing = matcher.ids.keys() - {each.key for each in labels}
    first = next((each for each in possible if each.is_sure or each.key in matcher.ids), None)
    styles = defaultdict(list)
    for label in possible:
        if not label.is_sure:
            styles[label.style].append(label)
    for style, alike in styles.items():
        keys = {each.key for each in alike}
        if not first or not keys & missing:
            continue
        are_questions = keys <= missing and len(keys) == len(alike)
        if style == first.style and are_questions and not any(map(_may_be_move, alike)):
            labels += alike
        elif style == first.style or are_questions:
            return []
    asked = [each.key for each in labels if each.key in matcher.ids]
    return sorted(labels) if asked and len(set(asked)) == len(asked) else []


def _may_be_move(label: _Label) -> bool:
    """As "q1: a -> q2", "1: a -> 2" and "1a b 2a"."""
    if label.style == "q:":
        return bool(re.search(r"\bq\d", label.text))
    return bool(_MOVE.search(label.text)) and label.style in (":", "Q:", "")


def _possible_labels(lines: list[str], matcher: Matcher) -> Iterator[_Label]:
    number: Key = ()  # Under "Question 1", "a)" stands for 1a.
    for at, line in enumerate(lines):
        readings = list(_readings(at, line.strip(), number, matcher))
        asked = [each for each in readings if each.key in matcher.ids]
        if readings:
            label = asked[-1] if asked else max(readings, key=lambda each: each.is_sure)
            number = label.key[:1] if label.is_sure else number
            yield label


def _readings(at: int, line: str, number: Key, matcher: Matcher) -> Iterator[_Label]:
    """The labels that the line may begin with, shortest first: "1. a) x" has two."""
    for end in _LABEL_END.finditer(line[:_LONGEST_LABEL] + "_" * (len(line) > _LONGEST_LABEL)):
        label, sign, text = line[: end.start()], end[0].strip(), line[end.end() :]
        # A regex may begin with (a) or 1).
        is_regex = label.startswith("(") and text[:1].strip()
        if is_regex or not _LABEL.fullmatch(label):
            continue
        key = question_key(label)
        if found := _NUMBERED.fullmatch(folded(label.lstrip("("))):
            marker, part = found["marker"] or "", found["part"] or ""
            # In a table of moves, "1 a 2" and "q1 a q2" begin as a label would.
            if not sign and (part[:1] == " " and (text or len(marker) < 2)):
                continue
            if not sign and not part and len(marker) < 2 and (text or not marker):
                continue
            is_heading = key in matcher.headings and not text and (sign != ":" or label[0] == "Q")
            is_sure = len(marker) > 1 or is_heading or _is_sure_part(marker, part, sign, text)
            yield _Label(at, key, text, label[: len(marker)] + sign, is_sure)
        elif number + key in matcher.ids and sign in (")", ".") and not text[:1].strip():
            yield _Label(at, number + key, text, sign, True)
        elif key in matcher.ids and (sign or (not text and len(label) > 1)):
            is_sure = len(label) > 1 and label == matcher.ids[key]
            yield _Label(at, key, text, sign, is_sure)


def _is_sure_part(marker: str, part: str, sign: str, text: str) -> bool:
    """A state may be called 1a, but is not followed by a bracket or a full stop."""
    return bool(part) and not part.startswith(" ") and bool(marker or sign or not text)
