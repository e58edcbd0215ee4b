"""Parsing a text with a user's grammar."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import islice
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, Budget
from soapwort.base.diagnostics import Diagnostic, abridged
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.writers import Picture, PictureFormat, drawn
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.lexer.operations.specs import LexerSpec
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.algorithms.parsing.backtracking import parse_backtracking
from soapwort.subjects.parser.algorithms.parsing.earley import parse_earley
from soapwort.subjects.parser.algorithms.parsing.ll_driver import parse_ll
from soapwort.subjects.parser.algorithms.parsing.loops import EndlessParse
from soapwort.subjects.parser.algorithms.parsing.lr_driver import parse_lr
from soapwort.subjects.parser.algorithms.parsing.lr_table import LrTable
from soapwort.subjects.parser.algorithms.parsing.outcome import Action, Outcome, Step, Trace
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokens
from soapwort.subjects.parser.operations import parse_diagnostics, verdicts
from soapwort.subjects.parser.operations.cyk import CykOutcome, CykParser, CykTable, table_record
from soapwort.subjects.parser.operations.grammars import (
    GrammarField,
    Production,
    productions,
    read,
)
from soapwort.subjects.parser.operations.inputs import LexedTokens, read_input
from soapwort.subjects.parser.operations.methods import (
    Lookahead,
    TableMethod,
    cells_in_conflict,
    table_for,
    unused_k,
)
from soapwort.subjects.parser.operations.trees import (
    TreeNode,
    outline,
    sentential_forms,
    tree_diagram,
    tree_nodes,
)

# Of the unread input, in each step of a trace.
_MAX_TOKENS_SHOWN = 20
_MAX_STRAY_CHARS_SHOWN = 40


class _Parser(NamedTuple):
    drive: Callable[[Tokens, Budget, Trace | None], Outcome]
    remarks: list[Diagnostic]
    may_lose_sentences: bool = False
    knows_precedence: bool = False


class ParsingMethod(StrEnum):
    """The LL and LR methods use a table.

    `earley` and `cyk` take any grammar, and `backtracking` any without left recursion.
    """

    LL1 = "ll1"
    LLK = "llk"
    LR0 = "lr0"
    SLR1 = "slr1"
    LALR1 = "lalr1"
    LR1 = "lr1"
    EARLEY = "earley"
    BACKTRACKING = "backtracking"
    CYK = "cyk"


class DerivationOrder(StrEnum):
    """Each step replaces the leftmost nonterminal, or the rightmost."""

    LEFTMOST = "leftmost"
    RIGHTMOST = "rightmost"


class ParseStep(NamedTuple):
    """The state of the parser, and the action that it takes next."""

    stack: Annotated[
        Attribute[str],
        Help(
            "A top-down stack has its top on the left. For earley it is an item and its origin, "
            "which predict, scan or complete put in the set `position`."
        ),
    ]
    input: Annotated[Attribute[str], Help("The unread input.")]
    position: Annotated[
        Attribute[int], Help("The number of tokens read, which is the index of the next one.")
    ]
    action: Annotated[
        Attribute[Action],
        Help(
            "predict or reduce, with a `production`; shift, with a `state`; match, accept, error "
            "or backtrack; in recovery, skip or pop; for earley, also scan or complete."
        ),
    ]
    production: Attribute[int | None] = None
    state: Attribute[int | None] = None


class ParsedToken(NamedTuple):
    """A token that the trace reached."""

    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]
    terminal: Annotated[
        Attribute[str | None], Help("Absent if the text is no terminal of the grammar.")
    ] = None


@dataclass(frozen=True, slots=True)
class ParseResult:
    """Whether a text was accepted. A rejected one has a diagnostic at each error."""

    accepted: bool
    nodes: Annotated[
        tuple[TreeNode, ...],
        Help("The tree of an accepted text, or of one that the parser recovered in."),
    ] = ()
    expected: Annotated[
        tuple[str, ...],
        Help(
            "The terminals that would have fitted at the first error, with $ for the end of input."
        ),
    ] = ()
    forms: Annotated[
        tuple[str, ...], Help("The sentential forms that `derivation` asked for.")
    ] = ()
    steps: Annotated[tuple[ParseStep, ...], Help("What `trace` asked for.")] = ()
    tokens: Annotated[tuple[ParsedToken, ...], Help("They come with the steps.")] = ()
    productions: Annotated[tuple[Production, ...], Help("They come with the steps.")] = ()
    picture: Picture = None
    handout: HandoutText = None
    cyk_table: Annotated[
        CykTable | None, Help("For the method cyk, unless `summaryOnly` is set.")
    ] = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        forms = [(f"⇒ {form}" if place else form,) for place, form in enumerate(self.forms)]
        tables = [
            self._trace(),
            Table("", ("Derivation",), forms),
            Table("", ("Tree",), [(line,) for line in outline(self.nodes)]),
        ]
        verdict = "Accepted." if self.accepted else "Rejected."
        cyk = self.cyk_table.parts() if self.cyk_table else []
        return Report([*cyk, *(t for t in tables if t.rows), verdict], self.accepted, self.picture)

    def _trace(self) -> Table:
        # Only Earley's parser predicts an item rather than a production.
        if self.steps and self.steps[0].action == "predict" and not self.steps[0].production:
            items = [(str(s.position), s.stack, s.input, s.action) for s in self.steps]
            return Table("", ("Set", "Item, origin", "Input", "Action"), items)
        steps = [(step.stack, step.input, self._action(step)) for step in self.steps]
        return Table("", ("Stack", "Input", "Action"), steps)

    def _action(self, step: ParseStep) -> str:
        if step.production is None:
            return step.action if step.state is None else f"{step.action} {step.state}"
        return f"{step.action} {self.productions[step.production - 1]}"


def parse(
    budget: Budget,
    grammar: GrammarField,
    method: Annotated[ParsingMethod, Help("The parser to use.")],
    text: Annotated[str | None, Help("The text to parse, unless `tokens` are given.")] = None,
    k: Lookahead = None,
    lexer: Annotated[
        LexerSpec | None,
        Help(
            "The lexer. A terminal stands for its rule of that name, or else for its own spelling."
        ),
    ] = None,
    trace: Annotated[
        bool, Help("Also list each step of the parser, or for `cyk` each cell's reasons.")
    ] = False,
    recover: Annotated[
        bool,
        Help("Go on after an error: in panic mode for LL, and by the terminal 'error' for LR."),
    ] = False,
    summary_only: Annotated[bool, Help("Leave out the tree, and the table of `cyk`.")] = False,
    derivation: Annotated[
        DerivationOrder | None, Help("Also list the sentential forms of a derivation.")
    ] = None,
    export: Annotated[PictureFormat | None, Help("Also draw the tree.")] = None,
    handout: Handout = None,
    tokens: LexedTokens = (),
    whole_steps: Annotated[
        bool, Help("With `trace`, do not shorten a long stack or a long input.")
    ] = False,
) -> ParseResult:
    """Parse a text or its tokens, and give its tree or its errors.

    Without a lexer, each terminal matches its own spelling. Conflicts are settled with a warning; a
    parse that would then lose a sentence, or never end, is InvalidInput.

    Example: soapwort parser parse expression 'id + id * id' --method lalr1 --trace
    """
    reading = read(grammar, budget)
    given = read_input(reading.grammar, text, tokens, lexer, budget)
    rules, source = given.grammar, given.source
    with_tree = bool(derivation or export or not summary_only)
    parser = _parser(rules, method, k, recover, with_tree, budget)
    warnings = (*reading.warnings, *given.warnings, *unused_k(method, k), *parser.remarks)
    is_traced = trace and method is not ParsingMethod.CYK
    log = Trace(budget, is_whole=whole_steps) if is_traced else None

    def run(tokens: Tokens) -> Outcome:
        if log:
            log.clear()
        return parser.drive(tokens, budget, log)

    try:
        parsed, outcome = verdicts.with_end_markers(rules, given.tokens, run)
    except EndlessParse as loop:
        endless = parse_diagnostics.endless_parse(
            method.startswith("ll"), rules.show(loop.production)
        )
        raise InvalidInput((endless, *warnings)) from None
    if outcome.errors and parser.may_lose_sentences:
        truth = verdicts.by_earley(rules, parsed, budget)
        if not truth.errors and verdicts.precedence_allows(rules, parsed, budget):
            raise verdicts.lost_to_a_conflict(method, source, outcome)
        # The table may also have failed before the text went wrong.
        if truth.errors and not recover:
            outcome = truth
    if outcome.errors and given.by_spelling:
        verdicts.refuse_other_cut(rules, given.by_spelling, source, parsed, budget)
    is_unchecked = not outcome.errors and not parser.knows_precedence
    if is_unchecked and not verdicts.precedence_allows(rules, parsed, budget):
        raise verdicts.ruled_out(method, source)

    errors = abridged(parse_diagnostics.unexpected(given, e) for e in outcome.errors)
    if outcome.ambiguous:
        warnings += (replace(parse_diagnostics.AMBIGUOUS, input=source.name),)
    result = ParseResult(
        accepted=not errors,
        expected=rules.named(parse_diagnostics.expected(rules, outcome.errors[0]))
        if errors
        else (),
        steps=tuple(_steps(rules, source, parsed, log, budget)) if log else (),
        tokens=tuple(_tokens(rules, source, parsed, log.steps)) if log else (),
        productions=productions(rules) if log else (),
        diagnostics=(*errors, *warnings),
    )
    if isinstance(outcome, CykOutcome) and not summary_only:
        terminals = tuple(_names(rules, source, outcome.columns)[:-1])
        result = replace(result, cyk_table=table_record(outcome, terminals, trace, budget))
    if tree := outcome.tree:
        nodes = tree_nodes(rules, tree, budget, source) if export or not summary_only else ()
        rightmost = derivation is DerivationOrder.RIGHTMOST
        result = replace(
            result,
            nodes=() if summary_only else nodes,
            forms=sentential_forms(rules, tree, budget, rightmost=rightmost) if derivation else (),
            picture=drawn(tree_diagram(nodes), export, budget) if export else None,
        )
    return with_handout(result, handout, budget)


def _parser(
    grammar: model.Grammar,
    method: ParsingMethod,
    k: int | None,
    recover: bool,
    with_tree: bool,
    budget: Budget,
) -> _Parser:
    no_recovery = [parse_diagnostics.no_recovery(method)] if recover else []
    if method is ParsingMethod.EARLEY:
        return _Parser(partial(parse_earley, grammar), no_recovery)
    if method is ParsingMethod.CYK:
        cyk = CykParser(grammar, budget)
        return _Parser(cyk.parse, cyk.remarks + no_recovery)
    if method is ParsingMethod.BACKTRACKING:
        parse_diagnostics.refuse_left_recursion(grammar, budget)
        return _Parser(partial(parse_backtracking, grammar), no_recovery)
    table = table_for(grammar, TableMethod(method), k, budget)
    conflicts = cells_in_conflict(table, budget)
    remarks = [parse_diagnostics.conflicts_settled(method, conflicts)] if conflicts else []
    if not isinstance(table, LrTable):
        return _Parser(partial(parse_ll, table, recover=recover), remarks, bool(conflicts))
    error = grammar.error_terminal if recover else None
    if recover and error is None:
        remarks.append(parse_diagnostics.NO_ERROR_TERMINAL)
    # The weaker methods have conflicts of their own, which no precedence was declared for.
    is_weak = method in (ParsingMethod.LR0, ParsingMethod.SLR1) and any(table.rulings)
    drive = partial(parse_lr, table, error=error, with_tree=with_tree)
    return _Parser(drive, remarks, bool(conflicts) or is_weak, knows_precedence=True)


def _tokens(
    grammar: model.Grammar, source: Source, tokens: Tokens, steps: Sequence[Step]
) -> Iterator[ParsedToken]:
    furthest = max((step.position for step in steps), default=0)
    for terminal, start, end in islice(tokens, furthest + 1):
        name = None if terminal == UNKNOWN else grammar.names[terminal]
        yield ParsedToken(source.text[start:end], *source.locate(start), name)


def _names(grammar: model.Grammar, source: Source, tokens: Tokens) -> list[str]:
    return [
        source.text[start : min(end, start + _MAX_STRAY_CHARS_SHOWN)]
        if terminal == UNKNOWN
        else grammar.names[terminal]
        for terminal, start, end in tokens
    ]


def _steps(
    grammar: model.Grammar, source: Source, tokens: Tokens, trace: Trace, budget: Budget
) -> Iterator[ParseStep]:
    names = _names(grammar, source, tokens)
    shown = len(names) if trace.is_whole else _MAX_TOKENS_SHOWN
    size = 0
    for stack, position, action, production, state in trace.steps:
        unread = " ".join(names[position : position + shown])
        if position + shown < len(names):
            unread += " …"
        size += len(unread)
        budget.check(REPLY_CHARS, size)
        number = None if production is None else production + 1
        yield ParseStep(stack, unread, position, action, number, state)
