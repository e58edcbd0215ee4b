"""Make sure that a parser's verdict is the grammar's.

A table whose conflicts were settled can lose sentences, and so can cutting a text at the longest
terminal. Only the LR methods know precedence. Earley's parser says whether any of this mattered.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.source import Source, Span
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar, Production
from soapwort.subjects.parser.algorithms.parsing.earley import parse_earley
from soapwort.subjects.parser.algorithms.parsing.loops import EndlessParse
from soapwort.subjects.parser.algorithms.parsing.lr_driver import parse_lr
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table
from soapwort.subjects.parser.algorithms.parsing.outcome import Outcome
from soapwort.subjects.parser.algorithms.parsing.precedence_grammar import without_precedence
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokenizer, Tokens

# yacc's lexers return the end of input as often as they are asked, and few rules ask twice.
_MAX_END_MARKERS = 8


def with_end_markers(
    grammar: Grammar, tokens: Tokens, run: Callable[[Tokens], Outcome]
) -> tuple[Tokens, Outcome]:
    """Run a parser, and again with the grammar's end marker added for as long as it wants one."""
    outcome, marker = run(tokens), grammar.end_marker
    for _ in range(_MAX_END_MARKERS):
        if not marker or not outcome.errors:
            break
        last = outcome.errors[-1]
        if last.token.terminal != END or not last.expected >> marker & 1:
            break
        tokens = tokens.with_last(marker)
        outcome = run(tokens)
    return tokens, outcome


def by_earley(grammar: Grammar, tokens: Tokens, budget: Budget) -> Outcome:
    return with_end_markers(grammar, tokens, partial(parse_earley, grammar, budget=budget))[1]


def precedence_allows(grammar: Grammar, tokens: Tokens, budget: Budget) -> bool:
    """Whether precedence keeps a text that the productions derive."""
    if not grammar.precedence:
        return True
    quick = partial(parse_lr, lalr1_table(grammar, budget), budget=budget, with_tree=False)
    try:
        if not with_end_markers(grammar, tokens, quick)[1].errors:
            return True
    except EndlessParse:
        pass
    plain = replace(without_precedence(grammar, budget), end_marker=grammar.end_marker)
    return not by_earley(plain, tokens, budget).errors


def lost_to_a_conflict(method: str, source: Source, outcome: Outcome) -> InvalidInput:
    message = (
        f"the text is in the language, but the {method} parser fails here, "
        "because a conflict in its table was settled the other way"
    )
    hint = "parse it with earley; BuildTable shows the conflicts"
    token = outcome.errors[0].token
    return source.invalid("lost-sentence", message, Span(token.start, token.end), hint)


def ruled_out(method: str, source: Source) -> InvalidInput:
    message = (
        f"the productions derive the text but precedence rules it out, which {method} cannot do"
    )
    hint = "parse it with lalr1"
    return invalid("precedence-ignored", message, source.name, hint)


def refuse_other_cut(
    grammar: Grammar, tokenizer: Tokenizer, source: Source, tokens: Tokens, budget: Budget
) -> None:
    """Refuse a rejected text that would be accepted if its terminals were cut into letters.

    Beside the terminals `i` and `f`, the `if` of `gift` need not be a keyword.
    """
    spellings = _other_cuts(grammar, tokenizer, source, tokens)
    if not spellings or not by_earley(grammar, tokens, budget).errors:
        return

    def spelt(symbols: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(each for symbol in symbols for each in spellings.get(symbol, [symbol]))

    productions = tuple(Production(head, spelt(body)) for head, body in grammar.productions)
    terminals = spelt(tokens.terminals)
    letters_only = Tokens.of(terminals, tokens.lexemes()[-1:] * len(terminals))
    if not by_earley(replace(grammar, productions=productions), letters_only, budget).errors:
        _, start, end = next(token for token in tokens if token.terminal in spellings)
        word = quoted(source.text[start:end])
        message = f"the text is accepted only if {word}, or the like, is not read as one terminal"
        hint = "give a lexer, and take the rules for its tokens out of the grammar"
        raise source.invalid("lost-sentence", message, Span(start, end), hint)


def _other_cuts(
    grammar: Grammar, tokenizer: Tokenizer, source: Source, tokens: Tokens
) -> dict[int, list[int]]:
    """The letters of each terminal of a text that is spelt with other terminals."""
    cuts: dict[int, list[int]] = {}
    for terminal, start, end in {token.terminal: token for token in tokens}.values():
        text = source.text[start:end]
        if terminal != UNKNOWN and len(text) > 1 and (text.isalnum() or grammar.classes):
            letters = tokenizer.letters_of(text)
            if UNKNOWN not in letters:
                cuts[terminal] = letters
    return cuts
