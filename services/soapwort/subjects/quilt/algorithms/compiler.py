"""Resolve every name by lexical scope, and turn the tree into postfix code.

A function sees only what is declared before it, and is not a value. So none can be entered while it
is running, and each variable needs just one slot, with no frames or closures.

Cost: linear in the tree.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal, NamedTuple

from soapwort.base.diagnostics import did_you_mean, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.parser.algorithms.syntax_trees import Node, walk
from soapwort.subjects.quilt.algorithms.quilts import PIECES

Primitive = Literal["turn", "sew", "pile"]


class Instruction(NamedTuple):
    action: Literal["load", "store", "call", Primitive]
    node: Node
    slot: int = 0
    body: Sequence["Instruction"] = ()


@dataclass(frozen=True, slots=True)
class _Function:
    action: Literal["call", Primitive]
    arity: int | None  # None for two or more.
    body: Sequence[Instruction] = ()


def compile_program(root: Node, source: Source) -> list[Instruction]:
    """The code expects the pieces in the first slots."""
    compiler = _Compiler(source)
    for node, done in walk(root):
        if done:
            compiler.leave(node)
        elif node.kind == "fun":
            compiler.enter_function(node)
    return compiler.bodies[0]


class _Compiler:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.slots = count()
        # What each name stands for, the innermost last: a variable's slot, or a function.
        self.scope: dict[str, list[int | _Function]] = defaultdict(list)
        self.scope |= {name: [next(self.slots)] for name in PIECES}
        self.scope["turn"] = [_Function("turn", 1)]
        self.scope["sew"] = [_Function("sew", None)]
        self.scope["pile"] = [_Function("pile", None)]
        # The functions being compiled, and the code of the program and of each of them.
        self.open: list[str] = []
        self.bodies: list[list[Instruction]] = [[]]

    def enter_function(self, node: Node) -> None:
        self.open.append(node.text)
        self.bodies.append([])
        seen = set()
        for parameter in node.children[:-1]:
            if parameter.text in seen:
                raise self.error("repeated-parameter", parameter, "is already a parameter")
            seen.add(parameter.text)
        # The last argument is on top of the stack.
        for parameter in reversed(node.children[:-1]):
            self.declare(parameter)

    def leave(self, node: Node) -> None:
        match node.kind:
            case "name":
                self.bodies[-1].append(Instruction("load", node, self.variable(node)))
            case "call":
                function = self.function(node)
                self.bodies[-1].append(Instruction(function.action, node, body=function.body))
            case "val":
                self.declare(node)
            case "let":
                self.forget(node.children[:-1])
            case "fun":
                self.forget(node.children[:-1])
                declared = _Function("call", len(node.children) - 1, self.bodies.pop())
                self.scope[self.open.pop()].append(declared)

    def declare(self, node: Node) -> None:
        self.scope[node.text].append(slot := next(self.slots))
        self.bodies[-1].append(Instruction("store", node, slot))

    def forget(self, declarations: Sequence[Node]) -> None:
        for each in declarations:
            self.scope[each.text].pop()

    def variable(self, node: Node) -> int:
        meaning = self.meaning(node)
        if isinstance(meaning, _Function):
            hint = "call it, with its arguments in parentheses"
            raise self.error("not-a-quilt", node, "is a function, not a quilt", hint)
        return meaning

    def function(self, node: Node) -> _Function:
        meaning, arguments = self.meaning(node), len(node.children)
        if not isinstance(meaning, _Function):
            raise self.error("not-a-function", node, "is a quilt, not a function")
        if meaning.arity is None:
            fits, wanted = arguments >= 2, "2 or more arguments"
        else:
            fits = arguments == meaning.arity
            wanted = "1 argument" if meaning.arity == 1 else f"{meaning.arity} arguments"
        if not fits:
            raise self.error("argument-count", node, f"takes {wanted}, but is given {arguments}")
        return meaning

    def meaning(self, node: Node) -> int | _Function:
        if meanings := self.scope[node.text]:
            return meanings[-1]
        if node.text in self.open:
            hint = "Quilt has no conditional, so a recursion could never end"
            raise self.error("recursion", node, "is used in its own definition", hint)
        known = (name for name, meanings in self.scope.items() if meanings)
        usual = f"the pieces are {', '.join(PIECES)}; declare other names with let, before use"
        hint = did_you_mean(node.text, known) or usual
        raise self.error("unbound-name", node, "is not defined here", hint)

    def error(self, code: str, node: Node, predicate: str, hint: str | None = None) -> InvalidInput:
        return self.source.invalid(code, f"{quoted(node.text)} {predicate}", node.span, hint)
