"""A parse that starts in the kernel ends as one in Python does, after the same work."""

import random

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import LimitExceeded
from soapwort.subjects.parser.algorithms.parsing import lr_driver, lr_kernel
from soapwort.subjects.parser.algorithms.parsing.loops import EndlessParse
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table, lr0_table, lr1_table
from soapwort.subjects.parser.algorithms.parsing.tokens import Tokenizer
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.parsing import ParsingMethod, parse
from tests.subjects.parser.brute_force import random_rules, rules_of, written
from tests.support import limited, seeds

STATEMENTS = """%nonassoc '<'
%left '+'
%%
list: | list e ';' | list error ';';
e: e '<' e | e '+' e | '(' e ')' | 'a';"""


def check_against_python(grammar, table, texts, monkeypatch):
    def outcome(text, in_kernel):
        tokens, spent = Tokenizer(grammar, None, Budget()).tokens(text), []
        with monkeypatch.context() as patch:
            patch.setattr(lr_driver, "_suits_kernel", lambda *_: in_kernel)
            patch.setattr(Meter, "spend", lambda _, amount: spent.append(amount))
            try:
                error = grammar.error_terminal
                found = lr_driver.parse_lr(table, tokens, Budget(), None, error, with_tree=False)
            except EndlessParse as loop:
                found = loop.production
        return found, sum(spent)

    for text in texts:
        assert outcome(text, True) == outcome(text, False), text


@pytest.mark.parametrize("seed", seeds(200))
def test_random_grammars_with_their_conflicts_and_loops(seed, monkeypatch):
    rng = random.Random(seed)
    grammar = rules_of(written(random_rules(rng)))
    table = rng.choice([lr0_table, lalr1_table, lr1_table])(grammar, Budget())
    texts = ("".join(rng.choices("ab?", [9, 9, 1], k=rng.randrange(8))) for _ in range(12))
    check_against_python(grammar, table, texts, monkeypatch)


@pytest.mark.parametrize("seed", seeds(20))
def test_precedence_and_recovery(seed, monkeypatch):
    rng, grammar = random.Random(seed), rules_of(STATEMENTS)
    parts = {"a+": 5, "a<": 2, "(a+a)+": 2, "a;": 5, ")": 0.5, "?": 0.5}
    texts = ("".join(rng.choices(list(parts), list(parts.values()), k=9)) + "a;" for _ in range(9))
    check_against_python(grammar, lalr1_table(grammar, Budget()), texts, monkeypatch)


def test_the_kernel_stops_just_after_its_last_shift():
    grammar = rules_of("S -> S a | b")
    table, tokenizer = lalr1_table(grammar, Budget()), Tokenizer(grammar, None, Budget())
    for text, allowed, shifts in [("baaa", 9, 4), ("baab", 9, 3), ("baaa", 1, 2)]:
        progress = lr_kernel.shift(table, tokenizer.tokens(text), allowed)
        assert (progress.shifts, progress.reductions, len(progress.states)) == (
            shifts,
            shifts - 1,
            2,
        )


def test_a_long_text_has_its_error_placed_and_its_work_counted():
    def parsed(text, budget):
        return parse(budget, Grammar("S -> S a | b"), ParsingMethod.LALR1, text, summary_only=True)

    (error,) = parsed("b" + "a" * 20_000 + "b", Budget()).diagnostics
    assert error.column == 20_002
    assert parsed("b" + "a" * 20_000, limited(work=8 * 20_001)).accepted
    with pytest.raises(LimitExceeded, match="work"):
        parsed("b" + "a" * 20_000, limited(work=8 * 20_001 - 1))
