from random import Random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.base.graphs import reachable
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest
from soapwort.subjects.parser.operations.grammars import Grammar, read
from soapwort.subjects.pushdown.algorithms.model import AcceptBy
from soapwort.subjects.pushdown.operations.converting import from_grammar, to_grammar
from soapwort.subjects.pushdown.operations.machines import Machine, read_machine
from soapwort.subjects.pushdown.operations.matching import match_words
from soapwort.subjects.pushdown.readers.table import write_table
from tests.subjects.pushdown.oracles import WORDS, random_machine, sentences
from tests.support import limited

BUDGET = Budget()


def accepted(machine, mode, words=WORDS):
    return {v.word for v in match_words(BUDGET, machine, tuple(words), mode).verdicts if v.accepted}


def model(text):
    return read(Grammar(text), BUDGET).grammar


@pytest.mark.parametrize("mode", AcceptBy)
def test_a_machine_s_grammar_has_its_language_and_no_useless_symbol(mode):
    random = Random(mode.value)
    for _ in range(150):
        machine = Machine(write_table(random_machine(random)))
        result = to_grammar(BUDGET, machine, mode)
        grammar = model(result.text)
        assert sentences(grammar) == accepted(machine, mode), machine.text
        if result.production_count:
            uses = [
                [symbol for n in numbers for symbol in grammar.productions[n].body]
                for numbers in grammar.alternatives
            ]
            useful = reachable(uses, [grammar.start]) & shortest(grammar).length.keys()
            assert useful >= set(grammar.nonterminals)


@pytest.mark.parametrize("mode", AcceptBy)
def test_a_grammar_keeps_its_language_as_a_machine_and_back(mode):
    random = Random(mode.value)
    symbols = ["a", "b", "'ab'", "S", "Z", "<a>"]
    for _ in range(40):
        text = "".join(
            f"{head} -> {' '.join(random.choices(symbols, k=random.randint(0, 3))) or 'ε'}\n"
            for head in ["S", "Z", "<a>"] * 2
        )
        machine = Machine(from_grammar(BUDGET, Grammar(text)).text)
        assert accepted(machine, mode) == sentences(model(text)), text
        assert sentences(model(to_grammar(BUDGET, machine, mode).text)) == sentences(model(text))


def test_a_long_terminal_is_read_as_its_letters():
    result = from_grammar(BUDGET, Grammar("Sum -> Sum , id | id | '->' | 'eps'"))
    assert "q1 ε <Sum> -> q1 <Sum>\\,<id>\n" in result.text
    assert "long-terminal" in [each.code for each in result.diagnostics]
    words = ["id,id", "->,id", "eps", "", "id, id", "i"]
    assert accepted(Machine(result.text), AcceptBy.FINAL_STATE, words) == set(words[:3])


def test_nonterminals_are_named_after_states_and_symbols():
    text = "start p\naccept q\np ( ε -> p (\np ) ( -> p ε\np ε Z -> q ε"
    assert to_grammar(BUDGET, Machine(text)).text == (
        "S -> ( <p left_parenthesis p> S | ε\n"
        "<p left_parenthesis p> -> ( <p left_parenthesis p> <p left_parenthesis p> | )\n"
    )


def test_the_empty_language_is_said_to_be_empty():
    result = to_grammar(BUDGET, Machine("start p\naccept q\np a ε -> p A\np b AZA -> q ε"))
    assert (result.production_count, result.text) == (0, "S -> S\n")
    assert [each.code for each in result.diagnostics] == ["empty-language"]


def test_a_grammar_that_blows_up_is_a_limit():
    pairs = [(p, q) for p in range(30) for q in range(30)]
    moves = "".join(f"{p} a Z -> {q} ZZ\n{p} b Z -> {q} ε\n" for p, q in pairs)
    budget, machine = limited(work=1_000_000), Machine(f"start 0\n{moves}")
    read_machine(machine, budget)  # Reading it is within the limit.
    with pytest.raises(LimitExceeded, match="work"):
        to_grammar(budget, machine, AcceptBy.EMPTY_STACK)
