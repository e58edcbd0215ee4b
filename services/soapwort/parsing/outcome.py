"""What a parse gives: a tree, or the token at which it stopped."""

from collections.abc import Sequence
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
