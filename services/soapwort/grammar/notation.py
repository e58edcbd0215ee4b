"""Cut a BNF text into rules and words, in the many ways that slides and books print it.

Which words are nonterminals, and whether `aSb` is one symbol or three, is left to `vocabulary`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source, Span
from soapwort.base.tidied import tidied


class Kind(Enum):
    WORD = auto()  # A run of letters, digits and _, with its primes.
    PUNCTUATION = auto()
    BRACKETED = auto()
    QUOTED = auto()
    BAR = auto()
    OPERATOR = auto()  # A bracket or a repetition of EBNF.


class Piece(NamedTuple):
    kind: Kind
    text: str  # Without brackets or quotes, and with ' for any prime.
    span: Span


@dataclass(frozen=True, slots=True)
class WrittenRule:
    left: list[Piece]  # One piece, unless the grammar is not context-free.
    body: list[Piece] = field(default_factory=list)

    @property
    def head(self) -> Piece:
        return self.left[0]

    def alternatives(self) -> list[list[Piece]]:
        found: list[list[Piece]] = [[]]
        for piece in self.body:
            if piece.kind is Kind.BAR:
                found.append([])
            else:
                found[-1].append(piece)
        return found


EMPTY_WORDS = frozenset({"ε", "ϵ", "λ", "Λ", "epsilon", "Epsilon", "EPSILON"})
LETTER = re.compile(r".[₀-₉]*'*")
# U+F0xx are the arrows, ε, λ and prime of the Wingdings and Symbol fonts.
ARROWS = ("::=", "==>", "-->", "->", "–>", "—>", "=>", ":=", "→", "⟶", "⇒", "\uf0e0", "\uf0ae")
PRIMES = str.maketrans({**dict.fromkeys("’′´ʹʼ\uf0a2", "'"), "″": "''", "‴": "'''"})
_SPELLINGS = PRIMES | str.maketrans(dict.fromkeys("\uf065\uf06cɛ𝜀𝜖𝜆", "ε"))
PRIME = "['’′´ʹʼ\uf0a2″‴]"
_OPEN, _CLOSE = "<\u2329\u3008⟨‹", ">\u232a\u3009⟩›"
_BLANK = r"[^\S\r\n]"
BRACKETED = (
    rf"[{_OPEN}]{_BLANK}*+(?P<name>\w(?:[\w.-]|{PRIME}|{_BLANK}++(?=\w)){{0,80}}+)"
    rf"{_BLANK}*+[{_CLOSE}](?P<primes>{PRIME}++(?!\S+['’]))?"
)
ARROW = "|".join(map(re.escape, ARROWS))
_HEAD = re.compile(rf"(?:{BRACKETED}|(?P<word>\w++{PRIME}*+)){_BLANK}*+(?P<arrow>{ARROW})")
_COLON_HEAD = re.compile(rf"(?:{BRACKETED}|\w++{PRIME}*+)\s*+:")
_NUMBERING = re.compile(rf"(?:\(?[0-9]+[.)]|[•·]){_BLANK}*+")
_BRACKETS = re.compile(BRACKETED)
_QUOTED = re.compile(r"""'([^'\r\n]*)'|"([^"\r\n]*)"|[‘’]([^’\r\n]{0,80})’|“([^”\r\n]{0,80})”""")
_VERBATIM = (
    r"""(?<![\w'’])'(?:[^'’\r\n]|’(?! ))*+'|"[^"\r\n]*+\""""
    r"""|“(?=[^”\r\n]{0,80}")[^”\r\n]{0,80}+”"""  # Curly quotes can hold both straight ones.
)
_WORD = re.compile(rf"(?:[\w\uf065\uf06c]++{PRIME}*+)++")
_HEAD_PART = re.compile(
    rf"(?P<arrow>{ARROW})|{BRACKETED}|(?P<word>{_WORD.pattern})|(?P<quoted>{_QUOTED.pattern})|\S"
)
_HYPHENATED = re.compile(r"\w\w++(-\w++)++")
_WORD_BEFORE_QUOTE = re.compile(r"\w++(?='[^'\s][^'\r\n]*')")
_EMPTY_COMMAND = re.compile(r"(\\(var)?epsilon|\\lambda|%empty)\b")
_SPACE = re.compile(rf"(?:{_BLANK}|/\*(?=[\s*])(?s:.*?)(?:\*/|(?P<unclosed>\Z)))*+")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
BARS = "|∣│"
_ALONE = "()[]{},;"


def tidied_grammar(source: Source) -> Source:
    """A terminal in straight quotes may be any character, so it stays as it is."""
    return tidied(source, _VERBATIM)


def written_rules(source: Source, budget: Budget) -> tuple[list[WrittenRule], list[Diagnostic]]:
    cutter = _Cutter(source, budget)
    while cutter.at < len(source.text):
        cutter.line()
    if not cutter.rules:
        hint = "write one rule a line, such as S -> a S b | ε"
        raise source.invalid("grammar-syntax", "the grammar has no rules", Span(0, 0), hint)
    return cutter.rules, cutter.warnings


def split_brackets(piece: Piece, source: Source) -> Iterator[Piece]:
    """Read `< b >` again as the terminals that it is in `a < b > c`."""
    for found in re.finditer(r"\w+|\S", source.text[slice(*piece.span)]):
        kind = Kind.WORD if _WORD.match(found[0]) else Kind.PUNCTUATION
        start = piece.span.start + found.start()
        yield Piece(kind, found[0], Span(start, start + len(found[0])))


class _Cutter:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self.text = source.text
        self.budget = budget
        self.at = 0
        self.count = 0
        self.arrow = ""  # That of the last rule.
        self.said: set[str] = set()  # The warnings that are given only once.
        self.rules: list[WrittenRule] = []
        self.warnings: list[Diagnostic] = []

    def line(self) -> None:
        margin = self.at
        if not self.at_end_of_line():
            self.rule_start(indented=self.at > margin)
            while not self.at_end_of_line():
                if not self.further_rule():
                    self.add(self.piece())
        self.skip(_REST_OF_LINE)
        self.at += 1

    def skip(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def at_end_of_line(self) -> bool:
        start = self.at
        space = self.skip(_SPACE)
        if space and space["unclosed"] is not None:
            opening = self.text.index("/*", start)
            message = "this comment is never closed"
            raise self.source.invalid("grammar-syntax", message, Span(opening, opening + 2))
        if self.at >= len(self.text) or self.text[self.at] in "\r\n":
            return True
        begins_line = start == 0 or self.text[start - 1] in "\r\n"
        if self.text.startswith("//", self.at):
            return begins_line or self.at > start
        return begins_line and self.text[self.at] == "#"

    def rule_start(self, indented: bool) -> None:
        """Read a rule's head, or check that the line goes on with the rule above."""
        numbering = _NUMBERING.match(self.text, self.at)
        start = numbering.end() if numbering else self.at
        if found := _HEAD.match(self.text, start):
            self.begin_rule(found)
            return
        last = self.rules[-1].body[-1:] if self.rules else []
        if self.rules and self.text[self.at] in BARS:
            return
        rest = _REST_OF_LINE.match(self.text, self.at)
        assert rest
        span = Span(*rest.span())
        if self.long_head(start, span.end):
            return
        if self.rules and (not last or last[0].kind is Kind.BAR):
            if indented:
                return
        elif self.rules and indented:
            message = "this line is read as going on with the alternative above"
            hint = "start it with | if it is another alternative"
            self.warnings.append(self.source.warning("grammar-reading", message, span, hint))
            return
        hint = "write a rule as S -> a S b, and start a further alternative with |"
        if _COLON_HEAD.match(self.text, self.at):
            hint = "for rules with a colon, set format to yacc or ebnf; start a title with //"
        elif not self.rules:
            hint = "write a rule as S -> a S b, and start a title or a comment with //"
        raise self.source.invalid("grammar-syntax", "this line has no arrow", span, hint)

    def begin_rule(self, head: re.Match[str]) -> None:
        self.at, self.arrow = head.end(), head["arrow"]
        self.rules.append(WrittenRule([named_piece(head)]))
        self.count_piece()

    def further_rule(self) -> bool:
        """Read the head of a rule that shares its line, as in `S -> AB, A -> a`.

        An arrow may be a terminal too, as in `T -> ( T -> T )`, so something must set it apart.
        """
        body, found = self.rules[-1].body, _HEAD.match(self.text, self.at)
        if not (body and found) or found["arrow"] != self.arrow or body[-1].kind is Kind.BAR:
            return False
        last, gap = body[-1], self.text[body[-1].span.end : self.at]
        separated = last.kind is Kind.PUNCTUATION and last.text in (",", ";") and len(body) > 1
        set_apart = separated or gap not in ("", " ", "\u00a0") or self.arrow == "::="
        if not set_apart or not (found["name"] or found["word"][0].isupper()):
            return False
        # Between rules in columns, a last ; or , is a terminal.
        if separated and len(gap) <= 1:
            self.doubt_once(f"'{last.text}' is read as parting two rules", body.pop().span)
        else:
            arrow = Span(*found.span("arrow"))
            self.doubt_once("this arrow is read as starting another rule on its line", arrow)
        self.begin_rule(found)
        return True

    def doubt_once(self, message: str, span: Span) -> None:
        if message not in self.said:
            self.said.add(message)
            hint = "write one rule a line, or quote it if it is a terminal"
            self.warnings.append(self.source.warning("grammar-reading", message, span, hint))

    def long_head(self, start: int, end: int) -> bool:
        """Read a head of several pieces, if the line has an arrow."""
        parts = _HEAD_PART.finditer(self.text, start, end)
        arrow = next((part for part in parts if part["arrow"]), None)
        if arrow is None:
            return False
        before = self.text[start : arrow.start()].strip()
        if not before or _HYPHENATED.fullmatch(before):
            message = "a rule needs a name before its arrow"
            hint = "put a name with hyphens or blanks in brackets: <expr-list>"
            raise self.source.invalid("grammar-syntax", message, Span(start, arrow.end()), hint)
        left = []
        for part in _HEAD_PART.finditer(self.text, start, arrow.start()):
            self.count_piece()
            left.append(_head_piece(part))
        self.rules.append(WrittenRule(left))
        self.at, self.arrow = arrow.end(), arrow[0]
        return True

    def add(self, piece: Piece) -> None:
        self.rules[-1].body.append(piece)
        self.count_piece()

    def count_piece(self) -> None:
        self.count += 1
        self.budget.check("grammar_symbols", self.count)

    def piece(self) -> Piece:
        start = self.at
        if found := self.skip(_BRACKETS):
            return named_piece(found)
        if found := self.skip(_QUOTED):
            return Piece(Kind.QUOTED, found[found.lastindex or 0], Span(start, self.at))
        if self.skip(_EMPTY_COMMAND):
            return Piece(Kind.WORD, "ε", Span(start, self.at))
        if found := self.skip(self.word_pattern()):
            return Piece(Kind.WORD, found[0].translate(_SPELLINGS), Span(start, self.at))
        self.at += 1
        if self.text.startswith("||", start):
            self.at += 1
        elif self.text[start] in BARS:
            return Piece(Kind.BAR, "|", Span(start, self.at))
        elif self.text[start] not in _ALONE:
            while self.punctuation_goes_on():
                self.at += 1
        return Piece(Kind.PUNCTUATION, self.text[start : self.at], Span(start, self.at))

    def word_pattern(self) -> re.Pattern[str]:
        """In `'a'S'b'`, the quote after S opens a terminal: it is no prime."""
        body = self.rules[-1].body
        after_quote = body and body[-1].kind is Kind.QUOTED and body[-1].span.end == self.at
        between = after_quote and _WORD_BEFORE_QUOTE.match(self.text, self.at)
        return _WORD_BEFORE_QUOTE if between else _WORD

    def punctuation_goes_on(self) -> bool:
        char = self.text[self.at : self.at + 1]
        if not char or char.isspace() or char in _ALONE + BARS:
            return False
        return not any(each.match(self.text, self.at) for each in (_WORD, _BRACKETS, _QUOTED))


def _head_piece(found: re.Match[str]) -> Piece:
    if found["quoted"]:
        return Piece(Kind.QUOTED, found[0][1:-1], Span(*found.span()))
    if found["name"] or found["word"]:
        return named_piece(found)
    return Piece(Kind.PUNCTUATION, found[0], Span(*found.span()))


def named_piece(found: re.Match[str]) -> Piece:
    if found["name"] is None:
        return Piece(Kind.WORD, found["word"].translate(_SPELLINGS), Span(*found.span("word")))
    name = " ".join(found["name"].split()) + (found["primes"] or "")
    return Piece(Kind.BRACKETED, name.translate(_SPELLINGS), Span(*found.span()))
