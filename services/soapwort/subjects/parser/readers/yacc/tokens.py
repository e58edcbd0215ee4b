"""The tokens of a yacc or bison file, up to its second %%. A block of code is one token.

Cost: linear. Code is crossed from brace to brace, past its strings and comments.
"""

import re
import sys
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import character_name
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span


class Token(NamedTuple):
    kind: str  # The name of a group of _TOKEN, or `head` for a name before a colon.
    text: str
    start: int
    end: int

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


_NAME = r"(?:[^\W\d]|\.)[\w.-]*+"
_SPACE = r"(?:\s++|//[^\r\n]*+|/\*(?s:.*?)\*/|(?<![^\r\n])\#line[^\r\n]*+)*+"
_STRING = r'"(?:\\.|[^"\\\r\n])*+"'
# Types in <>, named references in [] and commas say nothing about the language.
_TOKEN = re.compile(
    rf"""{_SPACE}(?:
      (?P<string>{_STRING}) | _\(\s*+(?P<translated>{_STRING})\s*+\)
    | (?P<lemon>::=) | (?P<grmtools>{_NAME}(?:(?<=-)|\s*+-)>)
    | (?P<head>{_NAME}){_SPACE}(?:\[\s*+{_NAME}\s*+\]{_SPACE})?:(?!:=)
    | (?P<name>{_NAME})
    | (?P<bar>\|) | (?P<semicolon>;)
    | (?P<char>'(?:\\.|[^'\\\r\n])++')
    | (?P<code>(?:%\?\s*+)?\{{) | (?P<prologue>%\{{) | (?P<section>%%)
    | (?P<directive>%[a-zA-Z][\w-]*+)
    | (?P<number>0[xX][0-9a-fA-F]++|[0-9]++)
    | (?P<tag><) | (?P<ignored>\[\s*+{_NAME}\s*+\]|[,=])
    | (?P<end>\Z) | (?P<stray>/\*|.))""",
    re.VERBOSE,
)
# A quote that opens no short literal is a digit separator, as in 1'000. Backquotes are Go's.
_OPAQUE = (
    r""""(?:\\(?:\r\n|.)|[^"\\\r\n])*+"?|'(?:\\.[^'\r\n]{0,9}|[^'\\\r\n])'|`[^`]*+`"""
    r"|//[^\r\n]*+|/\*.*?(?:\*/|\Z)"
)
_BRACKETS = {
    "code": re.compile(rf"(?P<open>\{{)|(?P<close>\}})|{_OPAQUE}", re.DOTALL),
    "prologue": re.compile(rf"(?P<close>%\}})|{_OPAQUE}", re.DOTALL),
    "tag": re.compile(r"->|(?P<open><)|(?P<close>>)"),
}
_GRMTOOLS = (
    "%grmtools",
    "%epp",
    "%avoid_insert",
    "%actiontype",
    "%expect-unused",
    "%implicit_tokens",
)
_REFUSALS = {
    "lemon": (
        "this is a Lemon grammar or BNF, not yacc, and Lemon's are not supported",
        "write yacc's rules as expr : expr PLUS term ; or set format to bnf",
    ),
    "grmtools": (
        "this is a grmtools grammar or BNF, not yacc, and those of grmtools are not supported",
        "remove its own directives and the types after ->, or set format to bnf",
    ),
}
_ESCAPE = re.compile(r"\\(?:([0-7]{1,3})|(?:x|u(?=\w{4})|U)([0-9a-fA-F]{1,8})|(.))")
_LETTER_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
# Reading a token, and passing a bracket, string or comment in code, in units of `work`.
_WORK_PER_TOKEN, _WORK_PER_CODE_MATCH = 50, 10


def scan(source: Source, budget: Budget) -> list[Token]:
    text, meter = source.text, Meter(budget)
    tokens: list[Token] = []
    at, sections, in_rules = 0, 0, False
    while True:
        found = _TOKEN.match(text, at)
        assert found
        kind = found.lastgroup or ""
        token, at = Token(kind, found[kind], *found.span(kind)), found.end()
        meter.spend(_WORK_PER_TOKEN)
        if kind == "section":
            sections += 1
        elif kind == "head":
            in_rules = True
        if kind == "end" or (kind == "section" and (in_rules or sections == 2)):
            return tokens
        if kind in _BRACKETS:
            at = _block_end(source, token, meter)
        elif kind in ("stray", *_REFUSALS) or (kind == "directive" and token.text in _GRMTOOLS):
            raise _refusal(source, token)
        if kind not in ("ignored", "tag", "prologue"):
            tokens.append(token._replace(kind="string") if kind == "translated" else token)


def unquoted(literal: str) -> str:
    """The text of a character or string literal, with C's escapes."""
    return _ESCAPE.sub(_unescaped, literal[1:-1])


def _unescaped(found: re.Match[str]) -> str:
    octal, hexadecimal, letter = found.groups()
    if letter:
        return _LETTER_ESCAPES.get(letter, letter)
    return chr(min(int(octal, 8) if octal else int(hexadecimal, 16), sys.maxunicode))


def _block_end(source: Source, opener: Token, meter: Meter) -> int:
    depth = 1
    for found in _BRACKETS[opener.kind].finditer(source.text, opener.end):
        meter.spend(_WORK_PER_CODE_MATCH)
        if found.lastgroup == "open":
            depth += 1
        elif found.lastgroup == "close":
            depth -= 1
        if not depth:
            return found.end()
    raise source.invalid("yacc-syntax", f"this '{opener.text[-2:]}' is never closed", opener.span)


def _refusal(source: Source, token: Token) -> InvalidInput:
    if token.kind != "stray":
        message, hint = _REFUSALS.get(token.kind, _REFUSALS["grmtools"])
        return source.invalid("yacc-dialect", message, token.span, hint)
    if token.text in ("/*", "'", '"'):
        what = "comment" if token.text == "/*" else "quote"
        return source.invalid("yacc-syntax", f"this {what} is never closed", token.span)
    message = f"{character_name(token.text)} has no meaning in yacc"
    hint = "put a terminal in straight quotes, as '+'"
    return source.invalid("yacc-syntax", message, token.span, hint)
