"""JFLAP's finite automata and regular expressions, read as JFLAP 7 reads them, and written."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import NamedTuple

from lxml.etree import _Element

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.graphs import reachable
from soapwort.base.source import Source
from soapwort.formats.jflap import JflapFile, Machine, Transition, distinct, read_machine
from soapwort.formats.jflap_labels import choices, doubt_about, is_broken_range, range_of
from soapwort.formats.jflap_writer import inexpressible, write_machine
from soapwort.regular.automata import Edge, NamedNfa, Nfa
from soapwort.regular.charset import CharSet
from soapwort.regular.classes import write_label

# JFLAP's conversions take a range for plain text, so a class as large as \w is written out.
_WRITTEN_OUT = 64
_FIRST_ASTRAL = 0x10000


class JflapRegex(NamedTuple):
    """The expression of a file of the type `re`, in the syntax `jflap`."""

    text: str


class _Move(NamedTuple):
    source: int
    label: str
    target: int


def read_jflap(source: Source, budget: Budget, split_commas: bool = False) -> NamedNfa | JflapRegex:
    file = JflapFile(source, ("fa", "re"))
    if file.type == "re":
        expression = file.root.findtext("expression")
        if expression is None:
            raise file.invalid("jflap-syntax", "this JFLAP file has no <expression>", file.root)
        return JflapRegex(expression)
    machine = read_machine(file, budget)
    labelled = list(_labelled(file, machine, split_commas))
    names = list(machine.names)
    edges: list[Edge] = []
    for transition, label in labelled:
        edges += _chain(transition, label, names, budget)
    nfa = Nfa(len(names), (machine.start,), dict.fromkeys(machine.finals, 0), edges)
    warnings = abridged(chain(machine.warnings, _doubts(file, machine, labelled)))
    return NamedNfa(nfa, distinct(names), warnings, added=len(names) - len(machine.names))


def _labelled(file: JflapFile, machine: Machine, split: bool) -> Iterator[tuple[Transition, str]]:
    for transition in machine.transitions:
        whole = transition.text("read")
        for label in choices(whole) if split else [whole]:
            if is_broken_range(label):
                message = f"JFLAP cannot run the label {quoted(label)}: a '[' starts a range"
                hint = "write [a-z] for a range, or [[-[] for the bracket itself"
                raise file.invalid("jflap-label", message, _read_element(transition), hint)
            yield transition, label


def _read_element(transition: Transition) -> _Element:
    return next(transition.element.iterfind("read"), transition.element)


def _chain(transition: Transition, label: str, names: list[str], budget: Budget) -> list[Edge]:
    """The edges that read a label. The states between them are added to `names`."""
    source, target, _ = transition
    chars = range_of(label)
    if chars is not None:
        return [Edge(source, chars, target)] if chars else []
    if not label:
        return [Edge(source, None, target)]
    links = range(len(names), len(names) + len(label) - 1)
    budget.check("nfa_states", links.stop)
    names += [f"{names[source][:20]}.{count}" for count in range(1, len(label))]
    steps = zip(pairwise([source, *links, target]), label, strict=True)
    return [Edge(before, CharSet.of(char), after) for (before, after), char in steps]


def _doubts(
    file: JflapFile, machine: Machine, labelled: Sequence[tuple[Transition, str]]
) -> Iterator[Diagnostic]:
    if not machine.finals:
        message = "no state is final, so no word is accepted"
        hint = "in JFLAP, right-click a state and choose Final"
        yield file.warning("no-accepting-state", message, file.root, hint)
    seen = set()
    for transition, label in labelled:
        if label not in seen and (doubt := doubt_about(label)):
            yield file.warning("jflap-label", doubt.message, _read_element(transition), doubt.hint)
        seen.add(label)


def write_jflap(
    automaton: NamedNfa, positions: Sequence[tuple[float, float]], budget: Budget
) -> str:
    """`positions` holds each state's centre, in points from the top left corner."""
    nfa = automaton.nfa
    names, centres = list(automaton.names), list(positions)
    moves = _moves(nfa, budget)
    starts = sorted(set(nfa.starts))
    if len(starts) != 1:
        # JFLAP has exactly one initial state.
        moves += [_Move(nfa.size, "", start) for start in starts]
        level = sum(centres[start][1] for start in starts) / max(1, len(starts))
        centres = [*((x + 60, y) for x, y in centres), (20, level)]
        names, starts = distinct([*names, "start"]), [nfa.size]
    transitions = ({"from": move.source, "to": move.target, "read": move.label} for move in moves)
    return write_machine("fa", names, centres, starts[0], nfa.accepting, transitions)


def _moves(nfa: Nfa, budget: Budget) -> list[_Move]:
    empty_moves: list[list[int]] = [[] for _ in range(nfa.size)]
    for source, chars, target in nfa.edges:
        if chars is None:
            empty_moves[source].append(target)
    meter = Meter(budget)
    labels = cache(_labels)
    moves: dict[_Move, None] = {}
    for source, chars, target in nfa.edges:
        for label in [""] if chars is None else labels(chars):
            # One of JFLAP's simulators forgets the λ moves after a range, so they are taken here.
            ends = sorted(reachable(empty_moves, [target])) if "[" in label else [target]
            meter.spend(100 * len(ends))
            moves.update(dict.fromkeys(_Move(source, label, end) for end in ends))
    return list(moves)


def _labels(chars: CharSet) -> list[str]:
    astral = chars - CharSet.of_ranges([(0, _FIRST_ASTRAL)])
    if len(astral) > _WRITTEN_OUT:
        cause = f"its ranges stop at U+FFFF, and {quoted(write_label(chars))} goes beyond"
        raise inexpressible(cause, "name the characters that are meant: [ -~] in place of '.'")
    labels = []
    for start, end in chars.ranges:
        if len(chars) > _WRITTEN_OUT and end - start > 2 and start < _FIRST_ASTRAL:
            labels.append(f"[{chr(start)}-{chr(end - 1)}]")
        else:
            # A label of just [ makes JFLAP's simulators fail.
            labels += ["[[-[]" if code == ord("[") else chr(code) for code in range(start, end)]
    return labels
