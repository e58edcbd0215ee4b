"""The errors, warnings and notes that a parse can give."""

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, character_name, did_you_mean, one_of, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Span
from soapwort.reports.report import counted
from soapwort.subjects.parser.algorithms.grammars.analysis import (
    nullable_symbols,
    reachable_symbols,
)
from soapwort.subjects.parser.algorithms.grammars.model import END, ERROR_NAME, Grammar, in_order
from soapwort.subjects.parser.algorithms.grammars.recursion import left_recursion
from soapwort.subjects.parser.algorithms.parsing.outcome import Rejection
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN
from soapwort.subjects.parser.operations.inputs import Input

_MAX_NAMED = 12

AMBIGUOUS = Diagnostic(
    "warning", "ambiguous-text", "the text has more than one tree, and this is one of them", "text"
)
NO_ERROR_TERMINAL = Diagnostic(
    "note",
    "no-recovery",
    "an LR parser recovers with the terminal 'error', which the grammar does not use",
    "recover",
    hint="add a production such as statement -> error ;",
)


def expected(grammar: Grammar, rejection: Rejection) -> list[int]:
    return [each for each in in_order(rejection.expected) if each != grammar.error_terminal]


def unexpected(given: Input, rejection: Rejection) -> Diagnostic:
    grammar, source = given.grammar, given.source

    def describe(terminal: int) -> str:
        return "the end of the text" if terminal == END else quoted(grammar.names[terminal])

    terminal, start, end = rejection.token
    text, fitting = source.text[start:end], expected(grammar, rejection)
    choices = list(map(describe, fitting))
    if len(choices) > _MAX_NAMED:
        choices[_MAX_NAMED:] = [f"{len(choices) - _MAX_NAMED} more"]
    wanted = f"expected {one_of(choices)}" if choices else "nothing can come here"
    # The end of input has no text, and nor has a token that was given for an indentation.
    kind = given.tokens.kind_of(rejection.token)
    spelling = text or kind
    found, hint = quoted(spelling) if spelling else describe(END), None
    if terminal == UNKNOWN:
        if len(text) == 1:
            found = character_name(text)
        hint = _why_unknown(given, kind, text, grammar.named(fitting))
        if grammar.error_terminal and source.text.startswith(ERROR_NAME, start):
            hint = "the terminal error is for recovery and matches no text; quote it for a keyword"
    message = f"{wanted}, but found {found}"
    return source.error("unexpected-token", message, Span(start, end), hint)


def _why_unknown(given: Input, kind: str | None, text: str, fitting: tuple[str, ...]) -> str | None:
    if kind:
        return f"the lexer calls this {quoted(kind)}, which is no terminal of the grammar"
    if not given.by_spelling or not text.isalnum():
        return None
    general = "without a lexer, a terminal such as id or num matches only its own spelling"
    return did_you_mean(text, fitting) or general


def conflicts_settled(method: str, conflicts: int) -> Diagnostic:
    rule = (
        "the earliest production that reads input"
        if method.startswith("ll")
        else "shifting, or else by the earliest production"
    )
    message = (
        f"the {method} table has a conflict in {counted(conflicts, 'cell')}, settled by {rule}"
    )
    hint = "BuildTable shows the conflicts"
    return Diagnostic("warning", "conflicts-settled", message, "grammar", hint=hint)


def endless_parse(top_down: bool, production: str) -> Diagnostic:
    message = f"the parser would use {quoted(production)} for ever without reading anything"
    hint = (
        "remove the left recursion, or parse with lalr1"
        if top_down
        else "a nonterminal derives itself, or hides left recursion behind an empty production"
    )
    return Diagnostic("error", "endless-parse", message, "grammar", hint=hint)


def no_recovery(method: str) -> Diagnostic:
    message = f"the method {method} stops at the first error"
    return Diagnostic("note", "no-recovery", message, "recover", hint="LL and LR methods recover")


def refuse_left_recursion(grammar: Grammar, budget: Budget) -> None:
    loops = left_recursion(grammar, nullable_symbols(grammar))
    if not (looping := reachable_symbols(grammar).intersection(loops.corners)):
        return
    chain = loops.chain(min(looping), Meter(budget))
    steps = [quoted(grammar.show(corner.production)) for corner in chain[:_MAX_NAMED]]
    name = quoted(grammar.names[min(looping)])
    message = f"{name} is left-recursive, by {', '.join(steps)}, so a descent could go on for ever"
    hint = "Transform removes left recursion; lalr1 and earley take it as it is"
    raise InvalidInput((Diagnostic("error", "left-recursion", message, "grammar", hint=hint),))
