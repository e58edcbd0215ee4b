"""The calculator's tokens and grammar."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.once import once
from soapwort.base.source import Source, Span
from soapwort.languages.frontend import (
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
from soapwort.languages.syntax import Node
from soapwort.lexing.scanner import Lexeme

# bc folds a long number with a backslash at the end of each line.
_FOLD = r"\\(\r\n?|\n)"
_DIGITS = f"[0-9](({_FOLD})?[0-9])*"
_COMMENT = r"/\*([^*]|\*+[^*/])*"
_BREAK = "BREAK"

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
    if before.kind == "NUMBER" and found[:1] in ("e", "E") and not found[1:].strip("0123456789"):
        return "write a power of ten in full: 1.5 * 10^3"
    if before.kind == "NUMBER" and found[:1].isdecimal():
        return "write a number with no spaces in it, or put an operator between the two"
    if found not in _HINTS and before.kind in ("NUMBER", "NAME", ")"):
        return "write * for a product" if found == "(" or found[:1].isalnum() else None
    return _HINTS.get(found)


@once
def frontend() -> Frontend:
    return Frontend(_PATTERNS, _PRODUCTIONS, _DESCRIPTIONS, _advise)


def read_program(source: Source, meter: Meter) -> tuple[Node, tuple[Diagnostic, ...]]:
    """The tree, and a warning of each kind that is due. A lone statement is its own root."""
    lexemes = list(_with_statement_ends(frontend().scan(source, meter)))
    statements = frontend().parse(source, lexemes, meter.budget)
    root = Node("program", "", Span(0, 0), statements) if len(statements) > 1 else statements[0]
    first: dict[str, Diagnostic] = {}
    for code, message, span, hint in _doubts(source, lexemes):
        if code not in first:
            first[code] = source.warning(code, message, span, hint)
    return root, tuple(first.values())


def _with_statement_ends(lexemes: Sequence[Lexeme]) -> Iterator[Lexeme]:
    """A line break is a semicolon where a statement could end, and a blank elsewhere."""
    depth, last = 0, None
    for kind, start, end in lexemes:
        depth += (kind == "(") - (kind == ")")
        if kind == _BREAK and (depth or last not in ("NUMBER", "NAME", ")")):
            continue
        last = ";" if kind == _BREAK else kind
        yield last, start, end


def _doubts(source: Source, lexemes: Sequence[Lexeme]) -> Iterator[tuple[str, str, Span, str]]:
    """Where the text reads two ways."""
    kinds = [kind for kind, _, _ in lexemes]
    bases = _ends_of_atoms(kinds)
    for at, (before, (kind, start, end)) in enumerate(pairwise([(None, 0, 0), *lexemes])):
        if kind not in ("+", "-") or before[0] in ("NUMBER", "NAME", ")"):
            continue
        span = Span(start, end)
        if before[0] == ";" and source.text[before[1]] != ";":
            hint = "to go on with the line above, end that line with the operator"
            yield "new-statement", "this sign starts a new statement", span, hint
        if before[0] == kind and before[2] == start and kinds[at + 1] == "NAME":
            message = f"{kind * 2} is read as two signs, which change no variable"
            yield "two-signs", message, Span(before[1], end), f"to count, write x = x {kind} 1"
        after = bases.get(at + 1, len(kinds))
        if kind == "-" and kinds[after : after + 1] == ["^"]:
            message = "-x^y is read as -(x^y), as in mathematics; bc reads it as (-x)^y"
            yield "minus-power", message, span, "parentheses make it plain"


def _ends_of_atoms(kinds: Sequence[str | None]) -> dict[int, int]:
    """From the position of each atom's first token, that of the token after the atom."""
    ends, opened = {}, []
    for at, kind in enumerate(kinds):
        if kind in ("NUMBER", "NAME"):
            ends[at] = at + 1
        elif kind == "(":
            opened.append(at - 1 if at and kinds[at - 1] == "NAME" else at)
        elif kind == ")":
            ends[opened.pop()] = at + 1
    return ends
