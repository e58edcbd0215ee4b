"""The syntax tree of the calculator and of Quilt, and ways through it that need no recursion."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeVar

from soapwort.base.source import Span

T = TypeVar("T")

Kind = Literal[
    "program", "assignment", "operator", "negation", "number", "name", "call", "let", "val", "fun",
    "parameter",
]  # fmt: skip


class Node(NamedTuple):
    """`text` is a name, a number or an operator, and `span` is the place of that one token."""

    kind: Kind
    text: str
    span: Span
    children: Sequence["Node"] = ()


def postorder(root: T, children: Callable[[T], Sequence[T]]) -> Iterator[T]:
    """Each node after its children, which go from left to right."""
    mirrored, pending = [], [root]
    while pending:
        mirrored.append(node := pending.pop())
        pending += children(node)
    return reversed(mirrored)


def walk(root: Node) -> Iterator[tuple[Node, bool]]:
    """Each node twice: with False on the way down, and with True once its children are done."""
    pending = [(root, False)]
    while pending:
        node, done = pending.pop()
        yield node, done
        if not done:
            pending += [(node, True), *((child, False) for child in reversed(node.children))]


def popped(stack: list[T], count: int) -> list[T]:
    """Take the top entries off a stack, in the order in which they were pushed."""
    top = stack[len(stack) - count :]
    del stack[len(stack) - count :]
    return top
