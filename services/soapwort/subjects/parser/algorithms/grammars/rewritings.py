"""Rules whose symbols have names, and whose heads may be several symbols."""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.subjects.parser.algorithms.grammars.model import EPSILON_NAME


class Symbol(NamedTuple):
    name: str
    is_nonterminal: bool


class Rewriting(NamedTuple):
    head: Sequence[Symbol]
    body: Sequence[Symbol]

    def __str__(self) -> str:
        head, body = (" ".join(symbol.name for symbol in side) for side in self)
        return f"{head} → {body or EPSILON_NAME}"
