"""The lexer that a grammar holds, as the W3C's for SPARQL and Turtle do.

Their rules in capitals are tokens, which are matched longest first. They define `WS`, and leave it
unsaid that it may stand between any two tokens. A grammar that says where `WS` goes has no lexer.

Cost: a token's regex has a copy of each rule for each use, so it is counted.
"""

import re
from dataclasses import replace

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.automata.algorithms.regex import Concatenation, Regex, Repetition, Union
from soapwort.subjects.lexer.algorithms import scanner
from soapwort.subjects.parser.algorithms.grammars.analysis import reachable_symbols
from soapwort.subjects.parser.algorithms.grammars.model import Grammar
from soapwort.subjects.parser.algorithms.grammars.rewritings import Symbol
from soapwort.subjects.parser.readers.rules import Rule, numbered, with_visible_names
from soapwort.text.charset import CharSet

_BLANK = "WS"
_TOKEN = re.compile(r"[A-Z][A-Z0-9_]++")
# Copying a symbol into a regex, in units of `work`.
_WORK_PER_SYMBOL = 20
_MAX_TOKEN_DEPTH = 30


class _NoToken(Exception):
    """A rule in capitals is recursive, or nested too deeply to be a token."""


def with_own_lexer(grammar: Grammar, budget: Budget) -> tuple[Grammar, scanner.Scanner | None]:
    """The grammar with its tokens as terminals, and their lexer. Most grammars have none."""
    by_name = {grammar.names[symbol]: symbol for symbol in grammar.nonterminals}
    if _BLANK not in by_name:
        return grammar, None
    capitals = {symbol for name, symbol in by_name.items() if _TOKEN.fullmatch(name)}
    syntax = _reached(grammar, capitals)
    if by_name[_BLANK] in syntax or grammar.start in capitals:
        return grammar, None
    regexes = _Regexes(grammar, Meter(budget))
    tokens = sorted(syntax & (capitals | grammar.classes.keys()))
    try:
        rules = [scanner.Rule(grammar.names[token], regexes.of(token)) for token in tokens]
        blank = scanner.Rule(_BLANK, regexes.of(by_name[_BLANK]), skip=True)
    except _NoToken:
        return grammar, None
    lexer = scanner.Scanner([*rules, blank], budget)
    # No lexer can give an empty token.
    if lexer.rule_for_empty_word() not in (None, len(rules)):
        return grammar, None
    heads = syntax.intersection(grammar.nonterminals) - capitals
    kept = [
        Rule(grammar.names[head], [Symbol(regexes.spelling(s), s in heads) for s in body])
        for head, body in grammar.productions
        if head in heads
    ]
    return with_visible_names(numbered(kept, grammar.names[grammar.start], budget)), lexer


def _reached(grammar: Grammar, tokens: set[int]) -> set[int]:
    """The symbols that the start leads to without looking inside a token."""
    outside = tuple(each for each in grammar.productions if each.head not in tokens)
    return reachable_symbols(replace(grammar, productions=outside))


class _Regexes:
    def __init__(self, grammar: Grammar, meter: Meter) -> None:
        self.grammar, self.meter = grammar, meter
        self.aliases = {terminal: text for text, terminal in grammar.aliases.items()}

    def spelling(self, symbol: int) -> str:
        return self.aliases.get(symbol, self.grammar.names[symbol])

    def of(self, symbol: int, within: tuple[int, ...] = ()) -> Regex:
        """`A -> x A | y` is `x* y`, which is how EBNF's repetitions come."""
        grammar = self.grammar
        self.meter.spend(_WORK_PER_SYMBOL)
        if symbol in grammar.classes:
            return grammar.classes[symbol]
        if grammar.is_terminal(symbol):
            return _sequence([*map(CharSet.of, self.spelling(symbol))])
        if symbol in within or len(within) > _MAX_TOKEN_DEPTH:
            raise _NoToken
        again: list[Regex] = []
        last: list[Regex] = []
        for number in grammar.alternatives[symbol]:
            body = grammar.productions[number].body
            inside = (*within, symbol)
            if body and body[-1] == symbol:
                again.append(_sequence([self.of(each, inside) for each in body[:-1]]))
            else:
                last.append(_sequence([self.of(each, inside) for each in body]))
        if not again:
            return _union(last)
        return Concatenation((Repetition(_union(again), 0, None), _union(last)))


def _sequence(parts: list[Regex]) -> Regex:
    return parts[0] if len(parts) == 1 else Concatenation(tuple(parts))


def _union(choices: list[Regex]) -> Regex:
    """Single characters become one set, which keeps the automaton small."""
    characters = CharSet.union(each for each in choices if isinstance(each, CharSet))
    others = [each for each in choices if not isinstance(each, CharSet)]
    return Union((characters, *others)) if others else characters
