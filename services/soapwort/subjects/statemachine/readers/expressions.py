"""The plain expressions that Umple's target languages share.

expression = operand { sign operand }
operand    = literal | name [ "(" ")" ] | ( "!" | "-" ) operand | "(" expression ")"
"""

import re
from collections.abc import Callable, Sequence

from soapwort.subjects.statemachine.algorithms.variables import (
    COMPARISONS,
    Comparison,
    Expression,
    Operation,
)
from soapwort.subjects.statemachine.readers.tokens import ARROW, Token

Words = list[str]

_MAX_WORDS = 60
_LOOSEST_FIRST = (("||",), ("&&",), ("==", "!="), ("<", "<=", ">", ">="), ("+", "-"), ("*",))
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
# In most of the languages, 010 is 8.
_NUMBER = re.compile(r"(?!-?0[0-9])(-?[0-9]{1,15}(?:\.[0-9]{1,15})?)[lLdD]?")
_ENDS_OPERAND = re.compile(r'[\w)"]')
# A string, or a member of an enumeration.
_SYMBOL = re.compile(r'"[^"]*"|[A-Z]\w*\.\w+')


def words_of(tokens: Sequence[Token]) -> Words:
    """Without Java's `this.`, Python's `self.` or `self._`, and PHP's `$this->`."""
    words: Words = []
    for token in tokens:
        if len(words) >= 2 and words[-2] == "self" and words[-1] == ".":
            del words[-2:]
            words.append(token.text.removeprefix("_"))
        elif token.text in (".", ARROW) and words and words[-1] == "this":
            words.pop()
        elif token.text != "$":
            words.append(token.text)
    return words


def read_expression(words: Words, meaning: Callable[[str], Expression]) -> Expression:
    if len(words) > _MAX_WORDS:
        return None
    between = _between_operands(words)
    for signs in _LOOSEST_FIRST:
        if places := [at for at in between if words[at] in signs]:
            at = places[-1]
            left = read_expression(words[:at], meaning)
            return _operation(words[at], left, read_expression(words[at + 1 :], meaning))
    match words:
        case ["!", *rest]:
            return _operation("==", False, read_expression(rest, meaning))
        case ["-", *rest]:
            return _operation("-", 0.0, read_expression(rest, meaning))
        case ["(", *rest, ")"]:
            return read_expression(rest, meaning)
        case [word] | [word, "(", ")"]:
            return _atom(word, meaning)
        case _:
            return None


def _between_operands(words: Words) -> list[int]:
    """The places outside all brackets that come just after an operand."""
    places, depth = [], 0
    for at, word in enumerate(words):
        if at > 0 and depth == 0 and _ENDS_OPERAND.match(words[at - 1]):
            places.append(at)
        if word == "(":
            depth += 1
        elif word == ")":
            depth -= 1
    return places


def _operation(sign: str, left: Expression, right: Expression) -> Expression:
    return None if left is None or right is None else Operation(sign, left, right)


def _atom(word: str, meaning: Callable[[str], Expression]) -> Expression:
    if word.lower() in ("true", "false"):
        return word.lower() == "true"
    if number := _NUMBER.fullmatch(word):
        return float(number[1])
    if word.startswith('"'):
        return word
    return meaning(word) if word.isidentifier() else None


def read_comparison(words: Words, symbols: dict[str, float]) -> Comparison | None:
    """`symbols` gives each string or member of an enumeration a number of its own."""
    places = [at for at, word in enumerate(words) if word in COMPARISONS]
    if len(places) != 1:
        return None
    (at,) = places
    left, right = ("".join(side).replace("()", "") for side in (words[:at], words[at + 1 :]))
    readings = [(left, words[at], right), (right, _MIRRORED[words[at]], left)]
    for subject, sign, constant in readings:
        if number := _NUMBER.fullmatch(constant):
            return Comparison(subject, sign, float(number[1]), False)
        if sign in ("==", "!=") and _SYMBOL.fullmatch(constant):
            code = symbols.setdefault(constant, len(symbols))
            return Comparison(f"symbol in {subject}", sign, code, False)
    first, sign, second = min(readings)
    return Comparison(f"{first} less {second}", sign, 0, False)
