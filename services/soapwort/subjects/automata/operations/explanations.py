"""The steps of the three constructions, numbered as the textbook numbers them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from soapwort.base.budget import REPLY_ITEMS, Budget, Meter
from soapwort.base.wire import Help
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms import refinement, thompson
from soapwort.subjects.automata.algorithms.automata import Dfa, NamedNfa
from soapwort.subjects.automata.algorithms.regex import Concatenation, Regex, Repetition, Union
from soapwort.subjects.automata.algorithms.steppers import stepper_for
from soapwort.subjects.automata.operations.records import (
    Transition,
    letter_names,
    transition_records,
)
from soapwort.subjects.automata.operations.views import braces
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.subjects.automata.readers.regexes.writer import Style, write_regex
from soapwort.text.charset import CharSet

Rule = Literal["symbol", "empty", "concatenation", "union", "star", "plus", "optional", "count"]

_REPETITIONS: dict[tuple[int, int | None], Rule] = {
    (0, None): "star",
    (1, None): "plus",
    (0, 1): "optional",
}


@dataclass(frozen=True, slots=True)
class Fragment:
    """A step of Thompson's construction: a part of the regex, and the moves that it adds."""

    regex: str
    rule: Annotated[
        Rule, Help("symbol, empty, concatenation, union, star, plus, optional or count.")
    ]
    start: str
    end: str
    transitions: tuple[Transition, ...] = ()


@dataclass(frozen=True, slots=True)
class SubsetStep:
    """A step of the subset construction: move(source, label), and its ε-closure.

    The first step has no source or label, and its `move` holds the NFA's starts.
    """

    discovered: Annotated[bool, Help("Whether `target` first appears in this step.")]
    source: str | None = None
    label: str | None = None
    move: tuple[str, ...] = ()
    closure: tuple[str, ...] = ()
    target: Annotated[
        str | None, Help("The DFA's state for `closure`. Absent if that set is empty or dead.")
    ] = None


@dataclass(frozen=True, slots=True)
class Block:
    """States that no word has told apart so far."""

    # zeep would read a record with only a list in it as that list.
    accepting: bool
    states: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BlockSplit:
    """On `label`, the states of `block` go to different blocks of the round before."""

    block: Block
    label: str
    parts: tuple[Block, ...] = ()


@dataclass(frozen=True, slots=True)
class Round:
    """A round of partition refinement and its blocks. Round 0 sets the accepting states apart."""

    number: int
    splits: tuple[BlockSplit, ...] = ()
    blocks: tuple[Block, ...] = ()


class Explainer:
    """Makes the records of one reply's steps, and counts all that they list against its limit."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._items = 0

    def names(self, states: Iterable[int], names: Sequence[str]) -> tuple[str, ...]:
        listed = tuple(map(names.__getitem__, states))
        self._items += 1 + len(listed)
        self._budget.check(REPLY_ITEMS, self._items, "the steps would list more than {} states")
        return listed

    def fragments(self, regex: Regex, names: Sequence[str], style: Style) -> Iterator[Fragment]:
        meter = Meter(self._budget)
        for part, first, last, edges in thompson.fragments(regex, self._budget) or ():
            start, end = self.names((first, last), names)
            in_order = sorted(edges, key=lambda edge: (edge.source, edge.target))
            transitions = transition_records(in_order, names)
            yield Fragment(write_regex(part, meter, style), _rule(part), start, end, transitions)

    def subset_steps(self, automaton: NamedNfa, dfa: Dfa) -> Iterator[SubsetStep]:
        stepper = stepper_for(automaton.nfa, Meter(self._budget), dfa.alphabet, pruned=False)
        labels = [write_label(dfa.alphabet.characters([symbol])) for symbol in dfa.alphabet]
        names, found = letter_names(dfa.size), 1

        def sets(move: Iterable[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
            closure = stepper.members(stepper.closure(move))
            return self.names(sorted(move), automaton.names), self.names(closure, automaton.names)

        start = names[0] if names else None
        yield SubsetStep(bool(names), None, None, *sets(automaton.nfa.starts), start)
        for state, row in enumerate(dfa.moves):
            moves = stepper.move(dfa.members(state))
            for symbol, label in enumerate(labels):
                discovered = row.get(symbol) == found
                if discovered:
                    found += 1
                target = names[row[symbol]] if symbol in row else None
                reached = sets(set(moves.get(symbol, ())))
                yield SubsetStep(discovered, names[state], label, *reached, target)

    def rounds(self, dfa: Dfa, names: Sequence[str]) -> Iterator[Round]:
        def block(states: refinement.Block) -> Block:
            return Block(dfa.tags[states[0]] is not None, self.names(states, names))

        def split(each: refinement.Split) -> BlockSplit:
            label = write_label(dfa.alphabet.characters([each.symbol]))
            return BlockSplit(block(each.block), label, tuple(map(block, each.parts)))

        for number, (splits, blocks) in enumerate(refinement.rounds(dfa, self._budget)):
            yield Round(number, tuple(map(split, splits)), tuple(map(block, blocks)))


def _rule(regex: Regex) -> Rule:
    match regex:
        case Concatenation(parts):
            return "concatenation" if parts else "empty"
        case Union():
            return "union"
        case Repetition(_, minimum, maximum):
            return _REPETITIONS.get((minimum, maximum), "count")
    return "empty" if regex == CharSet() else "symbol"


def fragments_table(fragments: Sequence[Fragment]) -> Table:
    rows = [
        [f.regex, f.rule, f.start, f.end, ", ".join(map(_arrow, f.transitions))] for f in fragments
    ]
    return Table("Thompson's construction", ["Part", "Rule", "Start", "End", "New moves"], rows)


def _arrow(move: Transition) -> str:
    return f"{move.source} -{move.label or 'ε'}→ {move.target}"


def subsets_table(steps: Sequence[SubsetStep]) -> Table:
    rows = [
        [s.source or "start", s.label or "", braces(s.move), braces(s.closure), _outcome(s)]
        for s in steps
    ]
    return Table("Subset construction", ["From", "On", "Move", "ε-closure", "State"], rows)


def _outcome(step: SubsetStep) -> str:
    if step.target is None:
        return "dead"
    return f"{step.target} (new)" if step.discovered else step.target


def rounds_table(rounds: Sequence[Round]) -> Table:
    rows = [[str(each.number), _changes(each), _blocks(each.blocks)] for each in rounds]
    return Table("Partition refinement", ["Round", "Splits", "Blocks"], rows)


def _changes(each: Round) -> str:
    if not each.splits:
        return "none" if each.number else "accepting or not"
    splits = (f"{s.label} splits {_blocks([s.block])} into {_blocks(s.parts)}" for s in each.splits)
    return "; ".join(splits)


def _blocks(blocks: Iterable[Block]) -> str:
    return " ".join(braces(block.states) for block in blocks)
