"""What the plain-text formats of machines share: lines, comments, names and declarations.

A line is matched through its mask: a copy of the same length in which whatever is quoted, escaped
or bracketed is hidden. A blank, comma or arrow that shows in the mask is therefore notation.

Cost: linear. No pattern here or in the readers backtracks.
"""

import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.offers import Offer, edit, offering
from soapwort.base.source import Source, Span
from soapwort.text.charset import fits_xml
from soapwort.text.tidied import UNTIDY

Keyword = Literal["start", "accept", "states", "alphabet"]

KEYWORDS: dict[str, Keyword] = {
    "start": "start",
    "initial": "start",
    "accept": "accept",
    "accepting": "accept",
    "final": "accept",
    "states": "states",
    "alphabet": "alphabet",
}
# The empty word in letters, and the further spellings that a table's label may have.
EMPTY_WORD_NAMES = frozenset({"eps", "epsilon", "lambda"})
EMPTY_WORD_LABELS = EMPTY_WORD_NAMES | {r"\epsilon", r"\varepsilon", r"\lambda", '""', "''"}

# The signs that close a sentence, and that can also end a name or a symbol.
STOPS = (";", ".")

_NO_STATES = {"", "-", "--", "∅", "Ø", "{}", "{ }"}
_RESERVED = {*KEYWORDS, "state", "ø"}

_LINE = re.compile(r"[^\r\n]+")
_LITERAL = re.compile(
    r"""
      \\.
    | (?<![^\s,{|*>→]) (?: "(?:\\.|[^"\\])*+" | '.' )
    | \[ (?: \\. | \[:[a-z]+:\] | [^\[\]\\\t] )*+ \]
    | (?P<comment> (?<!\S) \# .* )
    """,
    re.VERBOSE,
)
_QUOTED_OR_ESCAPED = re.compile(
    r"""\\.|(?<![^\s,{(>→])(?:"(?:\\.|[^"\\])*+"|'.')|(?P<comment>(?<!\S)\#.*)""",
)
_GROUP = re.compile(r"\{ *+[^{}\s,|][^{}\t|]*+\}|(?<!\w)\([^()\s,]++(?:, ?[^()\s,]++)++\)")
_ARROW = re.compile(r"-{1,3}>|=>|⇒")
_DECLARATION = re.compile(
    r"\s*+([a-z]++)(?:\s++states?(?=\s*+[:=]|\s++\S))?(?:\s*+([:=→])|\s|$)", re.IGNORECASE
)
_INNER_KEYWORD = re.compile(r"(?<![^\s,;}])([a-z]++)(?:(\s*+[:=])|(?=\s++\S))", re.IGNORECASE)
_REJECTING = ("reject", "rejecting")
_WORD = re.compile(r"[^\s,]+")
_NAME_IN_LIST = re.compile(r"[^\s,;:=]+")
_BARE_NAME = re.compile(r"\w[\w.'′]*")


class Field(NamedTuple):
    """A stretch of a line, and the offset at which it starts in the source."""

    text: str
    mask: str
    start: int

    @staticmethod
    def of(text: str, start: int) -> "Field":
        """The text up to its comment. The mask also hides classes, sets and tuples."""
        mask = _GROUP.sub(hidden, _LITERAL.sub(_hidden_or_dropped, text))
        return Field(text[: len(mask)], _with_plain_arrows(mask), start)

    @staticmethod
    def with_bracket_symbols(text: str, start: int) -> "Field":
        """As `of`, for a machine to which brackets are ordinary symbols: they hide nothing."""
        mask = _QUOTED_OR_ESCAPED.sub(_hidden_or_dropped, text)
        return Field(text[: len(mask)], _with_plain_arrows(mask), start)

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))

    def part(self, start: int, end: int | None = None) -> "Field":
        return Field(self.text[start:end], self.mask[start:end], self.start + start)

    def stripped(self) -> "Field":
        rest = self.text.lstrip()
        start = len(self.text) - len(rest)
        return self.part(start, start + len(rest.rstrip()))

    def parts(self, pattern: re.Pattern[str] = _WORD) -> list["Field"]:
        """The pattern's matches: by default, what lies between blanks and commas."""
        return [self.part(*found.span()) for found in pattern.finditer(self.mask)]

    def members(self) -> list["Field"]:
        """The parts within the braces of a set, or else the field itself."""
        if len(self.text) > 2 and self.text.startswith("{") and self.text.endswith("}"):
            return Field.of(self.text[1:-1], self.start + 1).parts()
        return [self]


def hidden(found: re.Match[str]) -> str:
    """What stands for a match in a mask."""
    return "_" * len(found[0])


def _hidden_or_dropped(found: re.Match[str]) -> str:
    return "" if found["comment"] else hidden(found)


def _with_plain_arrows(mask: str) -> str:
    """Every arrow becomes a →, padded to the same length."""
    return _ARROW.sub(lambda found: "→".ljust(len(found[0])), mask)


class Declaration(NamedTuple):
    """A line such as `accept q2 q3`."""

    keyword: Keyword
    word: str  # The keyword as it was written.
    punctuated: bool  # Whether a colon, an equals sign or an arrow follows it.
    value: Field


def plain_lines(source: Source) -> Iterator[tuple[str, int]]:
    """Each line and its offset."""
    return ((found[0], found.start()) for found in _LINE.finditer(source.text))


def read_lines(source: Source) -> list[Field]:
    """The lines that hold more than a comment."""
    lines = (Field.of(text, start) for text, start in plain_lines(source))
    return [line for line in lines if line.text.strip()]


def read_declaration(line: Field) -> Declaration | None:
    """declaration = keyword [ "state" | "states" ] [ ":" | "=" | arrow ] value"""
    found = _DECLARATION.match(line.mask)
    if not found or found[1].lower() not in KEYWORDS:
        return None
    keyword = KEYWORDS[found[1].lower()]
    return Declaration(keyword, found[1], bool(found[2]), line.part(found.end()))


def declared(declarations: Iterable[Declaration], keyword: Keyword) -> list[Field]:
    """The value of each declaration that has this keyword."""
    return [each.value for each in declarations if each.keyword == keyword]


def refuse_joined(
    source: Source,
    declarations: Sequence[Declaration],
    in_moves: Container[str],
    further_keywords: Container[str] = (),
) -> None:
    """Refuse `start q0 accept q1`, unless another line shows `accept` to be a name."""
    listed = [each.text for value in declared(declarations, "states") for each in value.parts()]
    names = set(listed) if len(set(listed)) == len(listed) else set()
    names |= {value.text.strip() for value in declared(declarations, "start")}
    for value in (each.value for each in declarations):
        used = (each.start for each in _names_in(value) if each.text in in_moves)
        last_used = max(used, default=-1)
        for found in _INNER_KEYWORD.finditer(value.mask):
            word, keyword = value.part(*found.span(1)), found[1].lower()
            if word.text in in_moves or (word.text in names and not found[2]):
                continue
            message = f"{quoted(word.text)} is in no move, so it seems to begin another declaration"
            if keyword in KEYWORDS or keyword in further_keywords:
                hint = "give each declaration a line of its own"
                raise source.invalid("table-syntax", message, word.span, hint)
            # A rejecting state that no move names changes nothing.
            if keyword in _REJECTING and last_used > word.start:
                hint = "leave the rejecting states out: every state that does not accept is one"
                raise source.invalid("table-syntax", message, word.span, hint)


def _names_in(value: Field) -> list[Field]:
    return [member for part in value.parts(_NAME_IN_LIST) for member in part.members()]


def without_stop(line: Field) -> Field:
    """The line without the comma, semicolon or full stop that ends it."""
    return line.part(0, -1).stripped() if line.mask.endswith((",", *STOPS)) else line


def doubtful_stop(source: Source, field: Field) -> InvalidInput:
    """For a field whose last character ends its line."""
    sign = field.part(len(field.text) - 1)
    message = f"this {quoted(sign.text)} may end the line, or be part of {quoted(field.text)}"
    hint = "delete it, or put quotes around what it is part of"
    refusal = source.invalid("two-readings", message, sign.span, hint)
    deletions = [edit(source, each, "") for each in (sign.span, *_stops(source, sign.text))]
    in_quotes = edit(source, field.span, f'"{field.text}"')
    return offering(
        refusal,
        Offer(f"with {quoted(sign.text)} as the end of each line", deletions),
        Offer(f"with {quoted(sign.text)} as part of {quoted(field.text)}", [in_quotes]),
    )


def _stops(source: Source, sign: str) -> Iterator[Span]:
    """Each such sign that ends a line. One that stands by itself there is a symbol."""
    for text, start in plain_lines(source):
        line = Field.with_bracket_symbols(text, start).stripped()
        if line.mask.endswith(sign) and line.mask[-2:-1].strip(" \t,/"):
            yield line.part(len(line.text) - 1).span


def write_declarations(
    names: Sequence[str],
    starts: Sequence[int],
    accepting: Iterable[int],
    in_moves: Iterable[int],
    *,
    always_list: bool,
) -> list[str]:
    """The lines `states`, `start` and `accept`.

    A reader numbers the starts first, then the states `in_moves`, then the accepting ones. The
    line `states` is left out if that gives the same states in the same order.
    """
    accepting = sorted(accepting)

    def line(keyword: Keyword, states: Iterable[int]) -> str:
        return f"{keyword} {' '.join(write_name(names[state]) for state in states) or '∅'}"

    lines = [line("start", starts), line("accept", accepting)]
    in_order = list(range(len(names)))
    if always_list or list(dict.fromkeys([*starts, *in_moves, *accepting])) != in_order:
        lines.insert(0, line("states", in_order))
    return lines


def state_fields(field: Field, spellings: Container[str]) -> list[Field]:
    """The states in a list or a set. One of the `spellings` is a name, even if it has braces."""
    if field.text in spellings:
        return [field]
    if field.text.strip() in _NO_STATES:
        return []
    states = []
    for part in field.parts():
        states += [part] if part.text in spellings else part.members()
    return states


def read_name(source: Source, field: Field) -> str:
    """A state's name, which is either bare or a JSON string."""
    name = field.text
    if name.startswith('"'):
        try:
            name = json.loads(name, strict=False)
        except ValueError as error:
            message = f"the quoted name {quoted(name)} cannot be read"
            hint = r"close the quotes, and write \" and \\ within them"
            raise source.invalid("table-syntax", message, field.span, hint) from error
    if not fits_xml(name):
        message = f"the name {quoted(name)} has a control character"
        raise source.invalid("table-syntax", message, field.span)
    return name


def write_name(name: str) -> str:
    if _BARE_NAME.fullmatch(name) and name.lower() not in _RESERVED and not UNTIDY.search(name):
        return name
    return json.dumps(name, ensure_ascii=not name.isprintable() or bool(UNTIDY.search(name)))


def without_look_alikes(text: str) -> str:
    """Escape the long dashes and their like, which would be read as what they look like."""
    return UNTIDY.sub(lambda found: ascii(found[0])[1:-1], text)
