"""Parse a regex in the practical syntax by recursive descent. Others are first turned into it."""

import re
from collections.abc import Mapping

from soapwort.base.budget import NESTING, Budget
from soapwort.base.diagnostics import did_you_mean, quoted
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.regex import (
    EMPTY_LANGUAGE,
    EMPTY_WORD,
    Anchor,
    Concatenation,
    Regex,
    Repetition,
    Union,
)
from soapwort.subjects.automata.limits import LONG_REGEX, NFA_STATES
from soapwort.subjects.automata.readers.classes import EPSILONS, ClassReader
from soapwort.text.charset import LINE_FEED, CharSet

COUNT = re.compile(r"\{[ ]*+(?=,?[ ]*+[0-9])([0-9]*+)[ ]*+(,?)[ ]*+([0-9]*+)[ ]*+\}")

_TOO_DEEP = "the regex is nested more than {} levels deep"
# A count of this many digits is past any limit, and Python refuses to convert thousands.
_MAX_DIGITS = 20
_BOUNDS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_STARTS_BOUNDS = {*_BOUNDS, "{"}
_ATOMS: dict[str, Regex] = {
    ".": ~LINE_FEED,
    "∅": EMPTY_LANGUAGE,
    **{anchor.value: anchor for anchor in Anchor},
    **dict.fromkeys(EPSILONS, EMPTY_WORD),
}
# Most of a regex is letters with no operator after them, which are read in one go.
_LETTERS = re.compile(r"[A-Za-z0-9]+(?![*+?{])")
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


def parse(source: Source, budget: Budget, *, whole_words: bool = True) -> Regex:
    """Unless it is for `whole_words`, the regex will be used to find where a match ends."""
    return _Parser(source, budget, whole_words).regex()


def parse_pattern(
    source: Source, budget: Budget, definitions: Mapping[str, Regex], ignore_case: bool
) -> Regex:
    """A lexer's regex: it has no anchors, and {name} stands for a definition."""
    parser = _PatternParser(source, budget, definitions)
    parser.ignore_case = ignore_case
    return parser.regex()


class _Parser(ClassReader):
    def __init__(self, source: Source, budget: Budget, whole_words: bool) -> None:
        super().__init__(source)
        budget.check(NFA_STATES, len(source.text), LONG_REGEX)
        self.budget = budget
        self.whole_words = whole_words
        self.depth = 0

    def peek(self) -> str:
        return self.text[self.at : self.at + 1]

    def regex(self) -> Regex:
        regex = self.union()
        if self.take(")"):
            raise self.error("this ')' closes nothing", self.at - 1)
        return regex

    def union(self) -> Regex:
        """union = concatenation { "|" concatenation }"""
        choices = [self.concatenation()]
        while self.take("|"):
            choices.append(self.concatenation())
        return choices[0] if len(choices) == 1 else Union(tuple(choices))

    def concatenation(self) -> Regex:
        """concatenation = { repetition }"""
        start = self.at
        parts: list[Regex] = []
        if self.peek() in _STARTS_BOUNDS and self.bounds():
            operator = self.text[start : self.at]
            raise self.error(f"'{operator}' has nothing before it to repeat", start)
        while self.peek() not in ("", ")", "|"):
            if not self.ignore_case and (letters := _LETTERS.match(self.text, self.at)):
                parts += map(CharSet.of, letters[0])
                self.at = letters.end()
            else:
                parts.append(self.repetition())
        return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))

    def repetition(self) -> Regex:
        """repetition = atom { bounds }"""
        regex = self.atom()
        start, depth = self.at, self.depth
        while self.peek() in _STARTS_BOUNDS and (bounds := self.bounds()):
            depth += 1
            self.budget.check(NESTING, depth, _TOO_DEEP)
            regex = Repetition(regex, *bounds)
            # a*? has the words of a*, whether its ? is taken to be lazy or optional.
            if self.peek() == "?" and (regex.minimum or not self.whole_words):
                self.at += 1
                hint = 'write (a+)? to make it optional, or "[^"]*" to stop at the first quote'
                raise self.unsupported("a lazy repetition", start, hint)
        return regex

    def bounds(self) -> tuple[int, int | None] | None:
        """bounds = "*" | "+" | "?" | "{" m "}" | "{" [ m ] "," [ n ] "}" """
        char, start = self.peek(), self.at
        if char in _BOUNDS:
            self.at += 1
            return _BOUNDS[char]
        found = COUNT.match(self.text, start)
        if not found:
            return None
        self.at = found.end()
        low, comma, high = found.groups()
        if high and not comma:
            raise self.error("a comma is missing between the two counts", start)
        minimum = self.count(low or "0")
        if not comma:
            return minimum, minimum
        if not high:
            return minimum, None
        maximum = self.count(high)
        if maximum < minimum:
            raise self.error(f"{found[0]} counts from high to low", start)
        return minimum, maximum

    def count(self, digits: str) -> int:
        count = int(digits.lstrip("0")[:_MAX_DIGITS] or "0")
        self.budget.check(NFA_STATES, count, "the regex repeats a part more than {} times")
        return count

    def atom(self) -> Regex:
        """atom = group | class | "." | "^" | "$" | "ε" | "∅" | character"""
        char = self.peek()
        if char == "(":
            return self.group()
        if char not in _ATOMS:
            return self.one_character()
        self.at += 1
        return _ATOMS[char]

    def group(self) -> Regex:
        """group = "(" union ")" """
        start = self.at
        self.at += 1
        self.depth += 1
        self.budget.check(NESTING, self.depth, _TOO_DEEP)
        if self.peek() == "?":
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


class _PatternParser(_Parser):
    def __init__(self, source: Source, budget: Budget, definitions: Mapping[str, Regex]) -> None:
        super().__init__(source, budget, whole_words=False)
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
