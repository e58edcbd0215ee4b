"""Cut an EBNF text into rules and pieces. What its punctuation means is left to `dialects`.

A rule starts where a line, or what follows a `;` or `.`, starts with a name and the sign that the
first rule has. So rules may span lines, and need no closing sign.
"""

import re
from collections.abc import Iterator

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.source import Source, Span
from soapwort.grammar.ebnf.characters import CODE, character, class_members, is_class
from soapwort.grammar.notation import (
    ARROW,
    BARS,
    BRACKETED,
    PRIME,
    Kind,
    Piece,
    WrittenRule,
    named_piece,
)

_COMMENT = (
    r"\(\*(?!\s*+\|)(?s:.*?)\*\)|/\*(?s:.*?)\*/|//[^\r\n]*+|(?<![^\r\n])[ \t]*+#(?!x\w)[^\r\n]*+"
    r"|\[\s?(?i:wfc|vc):[^\]\r\n]{0,200}+\]"
)
_SPACE = re.compile(rf"(?:{_COMMENT}|[\r\n]|[^\S\r\n]++)*+")
_WORD = rf"[\w\uf065\uf06c]++(?:-\w++)*+(?:{PRIME}++(?![^\s'|)\]}}]{{1,20}}'(?!\w)))?"
_NUMBERING = r"(?:(?:\[[0-9]++[a-z]?\]|\(?[0-9]++[.)])[^\S\r\n]*+)?"
_HEAD = re.compile(
    rf"{_NUMBERING}(?:{BRACKETED}|(?P<word>{_WORD}(?: {_WORD}){{0,8}}+))\s*+(?P<sign>{ARROW}|=|:)"
)
_PIECE = re.compile(
    rf"""{BRACKETED}|(?P<empty>\\(?:var)?epsilon\b|\\lambda\b|%empty\b)|(?P<word>{_WORD})
    |(?P<escaped>(?:"\\["\\nrt]"|'\\['\\nrt]'|"{{4}})(?![^\s|,;.)\]}}*+?]))
    |(?P<quoted>'[^'\r\n]*+'|"[^"\r\n]*+"|`[^`\r\n]*+`|[‘’][^’\r\n]{{0,80}}+’|“[^”\r\n]{{0,80}}+”)
    |(?P<code>{CODE.replace("#", "[#]")})|(?P<unclosed>['"]|/\*|\(\*(?!\s*+\|))
    |(?P<bar>[{BARS}](?![|]))|[|][|]|[][(){{}},;]
    |(?<=['")\]}}*+?])[*+?]|[*+?](?!=|(?<=[+])[+])
    |.(?:[^\w\s\][(){{}},;'"`‘“<#{BARS}])*+""",
    re.VERBOSE,
)
# The second choice is for a class that ends in a backslash of its own, as the W3C's may.
_CLASS = re.compile(
    r"\[(?=[^\]\r\n]{1,800}+\])((?:\\.|[^\\\]\r\n]){1,400}+|[^\]\r\n]{1,400}+)\](?P<repeated>[*+])?"
)
_SPECIAL = re.compile(r"\?([^?\r\n]{1,200})\?")
_STRINGS = re.compile(r"""'[^'\r\n]*+'|"[^"\r\n]*+\"""")
_BRACES = re.compile(r"\{|>\s*+::=")


def first_sign(text: str) -> str | None:
    """The arrow, = or colon after the first rule's head."""
    space = _SPACE.match(text)
    head = _HEAD.match(text, space.end() if space else 0)
    return head["sign"] if head else None


class Scanner:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self.text = source.text
        self.budget = budget
        self.at = 0
        self.rules: list[WrittenRule] = []
        self.warnings: list[Diagnostic] = []
        self.sign = ""
        bare = _STRINGS.sub(" ", self.text)
        # The W3C has `x?` and `x*` for `[x]` and `{x}`, which leaves square brackets to classes.
        self.has_braces = bool(_BRACES.search(bare))
        self.names = set(re.findall(r"\w[\w-]*+", _CLASS.sub(" ", bare)))

    def scan(self) -> None:
        count = 0
        while True:
            after_break = self.skip_space()
            if self.at == len(self.text):
                break
            if not self.head(after_break):
                pieces = list(self.pieces())
                self.rules[-1].body.extend(pieces)
                count += len(pieces)
            self.budget.check("grammar_symbols", count + len(self.rules))
        if not self.rules:
            raise self.source.invalid("grammar-syntax", "the grammar has no rules", Span(0, 0))

    def skip_space(self) -> bool:
        """Whether a line ended."""
        space = _SPACE.match(self.text, self.at)
        assert space
        self.at = space.end()
        return "\n" in space[0] or "\r" in space[0]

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
        usual = self.sign == "::=" and not self.has_braces
        if found and is_class(found[1], self.names, usual or bool(found["repeated"])):
            yield from self.character_class(found[1], Span(self.at, found.end(1) + 1))
        elif (found := _SPECIAL.match(self.text, self.at)) and self.may_be_special():
            # ISO's special sequence says in prose what a token is.
            self.at = found.end()
            yield Piece(Kind.QUOTED, found[1].strip(), Span(*found.span()))
        else:
            yield self.piece()

    def may_be_special(self) -> bool:
        body = self.rules[-1].body
        return self.sign == "=" and (not body or body[-1].kind is Kind.BAR or self.follows(*",([{"))

    def character_class(self, inside: str, span: Span) -> Iterator[Piece]:
        self.at = span.end
        if members := class_members(inside):
            yield from choice_of(members, span)
            return
        message = f"the class {quoted(f'[{inside}]')} is read as one terminal"
        hint = "its members cannot be listed, so name a lexer's token here"
        self.warnings.append(self.source.warning("grammar-reading", message, span, hint))
        yield Piece(Kind.QUOTED, f"[{inside}]", span)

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


def choice_of(members: list[str], span: Span) -> Iterator[Piece]:
    """The pieces of `("a" | "b" | …)`."""
    for count, member in enumerate(members):
        yield Piece(Kind.BAR, "|", span) if count else Piece(Kind.OPERATOR, "(", span)
        yield Piece(Kind.QUOTED, member, span)
    yield Piece(Kind.OPERATOR, ")", span)
