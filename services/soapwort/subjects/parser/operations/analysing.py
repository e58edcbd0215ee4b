"""What follows from a grammar's rules alone."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Annotated, Literal

from soapwort.base.budget import REPLY_ITEMS, WORK, Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Handout, HandoutText, Report, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.parser.algorithms.grammars import analysis, model
from soapwort.subjects.parser.algorithms.grammars.recursion import (
    Corner,
    Loops,
    cycles,
    left_recursion,
)
from soapwort.subjects.parser.algorithms.grammars.sentences import shortest_sentences
from soapwort.subjects.parser.operations.grammars import (
    GrammarField,
    Production,
    format_of,
    productions,
    productions_table,
    read,
)
from soapwort.subjects.parser.operations.reasons import Reason, reasons

_SAMPLE_SENTENCES = 5
# Chains and sentences are illustrations: when they have used this much work, the rest are left out.
_ILLUSTRATION_WORK = 2_000_000
# Writing out a production of a chain, apart from its characters, in units of `work`.
_WORK_PER_PRODUCTION = 20


@dataclass(frozen=True, slots=True)
class Nonterminal:
    """A nonterminal, with its FIRST and FOLLOW sets."""

    name: str
    nullable: bool
    first: Annotated[tuple[str, ...], Help("It holds ε when the nonterminal is nullable.")] = ()
    follow: Annotated[tuple[str, ...], Help("$ is the end of input.")] = ()


@dataclass(frozen=True, slots=True)
class Recursion:
    """A nonterminal, and a shortest chain of productions that leads back to it.

    The chain and its kind are left out where a grammar's chains grow too long to list.
    """

    name: str
    kind: Annotated[
        Literal["direct", "indirect", "hidden"] | None,
        Help("Of the chain: direct, indirect, or hidden if it passes over a nullable symbol."),
    ] = None
    chain: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SampleSentence:
    """A sentence of the language."""

    text: Annotated[Attribute[str], Help("Its terminals, separated by spaces.")]
    length: Annotated[Attribute[int], Help("In terminals: 0 for the empty sentence.")]


@dataclass(frozen=True, slots=True)
class AnalyzeResult:
    """The grammar as it was read, with FIRST and FOLLOW."""

    start: str
    symbols: Annotated[
        Literal["letters", "words"], Help("How the text was cut into symbols: letters or words.")
    ]
    format: Annotated[
        Literal["bnf", "ebnf", "yacc", "jflap"],
        Help("The notation that it was read in: bnf, ebnf, yacc or jflap."),
    ]
    nonterminals: tuple[Nonterminal, ...] = ()
    terminals: tuple[str, ...] = ()
    productions: tuple[Production, ...] = ()
    unreachable: Annotated[
        tuple[str, ...], Help("The nonterminals that the start symbol never reaches.")
    ] = ()
    unproductive: Annotated[
        tuple[str, ...], Help("The nonterminals that derive no string of terminals.")
    ] = ()
    left_recursive: Annotated[
        tuple[Recursion, ...],
        Help("The nonterminals that derive a string that begins with themselves."),
    ] = ()
    cyclic: Annotated[
        tuple[Recursion, ...], Help("The nonterminals that derive themselves alone.")
    ] = ()
    sentences: Annotated[tuple[SampleSentence, ...], Help("A few of the shortest.")] = ()
    reasons: Annotated[tuple[Reason, ...], Help("What `explain` asked for.")] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        lists = {
            "Start symbol": [self.start],
            f"Terminals, read as {self.symbols}": self.terminals,
            "Unreachable": self.unreachable,
            "Unproductive": self.unproductive,
        }
        lines = [f"{title}: {' '.join(names)}" for title, names in lists.items() if names]
        return Report([*lines, *(table for table in _tables(self) if table.rows)])


def analyze(
    budget: Budget,
    grammar: GrammarField,
    explain: Annotated[bool, Help("Also give the reason for each member of each set.")] = False,
    handout: Handout = None,
) -> AnalyzeResult:
    """Show how a grammar was read, its FIRST and FOLLOW sets, and its troublesome symbols.

    Example: soapwort parser analyze 'S -> aSb | ε' --explain
    """
    reading = read(grammar, budget)
    rules = reading.grammar
    sets = analysis.analyze(rules)
    members = sets.member_count(rules.nonterminals)
    # The reasons list every member a second time.
    budget.check(REPLY_ITEMS, 2 * members if explain else members)
    allowance = budget.at_most(WORK, _ILLUSTRATION_WORK)
    result = AnalyzeResult(
        start=rules.names[rules.start],
        symbols=reading.symbols.value,
        format="ebnf" if reading.is_ebnf else format_of(grammar).value,
        nonterminals=tuple(_nonterminal(rules, sets, symbol) for symbol in rules.nonterminals),
        terminals=rules.named(rules.terminals),
        productions=productions(rules),
        unreachable=_all_but(rules, analysis.reachable_symbols(rules)),
        unproductive=_all_but(rules, analysis.productive_symbols(rules)),
        left_recursive=tuple(_recursions(rules, left_recursion(rules, sets.nullable), allowance)),
        cyclic=tuple(_recursions(rules, cycles(rules, sets.nullable), allowance)),
        sentences=tuple(_sentences(rules, allowance)),
        reasons=reasons(rules, sets, budget) if explain else (),
        diagnostics=reading.warnings,
    )
    return with_handout(result, handout, budget)


def _nonterminal(grammar: model.Grammar, sets: analysis.Sets, symbol: int) -> Nonterminal:
    first, follow = sets.named(grammar, symbol)
    return Nonterminal(grammar.names[symbol], symbol in sets.nullable, first, follow)


def _all_but(grammar: model.Grammar, symbols: Set[int]) -> tuple[str, ...]:
    return grammar.named(symbol for symbol in grammar.nonterminals if symbol not in symbols)


def _recursions(grammar: model.Grammar, loops: Loops, allowance: Budget) -> Iterator[Recursion]:
    meter = Meter(allowance)
    for symbol in sorted(loops.corners):
        try:
            yield _recursion(grammar, loops.chain(symbol, meter), meter)
        except LimitExceeded:
            yield Recursion(grammar.names[symbol])


def _recursion(grammar: model.Grammar, chain: Sequence[Corner], meter: Meter) -> Recursion:
    for corner in chain:
        head, body = grammar.productions[corner.production]
        meter.spend(_WORK_PER_PRODUCTION + sum(map(len, grammar.named((head, *body)))))
    name = grammar.names[chain[0].head]
    texts = tuple(grammar.show(corner.production) for corner in chain)
    if any(corner.position for corner in chain):
        return Recursion(name, "hidden", texts)
    return Recursion(name, "direct" if len(chain) == 1 else "indirect", texts)


def _sentences(grammar: model.Grammar, allowance: Budget) -> Iterator[SampleSentence]:
    for sentence in shortest_sentences(grammar, _SAMPLE_SENTENCES, allowance):
        names = grammar.named(sentence)
        if sum(map(len, names)) <= allowance.allowed(WORK):
            yield SampleSentence(" ".join(names), len(names))


def _tables(result: AnalyzeResult) -> Iterator[Table]:
    yield productions_table(result.productions)
    sets = [
        (each.name, "yes" if each.nullable else "no", _braced(each.first), _braced(each.follow))
        for each in result.nonterminals
    ]
    yield Table("FIRST and FOLLOW", ("Nonterminal", "Nullable", "FIRST", "FOLLOW"), sets)
    yield Table("Reasons", ("Set", "Gets", "Because"), list(map(_reason_row, result.reasons)))
    for title, found in (("Left recursion", result.left_recursive), ("Cycles", result.cyclic)):
        chains = [(each.name, each.kind or "", ";  ".join(each.chain)) for each in found]
        yield Table(title, ("Nonterminal", "Kind", "Chain"), chains)
    sentences = [(str(each.length), each.text or model.EPSILON_NAME) for each in result.sentences]
    yield Table("Shortest sentences", ("Length", "Sentence"), sentences)


def _reason_row(reason: Reason) -> tuple[str, str, str]:
    name = "FOLLOW" if reason.kind == "follow" else "FIRST"
    return f"{name}({reason.nonterminal})", _braced(reason.members), reason.because


def _braced(members: Sequence[str]) -> str:
    return "{" + ", ".join(members) + "}"
