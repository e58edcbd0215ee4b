"""Cut an EBNF text into rules and pieces. What its punctuation means is left to `dialects`.

A rule starts where a line, or what follows a `;` or `.`, starts with a name and the sign that the
first rule has. So rules may span lines, and need no closing sign.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.comments import slashes_start_comment
from soapwort.subjects.parser.readers.bnf.empty_word import EMPTY_PHRASE
from soapwort.subjects.parser.readers.bnf.notation import ARROW, BARS, BRACKETED, PRIME, named_piece
from soapwort.subjects.parser.readers.ebnf.brackets import Brackets
from soapwort.subjects.parser.readers.ebnf.characters import (
    CODE,
    MAX_MEMBERS,
    character,
    class_ranges,
)
from soapwort.subjects.parser.readers.forks import Forks
from soapwort.subjects.parser.readers.pieces import Kind, Piece, WrittenRule, choice_of
from soapwort.text.charset import CharSet

# The groups (* | /) and (* F) start with the terminal *.
_COMMENT_OPENS = r"\(\*(?!\s*+(?:\||\w++\s*+\)))"
_BLOCK_COMMENT = (
    _COMMENT_OPENS + r"(?s:.*?)\*\)|/\*(?s:.*?)\*/|\[\s?(?i:wfc|vc):[^\]\r\n]{0,200}+\]"
)
# Some W3C grammars have @terminals as the heading of their rules for tokens.
_LINE_COMMENT = r"(?<![^\r\n])[ \t]*+(?://|@terminals\b|#(?!x\w))[^\r\n]*+"
_SPACE = re.compile(rf"(?:{_BLOCK_COMMENT}|{_LINE_COMMENT}|[\r\n]|[^\S\r\n]++)*+")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
_WORD = rf"[\w\uf065\uf06c]++(?:-\w++)*+(?:{PRIME}++(?![^\s'|)\]}}]{{1,20}}'(?!\w)))?"
_NUMBERING = r"(?:(?:\[[0-9]++[a-z]?\]|\(?[0-9]++[.)])[^\S\r\n]*+)?"
_HEAD = re.compile(
    rf"{_NUMBERING}(?:{BRACKETED}|(?P<word>{_WORD}(?: {_WORD}){{0,8}}+))\s*+(?P<sign>{ARROW}|=|:)"
)
_PIECE = re.compile(
    rf"""{BRACKETED}|(?P<empty>{EMPTY_PHRASE})|(?P<word>{_WORD})
    |(?P<escaped>(?:"\\["\\nrt]"|'\\['\\nrt]'|"{{4}})(?![^\s|,;.)\]}}*+?]))
    |(?P<quoted>'[^'\r\n]*+'|"[^"\r\n]*+"|`[^`\r\n]*+`|[‘’][^’\r\n]{{0,80}}+’|“[^”\r\n]{{0,80}}+”)
    |(?P<code>{CODE.replace("#", "[#]")})|(?P<unclosed>['"]|/\*|{_COMMENT_OPENS})
    |(?P<bar>[{BARS}](?![|]))|[|][|]|[][(){{}},;]
    |(?<=['")\]}}*+?])[*+?]|[*+?](?!=|(?<=[+])[+])
    |.(?:[^\w\s\][(){{}},;'"`‘“<#{BARS}])*+""",
    re.VERBOSE,
)
# A class may end in a backslash of its own, as the W3C's do.
_ESCAPE = r"\\(?!\] ?- ?\[|\][*+?]?(?![^\s)]))."
_CLASS = re.compile(
    rf"\[(?=[^\]\r\n]{{1,800}}+\])((?:{_ESCAPE}|[^\\\]\r\n]){{1,400}}+|[^\]\r\n]{{1,400}}+)\]"
    r"(?P<repeated>[*+?])?"
)
_MINUS = re.compile(r"[ \t]*+-[ \t]*+(?=\[)")
_SHORTHAND = re.compile(r"(?<!\\)\\[dswpDSWP]|\[:\w++:")
_SPECIAL = re.compile(r"\?([^?\r\n]{1,200})\?")
_COUNT = re.compile(r"(?<=\S)\{[0-9]++(?:,[0-9]*+)?\}")
# What a first look at the text tells apart, so that a quote or a brace in a class is only a member.
_OUTLINE = re.compile(
    rf"""{_BLOCK_COMMENT}|{_LINE_COMMENT}|//[^\r\n]*+|(?P<bracket>{_CLASS.pattern})
    |(?P<string>(?<!\w)'[^'\r\n]*+'|"[^"\r\n]*+")|(?P<name>\w[\w-]*+)|(?P<open>/\*|{_COMMENT_OPENS})
    |(?P<option>\{{|>\s*+::=)|(?<=\S)(?P<postfix>[*+?])""".replace("\n    ", "")
)


def first_sign(text: str) -> str | None:
    """The arrow, = or colon after the first rule's head."""
    space = _SPACE.match(text)
    head = _HEAD.match(text, space.end() if space else 0)
    return head["sign"] if head else None


class Scanner:
    def __init__(self, source: Source, budget: Budget, forks: Forks) -> None:
        self.source = source
        self.text = source.text
        self.budget = budget
        self.at = 0
        self.rules: list[WrittenRule] = []
        self.classes: dict[str, CharSet] = {}  # Those that are too large to list.
        self.sign = ""
        self.forks = forks
        outline = list(takewhile(lambda found: not found["open"], _OUTLINE.finditer(self.text)))
        self.brackets = Brackets(source, outline, forks)

    def scan(self) -> None:
        count = 0
        while True:
            after_break = self.skip_space()
            if self.at == len(self.text):
                break
            if not self.head(after_break):
                pieces = list(self.pieces())
                for piece in pieces:
                    self.source.refuse_undecoded(piece.span)
                self.rules[-1].body.extend(pieces)
                count += len(pieces)
            self.budget.check(GRAMMAR_SYMBOLS, count + len(self.rules))
        if not self.rules:
            raise self.source.invalid("grammar-syntax", "the grammar has no rules", Span(0, 0))

    def skip_space(self) -> bool:
        """Whether a line ended."""
        start = self.at
        self.skip(_SPACE)
        while self.text.startswith("//", self.at) and self.at_comment():
            self.skip(_REST_OF_LINE)
            self.skip(_SPACE)
        return any(end in self.text[start : self.at] for end in "\r\n")

    def skip(self, pattern: re.Pattern[str]) -> None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()

    def at_comment(self) -> bool:
        if self.brackets.has_strings or not self.rules:
            return True
        names = self.brackets.names
        return slashes_start_comment(self.source, self.at, self.rules[-1], names, self.forks)

    def head(self, after_break: bool) -> bool:
        if self.rules and not (after_break or self.follows(";", ".")):
            return False
        found = _HEAD.match(self.text, self.at)
        if not self.rules:
            if not found:
                message, hint = "a rule must start here", 'write it as list = item { "," item } ;'
                raise self.source.invalid("grammar-syntax", message, Span(self.at, self.at), hint)
            self.sign = found["sign"]
        elif not found or not self.defines(found["sign"]):
            return False
        self.rules.append(WrittenRule([named_piece(found)]))
        self.at = found.end()
        return True

    def defines(self, sign: str) -> bool:
        """Under an arrow, a line such as `id := expr` or `id = expr` goes on with the rule."""
        return sign == self.sign or sign not in ("=", ":", ":=")

    def follows(self, *signs: str) -> bool:
        body = self.rules[-1].body
        return bool(body) and body[-1].kind is Kind.PUNCTUATION and body[-1].text in signs

    def pieces(self) -> Iterator[Piece]:
        found = _CLASS.match(self.text, self.at)
        if count := _COUNT.match(self.text, self.at):
            message = f"{quoted(count[0])} may be a count, or repeat a digit"
            hint = "write the copies out, or quote the digit"
            raise self.source.invalid("grammar-syntax", message, Span(*count.span()), hint)
        if found and self.brackets.is_class(found, self.sign):
            yield from self.character_class(found)
        elif (found := _SPECIAL.match(self.text, self.at)) and self.may_be_special():
            # ISO's special sequence says in prose what a token is.
            self.at = found.end()
            yield Piece(Kind.QUOTED, found[1].strip(), Span(*found.span()))
        else:
            yield self.piece()

    def may_be_special(self) -> bool:
        body = self.rules[-1].body
        return self.sign == "=" and (not body or body[-1].kind is Kind.BAR or self.follows(*",([{"))

    def character_class(self, found: re.Match[str]) -> Iterator[Piece]:
        """A class, less any that are subtracted from it."""
        members, ranges = self.members(found)
        while (minus := _MINUS.match(self.text, self.at)) and (
            other := _CLASS.match(self.text, minus.end())
        ):
            members -= self.members(other)[0]
        span = Span(found.start(), self.at)
        name = self.text[span.start : span.end]
        if not members:
            raise self.source.invalid("grammar-syntax", f"the class {quoted(name)} is empty", span)
        if len(members) > MAX_MEMBERS:
            self.classes[name] = members
            yield Piece(Kind.CLASS, name, span)
            return

        def written_order(char: str) -> int:
            return next((n for n, (low, high) in enumerate(ranges) if low <= char <= high), 0)

        yield from choice_of(sorted(members.in_order(), key=written_order), span)

    def members(self, found: re.Match[str]) -> tuple[CharSet, list[tuple[str, str]]]:
        inside, self.at = found[1], found.end(1) + 1
        is_negated = inside.startswith("^") and len(inside) > 1
        ranges = class_ranges(inside[1:] if is_negated else inside, self.sign == "::=")
        if _SHORTHAND.search(inside) or any(first > last for first, last in ranges):
            message = "a class holds only characters, and ranges that go upwards"
            raise self.source.invalid("grammar-syntax", message, Span(found.start(), self.at))
        members = CharSet.of_ranges((ord(first), ord(last) + 1) for first, last in ranges)
        return (~members if is_negated else members), ranges

    def piece(self) -> Piece:
        found = _PIECE.match(self.text, self.at)
        assert found
        self.at, text, span = found.end(), found[0], Span(*found.span())
        match found.lastgroup:
            case "name" | "primes" | "word":
                return named_piece(found)
            case "empty":
                return Piece(Kind.WORD, "ε", span)
            case "escaped":
                return Piece(Kind.QUOTED, character(text[1:-1]), span)
            case "quoted":
                return Piece(Kind.QUOTED, text[1:-1], span)
            case "code":
                return Piece(Kind.QUOTED, character(text), span)
            case "bar":
                return Piece(Kind.BAR, "|", span)
            case "unclosed":
                message = f"this {'comment' if '*' in text else 'quote'} is never closed"
                raise self.source.invalid("grammar-syntax", message, span)
            case _:
                return Piece(Kind.PUNCTUATION, text, span)
