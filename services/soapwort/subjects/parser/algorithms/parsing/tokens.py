"""The input of a parser.

A terminal that is the name of a lexer's rule stands for that rule's tokens. Any other matches its
own spelling, and wins a tie with the rules, as a keyword must. Only recovery shifts `error`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.subjects.automata.algorithms.regex import literal
from soapwort.subjects.lexer.algorithms.scanner import Lexeme, Rule, Scanner
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.text.charset import CharSet

UNKNOWN = -1

_BLANK = Rule("", CharSet.of(" \t\r\n\u00a0\u202f"), skip=True)


class Token(NamedTuple):
    terminal: int  # UNKNOWN for text that is no terminal.
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Tokens:
    """The last is the end of input. Parsers go by the terminals, so a token is made on demand."""

    terminals: tuple[int, ...]
    lexemes: list[Lexeme]

    @staticmethod
    def ended(terminals: Iterable[int], lexemes: Sequence[Lexeme]) -> "Tokens":
        """With the end of input added, just after the last of them."""
        last = lexemes[-1][2] if lexemes else 0
        return Tokens((*terminals, END), [*lexemes, (None, last, last)])

    def __getitem__(self, position: int) -> Token:
        return Token(self.terminals[position], *self.lexemes[position][1:])

    def __iter__(self) -> Iterator[Token]:
        return map(self.__getitem__, range(len(self.terminals)))

    def kind_of(self, token: Token) -> str | None:
        """The lexer's rule that gave a token, if any did."""
        return self.lexemes[bisect_left(self.lexemes, token.start, key=itemgetter(1))][0]

    def with_last(self, terminal: int) -> "Tokens":
        """With a token of no text just before the end."""
        return Tokens((*self.terminals[:-1], terminal, END), [*self.lexemes, self.lexemes[-1]])


def terminals_by_name(grammar: Grammar) -> dict[str, int]:
    """Under their aliases too."""
    typed = (each for each in reversed(grammar.terminals) if each != grammar.error_terminal)
    return {**grammar.aliases, **{grammar.names[each]: each for each in typed}}


def literal_terminals(grammar: Grammar, kinds: Set[str]) -> dict[str, int]:
    """The terminals that match their own spelling, beside a lexer with these kinds of token."""
    named = terminals_by_name(grammar)
    ruled = {terminal for name, terminal in named.items() if name in kinds}
    return {
        name: terminal
        for name, terminal in named.items()
        if name and terminal not in ruled and terminal not in grammar.classes
    }


class Tokenizer:
    def __init__(self, grammar: Grammar, lexer: Scanner | None, budget: Budget) -> None:
        rules = lexer.rules if lexer else [_BLANK]
        kinds = {rule.name for rule in rules if not rule.skip}
        self._terminals = terminals_by_name(grammar)
        literals = [Rule(name, literal(name)) for name in literal_terminals(grammar, kinds)]
        classes = [Rule(grammar.names[each], chars) for each, chars in grammar.classes.items()]
        self._budget = budget
        if lexer and not literals and not classes:
            self._scanner = lexer
        else:
            self._scanner = Scanner([*literals, *rules, *classes], budget)

    def _kind_of(self, text: str) -> str | None:
        """The rule that a token's text matches, if any does."""
        return next(self._scanner.scan(text, self._budget), (None,))[0]

    def letters_of(self, text: str) -> list[int]:
        """The terminal of each character by itself."""
        return [self._terminals.get(self._kind_of(char) or "", UNKNOWN) for char in text]

    def tokens(self, text: str) -> Tokens:
        """A run of stray characters is one token."""
        lexemes: list[Lexeme] = []
        max_tokens = self._budget.allowed(REPLY_ITEMS)
        for lexeme in self._scanner.scan(text, self._budget):
            if lexeme[0] is None and lexemes:
                _, start, end = lexeme
                last_kind, last_start, last_end = lexemes[-1]
                if last_kind is None and last_end == start:
                    lexemes[-1] = None, last_start, end
                    continue
            lexemes.append(lexeme)
            if len(lexemes) > max_tokens:
                raise self._budget.exceeded(REPLY_ITEMS, "the text has more than {} tokens")
        terminals = [self._terminals.get(name or "", UNKNOWN) for name, _, _ in lexemes]
        return Tokens.ended(terminals, lexemes)
