"""Write a regex with the fewest parentheses, in the style of a syntax."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import assert_never

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.subjects.automata.algorithms.regex import (
    EMPTY_WORD,
    Anchor,
    Concatenation,
    Regex,
    Repetition,
    Union,
)
from soapwort.subjects.automata.readers.classes import EPSILONS, write_label
from soapwort.subjects.automata.readers.regexes.tokens import is_printed
from soapwort.text.charset import LINE_FEED, CharSet


@dataclass(frozen=True, slots=True)
class Style:
    """Where a style has no sign for `plus` or `optional`, it writes aa* or a|ε.

    A class of up to `written_out` characters is written as a union. The `bracketed` characters are
    each written as a class, so that no reader takes them for notation.
    """

    union: str = "|"
    plus: str | None = "+"
    optional: str | None = "?"
    empty_word: str = "ε"
    written_out: int = 1
    bracketed: str = ""
    has_escapes: bool = True


PRACTICAL = Style()
RAISED_PLUS = replace(PRACTICAL, plus="⁺")
TEXTBOOK = Style(" + ", "⁺", None, written_out=10)
JFLAP = Style("+", None, None, "!", written_out=200, has_escapes=False)

_SPECIAL = frozenset(".^$|?*+()[]{}∅")
_SPECIAL_TO_JFLAP = frozenset(f"+*()!λ∅{EPSILONS}")
_DOT = ~LINE_FEED
_WORK_PER_NODE = 10
_CHARACTERS_PER_STEP = 200


class _Binding(IntEnum):
    UNION = 0
    CONCATENATION = 1
    REPETITION = 2
    ATOM = 3


def write_regex(regex: Regex, meter: Meter, style: Style = PRACTICAL) -> str:
    return _Writer(meter, style).write(regex, _Binding.UNION)


def write_word(word: str) -> str:
    return "".join(write_characters(CharSet.of(character)) for character in word)


def write_characters(chars: CharSet) -> str:
    if not chars:
        return "∅"
    if chars == _DOT:
        return "."
    char = chars.first()
    is_visible = len(chars) == 1 and char.isprintable() and char not in f" {EPSILONS}"
    if is_visible and (char in _SPECIAL or is_printed(char)):
        return f"\\{char}"
    return write_label(chars)


@dataclass(frozen=True, slots=True)
class _Writer:
    meter: Meter
    style: Style

    def write(self, regex: Regex, context: _Binding) -> str:
        binding, text = self.bare(regex)
        self.meter.spend(_WORK_PER_NODE + len(text) // _CHARACTERS_PER_STEP)
        return f"({text})" if binding < context else text

    def bare(self, regex: Regex) -> tuple[_Binding, str]:
        match regex:
            case CharSet() if 1 < len(regex) <= self.style.written_out:
                return self.bare(Union(tuple(map(CharSet.of, regex.in_order()))))
            case CharSet():
                return _Binding.ATOM, self.characters(regex)
            case Concatenation(()):
                return _Binding.ATOM, self.style.empty_word
            case Concatenation(parts):
                written = [self.write(part, _Binding.CONCATENATION) for part in parts]
                return _Binding.CONCATENATION, "".join(written)
            case Union(choices):
                written = [self.write(choice, _Binding.UNION) for choice in choices]
                return _Binding.UNION, self.style.union.join(written)
            case Repetition():
                return self.repetition(regex)
            case Anchor():
                return _Binding.ATOM, regex.value
            case _:
                assert_never(regex)

    def repetition(self, regex: Repetition) -> tuple[_Binding, str]:
        body, minimum, maximum = regex.body, regex.minimum, regex.maximum
        count = f"{{{minimum}}}" if minimum == maximum else f"{{{minimum},{maximum or ''}}}"
        signs = {(0, None): "*", (1, None): self.style.plus, (0, 1): self.style.optional}
        if sign := signs.get((minimum, maximum), count):
            return _Binding.REPETITION, self.write(body, _Binding.ATOM) + sign
        if minimum:
            return self.bare(Concatenation((body, Repetition(body, 0, None))))
        return self.bare(Union((body, EMPTY_WORD)))

    def characters(self, chars: CharSet) -> str:
        label = write_characters(chars)
        if self.style.has_escapes or not chars:
            if label == "." and self.style.written_out > 1:
                return r"[^\n]"  # In a book, a dot is concatenation.
            return f"[{label}]" if label in self.style.bracketed else label
        if len(chars) > 1 or chars.first() in _SPECIAL_TO_JFLAP:
            message = f"the syntax jflap has no way to write {quoted(label)}"
            raise invalid("jflap-inexpressible", message, "language")
        return chars.first()
