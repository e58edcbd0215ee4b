"""A language's scanner and LALR(1) parser, from our own generators, used as lex and yacc are.

Cost: linear in the text. Nothing recurses, so a text may nest as deeply as it is long.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from soapwort.base.budget import PROGRAM_TOKENS, Budget, Meter
from soapwort.base.diagnostics import character_name, one_of, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.automata.readers.regexes.reader import read_regex
from soapwort.subjects.lexer.algorithms.scanner import Lexeme, Rule, Scanner
from soapwort.subjects.parser.algorithms.grammars.model import END, END_NAME, in_order
from soapwort.subjects.parser.algorithms.parsing.lr_driver import parse_lr
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table
from soapwort.subjects.parser.algorithms.parsing.outcome import Rejection, Tree
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokens
from soapwort.subjects.parser.algorithms.syntax_trees import popped, postorder
from soapwort.subjects.parser.readers.forks import Symbols
from soapwort.subjects.parser.readers.reader import read_grammar

SKIP, OPEN_COMMENT = "SKIP", "OPEN_COMMENT"

# With the spaces of every width, and of none, that come with a pasted text.
BLANK = "[ \t\u00a0\u00ad\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000]"
_LETTERS = "A-Za-z_À-ÖØ-öø-ɏΑ-ωА-я"
NAME = f"[{_LETTERS}][{_LETTERS}0-9]*"

# Reading a token, and starting on a text, in units of `work`.
_TOKEN_WORK, _TEXT_WORK = 50, 300
_COMMENT_OPENER_LENGTH = 2


class Word(NamedTuple):
    """A token, as an action gets it. `kind` is its terminal."""

    kind: str
    text: str
    span: Span


# It takes the values of a production's body, and gives that of its head.
Action = Callable[..., Any]
# From the token before an unexpected one and that one's text, a hint.
Adviser = Callable[[Word, str], str | None]


class Frontend:
    def __init__(
        self,
        patterns: Mapping[str, str],
        productions: Mapping[str, Action],
        descriptions: Mapping[str, str],
        advise: Adviser,
    ) -> None:
        """`patterns` has each terminal's regex, and `descriptions` what a message calls it."""
        budget = Budget()
        rules = [
            Rule(kind, read_regex(Source(pattern, kind), budget)[0], skip=kind == SKIP)
            for kind, pattern in patterns.items()
        ]
        self.scanner = Scanner(rules, budget)
        text = Source("\n".join(productions), "grammar")
        self.grammar = read_grammar(text, budget, Symbols.WORDS).grammar
        self.table = lalr1_table(self.grammar, budget)
        self._terminals = {self.grammar.names[each]: each for each in self.grammar.terminals}
        self._actions = list(productions.values())
        self._descriptions = {END_NAME: "the end of the text", **descriptions}
        self._advise = advise

    def scan(self, source: Source, meter: Meter) -> list[Lexeme]:
        lexemes: list[Lexeme] = []
        for lexeme in self.scanner.scan(source.text, meter.budget):
            lexemes.append(lexeme)
            meter.budget.check(PROGRAM_TOKENS, len(lexemes))
        meter.spend(_TEXT_WORK + _TOKEN_WORK * len(lexemes))
        return lexemes

    def parse(self, source: Source, lexemes: Sequence[Lexeme], budget: Budget) -> Any:
        """The value of the start symbol. The first error raises InvalidInput."""
        terminals = (self._terminals.get(kind or "", UNKNOWN) for kind, _, _ in lexemes)
        outcome = parse_lr(self.table, Tokens.ended(terminals, lexemes), budget)
        if outcome.tree is None:
            raise self._syntax_error(source, lexemes, outcome.errors[0])
        return self._value(source, outcome.tree)

    def _value(self, source: Source, root: Tree) -> Any:
        values: list[Any] = []
        for symbol, production, children, token in postorder(root, attrgetter("children")):
            if token:
                _, start, end = token
                word = Word(self.grammar.names[symbol], source.text[start:end], Span(start, end))
                values.append(word)
            elif production is not None and (action := self._actions[production]) is not same:
                values.append(action(*popped(values, len(children))))
        return values[0]

    def _syntax_error(
        self, source: Source, lexemes: Sequence[Lexeme], at: Rejection
    ) -> InvalidInput:
        terminal, start, end = at.token
        span, text = Span(start, end), source.text[start:end]
        read = [lexeme for lexeme in lexemes if lexeme[1] < start]
        fitting = self.grammar.named(in_order(at.expected))
        opened = _open_parentheses(read)
        if (OPEN_COMMENT, start, end) in lexemes:
            opening = Span(start, start + _COMMENT_OPENER_LENGTH)
            return source.invalid("unclosed-comment", "this comment is never closed", opening)
        if terminal == END and ")" in fitting:
            return source.invalid("parenthesis", "this '(' is never closed", opened[-1])
        if text == ")" and not opened:
            return source.invalid("parenthesis", "this ')' closes nothing", span)
        choices = dict.fromkeys(self._descriptions.get(each, quoted(each)) for each in fitting)
        if not text:
            found = self._descriptions[END_NAME]
        else:
            found = character_name(text) if len(text) == 1 else quoted(text)
        kind, first, last = read[-1] if read else ("", 0, 0)
        hint = self._advise(Word(kind or "", source.text[first:last], Span(first, last)), text)
        message = f"expected {one_of(list(filter(None, choices)))}, but found {found}"
        return source.invalid("unexpected-token", message, span, hint)


def same(value: Any) -> Any:
    """The action of a production such as sum -> term."""
    return value


def appended(items: list[Any], *body: Any) -> list[Any]:
    """The action of a left-recursive list. It adds in place, or a long list would be quadratic."""
    items.append(body[-1])
    return items


def _open_parentheses(lexemes: Sequence[Lexeme]) -> list[Span]:
    opened = []
    for kind, start, end in lexemes:
        if kind == "(":
            opened.append(Span(start, end))
        elif kind == ")":
            opened.pop()
    return opened
