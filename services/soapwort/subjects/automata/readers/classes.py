"""The notation for sets of characters, both ways: escapes such as `\\n`, and classes in `[ ]`."""

import re
import string
import sys

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import UNDECODED, Source, Span
from soapwort.subjects.automata.readers.cases import in_both_cases
from soapwort.text.charset import ANY, DIGIT, FIRST_ASTRAL, SPACE, WORD, CharSet

# The last one is where Word and PowerPoint keep the ε of the Symbol font.
EPSILONS = "εϵ\uf065"
_EMPTY_LABELS = f"{EPSILONS}λ"

_SURROGATES = range(0xD800, 0xE000)
_SHORTHANDS = {"d": DIGIT, "w": WORD, "s": SPACE, "D": ~DIGIT, "W": ~WORD, "S": ~SPACE}
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "v": "\v"}
_ESCAPES = {"\n": r"\n", "\r": r"\r", "\t": r"\t"}
_CODE_POINT = re.compile(r"x([\da-fA-F]{2})|u([\da-fA-F]{4})|[xu]\{([\da-fA-F]{1,6})\}", re.ASCII)
_POSIX_CLASS = re.compile(r"\[:([a-z]+):\]")
_POSIX = {
    "alpha": string.ascii_letters,
    "digit": string.digits,
    "alnum": string.ascii_letters + string.digits,
    "upper": string.ascii_uppercase,
    "lower": string.ascii_lowercase,
    "xdigit": string.hexdigits,
    "punct": string.punctuation,
    "space": string.whitespace,
    "blank": " \t",
}
_BROKEN_RANGE = re.compile(r"[^\W_](?: - | ?[‐‑‒–—―−] ?)[^\W_]")
_UNSUPPORTED = {
    **dict.fromkeys("123456789k", "a back-reference"),
    **dict.fromkeys("bB", "a word boundary"),
    **dict.fromkeys("pP", "a Unicode property"),
}


class ClassReader:
    """A cursor in a regex that can read its escapes and classes."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.at = 0
        self.ignore_case = False

    def take(self, prefix: str) -> bool:
        found = self.text.startswith(prefix, self.at)
        if found:
            self.at += len(prefix)
        return found

    def error(self, message: str, start: int, hint: str | None = None) -> InvalidInput:
        return self.source.invalid("regex-syntax", message, Span(start, self.at), hint)

    def unsupported(self, feature: str, start: int, hint: str | None = None) -> InvalidInput:
        message = f"{quoted(self.text[start : self.at])} is {feature}, which is not supported"
        return self.source.invalid("regex-unsupported", message, Span(start, self.at), hint)

    def character(self) -> str | CharSet:
        """A plain character or an escape. Only a shorthand such as `\\d` gives a set."""
        start = self.at
        self.at += 1
        if self.text[start] != "\\":
            return self.text[start]
        if found := _CODE_POINT.match(self.text, self.at):
            self.at = found.end()
            code = int(found[1] or found[2] or found[3], 16)
            if code > sys.maxunicode or code in _SURROGATES:
                hint = r"write a character above U+FFFF as one escape: \u{1F600}"
                raise self.error(f"U+{code:X} is not a character", start, hint)
            return chr(code)
        if self.at == len(self.text):
            raise self.error("a backslash ends the regex", start, r"write \\ for a backslash")
        char = self.text[self.at]
        self.at += 1
        if char in _SHORTHANDS:
            return _SHORTHANDS[char]
        if char in _UNSUPPORTED:
            raise self.unsupported(_UNSUPPORTED[char], start)
        if char.isascii() and char.isalnum() and char not in _CONTROLS:
            raise self.error(f"unknown escape '\\{char}'", start)
        return _CONTROLS.get(char, char)

    def one_character(self) -> CharSet:
        """class = "[" [ "^" ] member { member } "]", or a character by itself."""
        start = self.at
        if not self.take("["):
            return self._cased(_as_set(self.character()))
        if found := _POSIX_CLASS.match(self.text, start):
            self.at = found.end()
            raise self.error(
                "a named class needs two pairs of brackets", start, f"write [{found[0]}]"
            )
        negated = self.take("^")
        members: list[CharSet] = []
        # As in POSIX, a "]" that comes first is a member.
        while not (members and self.take("]")):
            if self.at == len(self.text):
                raise self.error("this '[' is never closed", start, r"write \[ for a bracket")
            members.append(self._member())
        chars = self._cased(CharSet.union(members))
        return ~chars if negated else chars

    def _cased(self, chars: CharSet) -> CharSet:
        return in_both_cases(chars) if self.ignore_case else chars

    def _member(self) -> CharSet:
        """member = "[:" name ":]" | character [ "-" character ]"""
        start = self.at
        if found := _POSIX_CLASS.match(self.text, self.at):
            self.at = found.end()
            if found[1] not in _POSIX:
                raise self.error(f"unknown class {quoted(found[0])}", start)
            return CharSet.of(_POSIX[found[1]])
        if found := _BROKEN_RANGE.match(self.text, self.at):
            self.at = found.end()
            hint = f"write {found[0][0]}-{found[0][-1]}, or put \\ before the dash to keep it"
            raise self.error("a range needs a plain hyphen and no blanks", start, hint)
        first = self.character()
        ends_class = self.text[self.at + 1 : self.at + 2] in ("]", "")
        if isinstance(first, CharSet) or ends_class or not self.take("-"):
            return _as_set(first)
        last = self.character()
        if isinstance(last, CharSet) or last < first:
            message = f"{quoted(self.text[start : self.at])} is not a range from low to high"
            raise self.error(message, start, r"write \- for a hyphen")
        return CharSet.between(first, last)


def _as_set(member: str | CharSet) -> CharSet:
    return CharSet.of(member) if isinstance(member, str) else member


def trimmed_length(line: str) -> int:
    """The line's length without the blanks at its end, except one that a backslash escapes."""
    content = line.rstrip()
    backslashes = len(content) - len(content.rstrip("\\"))
    if content != line and backslashes % 2 == 1:
        return len(content) + 1
    return len(content)


def read_label(source: Source) -> CharSet | None:
    """A transition's label: one character, an escape or a class. None stands for an ε move."""
    source.refuse_undecoded()
    if len(source.text) <= 1:
        return None if source.text in _EMPTY_LABELS else CharSet.of(source.text)
    reader = ClassReader(source)
    chars = reader.one_character()
    if reader.at < len(source.text):
        message = f"the label {quoted(source.text)} is more than one character"
        hint = "write a class such as [ab] for a choice, or one transition for each character"
        raise source.invalid("label-syntax", message, Span(0, len(source.text)), hint)
    return chars


def write_label(chars: CharSet) -> str:
    """The label that `read_label` reads back as `chars`."""
    if len(chars) == 1:
        return r"\u03bb" if "λ" in chars else _escaped(chars.ranges[0][0], "\\")
    if not chars:
        return r"[^\s\S]"
    if chars == ANY:
        return r"[\s\S]"
    if len(chars) > len(ANY) // 2:
        return f"[^{_write_ranges(~chars)}]"
    return f"[{_write_ranges(chars)}]"


def _write_ranges(chars: CharSet) -> str:
    special = "\\[]^-"
    written = []
    for start, end in chars.ranges:
        if end - start > 2:
            written.append(f"{_escaped(start, special)}-{_escaped(end - 1, special)}")
        else:
            written += [_escaped(code, special) for code in range(start, end)]
    return "".join(written)


def _escaped(code: int, special: str) -> str:
    char = chr(code)
    if char in special:
        return "\\" + char
    if char.isprintable() and char not in f" {UNDECODED}{EPSILONS}":
        return char
    if code <= 0xFF:
        return _ESCAPES.get(char, f"\\x{code:02x}")
    return f"\\u{code:04x}" if code < FIRST_ASTRAL else f"\\u{{{code:x}}}"
