"""Cutting a text into tokens."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import MOST_DIAGNOSTICS, Diagnostic, abridged, one_of, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source, Span
from soapwort.base.wire import Attribute, Shared
from soapwort.lexing.scanner import Rule, Scanner, stray_character
from soapwort.minijaja import lexicon
from soapwort.regular.reader import read_regex

_FLEX_LITERAL = re.compile(r'"(\w+|[^\w\s"\\.]{1,3})"')

BUILTINS: dict[str, Callable[[], Scanner]] = {"minijaja": lexicon.scanner}


@dataclass(frozen=True, slots=True)
class LexerRule(Shared):
    """A kind of token, and its regex in the practical syntax. With `skip`, matches are dropped."""

    name: str
    pattern: str
    skip: bool = False


@dataclass(frozen=True, slots=True)
class LexerSpec(Shared):
    """A lexer: either the name of a built-in one (minijaja), or rules in order of priority."""

    builtin: str | None = None
    rules: tuple[LexerRule, ...] = ()


class Token(NamedTuple):
    """A token: its rule's name, its text, and where it starts, in code points from 1."""

    kind: Attribute[str]
    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


@dataclass(frozen=True, slots=True)
class TokenizeResult:
    """The tokens, without skipped ones or one for the end of input."""

    token_count: int
    tokens: tuple[Token, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def tokenize(
    budget: Budget, lexer: LexerSpec, text: str, summary_only: bool = False
) -> TokenizeResult:
    """Cut a text into tokens: the longest match wins, then the first rule.

    A stray character is a diagnostic, and scanning goes on after it. `summaryOnly` leaves the
    tokens out.
    """
    scanner, warnings = read_lexer(lexer, budget)
    source = Source(text, "text")
    tokens: list[Token] = []
    diagnostics, count = list(warnings), 0
    for kind, start, end in scanner.scan(source.text, budget):
        if kind is None:
            if len(diagnostics) <= MOST_DIAGNOSTICS:
                diagnostics.append(stray_character(source, start))
            continue
        count += 1
        if not summary_only:
            budget.check("reply_items", count)
            tokens.append(Token(kind, source.text[start:end], *source.locate(start)))
    return TokenizeResult(count, tuple(tokens), abridged(diagnostics))


def read_lexer(lexer: LexerSpec, budget: Budget) -> tuple[Scanner, Sequence[Diagnostic]]:
    if bool(lexer.builtin) == bool(lexer.rules):
        raise invalid("lexer", "give either the name of a built-in lexer or rules", "lexer")
    if not lexer.builtin:
        return _compile(lexer.rules, budget)
    if lexer.builtin not in BUILTINS:
        known = one_of([quoted(name) for name in BUILTINS])
        message = f"there is no built-in lexer {quoted(lexer.builtin)}: choose {known}"
        raise invalid("lexer", message, "builtin")
    return BUILTINS[lexer.builtin](), ()


def _compile(written: Sequence[LexerRule], budget: Budget) -> tuple[Scanner, Sequence[Diagnostic]]:
    budget.check("nfa_states", sum(len(rule.pattern) for rule in written))
    sources = [Source(rule.pattern, f"rules[{n}].pattern") for n, rule in enumerate(written, 1)]
    rules: list[Rule] = []
    warnings: list[Diagnostic] = []
    for rule, source in zip(written, sources, strict=True):
        regex, doubts = read_regex(source, budget, anchors=False)
        rules.append(Rule(rule.name, regex, rule.skip))
        warnings += doubts
        if _FLEX_LITERAL.fullmatch(source.text):
            message, hint = "these quotes are part of the token", r"write if or \+ without quotes"
            warnings.append(source.warning("regex-reading", message, Span(0, 1), hint))
    scanner = Scanner(rules, budget)
    if (number := scanner.rule_for_empty_word()) is not None:
        source = sources[number]
        message = f"the rule {quoted(rules[number].name)} matches the empty word"
        hint = r"a token needs a character: write + rather than *, and \| or \? for those signs"
        raise source.invalid("empty-token", message, Span(0, len(source.text)), hint)
    return scanner, warnings
