"""The input of a parser.

A terminal that is the name of a lexer's rule stands for that rule's tokens. Any other matches its
own spelling, and wins a tie with the rules, as a keyword must. Only recovery shifts `error`.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.subjects.automata.algorithms.regex import literal
from soapwort.subjects.lexer.algorithms.batches import STRAY, Batch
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
    """A column for each part of a token. The last token is the end of input."""

    terminals: tuple[int, ...]
    starts: Sequence[int]
    ends: Sequence[int]
    rules: Sequence[int]
    kinds: Sequence[str | None]  # By rule. It is None for a token that no rule of the lexer gave.

    @staticmethod
    def ended(terminals: Iterable[int], lexemes: Sequence[Lexeme]) -> "Tokens":
        """With the end of input added, just after the last of them."""
        last = lexemes[-1][2] if lexemes else 0
        return Tokens.of((*terminals, END), [*lexemes, (None, last, last)])

    @staticmethod
    def of(terminals: Iterable[int], lexemes: Sequence[Lexeme]) -> "Tokens":
        kinds, starts, ends = zip(*lexemes, strict=True)
        return Tokens(tuple(terminals), starts, ends, range(len(kinds)), kinds)

    def __getitem__(self, position: int) -> Token:
        return Token(self.terminals[position], self.starts[position], self.ends[position])

    def __iter__(self) -> Iterator[Token]:
        return map(Token, self.terminals, self.starts, self.ends)

    def lexemes(self) -> list[Lexeme]:
        kinds = (self.kinds[rule] for rule in self.rules)
        return list(zip(kinds, self.starts, self.ends, strict=True))

    def kind_of(self, token: Token) -> str | None:
        return self.kinds[self.rules[bisect_left(self.starts, token.start)]]

    def with_last(self, terminal: int) -> "Tokens":
        """With a token of no text just before the end."""
        return Tokens.ended((*self.terminals[:-1], terminal), self.lexemes())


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
        rules, starts, ends = array("i"), array("i"), array("i")
        for batch in self._scanner.batches(text, self._budget):
            if STRAY in batch.rules:
                _add_joining_strays(batch, rules, starts, ends)
            else:
                rules.extend(batch.rules)
                starts.extend(batch.starts)
                ends.extend(batch.ends)
            self._budget.check(REPLY_ITEMS, len(rules), "the text has more than {} tokens")
        kinds = [*(rule.name for rule in self._scanner.rules), None]  # STRAY is -1, the last.
        terminal_of = [self._terminals.get(kind or "", UNKNOWN) for kind in kinds]
        terminals = [terminal_of[rule] for rule in rules]
        last = ends[-1] if ends else 0
        terminals.append(END)
        rules.append(STRAY)
        starts.append(last)
        ends.append(last)
        return Tokens(tuple(terminals), starts, ends, rules, kinds)


def _add_joining_strays(
    batch: Batch, rules: "array[int]", starts: "array[int]", ends: "array[int]"
) -> None:
    for rule, start, end in batch.rows():
        if rule == STRAY and rules and rules[-1] == STRAY and ends[-1] == start:
            ends[-1] = end
        else:
            rules.append(rule)
            starts.append(start)
            ends.append(end)
