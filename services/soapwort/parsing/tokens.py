"""The input of a parser: terminals that match their own spelling, longest first."""

from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.grammar.model import END, Grammar
from soapwort.lexing.scanner import Rule, Scanner
from soapwort.regular.charset import CharSet
from soapwort.regular.regex import literal

UNKNOWN = -1

_BLANK = Rule("", CharSet.of(" \t\r\n\u00a0\u202f"), skip=True)


class Token(NamedTuple):
    terminal: int  # UNKNOWN for a character that starts no terminal.
    start: int
    end: int


def spelled_tokens(grammar: Grammar, source: Source, budget: Budget) -> list[Token]:
    """The tokens up to the first unknown one, then the end of input."""
    number: dict[str | None, int] = {grammar.names[t]: t for t in grammar.terminals}
    rules = [Rule(name, literal(name)) for name in grammar.named(grammar.terminals)]
    tokens = []
    for name, start, end in Scanner([*rules, _BLANK], budget).scan(source.text, budget):
        tokens.append(Token(number.get(name, UNKNOWN), start, end))
        if name is None or len(tokens) > budget.reply_items:
            break
    budget.check("reply_items", len(tokens))
    last = tokens[-1].end if tokens else 0
    return [*tokens, Token(END, last, last)]
