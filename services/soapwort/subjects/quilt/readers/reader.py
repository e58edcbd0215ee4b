"""Quilt's tokens and grammar.

`end` is optional, so the table has one conflict, that of the dangling else. Shifting settles it,
and no meaning depends on it: with no infix operator, a body ends in the same place either way.
"""

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import did_you_mean
from soapwort.base.once import once
from soapwort.base.source import Source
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

_KEYWORDS = ("let", "val", "fun", "in", "end")
_COMMENT = r"\(\*([^*]|\*+[^*)])*"

_PATTERNS = {
    **{word: word for word in (*_KEYWORDS, "=", ",", ";")},
    "NAME": f"{NAME}['’′]*",
    "(": r"\(",
    ")": r"\)",
    SKIP: rf"({BLANK}|[\r\n])+|(#|//)[^\r\n]*|{_COMMENT}\*+\)",
    OPEN_COMMENT: _COMMENT + r"\**",
}


def _name(word: Word) -> str:
    return word.text.replace("’", "'").replace("′", "'")


def _let(let: Word, declarations: list[Node], _: Word, body: Node, *end: Word) -> Node:
    return Node("let", "let", let.span, (*declarations, body))


def _val(_: Word, name: Word, __: Word, value: Node) -> Node:
    return Node("val", _name(name), name.span, (value,))


def _fun(_: Word, name: Word, parameters: list[Word], __: Word, body: Node) -> Node:
    declared = (Node("parameter", _name(each), each.span) for each in parameters)
    return Node("fun", _name(name), name.span, (*declared, body))


_PRODUCTIONS: dict[str, Action] = {
    "program -> exp": same,
    "program -> exp ';'": lambda exp, _: exp,
    "exp -> NAME": lambda name: Node("name", _name(name), name.span),
    "exp -> NAME '(' arguments ')'": lambda f, _, xs, __: Node("call", _name(f), f.span, xs),
    "exp -> '(' exp ')'": lambda _, exp, __: exp,
    "exp -> let declarations in exp": _let,
    "exp -> let declarations in exp end": _let,
    "arguments -> exp": lambda exp: [exp],
    "arguments -> arguments ',' exp": appended,
    "declarations -> declaration": lambda declaration: [declaration],
    "declarations -> declarations declaration": appended,
    "declarations -> declarations ';'": lambda declarations, _: declarations,
    "declaration -> val NAME '=' exp": _val,
    "declaration -> fun NAME parameters '=' exp": _fun,
    "parameters -> '(' names ')'": lambda _, names, __: names,
    "names -> NAME": lambda name: [name],
    "names -> names ',' NAME": appended,
}


def _advise(before: Word, found: str) -> str | None:
    if found in ("val", "fun"):
        return "declarations stand between let and in: let val x = turn(a) in sew(x, x)"
    if before.kind == "let":
        return did_you_mean(found, ("val", "fun")) or "write let val x = … or let fun f(x) = …"
    if before.kind == "NAME" and found.isalnum():
        return did_you_mean(before.text, _KEYWORDS) or "arguments go in parentheses: sew(a, b)"
    return None


@once
def frontend() -> Frontend:
    return Frontend(_PATTERNS, _PRODUCTIONS, {"NAME": "a name", ";": ""}, _advise)


def read_program(source: Source, meter: Meter) -> Node:
    root: Node = frontend().parse(source, frontend().scan(source, meter), meter.budget)
    return root
