"""Mark the table of a subset construction: its start, each move, and each accepting state.

A move is judged from the set that the student wrote for its row, so a wrong set costs once.
Cost: a move and an ε-closure for each cell.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.graphs import reachable
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.exercises.limits import EXERCISE_SIZE
from soapwort.subjects.exercises.marking.parts import Part, PartVerdict, Working, difference
from soapwort.subjects.exercises.readers.paper import Paper
from soapwort.subjects.exercises.readers.state_sets import StateNames, StateSet
from soapwort.subjects.exercises.readers.subsets.reader import read_subsets
from soapwort.subjects.exercises.readers.subsets.table import Mention, SubsetTable
from soapwort.text.charset import CharSet

_WORK_PER_STATE = 5


class Subsets:
    """An automaton's moves between sets of its states' names, and the sets that it reaches."""

    def __init__(self, automaton: NamedNfa, budget: Budget) -> None:
        nfa = automaton.nfa
        symbols = CharSet.union(set(nfa.labels()))
        budget.check(EXERCISE_SIZE, max(nfa.size, len(symbols)))
        self.names, self.alphabet = StateNames(automaton.names), list(symbols.in_order())
        self.accepting = self._named(nfa.accepting)
        self.live = self._named(nfa.live_states())
        meter = Meter(budget)
        empty_moves: list[list[int]] = [[] for _ in range(nfa.size)]
        self._moves: dict[tuple[str, str], set[int]] = {}
        for source, label, target in nfa.edges:
            meter.spend(len(label or ""))
            if label is None:
                empty_moves[source].append(target)
            for symbol in label.in_order() if label else ():
                self._moves.setdefault((automaton.names[source], symbol), set()).add(target)
        self._closures = [self._named(reachable(empty_moves, [n])) for n in range(nfa.size)]
        self.start = self._closure(nfa.starts)
        self.reached = [self.start]
        for states in self.reached:
            targets = dict.fromkeys(self.step(states, symbol, meter) for symbol in self.alphabet)
            self.reached += [each for each in targets if each and each not in self.reached]
            budget.check(EXERCISE_SIZE, len(self.reached))

    def step(self, states: StateSet, symbol: str, meter: Meter) -> StateSet:
        moves = [self._moves.get((state, symbol), set()) for state in states]
        targets = set[int]().union(*moves)
        meter.spend(_WORK_PER_STATE * len(states) + sum(map(len, moves)))
        meter.spend(sum(len(self._closures[each]) for each in targets))
        return self._closure(targets)

    def _closure(self, states: Iterable[int]) -> StateSet:
        return frozenset[str]().union(*(self._closures[state] for state in states))

    def _named(self, states: Iterable[int]) -> StateSet:
        return frozenset(self.names.names[state] for state in states)


class _State(NamedTuple):
    """A state of the student's table. Two with different names differ, even if their sets agree."""

    name: str | None
    members: StateSet


def mark_subsets(subsets: Subsets, paper: Paper) -> Working:
    table = read_subsets(paper, subsets.names, subsets.alphabet)
    moves = (
        subsets.step(states, symbol, paper.meter)
        for states in subsets.reached
        for symbol in subsets.alphabet
    )
    accepting = sum(1 for states in subsets.reached if states & subsets.accepting)
    size = 1 + sum(map(bool, moves)) + accepting
    marker = _Marker(subsets, table, paper)
    parts = list(marker.parts())
    # An answer that never joins two states is the NFA again, and has none of the construction.
    written = [*marker.rows, *(marker.state(move.target) for move in table.moves)]
    is_nfa = all(len(each.members) < 2 for each in written)
    return Working(parts, size, 0.0 if is_nfa and max(map(len, subsets.reached)) > 1 else 1.0)


class _Marker:
    def __init__(self, subsets: Subsets, table: SubsetTable, paper: Paper) -> None:
        self.subsets, self.table, self.paper = subsets, table, paper
        sources = [*table.rows, *(move.source for move in table.moves)]
        self.sets: dict[str, StateSet] = {}
        self.name_of: dict[StateSet, str] = {}
        for name, members, _ in (*sources, *table.starts, *(move.target for move in table.moves)):
            if name is not None and members is not None:
                self.name_of.setdefault(self.sets.setdefault(name, members), name)
        self.rows: dict[_State, Mention] = {}
        for source in sources:
            self.refuse_undefined(source)
            self.rows.setdefault(self.state(source), source)
        self.cells: dict[tuple[_State, str], list[Mention]] = {}
        for source, symbol, target in table.moves:
            self.cells.setdefault((self.state(source), symbol), []).append(target)
        self.accepting = {self.state(each): each for each in table.accepting}
        self.rejecting = {self.state(each): each for each in table.rejecting}
        # Some books leave out the sets from which nothing is accepted, as they do the empty one.
        self.is_trimmed = all(row.members & subsets.live or not row.members for row in self.rows)
        # Each wrong set that was written, with the set that belonged there.
        self.slips: dict[StateSet, StateSet] = {}
        self.pending: list[_State] = []

    def state(self, mention: Mention) -> _State:
        if mention.name in self.sets:
            return _State(mention.name, self.sets[mention.name])
        members = mention.members
        if members is None:
            members = self.subsets.names.members(mention.name or "")
        return _State(self.name_of.get(members), members)

    def refuse_undefined(self, row: Mention) -> None:
        members = self.state(row).members
        is_bare_name = row.name not in self.sets and members == {row.name}
        if row.name and is_bare_name and not self.subsets.names.has_all(members):
            message = f"the answer does not say which states {quoted(row.name)} stands for"
            raise self.paper.refusal(message, row.span, f"write {row.name} = {{…}}")

    def shown(self, state: _State) -> str:
        return state.name or self.subsets.names.show(state.members)

    def parts(self) -> Iterator[Part]:
        """In the order in which the construction meets them."""
        yield self.start()
        for state in self.pending:
            yield from self.row(state)
        met = set(self.pending)
        for state in [*self.rows, *(each for each in self.accepting if each not in self.rows)]:
            # A table of all subsets is no mistake, but its spare rows earn nothing.
            if state not in met:
                is_needed = state.members in self.subsets.reached
                yield from (part for part in self.row(state) if part.is_mistake or is_needed)
        yield from self.names()

    def start(self) -> Part:
        expected = self.subsets.start
        if starts := self.table.starts:
            return self.judged("the start", starts, [expected], True)
        first = next(iter(self.rows.values()))
        if self.state(first).members != expected and any(r.members == expected for r in self.rows):
            self.reach(_State(self.name_of.get(expected), expected))
            return Part("the start", "missing", None, "no state is marked as the start")
        return self.judged("the start", [first], [expected], True)

    def row(self, state: _State) -> Iterator[Part]:
        """The row of a wrong set may go on from what was written, or from what was meant."""
        meant = [self.slips[state.members]] if state.members in self.slips else []
        is_right = state.members in self.subsets.reached and not meant
        charged = set()
        for symbol in self.subsets.alphabet:
            expected = [
                self.subsets.step(each, symbol, self.paper.meter)
                for each in (state.members, *meant)
            ]
            given = self.cells.get((state, symbol), [])
            is_blank = not any(self.state(each).members for each in given)
            if not is_blank or not any(map(self.may_be_left_out, expected)):
                part = self.judged(f"{self.shown(state)} on {symbol}", given, expected, is_right)
                # One cell may stand for several symbols.
                is_again = part.is_mistake and part.span and (part.span, part.remark) in charged
                yield Part(part.name, "carried", part.span) if is_again else part
                charged.add((part.span, part.remark))
        yield from self.acceptance(state, [state.members, *meant], is_right)

    def may_be_left_out(self, states: StateSet) -> bool:
        return not states or (self.is_trimmed and not states & self.subsets.live)

    def judged(
        self, name: str, given: list[Mention], expected: list[StateSet], is_right: bool
    ) -> Part:
        names = self.subsets.names
        if not any(self.state(each).members for each in given):
            if expected[0] in self.subsets.reached:
                self.reach(_State(self.name_of.get(expected[0]), expected[0]))
            span = given[0].span if given else None
            return Part(name, "missing", span, f"it should be {names.show(expected[0])}")
        if self.may_be_left_out(expected[0]):
            given = [each for each in given if self.state(each).members]
        written = [(each, self.state(each).members) for each in given]
        written += [(each, each.members) for each in given if each.members]
        mention, members = next((each for each in written if each[1] not in expected), written[0])
        state = self.state(mention)
        if members in expected or self.slips.get(members) in expected:
            self.reach(state)
            verdict: PartVerdict = "right" if is_right and members in expected else "carried"
            return Part(name, verdict, mention.span)
        # A set that is right elsewhere is a wrong turn. Any other is a slip for the expected one.
        if members not in self.subsets.reached or not self.is_led_to(members):
            self.slips.setdefault(members, expected[0])
        if state in self.rows:
            self.reach(state)
        lacking, extra = (
            names.in_order(expected[0] - members),
            names.in_order(members - expected[0]),
        )
        remark = f"it should be {names.show(expected[0])}: {difference(lacking, extra)}"
        return Part(name, "wrong", mention.span, remark)

    def is_led_to(self, members: StateSet) -> bool:
        """Whether the table rightly has this set as its start or in a cell."""
        return members == self.subsets.start or any(
            self.subsets.step(source.members, symbol, self.paper.meter) == members
            for (source, symbol), targets in self.cells.items()
            if self.state(targets[0]).members == members
        )

    def reach(self, state: _State) -> None:
        is_optional = state not in self.rows and self.may_be_left_out(state.members)
        if not is_optional and state not in self.pending:
            self.paper.meter.spend(len(self.pending))
            self.pending.append(state)

    def acceptance(self, state: _State, sets: list[StateSet], is_right: bool) -> Iterator[Part]:
        name, mark = f"whether {self.shown(state)} accepts", self.accepting.get(state)
        finals = [self.subsets.names.in_order(each & self.subsets.accepting) for each in sets]
        if state in self.rejecting and all(finals):
            remark = f"it holds the accepting state {finals[0][0]}"
            yield Part(name, "wrong", self.rejecting[state].span, remark)
        elif mark and any(finals):
            yield Part(name, "right" if is_right else "carried", mark.span)
        elif mark:
            yield Part(name, "wrong", mark.span, "it holds no accepting state")
        elif all(finals):
            span = self.rows[state].span if state in self.rows else None
            remark = f"it holds the accepting state {finals[0][0]}, so mark it with *"
            yield Part(name, "missing", span, remark)

    def names(self) -> Iterator[Part]:
        """One set has one name, and one name has one set."""
        for state, row in self.rows.items():
            first = self.name_of.get(state.members, state.name)
            if first != state.name and state.members not in self.slips:
                yield Part(f"the state {state.name}", "wrong", row.span, f"it is {first} again")
        for row in self.table.rows:
            state = self.state(row)
            if row.members is not None and row.members != state.members:
                remark = f"elsewhere it is {self.subsets.names.show(state.members)}"
                yield Part(f"the state {row.name}", "wrong", row.span, remark)
