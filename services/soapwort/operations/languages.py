"""The ways in which a request gives a regular language, and the NFA that each stands for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute
from soapwort.regular.automata import Edge, Nfa
from soapwort.regular.classes import read_label
from soapwort.regular.reader import Syntax, read_regex
from soapwort.regular.thompson import thompson


class State(NamedTuple):
    """A state. In a reply, `members` names the states that it stands for; a request may omit it."""

    name: str
    start: bool = False
    accepting: bool = False
    members: tuple[str, ...] = ()


class Transition(NamedTuple):
    """A move between two named states.

    The label is one character or a class such as [a-z], with a regex's escapes for blanks and
    unprintable characters. No label, or ε, is an ε move.
    """

    source: str
    target: str
    label: str | None = None


@dataclass(frozen=True, slots=True)
class Automaton:
    """A finite automaton. One with no states is the empty language.

    A returned automaton can be sent back as it is. Its `stateCount` is then ignored: it is there
    because some clients read an element with nothing in it as absent.
    """

    states: tuple[State, ...] = ()
    transitions: tuple[Transition, ...] = ()
    state_count: Attribute[int | None] = None


@dataclass(frozen=True, slots=True)
class Language:
    """A regular language: either a regex, whose syntax is practical by default, or an automaton."""

    regex: str | None = None
    syntax: Syntax = Syntax.PRACTICAL
    automaton: Automaton | None = None


_LAMBDA = Diagnostic(
    "warning",
    "label-reading",
    "the label 'λ' stands for that letter",
    "transitions",
    hint="leave the label out for an ε move",
)


class NamedNfa(NamedTuple):
    nfa: Nfa
    names: Sequence[str]
    warnings: tuple[Diagnostic, ...] = ()


def read_language(language: Language, budget: Budget) -> NamedNfa:
    match language:
        case Language(regex=str(text), automaton=None):
            regex, warnings = read_regex(Source(text, "regex"), budget, language.syntax)
            nfa = thompson([regex], budget)
            return NamedNfa(nfa, [str(number + 1) for number in range(nfa.size)], warnings)
        case Language(regex=None, automaton=Automaton() as automaton):
            return _read_automaton(automaton)
        case _:
            raise invalid("language", "give either a regex or an automaton", "language")


def _read_automaton(automaton: Automaton) -> NamedNfa:
    numbers: dict[str, int] = {}
    for state in automaton.states:
        if state.name in numbers:
            raise invalid("automaton", f"two states are named {quoted(state.name)}", "states")
        numbers[state.name] = len(numbers)
    starts = tuple(numbers[state.name] for state in automaton.states if state.start)
    if numbers and not starts:
        raise invalid("automaton", "no state is marked as the start", "states")
    accepting = {numbers[state.name]: 0 for state in automaton.states if state.accepting}
    edges = [_edge(each, n, numbers) for n, each in enumerate(automaton.transitions, 1)]
    has_lambda = any(each.label == "λ" for each in automaton.transitions)
    nfa = Nfa(len(numbers), starts, accepting, edges)
    return NamedNfa(nfa, list(numbers), (_LAMBDA,) if has_lambda else ())


def _edge(transition: Transition, place: int, numbers: Mapping[str, int]) -> Edge:
    field = f"transitions[{place}]"
    for name in (transition.source, transition.target):
        if name not in numbers:
            raise invalid("automaton", f"no state is named {quoted(name)}", field)
    label = read_label(Source(transition.label or "", f"{field}.label"))
    return Edge(numbers[transition.source], label, numbers[transition.target])
