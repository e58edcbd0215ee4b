"""The calculator's tokens and grammar."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.once import once
from soapwort.base.source import Source, Span
from soapwort.subjects.lexer.algorithms.scanner import Lexeme
from soapwort.subjects.parser.algorithms.syntax_trees import Node
from soapwort.subjects.parser.readers.frontend import (
    BLANK,
    NAME,
    OPEN_COMMENT,
    SKIP,
    Action,
    Frontend,
    Word,
    appended,
    same,
)

# bc folds a long number with a backslash at the end of each line.
_FOLD = r"\\(\r\n?|\n)"
_DIGITS = f"[0-9](({_FOLD})?[0-9])*"
_COMMENT = r"/\*([^*]|\*+[^*/])*"
_BREAK = "BREAK"
_OPERAND_ENDS = ("NUMBER", "NAME", ")")
_EXPONENT = re.compile("[eE][0-9]*")

_PATTERNS = {
    "NUMBER": rf"{_DIGITS}(({_FOLD})?\.(({_FOLD})?{_DIGITS})?)?|\.{_DIGITS}",
    "NAME": NAME,
    "+": r"\+",
    "-": r"[\-−‐‑‒–—]",
    "*": "[*×·⋅∙∗✕]",
    "/": "[/÷∕⁄:]",
    "%": "%",
    "^": r"\^|\*\*|ˆ",
    "=": "=|:=|<-|←",
    "(": r"\(",
    ")": r"\)",
    ";": ";",
    _BREAK: r"\r\n?|\n",
    SKIP: rf"{BLANK}+|{_FOLD}|#[^\r\n]*|{_COMMENT}\*+/",
    OPEN_COMMENT: _COMMENT + r"\**",
}


def _operation(left: Node, operator: Word, right: Node) -> Node:
    return Node("operator", operator.kind, operator.span, (left, right))


def _number(word: Word) -> Node:
    return Node("number", "".join(word.text.replace("\\", "").split()), word.span)


_PRODUCTIONS: dict[str, Action] = {
    "program -> statement": lambda statement: [statement],
    "program -> program ';' statement": appended,
    "program -> program ';'": lambda program, _: program,
    "statement -> sum": same,
    "statement -> NAME '=' sum": lambda n, _, value: Node("assignment", n.text, n.span, (value,)),
    "sum -> term": same,
    "sum -> sum '+' term": _operation,
    "sum -> sum '-' term": _operation,
    "term -> factor": same,
    "term -> term '*' factor": _operation,
    "term -> term '/' factor": _operation,
    "term -> term '%' factor": _operation,
    "factor -> atom": same,
    "factor -> atom '^' factor": _operation,
    "factor -> '-' factor": lambda sign, operand: Node("negation", "-", sign.span, (operand,)),
    "factor -> '+' factor": lambda _, operand: operand,
    "atom -> NUMBER": _number,
    "atom -> NAME": lambda name: Node("name", name.text, name.span),
    "atom -> NAME '(' sum ')'": lambda f, _, x, __: Node("call", f.text, f.span, (x,)),
    "atom -> '(' sum ')'": lambda _, inner, __: inner,
}

_DESCRIPTIONS = {
    "NUMBER": "a number",
    "NAME": "a name",
    **dict.fromkeys("*/%^", "an operator"),
    # A sign fits almost anywhere, so naming it would say nothing.
    **dict.fromkeys("+-", ""),
}
_HINTS = {
    ",": "write decimals with a point and no separator of thousands: 1234.5",
    "=": "only a name at the start of a statement can be assigned: x = x + 1",
    "√": "write sqrt(2)",
    **dict.fromkeys("[]{}", "group with ( and )"),
    **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "write a power with ^, as in x^2"),
}


def _advise(before: Word, found: str) -> str | None:
    if before.kind == "NUMBER" and _EXPONENT.fullmatch(found):
        return "write a power of ten in full: 1.5 * 10^3"
    if before.kind == "NUMBER" and found[:1].isdecimal():
        return "write a number with no spaces in it, or put an operator between the two"
    if found not in _HINTS and before.kind in _OPERAND_ENDS:
        return "write * for a product" if found == "(" or found[:1].isalnum() else None
    return _HINTS.get(found)


@once
def frontend() -> Frontend:
    return Frontend(_PATTERNS, _PRODUCTIONS, _DESCRIPTIONS, _advise)


def read_program(source: Source, meter: Meter) -> tuple[Node, tuple[Diagnostic, ...]]:
    """The tree, and a warning where bc would differ. A lone statement is its own root."""
    lexemes = list(_with_statement_ends(frontend().scan(source, meter)))
    statements = frontend().parse(source, lexemes, meter.budget)
    root = Node("program", "", Span(0, 0), statements) if len(statements) > 1 else statements[0]
    signs = _unary_signs(lexemes)
    for at in signs:
        _refuse_ambiguous_sign(source, lexemes, at)
    return root, _minus_power_warning(source, lexemes, signs)


def _with_statement_ends(lexemes: Sequence[Lexeme]) -> Iterator[Lexeme]:
    """A line break is a semicolon where a statement could end, and a blank elsewhere."""
    depth, last = 0, None
    for kind, start, end in lexemes:
        if kind == "(":
            depth += 1
        elif kind == ")":
            depth -= 1
        if kind == _BREAK and (depth or last not in _OPERAND_ENDS):
            continue
        last = ";" if kind == _BREAK else kind
        yield last, start, end


def _unary_signs(lexemes: Sequence[Lexeme]) -> list[int]:
    """The positions of each + and - that has nothing on its left."""
    pairs = pairwise([None, *(kind for kind, _, _ in lexemes)])
    return [
        at
        for at, (before, kind) in enumerate(pairs)
        if kind in ("+", "-") and before not in _OPERAND_ENDS
    ]


def _refuse_ambiguous_sign(source: Source, lexemes: Sequence[Lexeme], at: int) -> None:
    (sign, start, end), (following, next_start, next_end) = lexemes[at : at + 2]
    is_attached = next_start == end
    if following == sign and is_attached and lexemes[at + 2][0] == "NAME":
        message = f"{sign}{sign} may be two signs, or change the variable"
        hint = f"write {sign}({sign}x) for two signs, or x = x {sign} 1"
        raise source.invalid("two-signs", message, Span(start, next_end), hint)
    starts_line = at > 0 and source.text[lexemes[at - 1][1]] in "\r\n"
    if starts_line and not (sign == "-" and is_attached):
        message = "this sign may start a new statement, or go on with the line above"
        hint = "end that line with ; or move the operator to its end"
        raise source.invalid("new-statement", message, Span(start, end), hint)


def _minus_power_warning(
    source: Source, lexemes: Sequence[Lexeme], signs: Sequence[int]
) -> tuple[Diagnostic, ...]:
    kinds = [kind for kind, _, _ in lexemes]
    bases = _ends_of_atoms(kinds)
    for at in signs:
        sign, start, end = lexemes[at]
        after = bases.get(at + 1, len(kinds))
        if sign == "-" and after < len(kinds) and kinds[after] == "^":
            message = "-x^y is read as -(x^y), as in mathematics; bc reads it as (-x)^y"
            hint = "parentheses make it plain"
            return (source.warning("minus-power", message, Span(start, end), hint),)
    return ()


def _ends_of_atoms(kinds: Sequence[str | None]) -> dict[int, int]:
    """Map the position of each atom's first token to that of the token after the atom."""
    ends, opened = {}, []
    for at, kind in enumerate(kinds):
        if kind in ("NUMBER", "NAME"):
            ends[at] = at + 1
        elif kind == "(":
            opened.append(at - 1 if at and kinds[at - 1] == "NAME" else at)
        elif kind == ")":
            ends[opened.pop()] = at + 1
    return ends
