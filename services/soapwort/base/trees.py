"""Trees travel as flat lists of nodes that name their parent, however deep they are."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def preorder(root: T, children: Callable[[T], Sequence[T]]) -> Iterator[tuple[int, T, int | None]]:
    """Each node between its number and its parent's. Nodes are numbered from 0 in this order."""
    pending: list[tuple[T, int | None]] = [(root, None)]
    number = 0
    while pending:
        node, parent = pending.pop()
        yield number, node, parent
        pending += [(child, number) for child in reversed(children(node))]
        number += 1
