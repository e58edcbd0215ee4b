"""Parsing a text with a user's grammar."""

from dataclasses import dataclass
from functools import partial

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, character_name, one_of, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.grammar import model
from soapwort.operations.parser.grammars import Grammar, read
from soapwort.operations.parser.tables import ParsingMethod
from soapwort.operations.parser.trees import TreeNode, tree_nodes
from soapwort.parsing.ll_driver import parse_ll
from soapwort.parsing.ll_table import ll1_table
from soapwort.parsing.loops import EndlessParse
from soapwort.parsing.lr_driver import parse_lr
from soapwort.parsing.lr_table import lalr1_table
from soapwort.parsing.outcome import Rejection
from soapwort.parsing.tokens import UNKNOWN, spelled_tokens

MOST_NAMED = 12


@dataclass(frozen=True, slots=True)
class ParseResult:
    """The tree of an accepted text.

    A rejected one has a diagnostic at the first token that does not fit, and `expected` lists the
    terminals that would have, with $ for the end of input.
    """

    accepted: bool
    nodes: tuple[TreeNode, ...] = ()
    expected: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def parse(
    budget: Budget, grammar: Grammar, method: ParsingMethod, text: str, summary_only: bool = False
) -> ParseResult:
    """Parse a text. Terminals match their own spelling, longest first, and blanks are skipped.

    Conflicts are settled with a warning: LR ones as yacc settles them, LL ones by the earliest
    production that reads input. A parse that would then never end is InvalidInput. `summaryOnly`
    leaves the tree out.
    """
    reading = read(grammar, budget)
    rules, source = reading.grammar, Source(text, "text")
    if method is ParsingMethod.LL1:
        ll_table = ll1_table(rules, budget)
        drive, conflicts = partial(parse_ll, ll_table), len(ll_table.conflicts())
    else:
        lr_table = lalr1_table(rules, budget)
        drive, conflicts = partial(parse_lr, lr_table), len([*lr_table.conflicts(Meter(budget))])
    warnings = reading.warnings + ((_settled(method, conflicts),) if conflicts else ())
    try:
        outcome = drive(spelled_tokens(rules, source, budget), budget)
    except EndlessParse as loop:
        raise InvalidInput((_endless(method, rules.show(loop.production)), *warnings)) from None
    if isinstance(outcome, Rejection):
        expected = rules.named(model.in_order(outcome.expected))
        return ParseResult(False, (), expected, (_unexpected(rules, source, outcome), *warnings))
    nodes = () if summary_only else tree_nodes(rules, outcome, budget, source)
    return ParseResult(True, nodes, (), warnings)


def _unexpected(grammar: model.Grammar, source: Source, rejection: Rejection) -> Diagnostic:
    def describe(terminal: int) -> str:
        return "the end of the text" if terminal == model.END else quoted(grammar.names[terminal])

    terminal, start, end = rejection.token
    found = character_name(source.text[start]) if terminal == UNKNOWN else describe(terminal)
    choices = [describe(each) for each in model.in_order(rejection.expected)]
    if len(choices) > MOST_NAMED:
        choices[MOST_NAMED:] = [f"{len(choices) - MOST_NAMED} more"]
    wanted = f"expected {one_of(choices)}" if choices else "nothing can come here"
    return source.error("unexpected-token", f"{wanted}, but found {found}", Span(start, end))


def _settled(method: ParsingMethod, conflicts: int) -> Diagnostic:
    rule = (
        "the earliest production that reads input"
        if method is ParsingMethod.LL1
        else "shifting, or else by the earliest production"
    )
    cells = "1 cell" if conflicts == 1 else f"{conflicts} cells"
    message = f"the {method} table has a conflict in {cells}, settled by {rule}"
    hint = "a text in the language may be rejected; BuildTable shows the conflicts"
    return Diagnostic("warning", "conflicts-settled", message, "grammar", hint=hint)


def _endless(method: ParsingMethod, production: str) -> Diagnostic:
    message = f"the parser would use {quoted(production)} for ever without reading anything"
    hint = (
        "remove the left recursion, or parse with lalr1"
        if method is ParsingMethod.LL1
        else "a nonterminal derives itself, or hides left recursion behind an empty production"
    )
    return Diagnostic("error", "endless-parse", message, "grammar", hint=hint)
