"""The kernel finds the subsets and the blocks that Python does, with the same numbers."""

import random

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.automata.algorithms import kernel, minimize, subsets
from soapwort.subjects.automata.algorithms.steppers import stepper_for
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import Language, Syntax, read_language
from soapwort.subjects.lexer.operations.scanning import build_scanner
from soapwort.subjects.lexer.operations.specs import LexerSpec
from tests.subjects.automata.oracles import random_automaton, random_regex
from tests.support import limited, seeds


@pytest.fixture
def in_kernel(monkeypatch):
    def switch():
        monkeypatch.setattr(subsets, "KERNEL_FROM", 1)
        monkeypatch.setattr(minimize, "KERNEL_FROM", 1)

    return switch


def regex(text):
    return Language(regex=text, syntax=Syntax.PRACTICAL)


def nfa_of(language):
    return read_language(language, Budget()).nfa()


def shape(dfa):
    rows = [list(row.items()) for row in dfa.moves]
    return rows, list(dfa.tags), [list(dfa.members(state)) for state in range(dfa.size)]


@pytest.mark.parametrize("seed", seeds(300))
def test_random_languages(seed, in_kernel):
    rng = random.Random(seed)
    language = regex(random_regex(rng)) if seed % 3 else Language(automaton=random_automaton(rng))

    def shapes():
        dfas = [subsets.determinize(nfa_of(language), Budget(), pruned=p) for p in (False, True)]
        return [shape(each) for each in (*dfas, *map(minimize.minimize, dfas))]

    expected = shapes()
    in_kernel()
    assert shapes() == expected


def test_states_with_different_tags_stay_apart(in_kernel):
    lexer = LexerSpec(text="A a\nB b\nC c[ab]*|d[ab]*\nD ee")
    expected = build_scanner(Budget(), lexer)
    in_kernel()
    assert build_scanner(Budget(), lexer) == expected


def test_a_large_dfa_is_made_and_minimised_in_the_kernel():
    stepper = stepper_for(nfa_of(regex("[ab]*a[ab]{11}")), Meter(Budget()), pruned=False)
    lazy = subsets.LazyDfa(stepper, Budget())
    dfa = lazy.whole()
    assert kernel.subsets(stepper, Budget()) == (lazy.keys, dfa.moves)
    assert (dfa.size, len(set(kernel.refined(dfa, [tag is None for tag in dfa.tags])))) == (
        4097,
        4096,
    )


def test_a_long_chain_is_left_to_hopcroft():
    dfa = subsets.determinize(nfa_of(regex("(a{1000}){3}|(b{1000}){3}")), Budget())
    assert kernel.refined(dfa, [tag is None for tag in dfa.tags]) is None
    assert minimize.minimize(dfa).size == 6_000


def test_the_limits_hold_in_the_kernel():
    def size(**limits):
        language = regex("[ab]*a[ab]{13}")
        return convert(limited(**limits), language, Form.MINIMAL, summary_only=True).state_count

    assert size(dfa_states=2**14) == 2**14
    with pytest.raises(LimitExceeded, match="dfaStates"):
        size(dfa_states=2**14 - 1)
    with pytest.raises(LimitExceeded, match="work"):
        size(work=100_000)
