"""Write a regex with the fewest parentheses, so that `practical` and `course` both read it back."""

from enum import IntEnum
from typing import assert_never

from soapwort.base.budget import Meter
from soapwort.regular.charset import LINE_FEED, CharSet
from soapwort.regular.classes import write_label
from soapwort.regular.reader import PRINTED
from soapwort.regular.regex import Anchor, Concatenation, Regex, Repetition, Union

_SPECIAL = frozenset([*".^$|?*+()[]{}∅Σ", *PRINTED])
_OPERATORS = {(0, None): "*", (1, None): "+", (0, 1): "?"}
_DOT = ~LINE_FEED


class _Binding(IntEnum):
    UNION = 0
    CONCATENATION = 1
    REPETITION = 2
    ATOM = 3


def write_regex(regex: Regex, meter: Meter) -> str:
    return _write(regex, _Binding.UNION, meter)


def write_word(word: str) -> str:
    return "".join(_characters(CharSet.of(character)) for character in word)


def _write(regex: Regex, context: _Binding, meter: Meter) -> str:
    binding, text = _bare(regex, meter)
    meter.spend(10 + len(text) // 200)
    return f"({text})" if binding < context else text


def _bare(regex: Regex, meter: Meter) -> tuple[_Binding, str]:
    match regex:
        case CharSet():
            return _Binding.ATOM, _characters(regex)
        case Concatenation(()):
            return _Binding.ATOM, "ε"
        case Concatenation(parts):
            written = [_write(part, _Binding.CONCATENATION, meter) for part in parts]
            return _Binding.CONCATENATION, "".join(written)
        case Union(choices):
            return _Binding.UNION, "|".join([_write(c, _Binding.UNION, meter) for c in choices])
        case Repetition(body, least, most):
            count = f"{{{least}}}" if least == most else f"{{{least},{most or ''}}}"
            operator = _OPERATORS.get((least, most), count)
            return _Binding.REPETITION, _write(body, _Binding.ATOM, meter) + operator
        case Anchor():
            return _Binding.ATOM, regex.value
        case _:
            assert_never(regex)


def _characters(chars: CharSet) -> str:
    if not chars or chars == _DOT:
        return "." if chars else "∅"
    label = write_label(chars)
    return f"\\{label}" if label in _SPECIAL else label
