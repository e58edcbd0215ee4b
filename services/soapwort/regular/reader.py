"""Read a regex by recursive descent, in any of the three syntaxes."""

import re
from collections.abc import Mapping
from enum import StrEnum

from soapwort.base.budget import Budget, allow_deep_recursion
from soapwort.base.diagnostics import (
    MOST_DIAGNOSTICS,
    Diagnostic,
    abridged,
    character_name,
    did_you_mean,
    quoted,
)
from soapwort.base.pasted import PASTED, explained
from soapwort.base.source import Source, Span
from soapwort.regular.charset import LINE_FEED, CharSet
from soapwort.regular.classes import EPSILONS, ClassReader
from soapwort.regular.regex import (
    EMPTY_LANGUAGE,
    EMPTY_WORD,
    Anchor,
    Concatenation,
    Regex,
    Repetition,
    Union,
)


class Syntax(StrEnum):
    """How a regex is written.

    `practical` is as in programming languages. `course` is the same with blanks ignored, and
    with the symbols that books print, such as λ. In `jflap`, + is union, * is the only repetition
    and ! is the empty word.
    """

    PRACTICAL = "practical"
    COURSE = "course"
    JFLAP = "jflap"


# What slides and books print. `course` reads these as operators, and `practical` warns of them.
PRINTED = {
    "∗": "*",
    "⁺": "+",
    "∣": "|",
    "∪": "|",
    "λ": "ε",
    "Ø": "∅",
    "⌀": "∅",
    "·": " ",
    "⋅": " ",
}
_DOT = ~LINE_FEED
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_COUNT = re.compile(r"\{ *+(?=,? *+[0-9])([0-9]*+) *+(,?) *+([0-9]*+) *+\}")
_EXPONENT = re.compile(r"[*+]|\{?[0-9n]\}?(?!\w)")
# Text that is a regex, but seldom the one that was meant.
_SLIPS = tuple(
    (re.compile(pattern), message, hint)
    for pattern, message, hint in (
        ("Σ", "'Σ' stands for itself", "write the alphabet out, as (a|b), or . for any character"),
        (r"\{\w[\w, ]*\}", "these braces stand for themselves", "write (a|b) for a set of letters"),
        (r"\[:\w+:\]", "this is a class of the characters in it", "write [[:alpha:]] for letters"),
        (r"\[.*\w - \w", "this class has a dash that makes no range", "write [a-z]"),
    )
)
_REFERENCE = re.compile(r"\{([^\W\d][\w-]*)\}")
_GROUP_NAME = re.compile(r"\?:|\?P?<\w+>")
_GROUP_FEATURES = {
    "?=": "a look-ahead",
    "?!": "a look-ahead",
    "?<=": "a look-behind",
    "?<!": "a look-behind",
    "?P=": "a back-reference",
    "?": "a flag or a special group",
}


def read_regex(
    source: Source, budget: Budget, syntax: Syntax = Syntax.PRACTICAL
) -> tuple[Regex, tuple[Diagnostic, ...]]:
    """The regex, and warnings where it may not mean what its author thinks."""
    kind = _JflapReader if syntax is Syntax.JFLAP else _Reader
    reader = kind(source, budget, as_printed=syntax is Syntax.COURSE)
    return reader.regex(), abridged(reader.warnings)


def read_pattern(
    source: Source, budget: Budget, definitions: Mapping[str, Regex], ignore_case: bool
) -> tuple[Regex, tuple[Diagnostic, ...]]:
    """A lexer's regex: it has no anchors, and {name} stands for a definition."""
    reader = _PatternReader(source, budget, definitions)
    reader.ignore_case = ignore_case
    return reader.regex(), abridged(reader.warnings)


class _Reader(ClassReader):
    UNION = "|"

    def __init__(self, source: Source, budget: Budget, as_printed: bool = False) -> None:
        super().__init__(source)
        allow_deep_recursion()
        budget.check("nfa_states", len(source.text))
        self.budget = budget
        self.as_printed = as_printed
        self.depth = 0
        self.warnings: list[Diagnostic] = []

    def warn(self, message: str, hint: str, start: int | None = None) -> None:
        """Warn of what has just been read: one character, unless it has a start."""
        if len(self.warnings) <= MOST_DIAGNOSTICS:
            span = Span(self.at - 1 if start is None else start, self.at)
            self.warnings.append(self.source.warning("regex-reading", message, span, hint))

    def peek(self) -> str:
        while True:
            char = self.text[self.at : self.at + 1]
            if not self.as_printed:
                return char
            char = PRINTED.get(char, char)
            if not char.isspace():
                return char
            self.at += 1

    def regex(self) -> Regex:
        regex = self.union()
        if self.take(")"):
            raise self.error("this ')' closes nothing", self.at - 1)
        self.warn_of_look_alikes()
        return regex

    def warn_of_look_alikes(self) -> None:
        """A regex may mean any character, so none is replaced. Each is named once."""
        named = set(EPSILONS)
        for found in PASTED.finditer(self.text):
            char, start = found[0], found.start()
            is_ignored = self.as_printed and char.isspace()
            if not (char in named or is_ignored or self.text[start - 1 : start] == "\\"):
                named.add(char)
                message = f"{character_name(char)} stands for itself"
                hint = f"{explained(char)}, or put \\ before it to keep it"
                span = Span(*found.span())
                self.warnings.append(self.source.warning("regex-reading", message, span, hint))

    def union(self) -> Regex:
        """union = concatenation { "|" concatenation }"""
        choices = [self.concatenation()]
        while self.peek() == self.UNION:
            self.at += 1
            choices.append(self.concatenation())
        return choices[0] if len(choices) == 1 else Union(tuple(choices))

    def concatenation(self) -> Regex:
        """concatenation = { repetition }"""
        parts = []
        while self.peek() not in ("", ")", self.UNION):
            parts.append(self.repetition())
        return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))

    def repetition(self) -> Regex:
        """repetition = atom { bounds }"""
        start = self.at
        if self.bounds():
            operator = self.text[start : self.at]
            raise self.error(f"'{operator}' has nothing before it to repeat", start)
        regex = self.atom()
        depth = self.depth
        while bounds := self.bounds():
            depth += 1
            self.budget.check("nesting", depth)
            if depth > self.depth + 1 and self.text[self.at - 1] == "?":
                self.warn(
                    "this '?' makes the repetition before it optional, not lazy",
                    'to stop at the first quote, write "[^"]*" rather than ".*?"',
                )
            regex = Repetition(regex, *bounds)
        return regex

    def bounds(self) -> tuple[int, int | None] | None:
        """bounds = "*" | "+" | "?" | "{" m "}" | "{" [ m ] "," [ n ] "}" """
        char, start = self.peek(), self.at
        if char in _BOUNDS:
            self.at += 1
            return _BOUNDS[char]
        found = _COUNT.match(self.text, start) if char == "{" else None
        if not found:
            return None
        self.at = found.end()
        low, comma, high = found.groups()
        if high and not comma:
            raise self.error("a comma is missing between the two counts", start)
        least = self.count(low or "0")
        most = self.count(high) if high else None if comma else least
        if most is not None and most < least:
            raise self.error(f"{found[0]} counts from high to low", start)
        return least, most

    def count(self, digits: str) -> int:
        # Twenty digits are past any limit, and Python refuses to convert thousands.
        count = int(digits.lstrip("0")[:20] or "0")
        self.budget.check("nfa_states", count)
        return count

    def atom(self) -> Regex:
        """atom = group | class | "." | "^" | "$" | "ε" | "∅" | character"""
        char = self.peek()
        if char == "(":
            return self.group()
        if char not in ".^$∅" + EPSILONS:
            return self.characters()
        self.at += 1
        if char == "^" and self.at > 1 and _EXPONENT.match(self.text, self.at):
            self.warn("'^' is the start of a line, not a power", "write a*, a+ or a{2}")
        if char in "^$":
            return Anchor(char)
        return {".": _DOT, "∅": EMPTY_LANGUAGE}.get(char, EMPTY_WORD)

    def characters(self) -> CharSet:
        start = self.at
        chars = self.one_character()
        written = self.text[start : self.at]
        if written in PRINTED:
            hint = "the syntax course reads it as books do; put \\ before it to keep it"
            self.warn(f"{character_name(written)} stands for itself", hint)
        elif self.at == len(self.text) and written == "\n":
            self.warn("the line feed at the end is part of the regex", "remove it, or write \\n")
        elif len(written) > 1 or written in "{Σ":
            for pattern, message, hint in _SLIPS:
                if pattern.match(self.text, start, max(self.at, start + 40 * (written == "{"))):
                    self.warn(message, hint, start)
        return chars

    def group(self) -> Regex:
        """group = "(" union ")" """
        start = self.at
        self.at += 1
        self.depth += 1
        self.budget.check("nesting", self.depth)
        self.group_prefix(start)
        regex = self.union()
        if not self.take(")"):
            self.at = start + 1
            raise self.error("this '(' is never closed", start)
        self.depth -= 1
        return regex

    def group_prefix(self, start: int) -> None:
        if found := _GROUP_NAME.match(self.text, self.at):
            self.at = found.end()
            return
        for prefix, feature in _GROUP_FEATURES.items():
            if self.take(prefix):
                raise self.unsupported(feature, start)


class _PatternReader(_Reader):
    def __init__(self, source: Source, budget: Budget, definitions: Mapping[str, Regex]) -> None:
        super().__init__(source, budget)
        self.definitions = definitions

    def atom(self) -> Regex:
        start, char = self.at, self.peek()
        if char in "^$":
            self.at += 1
            hint = f"write \\{char} for the character itself"
            raise self.error(f"the anchor '{char}' cannot be used here", start, hint)
        if not (self.definitions and (found := _REFERENCE.match(self.text, start))):
            return super().atom()
        self.at = found.end()
        if found[1] not in self.definitions:
            hint = did_you_mean(found[1], self.definitions) or r"write \{ for a brace"
            raise self.error(f"{quoted(found[1])} is not defined before this", start, hint)
        return self.definitions[found[1]]


class _JflapReader(_Reader):
    """JFLAP has no escapes, classes or counts: every other character stands for itself."""

    UNION = "+"

    def bounds(self) -> tuple[int, int | None] | None:
        return _BOUNDS["*"] if self.take("*") else None

    def atom(self) -> Regex:
        char = self.peek()
        if char == "(":
            return self.group()
        self.at += 1
        if char in "| ":
            hint = "union is written +, and blanks are not ignored"
            self.warn(f"in JFLAP's syntax '{char}' stands for itself", hint)
        if char in "!λ" + EPSILONS:
            return EMPTY_WORD
        return EMPTY_LANGUAGE if char == "∅" else CharSet.of(char)

    def group_prefix(self, start: int) -> None:
        pass
