"""The phrases of a program with semaphores, as slides and textbooks spell them.

Cost: linear, since no pattern looks past the end of its statement.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.source import Source, Span
from soapwort.formats.machine_text import plain_lines

LONGEST_STATEMENT = 200

_WAIT = "wait|p|down|acquire|lock|sem_wait"
_RELEASE = "release|v|up|signal|unlock|sem_post"
_VERB = f"(?P<verb>{_WAIT}|{_RELEASE})"
_CRITICAL = r"(?:critical(?:[ _-]?(?:section|region))?|section\s++critique|cs)\b"
_NAMED = r"(?:\s++(?P<name>\w++)|\s*+\(\s*+(?P<inner>\w*+)\s*+\))?"
_TASK = r"(?:task|process|thread|t[aâ]che)"
_FOREVER = r"while\s*+(?:\(\s*+(?:true|1)\s*+\)|true\b|1\b)"
_END = r"(?=\s*+(?:[;}]|$))"
_OPENS = r"(?:\s*+:|(?=\s*+(?:[;{]|$)))"

# The first that matches wins.
_PATTERNS = [
    ("operation", rf"{_VERB}\s*+\(\s*+&?(?P<name>\w++)\s*+\)"),
    ("operation", rf"(?P<name>\w++)\s*+\.\s*+{_VERB}\s*+\(\s*+\)"),
    ("operation", rf"(?P<verb>wait|release|signal|p|v)\s++(?P<name>\w++){_END}"),
    (
        "declaration",
        r"(?:(?:private|public|static|final|var)\s++)*+"
        r"(?P<type>(?:binary|counting)?[ _]?(?:s[eé]maphores?|sem)|mutex)[\s:]++(?=\w)",
    ),
    ("end_section", rf"(?:end|leave|exit)[ _]*+{_CRITICAL}{_NAMED}{_END}"),
    ("end_loop", r"end[ _]?(?:loop|while|repeat)\b"),
    ("end_task", rf"end[ _]?{_TASK}\b(?:\s++(?!{_TASK}\b)\w++{_END})?"),
    ("end", rf"}}|end{_END}"),
    ("brace", rf"{{|begin{_END}"),
    ("task", rf"{_TASK}\s++(?P<name>\w[\w ]*+)(?:\(\s*+\))?\s*+(?::|(?={{))"),
    ("task", rf"task\s++(?P<name>\w++(?: [0-9]++)?){_OPENS}"),
    ("task", rf"{_TASK}\s++(?P<name>(?-i:[A-Z0-9])\w*+)(?:\(\s*+\))?{_OPENS}"),
    (
        "loop",
        rf"(?:(?:loop|repeat|do)(?:\s++forever)?|forever){_OPENS}|{_FOREVER}(?:\s*+(?:do\b|:))?",
    ),
    ("section", rf"(?:begin|enter)[ _]*+{_CRITICAL}{_NAMED}{_OPENS}"),
    ("section", rf"{_CRITICAL}{_NAMED}(?=\s*+{{)"),
    ("critical", rf"{_CRITICAL}{_NAMED}{_END}"),
    ("branch", r"(?:if|else|for|while|until|repeat|loop|switch|goto|break|return|continue)\b"),
    (
        "unclear",
        rf"(?:{_CRITICAL}|end\b|task\b|[^;{{}}]*?\b(?:{_WAIT}|{_RELEASE})\s*+\()[^;{{}}]*+",
    ),
    ("other", r"[^;{}]++"),
]
_PHRASES = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _PATTERNS]
_GAP = re.compile(r"[\s;]*+")
_REST = re.compile(r"[^;{}]*+")
_COMMENT = re.compile(r"/\*(?P<block>.*?)(?:\*/|\Z)|(?://|#)(?P<line>[^\r\n]*+)", re.DOTALL)
_MARK = re.compile(rf"\s*+{_CRITICAL}\s*+", re.IGNORECASE)


class Phrase(NamedTuple):
    """`name` is a semaphore's, a task's or a section's, or the whole list of a declaration."""

    kind: str
    text: str
    name: str
    span: Span


def phrases(source: Source) -> Iterator[Phrase]:
    for line, offset in plain_lines(Source(_COMMENT.sub(_blanked, source.text), source.name)):
        at = 0
        while (at := _end(_GAP, line, at)) < len(line):
            phrase = _phrase(line, at, offset)
            if len(phrase.text) > LONGEST_STATEMENT and phrase.kind != "declaration":
                message = f"this statement has more than {LONGEST_STATEMENT} characters"
                raise source.invalid("task-syntax", message, phrase.span)
            yield phrase
            at = phrase.span.end - offset


def _phrase(line: str, at: int, offset: int) -> Phrase:
    kind, found = next((k, m) for k, pattern in _PHRASES if (m := pattern.match(line, at)))
    groups, end = found.groupdict(), found.end()
    name = groups.get("name") or groups.get("inner") or ""
    if kind == "operation":
        kind = "wait" if groups["verb"].lower() in _WAIT.split("|") else "release"
    elif kind == "declaration":
        end = _end(_REST, line, end)
        name = line[found.end() : end].rstrip()
    text = line[at:end].rstrip()
    span = Span(offset + at, offset + at + len(text))
    return Phrase(kind, " ".join(text.split()), " ".join(name.split()), span)


def _end(pattern: re.Pattern[str], line: str, at: int) -> int:
    found = pattern.match(line, at)
    return found.end() if found else at


def _blanked(comment: re.Match[str]) -> str:
    """Textbooks mark a section with a comment that says only that, so it is kept as a statement."""
    words = comment["line"] or comment["block"] or ""
    if _MARK.fullmatch(words):
        start = comment.start("line" if comment["line"] else "block") - comment.start()
        return f"{';' * start}{words}".ljust(len(comment[0]), ";")
    return re.sub(r"[^\r\n]", " ", comment[0])
