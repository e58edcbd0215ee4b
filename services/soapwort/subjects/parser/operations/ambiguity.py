"""Sentences with two derivations: a grammar's shortest, and one for each conflict of a table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated

from soapwort.base.budget import WORK, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded, invalid
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.diagrams import Diagram
from soapwort.drawing.writers import PictureFormat, drawn
from soapwort.reports.report import Report, counted
from soapwort.reports.tables import Table
from soapwort.subjects.parser.algorithms.ambiguity.conflicts import Example, Examples
from soapwort.subjects.parser.algorithms.ambiguity.derivations import leaves
from soapwort.subjects.parser.algorithms.ambiguity.whole_grammar import Finding, least_ambiguity
from soapwort.subjects.parser.algorithms.grammars import model
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, Item
from soapwort.subjects.parser.algorithms.parsing.lr0 import LrAutomaton
from soapwort.subjects.parser.algorithms.parsing.lr_table import Cell
from soapwort.subjects.parser.algorithms.parsing.outcome import Tree
from soapwort.subjects.parser.operations.grammars import GrammarField, read
from soapwort.subjects.parser.operations.trees import (
    TreeNode,
    outline,
    sentential_forms,
    tree_diagram,
    tree_nodes,
)

DEFAULT_LENGTH = 50
MAX_LENGTH = 1_000
# Listing a node of an example's tree, in units of `work`.
_WORK_PER_NODE = 100


@dataclass(frozen=True, slots=True)
class Derivation:
    """A sentence's tree, and its leftmost derivation."""

    sentence: Attribute[str]
    action: Annotated[
        Attribute[str | None], Help("At a conflict, what this derivation does there.")
    ] = None
    forms: Annotated[tuple[str, ...], Help("The sentential forms, from the start symbol on.")] = ()
    nodes: tuple[TreeNode, ...] = ()


@dataclass(frozen=True, slots=True)
class FindAmbiguityResult:
    """A shortest ambiguous sentence and two derivations of it, if one was found."""

    found: bool
    proved_unambiguous: Annotated[
        bool, Help("The LR(1) table has no conflict, so no sentence of any length is ambiguous.")
    ]
    sentence: Annotated[Attribute[str | None], Help("Its symbols are separated by spaces.")] = None
    searched_length: Annotated[
        int | None,
        Help("No sentence of up to this many symbols is ambiguous. A longer one may be."),
    ] = None
    derivations: tuple[Derivation, ...] = ()
    handout: Annotated[str | None, Help("The picture of the trees that `export` asked for.")] = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        parts: list[str | Table]
        if self.found:
            heading = (
                f"Ambiguous. This sentence has two trees: {self.sentence or model.EPSILON_NAME}"
            )
            parts = [heading, *_side_by_side(self.derivations)]
        elif self.proved_unambiguous:
            parts = ["Proved unambiguous: the LR(1) table has no conflict."]
        elif self.searched_length is None:
            parts = ["Undecided. The search stopped before it had covered any length."]
        else:
            symbols = counted(self.searched_length, "symbol")
            parts = [f"No sentence of up to {symbols} is ambiguous. A longer one may be."]
        return Report(parts, not self.found, self.handout)


def find_ambiguity(
    budget: Budget,
    grammar: GrammarField,
    max_length: Annotated[
        int, Help("The maximum length of the sentence, in symbols: 50 by default, and up to 1,000.")
    ] = DEFAULT_LENGTH,
    export: Annotated[PictureFormat | None, Help("Also draw the two trees.")] = None,
) -> FindAmbiguityResult:
    """Look for a shortest sentence that has two parse trees.

    Precedence is ignored. A search that runs out of work says how far it came, with a warning.

    Example: soapwort parser find-ambiguity 'E -> E + E | id'
    """
    if not 0 <= max_length <= MAX_LENGTH:
        message = f"maxLength must be from 0 to {MAX_LENGTH:,}, not {max_length}"
        raise invalid("out-of-range", message, "maxLength")
    reading = read(grammar, budget)
    rules = reading.grammar
    finding = least_ambiguity(rules, max_length, budget)
    derivations = tuple(_derivation(rules, tree, budget) for tree in finding.trees)
    return FindAmbiguityResult(
        bool(derivations),
        finding.proved_unambiguous,
        derivations[0].sentence if derivations else None,
        finding.cleared,
        derivations,
        drawn(_forest(derivations), export, budget) if export and derivations else None,
        (*reading.warnings, *_caveats(rules, finding)),
    )


def _caveats(grammar: model.Grammar, finding: Finding) -> Iterator[Diagnostic]:
    if grammar.precedence and not finding.proved_unambiguous:
        message = "precedence and associativity are ignored: only the productions count here"
        hint = "BuildTable shows the conflicts that precedence leaves"
        yield Diagnostic("note", "precedence-ignored", message, "grammar", hint=hint)
    if finding.finished:
        return
    shortest_possible = 0 if finding.cleared is None else finding.cleared + 1
    if not finding.trees:
        message = "the search ran out of work before it reached maxLength"
    elif len(leaves(finding.trees[0])) > shortest_possible:
        message = "the search ran out of work, so a shorter sentence may be ambiguous too"
    else:
        return
    yield Diagnostic("warning", "search-stopped", message, "grammar")


@dataclass(frozen=True, slots=True)
class ConflictExample:
    """Two derivations that take different actions at a conflict."""

    found: Annotated[
        bool, Help("Whether one sentence has two derivations that diverge at the conflict.")
    ]
    sentence: Attribute[str | None] = None
    position: Annotated[int | None, Help("The number of symbols before the conflict.")] = None
    searched_length: Annotated[
        int | None,
        Help(
            "If none was found, no sentence of up to this many symbols has such derivations. "
            "Absent if no length was covered."
        ),
    ] = None
    derivations: Annotated[
        tuple[Derivation, ...],
        Help(
            "If no sentence was found, these may derive two different sentences, which agree up to "
            "the end of the lookahead and need different actions."
        ),
    ] = ()

    def parts(self) -> list[str | Table]:
        if self.found:
            heading = f"This sentence has two trees, which diverge at the dot: {self._with_dot(0)}"
            return [heading, *_side_by_side(self.derivations)]
        if self.searched_length is None:
            verdict = (
                "The search for an ambiguous sentence stopped before it had covered any length."
            )
        else:
            symbols = counted(self.searched_length, "symbol")
            verdict = f"No sentence of up to {symbols} has two trees that diverge here."
        if not self.derivations:
            return [verdict]
        rows = [(self._with_dot(n), each.action or "") for n, each in enumerate(self.derivations)]
        return [
            verdict,
            Table("Two sentences that look alike at the dot", ("Sentence", "Needs"), rows),
        ]

    def _with_dot(self, which: int) -> str:
        # From the tree, because a terminal's name may hold a space.
        words = [node.symbol for node in self.derivations[which].nodes if node.production is None]
        words.insert(self.position or 0, "•")
        return " ".join(words)


class Explainer:
    """Finds examples for a number of conflicts, and shares one call's work among them."""

    def __init__(self, grammar: model.Grammar, budget: Budget, conflicts: int) -> None:
        self._grammar, self._budget = grammar, budget
        self._examples = Examples(grammar, budget, conflicts)

    def lr(self, automaton: LrAutomaton, cell: Cell) -> ConflictExample:
        return self._record(self._examples.lr(automaton, cell), self._lr_action)

    def ll(self, lookahead: tuple[int, ...], productions: Sequence[int]) -> ConflictExample:
        example = self._examples.ll(lookahead, productions)
        return self._record(example, lambda item: f"predict {self._grammar.show(item[0])}")

    def _lr_action(self, item: Item) -> str:
        production, dot = item
        if production == ACCEPT:
            return "accept"
        if dot == len(self._grammar.productions[production].body):
            return f"reduce {self._grammar.show(production)}"
        return f"shift in {self._grammar.show(production, dot)}"

    def _record(self, example: Example, action: Callable[[Item], str]) -> ConflictExample:
        if not example.choices:
            return ConflictExample(False, searched_length=example.cleared)
        one, other = example.choices
        try:
            derivations = tuple(
                _derivation(self._grammar, choice.tree, self._budget, action(choice.item))
                for choice in example.choices
            )
        except LimitExceeded:  # They are too long to write out.
            self._examples.spend(self._budget.allowed(WORK))
            return ConflictExample(False, searched_length=example.cleared)
        for each in derivations:  # So that all the examples together stay a reply of modest size.
            self._examples.spend(_WORK_PER_NODE * len(each.nodes) + sum(map(len, each.forms)))
        if leaves(one.tree) == leaves(other.tree):
            return ConflictExample(True, derivations[0].sentence, one.position, None, derivations)
        return ConflictExample(False, None, one.position, example.cleared, derivations)


def _derivation(
    grammar: model.Grammar, tree: Tree, budget: Budget, action: str | None = None
) -> Derivation:
    sentence, nodes = " ".join(grammar.named(leaves(tree))), tree_nodes(grammar, tree, budget)
    return Derivation(sentence, action, sentential_forms(grammar, tree, budget), nodes)


def _side_by_side(derivations: Sequence[Derivation]) -> list[Table]:
    one, other = derivations
    header = (one.action or "First", other.action or "Second")
    trees = zip_longest(outline(one.nodes), outline(other.nodes), fillvalue="")
    forms = zip_longest(one.forms, other.forms, fillvalue="")
    return [Table("Trees", header, list(trees)), Table("Leftmost derivations", header, list(forms))]


def _forest(derivations: Sequence[Derivation]) -> Diagram:
    """One picture of both trees."""
    one, other = derivations
    offset = len(one.nodes)
    moved = [
        node._replace(
            id=node.id + offset, parent=None if node.parent is None else node.parent + offset
        )
        for node in other.nodes
    ]
    return tree_diagram([*one.nodes, *moved])
