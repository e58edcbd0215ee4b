"""Cut a regex into tokens, each with what it means to a programmer and what it means in a book.

Both meanings are written in the practical syntax. A token's `convention` is the one that its author
must follow for the book's meaning to hold.

Cost: linear.
"""

import re
import sys
import unicodedata
from collections.abc import Container, Iterator
from enum import Enum, auto
from typing import NamedTuple

from soapwort.base.pasted import PASTED, UNSEEN, as_typed
from soapwort.base.source import Span
from soapwort.subjects.automata.readers.regexes.parser import COUNT
from soapwort.text.machine_text import EMPTY_WORD_NAMES


class Role(Enum):
    OPERAND = auto()
    OPEN = auto()
    CLOSE = auto()
    UNION = auto()
    JOIN = auto()
    REPEAT = auto()
    PLUS = auto()
    BLANK = auto()


class Convention(Enum):
    """A way of writing that books have and programs lack.

    Each value says how a regex is read with it, how it is read without, and how to choose.
    """

    PRINTED = (
        "a book's signs",
        "each sign and blank standing for itself",
        "state the syntax: textbook, course or practical",
    )
    # Plain characters that their place gives away, such as a + or a U between blanks.
    EVIDENT = ("a book's signs", PRINTED[1], "state the syntax: textbook or practical")
    PLUS = (
        "+ as union",
        "+ as repetition",
        "write | for union and ^+ for repetition, or state the syntax: textbook or practical",
    )
    BLANKS = (
        "blanks ignored",
        "blanks as symbols",
        r"remove them or write each as '\ ', or state the syntax: course or practical",
    )
    UNION_WORD = ("this as union", "this as letters", "write | for union, or [U] for a letter")
    EMPTY_WORD = (
        "this as the empty word",
        "this as itself",
        "write ε or () for the empty word, or [e] for a letter",
    )
    DOT = (
        "'.' as punctuation",
        "'.' as any character",
        r"leave it out, or write [^\n] for any character or \. for a point",
    )
    SET = ("this as a set", "this as a count", "write (0|1) for a set, or ^{2} for a count")
    LONG_POWER = ("all its digits in the power", "one digit in the power", "write ^{21} or ^{2}1")
    REMARK = ("this as a remark", "this as symbols", r"remove it, or write \= or \# to keep it")
    PASTED = (
        "the character that it looks like",
        "this very character",
        "type the plain character, or put \\ before this one",
    )
    LAYOUT = (
        "| as union and blanks ignored",
        "| and blanks as symbols, as JFLAP has them",
        "write + for union and no blanks, or state the syntax jflap",
    )
    BRACKETS = ("[ ] for grouping", "[ ] as a class", r"write ( ) to group, or \( in a class")


class Token(NamedTuple):
    """Under its `convention`, a token means `in_books`.

    Without that it means `otherwise`, or its own text if that is None.
    """

    start: int
    text: str
    role: Role = Role.OPERAND
    convention: Convention | None = None
    in_books: str = ""
    otherwise: str | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.start + len(self.text))

    def meaning(self, conventions: Container[Convention | None]) -> str:
        if self.convention in conventions:
            return self.in_books
        return self.text if self.otherwise is None else self.otherwise


SIGMA = "Σ"
# What books print, with what word processors and symbol palettes offer in its place.
_PRINTED = {
    **dict.fromkeys("∪⋃∣", (Role.UNION, "|")),
    **dict.fromkeys("·⋅∙•∘◦", (Role.JOIN, "")),
    **dict.fromkeys("∗⋆", (Role.REPEAT, "*")),
    **dict.fromkeys("⁺", (Role.REPEAT, "+")),
    **dict.fromkeys("λΛɛƐℇ∈∊є", (Role.OPERAND, "ε")),
    **dict.fromkeys("Ø⌀φϕΦ", (Role.OPERAND, "∅")),
    **dict.fromkeys("Σ∑", (Role.OPERAND, SIGMA)),
}
_ROLES = {"(": Role.OPEN, ")": Role.CLOSE, "|": Role.UNION, "+": Role.PLUS}
_ROLES |= dict.fromkeys("*?", Role.REPEAT)
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_EQUATION_LETTERS = "\U0001d400-\U0001d7ff"
RAISED_LETTERS = "ⁿⁱᵏᵐᴿˆ"
SET_OPERATORS = "∩∖¬\u0305"
ELLIPSES = "…⋯"
_NOT_PLAIN = f"ˆ{''.join(_PRINTED)}{_SUPERSCRIPTS}{RAISED_LETTERS}{_EQUATION_LETTERS}"
_MEMBER = r"[\w#∅ɛ∈]++"
_TOKEN = re.compile(
    rf"""
      (?P<blank> [\s{UNSEEN}\uf020]++ )
    | (?P<escape> \\ (?: [xu]\{{\w++\}} | . )? )
    | (?P<class> \[ \^?+ \]?+ (?: \\. | \[:\w++:\] | [^\]] )*+ \]? )
    | (?P<power> [\^ˆ] \s*+ (?: [*∗+] | [0-9]++ | [{{(] \s*+ (?: [*∗+] | [0-9,]++ ) \s*+ [}})] ) )
    | (?P<superscript> [{_SUPERSCRIPTS}]++ )
    | (?P<count> {COUNT.pattern} )
    | (?P<set> \{{ \s*+ (?: {_MEMBER} \s*+ (?: , \s*+ {_MEMBER} \s*+ )*+ )? \}} )
    | (?P<word> [^\W_Uεϵﬀ-ﬆ{_NOT_PLAIN}]++ )
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
# Word's equations have letters of their own, as the Symbol font and Asian keyboards have signs.
_IN_ANOTHER_FONT = re.compile(f"[{_EQUATION_LETTERS}\uf021-\uf0df\uf0e1-\uf0ff（）｜＋＊]")
_ESCAPE = re.compile(r"\\.")
_EMPTY_WORDS = {"λ", "Λ", "ɛ", "∈", *EMPTY_WORD_NAMES}


def tokenize(text: str, start: int = 0, end: int = sys.maxsize) -> Iterator[Token]:
    for found in _TOKEN.finditer(text, start, end):
        token = Token(found.start(), found[0])
        match found.lastgroup:
            case "blank":
                yield Token(
                    token.start, token.text, Role.BLANK, Convention.BLANKS, "", as_typed(token.text)
                )
            case "power" | "superscript":
                yield printed(token, Role.REPEAT, _power(token.text))
            case "count":
                yield token._replace(role=Role.REPEAT)
            case "set":
                yield printed(token, Role.OPERAND, as_choice(token.text))
            case "class" if PASTED.search(_ESCAPE.sub("", token.text)):
                yield token._replace(convention=Convention.PASTED, in_books=as_typed(token.text))
            case "escape" | "class" | "word":
                yield token
            case _:
                yield _character(token)


def is_printed(char: str) -> bool:
    """Whether a character has to be escaped, for no syntax to take it for a book's sign."""
    token = next(tokenize(char))
    return (
        token.convention is not None
        or token.text != char
        or char in RAISED_LETTERS + SET_OPERATORS + ELLIPSES
    )


def printed(token: Token, role: Role, meaning: str) -> Token:
    return Token(token.start, token.text, role, Convention.PRINTED, meaning)


def as_choice(braces: str) -> str:
    """The set {a, b} is (a|b)."""
    members = ("ε" if each in _EMPTY_WORDS else each for each in re.findall(_MEMBER, braces))
    return f"({'|'.join(members) or '∅'})"


def _power(text: str) -> str:
    exponent = "".join(unicodedata.normalize("NFKC", text.lstrip("^ˆ")).split()).strip("{}()")
    return exponent.replace("∗", "*") if exponent in "*∗+" else f"{{{exponent}}}"


def _character(token: Token) -> Token:
    char = token.text
    if _IN_ANOTHER_FONT.match(char):
        char = unicodedata.normalize("NFKC", as_typed(char))
        token = token._replace(text=char)
    if char in _PRINTED:
        return printed(token, *_PRINTED[char])
    if PASTED.match(char):
        return token._replace(convention=Convention.PASTED, in_books=re.escape(as_typed(char)))
    return token._replace(role=_ROLES.get(char, Role.OPERAND))
