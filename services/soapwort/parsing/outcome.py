"""What a parse gives: a tree, or the token at which it stopped."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.parsing.tokens import Token


class Tree(NamedTuple):
    """A leaf has its token. An inner node has its production, and no children if that is empty."""

    symbol: int
    production: int | None
    children: Sequence["Tree"]
    token: Token | None = None


@dataclass(frozen=True, slots=True)
class Rejection:
    token: Token
    expected: int  # A bitset of terminals.


def preorder(root: Tree) -> Iterator[tuple[Tree, int | None]]:
    """Each node with its parent's place in this same order."""
    pending: list[tuple[Tree, int | None]] = [(root, None)]
    count = 0
    while pending:
        tree, parent = pending.pop()
        yield tree, parent
        pending += [(child, count) for child in reversed(tree.children)]
        count += 1
