"""The input of a parser.

A terminal that is the name of a lexer's rule stands for that rule's tokens. Any other matches its
own spelling, and wins a tie with the rules, as a keyword must. Only recovery shifts `error`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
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

    def __getitem__(self, position: int) -> Token:
        return Token(self.terminals[position], *self.lexemes[position][1:])

    def __iter__(self) -> Iterator[Token]:
        return map(self.__getitem__, range(len(self.terminals)))

    def with_last(self, terminal: int) -> "Tokens":
        """With a token of no text just before the end."""
        return Tokens((*self.terminals[:-1], terminal, END), [*self.lexemes, self.lexemes[-1]])


class Tokenizer:
    def __init__(self, grammar: Grammar, lexer: Scanner | None, budget: Budget) -> None:
        rules = lexer.rules if lexer else [_BLANK]
        kinds = {rule.name for rule in rules if not rule.skip}
        typed = (each for each in reversed(grammar.terminals) if each != grammar.error_terminal)
        spellings = {grammar.names[each]: each for each in typed}
        self._terminals = {**grammar.aliases, **spellings}
        ruled = {terminal for name, terminal in self._terminals.items() if name in kinds}
        literals = [
            Rule(name, literal(name))
            for name, terminal in self._terminals.items()
            if name and terminal not in ruled and terminal not in grammar.classes
        ]
        classes = [Rule(grammar.names[each], chars) for each, chars in grammar.classes.items()]
        self._budget = budget
        if lexer and not literals and not classes:
            self._scanner = lexer
        else:
            self._scanner = Scanner([*literals, *rules, *classes], budget)
        self.has_lexer = lexer is not None

    def kind_of(self, text: str) -> str | None:
        """The rule that a token's text matches, if any does."""
        return next(self._scanner.scan(text, self._budget), (None,))[0]

    def letters_of(self, text: str) -> list[int]:
        """The terminal of each character by itself."""
        return [self._terminals.get(self.kind_of(char) or "", UNKNOWN) for char in text]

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
        last = lexemes[-1][2] if lexemes else 0
        return Tokens((*terminals, END), [*lexemes, (None, last, last)])
