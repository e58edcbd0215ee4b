"""JFLAP's finite automata and regular expressions, read and written."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from lxml.etree import _Element

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, abridged, one_of, quoted
from soapwort.base.graphs import reachable
from soapwort.base.source import Source
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.subjects.automata.readers.grammars.jflap import jflap_grammar_readings
from soapwort.subjects.automata.readers.jflap_labels import (
    EMPTY_WORDS,
    Choice,
    as_jflap_reads,
    as_meant,
    is_broken_range,
    is_prose,
    parts,
)
from soapwort.subjects.automata.readers.readings import Assumption, Reading
from soapwort.text.charset import FIRST_ASTRAL, CharSet
from soapwort.text.jflap import JflapFile, Machine, Transition, distinct, read_machine
from soapwort.text.jflap_writer import inexpressible, write_machine
from soapwort.text.placements import Placement
from soapwort.text.rewritten import Rewritten

# JFLAP's conversions take a range for plain text, so a class as large as \w is written out.
_MAX_WRITTEN_OUT = 64
# JFLAP's simulators fail on a label of just [, and the others would be taken for notation.
_AS_RANGES = {"[", "Σ", "…", *EMPTY_WORDS}
_MAX_NAMED = 10
# How much of a state's name the links of its chains repeat.
_LINK_NAME_LENGTH = 20
_WORK_PER_MOVE = 100
# In pixels: how far an added start state stands to the left of the others.
_ADDED_START_ROOM = 110
_TOO_MANY_LINKS = "the automaton needs more than {} states to read its labels letter by letter"
_HINT = (
    "draw a transition for each character or [a-z] range, or keep JFLAP's reading with "
    "splitCommas false (--no-split-commas)"
)


class _Move(NamedTuple):
    source: int
    label: str
    target: int


class LabelRules(Enum):
    """How closely to follow JFLAP's rules for labels, where authors often expect others."""

    AS_JFLAP = auto()
    # Commas separate choices, and a typed λ is the empty word.
    SPLIT = auto()
    # A label such as 0-9 or a+b also has a second reading.
    EVERY_WAY = auto()


def read_jflap(source: Source, budget: Budget, rules: LabelRules) -> list[Reading] | Source:
    """The readings of an automaton or a grammar, the likeliest first, or a regex's text."""
    file = JflapFile(source, ("fa", "re", "grammar"))
    if file.type == "grammar":
        return jflap_grammar_readings(file, budget, rules is LabelRules.AS_JFLAP)
    if file.type == "re":
        return _expression(file)
    machine = read_machine(file, budget, NFA_STATES)
    labelled = list(_labelled(file, machine, rules))
    literal = _automaton(machine, [(t, as_jflap_reads(part)) for t, part in labelled], budget)
    warnings = machine.warnings + _without_finals(file, machine)
    ambiguous = [] if rules is LabelRules.AS_JFLAP else list(_ambiguous(labelled))
    if rules is not LabelRules.EVERY_WAY or not ambiguous:
        remarks = (_label_warning(file, transition, part) for transition, part in ambiguous)
        return [Reading(literal, budget, warnings + abridged(remarks))]
    for transition, part in ambiguous:
        if is_prose(part):
            message = f"JFLAP reads the label {quoted(part)} literally, not as a description"
            raise file.invalid("jflap-label", message, _read_element(transition), _HINT)
    meant = [(t, choice) for t, part in labelled for choice in as_meant(part)]
    as_choices, as_jflap = _assumptions(file, *ambiguous[0])
    return [
        Reading(_automaton(machine, meant, budget), budget, warnings, (as_choices,)),
        Reading(literal, budget, warnings, (as_jflap,)),
    ]


def _expression(file: JflapFile) -> Source:
    element = file.root.find("expression")
    if element is None or not element.text:
        raise file.invalid("jflap-syntax", "this JFLAP file has no <expression>", file.root)
    return Rewritten(file.source, [(file.span(element).end, element.text)])


def _labelled(
    file: JflapFile, machine: Machine, rules: LabelRules
) -> Iterator[tuple[Transition, str]]:
    for transition in machine.transitions:
        whole = transition.text("read")
        for part in [whole] if rules is LabelRules.AS_JFLAP else parts(whole):
            if is_broken_range(part):
                message = f"JFLAP cannot run the label {quoted(part)}: a '[' starts a range"
                hint = "write [a-z] for a range, or [[-[] for the bracket itself"
                raise file.invalid("jflap-label", message, _read_element(transition), hint)
            yield transition, part


def _read_element(transition: Transition) -> _Element:
    return next(transition.element.iterfind("read"), transition.element)


def _automaton(
    machine: Machine, labelled: Iterable[tuple[Transition, Choice]], budget: Budget
) -> NamedNfa:
    names = list(machine.names)
    edges = [edge for each in labelled for edge in _chain(*each, names, budget)]
    nfa = Nfa(len(names), (machine.start,), dict.fromkeys(machine.finals, 0), edges)
    return NamedNfa(nfa, distinct(names), added=len(names) - len(machine.names))


def _chain(transition: Transition, label: Choice, names: list[str], budget: Budget) -> list[Edge]:
    """The edges that read a label. The states between them are added to `names`."""
    source, target, _ = transition
    if isinstance(label, CharSet):
        return [Edge(source, label, target)] if label else []
    if not label:
        return [Edge(source, None, target)]
    links = range(len(names), len(names) + len(label) - 1)
    budget.check(NFA_STATES, links.stop, _TOO_MANY_LINKS)
    names += [f"{names[source][:_LINK_NAME_LENGTH]}.{count}" for count in range(1, len(label))]
    steps = zip(pairwise([source, *links, target]), label, strict=True)
    return [Edge(before, CharSet.of(char), after) for (before, after), char in steps]


def _without_finals(file: JflapFile, machine: Machine) -> tuple[Diagnostic, ...]:
    if machine.finals:
        return ()
    message = "no state is final, so no word is accepted"
    hint = "in JFLAP, right-click a state and choose Final"
    return (file.warning("no-accepting-state", message, file.root, hint),)


def _ambiguous(labelled: Iterable[tuple[Transition, str]]) -> Iterator[tuple[Transition, str]]:
    """The first use of each label that JFLAP may not read as it was meant."""
    seen = set()
    for transition, part in labelled:
        if part not in seen and (is_prose(part) or as_meant(part) != [as_jflap_reads(part)]):
            yield transition, part
        seen.add(part)


def _label_warning(file: JflapFile, transition: Transition, part: str) -> Diagnostic:
    message = f"JFLAP reads the label {quoted(part)} as {_described([as_jflap_reads(part)])}"
    return file.warning("jflap-label", message, _read_element(transition), _HINT)


def _assumptions(file: JflapFile, transition: Transition, part: str) -> Iterator[Assumption]:
    span = file.span(_read_element(transition))
    meant, literal = _described(as_meant(part)), _described([as_jflap_reads(part)])
    yield Assumption(f"the label {quoted(part)} as {meant}", _HINT, file.source, span)
    yield Assumption(f"that label as {literal}, as in JFLAP", _HINT, file.source, span)


def _described(choices: Sequence[Choice]) -> str:
    match choices:
        case [str(text)] if len(text) > 1:
            return f"one string of {len(text)} characters"
        case [CharSet() as chars]:
            return quoted(write_label(chars)) if chars else "no character at all"
        case _:
            return one_of([quoted(str(choice) or "λ") for choice in choices[:_MAX_NAMED]])


def write_jflap(automaton: NamedNfa, placement: Placement, budget: Budget) -> str:
    nfa, names = automaton.nfa, list(automaton.names)
    moves = _moves(nfa, budget)
    starts = sorted(set(nfa.starts))
    if len(starts) != 1:
        # JFLAP has exactly one initial state.
        moves += [_Move(nfa.size, "", start) for start in starts]
        left = min((x for x, _ in placement.centres.values()), default=0) - _ADDED_START_ROOM
        level = sum(placement.centres[names[start]][1] for start in starts) // max(1, len(starts))
        names, starts = distinct([*names, "start"]), [nfa.size]
        placement = placement._replace(centres={**placement.centres, names[-1]: (left, level)})
    transitions: list[dict[str, str | int]] = [
        {"from": move.source, "to": move.target, "read": move.label} for move in moves
    ]
    return write_machine("fa", names, placement, starts[0], nfa.accepting, transitions)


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
            meter.spend(_WORK_PER_MOVE * len(ends))
            moves.update(dict.fromkeys(_Move(source, label, end) for end in ends))
    return list(moves)


def _labels(chars: CharSet) -> list[str]:
    astral = chars - CharSet.of_ranges([(0, FIRST_ASTRAL)])
    if len(astral) > _MAX_WRITTEN_OUT:
        cause = f"its ranges stop at U+FFFF, and {quoted(write_label(chars))} goes beyond"
        raise inexpressible(cause, "name the characters that are meant: [ -~] in place of '.'")
    labels = []
    for start, end in chars.ranges:
        if len(chars) > _MAX_WRITTEN_OUT and end - start > 2 and start < FIRST_ASTRAL:
            labels.append(f"[{chr(start)}-{chr(end - 1)}]")
        else:
            singles = map(chr, range(start, end))
            labels += [f"[{char}-{char}]" if char in _AS_RANGES else char for char in singles]
    return labels
