"""The phrases of a program with semaphores, as slides and textbooks spell them.

Cost: linear, since no pattern looks past the end of its statement.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from soapwort.base.source import UNDECODED, Source, Span
from soapwort.text.machine_text import plain_lines

_MAX_STATEMENT_LENGTH = 200

# The second P is Cyrillic.
_WAIT = "wait|p|\u0440|down|acquire(?:_?uninterruptibly)?|lock|wait_?one|proberen"
_RELEASE = "release|v|up|signal|unlock|verhogen"
_LIBRARY = "(?:sem(?:aphore)?|(?:pthread_)?mutex)_?"
# These have other uses, as in "take an item", so they are operations only on a semaphore.
_EVERYDAY_WAIT = (
    "take|pend|prendre|attendre|acqu[eé]rir|verrouiller|puis-je"
    "|захват(?:ить)?|занять|ждать|ожидать|опустить"
)
_EVERYDAY_RELEASE = (
    "give|post|rendre|vendre|lib[eé]rer|rel[aâ]cher|signaler|d[eé]verrouiller|vas-y"
    "|освободить|отпустить|поднять|сигнал(?:изировать)?"
)
_TECHNICAL = f"(?:{_LIBRARY})?(?:{_WAIT}|{_RELEASE})|{_LIBRARY}(?:post|take|give)"
_VERB = f"(?P<verb>{_TECHNICAL}|(?P<everyday>{_EVERYDAY_WAIT}|{_EVERYDAY_RELEASE}))"
_WAITS = re.compile(f"(?:{_LIBRARY})?(?:{_WAIT}|{_EVERYDAY_WAIT})", re.IGNORECASE)

_MODIFIERS = r"(?:(?:private|public|static|final|shared|var)\s++)*+"
_TYPE = (
    r"(?P<type>(?:binary|counting)?[ _]?(?:s[eé]maphores?|sem)(?:_t| binaire)?"
    r"|(?:pthread_)?mutex(?:_t)?|(?:двоичный )?семафоры?)"
)
_CRITICAL = (
    r"(?:critical(?:[ _-]?(?:section|region))?|section[ _]?critique|cs|sc"
    r"|критическая[ _](?:секция|область))\b"
)
_NAMED = r"(?:\s++(?P<name>\w++)|\s*+\(\s*+(?P<inner>\w*+)\s*+\))?"
_ONLY_TASK = "task|t[aâ]che|processus|задача"
_TASK = f"(?:{_ONLY_TASK}|process|thread|процесс|поток)"
_TRUE = r"(?:true|1|vrai|истина)\b"
_WHILE = r"(?:while|tant ?que|пока)"
_FOREVER = rf"{_WHILE}\s*+(?:\(\s*+{_TRUE}\s*+\)|{_TRUE})|for\s*+\(\s*+;\s*+;\s*+\)"
_LOOP = "(?:loop|repeat|boucle|r[eé]p[eé]ter|цикл)"
_CLOSE = "(?:end|fin|конец)"
_END = r"(?=\s*+(?:[;}]|$))"
_OPENS = r"(?:\s*+:|(?=\s*+(?:[;{]|$)))"
_BRANCH = (
    r"(?:if|else|elif|elsif|unless|when|for|foreach|while|until|switch|case|goto|go to|jump|break"
    r"|return|continue|try|throw|await|cobegin|parbegin|si|sinon|pour (?:chaque|tout|\w de)"
    rf"|tant ?que|jusqu|aller [aà]|retourner|если|иначе|пока|для|повтор\w*+|{_LOOP})\b"
    r"|(?:do|faire)\s++\w++\s++(?:times|fois)\b"
    r"|(?:exit|stop|halt|abort|quit|terminate|restart|pthread_exit|(?:\w++\.)++exit|quitter"
    rf"|sortir|выход|стоп)(?:\s++(?:{_TASK}|{_LOOP}))?(?:\s*+\(\s*+\w*+\s*+\))?{_END}"
)

# The first that matches wins.
_PATTERNS = [
    ("operation", rf"{_VERB}\s*+\(\s*+&?\s*+(?P<name>\w++)\s*+\)"),
    ("operation", rf"(?P<name>\w++)\s*+(?:\.|->)\s*+{_VERB}(?:\s*+\(\s*+\)|{_END})"),
    ("operation", rf"{_VERB}\s++(?:(?:on|for)\s++)?&?(?P<name>\w++){_END}"),
    (
        "declaration",
        rf"{_MODIFIERS}(?!(?:binary)?s[eé]maphores?\s*+:)(?P<name>\w++(?:, ?\w++){{0,99}}+)"
        r"\s*+(?::=?|=)\s*+(?:new |threading\.)?"
        rf"{_TYPE}(?:\s*+:?=\s*+(?P<value>[^\s;]++)|\s*+\(\s*+(?P<argument>[^\s;)]*+)\s*+\))?{_END}",
    ),
    ("declarations", rf"{_MODIFIERS}{_TYPE}[\s:]++(?=\w)(?P<name>[^;{{}}]++)"),
    (
        "initial",
        rf"(?:{_LIBRARY})?init\s*+\(\s*+&?(?P<name>\w++)\s*+,(?:\s*+[01]\s*+,)?"
        r"\s*+(?P<value>[^\s,;)]++)\s*+\)",
    ),
    ("end_section", rf"(?:{_CLOSE}|leave|exit)[ _]*+{_CRITICAL}{_NAMED}{_END}"),
    ("end_loop", rf"{_CLOSE}[ _]?(?:{_LOOP}|{_WHILE}|цикла)\b|until\s*+\(?false\)?{_END}"),
    ("end_task", rf"{_CLOSE}[ _]?(?:{_TASK}|задачи|процесса)\b(?:\s++(?!{_TASK}\b)\w++{_END})?"),
    ("end", rf"}}|{_CLOSE}{_END}"),
    ("done", rf"(?:done|od|fait){_END}"),
    ("brace", rf"{{|(?:begin|d[eé]but|начало){_END}"),
    ("task", rf"{_TASK}\s++(?P<name>\w[\w ]*+)(?:\(\s*+\))?\s*+(?::|(?={{))"),
    ("task", rf"(?:{_ONLY_TASK})\s++(?P<name>\w++(?: [0-9]++)?)(?:\(\s*+\))?{_OPENS}"),
    ("task_or_work", rf"{_TASK}\s++(?P<name>\w++)(?:\(\s*+\))?{_OPENS}"),
    (
        "loop",
        rf"(?:(?:{_LOOP}|do)(?:\s++(?:forever|ind[eé]finiment|infinie))?|forever){_OPENS}"
        rf"|(?:{_FOREVER})(?:\s*+(?:do\b|faire\b|:)|(?=\s*+(?:[\w;{{}}]|$)))",
    ),
    ("section", rf"(?:begin|enter|d[eé]but)[ _]*+{_CRITICAL}{_NAMED}{_OPENS}"),
    ("section", rf"{_CRITICAL}{_NAMED}(?=\s*+{{)"),
    ("critical", rf"{_CRITICAL}{_NAMED}{_END}"),
    ("branch", _BRANCH),
    (
        "unclear",
        rf"(?:(?:{_CLOSE}|{_ONLY_TASK}|{_TECHNICAL})(?:\s++[\w\"]|{_END})"
        rf"|[^;{{}}]*?\b(?:{_TECHNICAL})\s*+[(\[](?<![pv]\[))[^;{{}}]*+",
    ),
    ("work", r"[^;{}]++"),
]
_PHRASES = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _PATTERNS]
_GAP = re.compile(r"[\s;,]*+")
_STRING = r"""["][^"\r\n]*+"|(?<=[(,=\s])'[^'\r\n]{0,200}+'(?!\w)"""
_COMMENT = re.compile(
    rf"(?P<string>{_STRING})|/\*(?P<block>.*?)(?:\*/|(?P<unclosed>\Z))"
    r"|(?://|#|(?<!\S)-- (?=\w))(?P<line>[^\r\n]*+)",
    re.DOTALL,
)
_MARK = re.compile(rf"\s*+{_CRITICAL}\s*+", re.IGNORECASE)
# A verb that is run together with its operand, as in lock_a or waitMutex.
GLUED_OPERATION = re.compile(rf"(?:{_TECHNICAL})_?(?P<name>\w+)", re.IGNORECASE)


class Phrase(NamedTuple):
    """`name` is a semaphore's, a task's or a section's, or the whole list of a declaration.

    `bare` is the text without what it quotes. `word` is the verb of an operation or the type of a
    declaration, in lower case. `indent` is that of its line. `everyday` says that the verb has
    other uses, as in "take an item".
    """

    kind: str
    text: str
    bare: str
    name: str
    span: Span
    indent: int
    word: str
    value: str | None
    everyday: bool


def phrases(source: Source) -> Iterator[Phrase]:
    uncommented = _COMMENT.sub(lambda found: _blanked(source, found), source.text)
    for line, offset in plain_lines(Source(uncommented, source.name)):
        if UNDECODED in line:
            source.refuse_undecoded(Span(offset + line.index(UNDECODED), offset + len(line)))
        mask = re.sub(_STRING, lambda found: '"' * len(found[0]), line)
        indent, at = len(line) - len(line.lstrip()), 0
        while (at := _after_gap(mask, at)) < len(line):
            phrase = _phrase(line, mask, at, offset, indent)
            if len(phrase.text) > _MAX_STATEMENT_LENGTH and phrase.kind != "declarations":
                message = f"this statement has more than {_MAX_STATEMENT_LENGTH} characters"
                raise source.invalid("task-syntax", message, phrase.span)
            yield phrase
            at = phrase.span.end - offset


def _phrase(line: str, mask: str, at: int, offset: int, indent: int) -> Phrase:
    kind, found = next((k, m) for k, pattern in _PHRASES if (m := pattern.match(mask, at)))
    groups = found.groupdict()
    if kind == "operation":
        kind = "wait" if _WAITS.fullmatch(groups["verb"]) else "release"
    text = line[at : found.end()].rstrip()
    return Phrase(
        kind,
        " ".join(text.split()),
        found[0].strip(),
        " ".join((groups.get("name") or groups.get("inner") or "").split()),
        Span(offset + at, offset + at + len(text)),
        indent,
        (groups.get("verb") or groups.get("type") or "").lower(),
        groups.get("value") or groups.get("argument"),
        bool(groups.get("everyday")),
    )


def _after_gap(line: str, at: int) -> int:
    found = _GAP.match(line, at)
    return found.end() if found else at


def _blanked(source: Source, comment: re.Match[str]) -> str:
    """Blank out a comment. Textbooks write `// critical section`, so that one is a statement."""
    if comment["string"]:
        return comment[0]
    if comment["unclosed"] is not None:
        opener = Span(comment.start(), comment.start() + 2)
        raise source.invalid("task-syntax", "this comment is never closed", opener)
    words = comment["line"] or comment["block"] or ""
    if _MARK.fullmatch(words):
        start = comment.start("line" if comment["line"] else "block") - comment.start()
        return f"{';' * start}{words}".ljust(len(comment[0]), ";")
    return re.sub(r"[^\r\n]", " ", comment[0])
