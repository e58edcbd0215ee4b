"""Regular languages, given as regexes or as automata."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import count, islice, product
from string import ascii_uppercase

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.wire import Attribute
from soapwort.operations.languages import Automaton, Language, State, Transition, read_language
from soapwort.regular.automata import Dfa, Edge, Nfa
from soapwort.regular.classes import write_label
from soapwort.regular.matching import Matcher
from soapwort.regular.minimize import minimize
from soapwort.regular.subsets import determinize


class Form(StrEnum):
    """A kind of automaton: nondeterministic, deterministic, or deterministic and minimal."""

    NFA = "nfa"
    DFA = "dfa"
    MINIMAL = "minimal"


@dataclass(frozen=True, slots=True)
class ConvertResult:
    """The automaton. No dead state is counted or returned, so the empty language's DFA has none."""

    state_count: int
    automaton: Automaton | None = None
    diagnostics: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether one word is in the language."""

    word: Attribute[str]
    accepted: bool


@dataclass(frozen=True, slots=True)
class MatchWordsResult:
    """A verdict for each word, in the order given."""

    accepted_count: int
    verdicts: tuple[Verdict, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


def convert(
    budget: Budget, language: Language, to: Form, explain: bool = False, summary_only: bool = False
) -> ConvertResult:
    """Turn a language into an NFA, a DFA or its minimal DFA.

    A regex's NFA is Thompson's, numbered from 1. DFA states are A, B, … in order of discovery.
    With `explain`, each state's `members` names the NFA states (for a DFA) or the DFA states (for
    a minimal DFA) that it stands for. `summaryOnly` leaves the automaton out.
    """
    nfa, names, warnings = read_language(language, budget)
    if to is Form.NFA:
        return ConvertResult(nfa.size, None if summary_only else _nfa_record(nfa, names), warnings)
    dfa = determinize(nfa, budget)
    if to is Form.MINIMAL:
        names = _letters(dfa.size) if explain else ()
        dfa = minimize(dfa)
    automaton = None if summary_only else _dfa_record(dfa, names if explain else (), budget)
    return ConvertResult(dfa.size, automaton, warnings)


def match_words(
    budget: Budget, language: Language, words: tuple[str, ...] = ()
) -> MatchWordsResult:
    """Tell which whole words are in a language. An empty element is the empty word."""
    nfa, _, warnings = read_language(language, budget)
    matcher = Matcher(nfa, budget)
    verdicts = tuple(Verdict(word, matcher.accepts(word)) for word in words)
    return MatchWordsResult(sum(each.accepted for each in verdicts), verdicts, warnings)


def _letters(size: int) -> list[str]:
    """A to Z, then AA, AB and so on."""
    names = (name for length in count(1) for name in product(ascii_uppercase, repeat=length))
    return ["".join(name) for name in islice(names, size)]


def _nfa_record(nfa: Nfa, names: Sequence[str]) -> Automaton:
    starts = set(nfa.starts)
    states = (State(name, n in starts, n in nfa.accepting) for n, name in enumerate(names))
    edges = sorted(nfa.edges, key=lambda edge: (edge.source, edge.target))
    return Automaton(tuple(states), _transitions(edges, names), nfa.size)


def _dfa_record(dfa: Dfa, member_names: Sequence[str], budget: Budget) -> Automaton:
    members = dfa.members if member_names else [()] * dfa.size
    edges = sum(len(set(row.values())) for row in dfa.moves)
    budget.check("reply_items", dfa.size + edges + sum(map(len, members)))
    names = _letters(dfa.size)
    states = (
        State(name, n == 0, dfa.tags[n] is not None, tuple(member_names[m] for m in members[n]))
        for n, name in enumerate(names)
    )
    return Automaton(tuple(states), _transitions(dfa.edges(), names), dfa.size)


def _transitions(edges: Iterable[Edge], names: Sequence[str]) -> tuple[Transition, ...]:
    written = cache(write_label)
    return tuple(
        Transition(names[source], names[target], None if label is None else written(label))
        for source, label, target in edges
    )
