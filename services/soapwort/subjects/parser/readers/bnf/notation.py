"""Cut a BNF text into rules and words, in the many ways that slides and books print it.

Which words are nonterminals, and whether `aSb` is one symbol or three, is left to later steps.
"""

import re
from functools import cached_property

from soapwort.base.budget import Budget
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.limits import GRAMMAR_SYMBOLS
from soapwort.subjects.parser.readers.bnf.comments import (
    sign_starts_comment,
    slashes_start_comment,
    starts_remark,
)
from soapwort.subjects.parser.readers.bnf.empty_word import EMPTY_PHRASE
from soapwort.subjects.parser.readers.bnf.signs import with_other_bars, without_closers
from soapwort.subjects.parser.readers.forks import Forks, Question
from soapwort.subjects.parser.readers.pieces import EDGE, SPELLINGS, Kind, Piece, WrittenRule
from soapwort.text.tidied import tidied

# U+F0xx are the arrows of the Wingdings and Symbol fonts.
ARROWS = ("::=", "==>", "-->", "->", "–>", "—>", "=>", ":=", "→", "⟶", "⇒", "\uf0e0", "\uf0ae")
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
_NUMBERING = re.compile(rf"(?:\(?[0-9]+[.)]|[•·]|[-*] ){_BLANK}*+")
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
_EMPTY_PHRASE = re.compile(EMPTY_PHRASE)
_SPACE = re.compile(rf"(?:{_BLANK}|/\*(?=[\s*])(?s:.*?)(?:\*/|(?P<unclosed>\Z)))*+")
_REST_OF_LINE = re.compile(r"[^\r\n]*+")
_OTHER_COMMENT = re.compile(r"#|%(?!empty)|--")
_LINE_HEAD = re.compile(rf"(?<![^\r\n]){_BLANK}*+(?:{_NUMBERING.pattern})?{_HEAD.pattern}")
_LAST_DOT = re.compile(rf"(?<!\.)\.{_BLANK}*+(?![^\r\n])")
_EQUATION_NUMBER = re.compile(rf"(?:(?<={_BLANK}{_BLANK})|(?<=\t))\([0-9]++\){_BLANK}*+(?![^\r\n])")
_TITLE = re.compile(r"\A\{|[:=]")
_DERIVES = ("=>", "==>", "⇒")
BARS = "|∣│¦｜"
_ALONE = "()[]{},;"
_NEXT_PIECE = "|".join(
    each.pattern for each in (_WORD, _BRACKETS, _QUOTED, _LAST_DOT, _EMPTY_PHRASE)
)
_MORE_PUNCTUATION = re.compile(rf"(?:(?!{_NEXT_PIECE})[^\s{re.escape(_ALONE + BARS)}])*+")


def tidied_grammar(source: Source) -> Source:
    """A terminal in straight quotes may be any character, so it stays as it is."""
    return tidied(source, _VERBATIM)


def written_rules(source: Source, budget: Budget, forks: Forks) -> list[WrittenRule]:
    cutter = _Cutter(source, budget, forks)
    while cutter.at < len(source.text):
        cutter.line()
    if not cutter.rules:
        hint = "write one rule a line, such as S -> a S b | ε"
        raise source.invalid("grammar-syntax", "the grammar has no rules", Span(0, 0), hint)
    return with_other_bars(source, without_closers(source, cutter.rules, forks), forks)


class _Cutter:
    def __init__(self, source: Source, budget: Budget, forks: Forks) -> None:
        self.source = source
        self.text = source.text
        self.budget = budget
        self.forks = forks
        self.at = 0
        self.count = 0
        self.arrow = ""  # That of the last rule.
        self.depth = 0  # Of the parentheses in the last alternative.
        self.rules: list[WrittenRule] = []

    @cached_property
    def heads(self) -> set[str]:
        return {named_piece(found).text for found in _LINE_HEAD.finditer(self.text)}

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
            raise self.source.invalid("grammar-syntax", message, Span(opening, opening + len("/*")))
        if self.at >= len(self.text) or self.text[self.at] in "\r\n":
            return True
        if start == 0 or self.text[start - 1] in "\r\n":
            return self.text.startswith(("//", "#", "```"), self.at)
        rule = self.rules[-1]
        if self.text.startswith("//", self.at):
            return slashes_start_comment(self.source, self.at, rule, self.heads, self.forks)
        if sign := _OTHER_COMMENT.match(self.text, self.at):
            return sign_starts_comment(
                self.source, Span(*sign.span()), rule, self.heads, self.forks
            )
        if rule.body and _EQUATION_NUMBER.match(self.text, self.at):
            return True
        return starts_remark(self.source, self.at, rule, self.heads, self.forks)

    def rule_start(self, indented: bool) -> None:
        """Read a rule's head, or check that the line goes on with the rule above."""
        numbering = _NUMBERING.match(self.text, self.at)
        start = numbering.end() if numbering else self.at
        if found := _HEAD.match(self.text, start):
            self.begin_rule([named_piece(found)], found)
            return
        if self.rules and self.text[self.at] in BARS:
            self.leading_bar()
            return
        # Some books print a head only once, above a column of arrows.
        if self.rules and self.text.startswith(self.arrow, start):
            self.at = start + len(self.arrow)
            self.add(Piece(Kind.BAR, "|", Span(start, self.at)))
            return
        rest = _REST_OF_LINE.match(self.text, self.at)
        assert rest
        span = Span(*rest.span())
        if self.long_head(start, span.end):
            return
        if self.rules and indented:
            if self.last().kind is not Kind.BAR and self.ask(Question.NEW_ALTERNATIVE, span):
                self.add(Piece(Kind.BAR, "|", Span(self.at, self.at)))
            return
        hint = "write a rule as S -> a S b, and start a further alternative with |"
        if _COLON_HEAD.match(self.text, self.at):
            hint = "for rules with a colon, set format to yacc or ebnf; start a title with //"
        elif not self.rules:
            hint = "write a rule as S -> a S b, and start a title or a comment with //"
        raise self.source.invalid("grammar-syntax", "this line has no arrow", span, hint)

    def last(self) -> Piece:
        body = self.rules[-1].body
        return body[-1] if body else EDGE

    def ask(self, question: Question, span: Span) -> bool:
        return self.forks.ask(question, self.source, span)

    def leading_bar(self) -> None:
        """After an arrow or a bar that ends its line, it may only line the alternatives up."""
        last = self.last()
        above = self.rules[-1].left[-1] if last is EDGE else last
        if last.kind is not Kind.BAR or "/" in self.text[above.span.end : self.at]:
            return
        if self.ask(Question.NEEDLESS_BAR, Span(self.at, self.at + 1)):
            self.at += 1

    def begin_rule(self, left: list[Piece], head: re.Match[str]) -> None:
        if self.rules and head["arrow"] in _DERIVES and self.arrow not in _DERIVES:
            message = "this arrow may start a rule, or a derivation"
            hint = "give every rule the same arrow, and start a comment with //"
            raise self.source.invalid("grammar-syntax", message, Span(*head.span("arrow")), hint)
        self.at, self.arrow, self.depth = head.end(), head["arrow"], 0
        self.rules.append(WrittenRule(left))
        self.count_piece()

    def further_rule(self) -> bool:
        """Read the head of a rule that shares its line, as in `S -> AB, A -> a`.

        An arrow may be a terminal too, as in `T -> ( T -> T )` and `E -> fun x -> E`.
        """
        body, last, found = self.rules[-1].body, self.last(), _HEAD.match(self.text, self.at)
        is_inside = (self.depth > 0 and len(body) > 2) or last.is_sign("(")
        if not found or found["arrow"] != self.arrow or last.kind is Kind.BAR or is_inside:
            return False
        head, gap = named_piece(found), self.text[last.span.end : self.at]
        is_variable = _is_variable(head)
        if not is_variable and _is_variable(self.rules[0].head):
            return False
        separated = last.is_sign(",", ";") and len(body) > 1
        set_apart = separated or gap not in ("", " ") or self.arrow == "::="
        if not ((set_apart and is_variable) or self.ask(Question.NEW_RULE, Span(*found.span()))):
            return False
        # Between rules in columns, a last ; may be a terminal.
        in_columns = last.text == ";" and len(gap) > 1
        if separated and (not in_columns or self.ask(Question.CLOSER, last.span)):
            body.pop()
        self.begin_rule([head], found)
        return True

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
        if _TITLE.search(before):
            message, hint = "only a head may come before an arrow", "start a title with //"
            raise self.source.invalid("grammar-syntax", message, Span(start, arrow.start()), hint)
        left = []
        for part in _HEAD_PART.finditer(self.text, start, arrow.start()):
            self.count_piece()
            left.append(_head_piece(part))
        self.begin_rule(left, arrow)
        return True

    def add(self, piece: Piece) -> None:
        self.rules[-1].body.append(piece)
        if piece.kind is Kind.BAR:
            self.depth = 0
        elif piece.is_sign("(", ")"):
            self.depth += 1 if piece.text == "(" else -1
        self.count_piece()

    def count_piece(self) -> None:
        self.count += 1
        self.budget.check(GRAMMAR_SYMBOLS, self.count)

    def piece(self) -> Piece:
        start = self.at
        if found := self.skip(_BRACKETS):
            return named_piece(found)
        if found := self.skip(_QUOTED):
            return Piece(Kind.QUOTED, found[found.lastindex or 0], Span(start, self.at))
        if self.skip(_EMPTY_PHRASE):
            return Piece(Kind.WORD, "ε", Span(start, self.at))
        if found := self.skip(self.word_pattern()):
            return Piece(Kind.WORD, found[0].translate(SPELLINGS), Span(start, self.at))
        self.at += 1
        if self.text.startswith("||", start):
            self.at += 1
        elif self.text[start] in BARS:
            return Piece(Kind.BAR, "|", Span(start, self.at))
        elif self.text[start] not in _ALONE:
            self.skip(_MORE_PUNCTUATION)
        return Piece(Kind.PUNCTUATION, self.text[start : self.at], Span(start, self.at))

    def word_pattern(self) -> re.Pattern[str]:
        """In `'a'S'b'`, the quote after S opens a terminal: it is no prime."""
        body = self.rules[-1].body
        after_quote = body and body[-1].kind is Kind.QUOTED and body[-1].span.end == self.at
        between = after_quote and _WORD_BEFORE_QUOTE.match(self.text, self.at)
        return _WORD_BEFORE_QUOTE if between else _WORD


def _is_variable(head: Piece) -> bool:
    return head.kind is Kind.BRACKETED or head.text[:1].isupper()


def _head_piece(found: re.Match[str]) -> Piece:
    if found["quoted"]:
        return Piece(Kind.QUOTED, found[0][1:-1], Span(*found.span()))
    if found["name"] or found["word"]:
        return named_piece(found)
    return Piece(Kind.PUNCTUATION, found[0], Span(*found.span()))


def named_piece(found: re.Match[str]) -> Piece:
    if found["name"] is None:
        return Piece(Kind.WORD, found["word"].translate(SPELLINGS), Span(*found.span("word")))
    name = " ".join(found["name"].split()) + (found["primes"] or "")
    return Piece(Kind.BRACKETED, name.translate(SPELLINGS), Span(*found.span()))
