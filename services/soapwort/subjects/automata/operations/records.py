"""An automaton as requests and replies hold it, converted to and from the algorithms' form."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, islice, product
from string import ascii_uppercase
from typing import Annotated

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.errors import invalid
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help, Shared
from soapwort.subjects.automata.algorithms.automata import Edge, NamedNfa, Nfa
from soapwort.subjects.automata.readers.classes import read_label, write_label
from soapwort.text.charset import CharSet
from soapwort.text.machine_states import number_names, number_of


@dataclass(frozen=True, slots=True)
class State(Shared):
    """A state of a finite automaton."""

    name: Annotated[str, Help("A name that no other state has.")]
    start: Annotated[bool, Help("Whether a run can begin here. Several states may be starts.")] = (
        False
    )
    accepting: Annotated[bool, Help("Whether a word that ends here is accepted.")] = False
    members: Annotated[
        tuple[str, ...], Help("In a reply, the states that it stands for. Ignored in a request.")
    ] = ()
    token: Annotated[
        Attribute[str | None],
        Help("In a scanner's automaton, the rule that wins here. Ignored in a request."),
    ] = None


@dataclass(frozen=True, slots=True)
class Transition(Shared):
    """A move between two states."""

    source: Annotated[str, Help("The name of the state that it leaves.")]
    target: Annotated[str, Help("The name of the state that it enters.")]
    label: Annotated[
        str | None,
        Help(
            "One character or a class such as [a-z], with a regex's escapes for blanks and "
            "unprintable characters. No label, ε or λ is an ε move."
        ),
    ] = None


@dataclass(frozen=True, slots=True)
class Automaton(Shared):
    """A finite automaton. One that a reply holds can be sent back as it is."""

    states: Annotated[tuple[State, ...], Help("The states. With none, the language is empty.")] = ()
    transitions: Annotated[tuple[Transition, ...], Help("The moves between the states.")] = ()
    state_count: Annotated[
        Attribute[int | None],
        Help(
            "Ignored in a request. A reply has it because some clients read an element with "
            "nothing in it as absent."
        ),
    ] = None


SummaryOnly = Annotated[bool, Help("Count the states, and leave out the automaton.")]


def letter_names(size: int) -> list[str]:
    """A to Z, then AA, AB and so on."""
    names = (name for length in count(1) for name in product(ascii_uppercase, repeat=length))
    return ["".join(name) for name in islice(names, size)]


def automaton_record(
    automaton: NamedNfa,
    budget: Budget,
    members: Sequence[tuple[str, ...]] = (),
    tokens: Mapping[int, str] | None = None,
) -> Automaton:
    nfa, starts, tokens = automaton.nfa, set(automaton.nfa.starts), tokens or {}
    excess = "the automaton has more than {} states and transitions"
    budget.check(REPLY_ITEMS, nfa.size + len(nfa.edges), excess)
    states = (
        State(name, n in starts, n in nfa.accepting, members[n] if members else (), tokens.get(n))
        for n, name in enumerate(automaton.names)
    )
    edges = sorted(nfa.edges, key=lambda edge: edge.source)
    return Automaton(tuple(states), transition_records(edges, automaton.names), nfa.size)


def transition_records(edges: Iterable[Edge], names: Sequence[str]) -> tuple[Transition, ...]:
    written = cache(write_label)
    return tuple(
        Transition(names[source], names[target], None if label is None else written(label))
        for source, label, target in edges
    )


def read_automaton(automaton: Automaton, field: str) -> NamedNfa:
    numbers = number_names((state.name for state in automaton.states), "automaton", field)
    starts = tuple(numbers[state.name] for state in automaton.states if state.start)
    if numbers and not starts:
        raise invalid("automaton", "no state is marked as the start", field)
    accepting = {numbers[state.name]: 0 for state in automaton.states if state.accepting}
    labels: dict[str | None, CharSet | None] = {}
    edges = []
    for number, each in enumerate(automaton.transitions, 1):
        where = f"{field}.transitions[{number}]"
        source = number_of(each.source, numbers, "automaton", where)
        target = number_of(each.target, numbers, "automaton", where)
        if each.label not in labels:
            labels[each.label] = read_label(Source(each.label or "", f"{where}.label"))
        edges.append(Edge(source, labels[each.label], target))
    return NamedNfa(Nfa(len(numbers), starts, accepting, edges), list(numbers))
