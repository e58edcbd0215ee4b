"""A student's own grammar is what was promised, as the operations read its text."""

from hashlib import sha256
from itertools import pairwise
from random import Random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.algorithms.grammars.analysis import nullable_symbols
from soapwort.subjects.parser.operations.grammars import Grammar, read
from soapwort.subjects.parser.operations.methods import TableMethod
from soapwort.subjects.parser.operations.parsing import DerivationOrder, ParsingMethod, parse
from soapwort.subjects.parser.operations.tables import build_table
from soapwort.subjects.parser.operations.variants import CYK, FIRST_FOLLOW, LL1, LR, PARSE
from tests.support import seeds

SEEDS = seeds(15)
LR_METHODS = ["lr0", "slr1", "lalr1", "lr1"]


def each_size(variants, seed, **arguments):
    """Each variant with its grammar, which is of that size and reads with no warning."""
    for size in variants.sizes:
        made = variants.make(Random(seed), size, arguments)
        reading = read(Grammar.from_text(made["given"], "given"), Budget())
        assert not reading.warnings, made
        assert len(set(reading.grammar.productions)) == size
        yield made, reading.grammar


def table(made, method):
    return build_table(Budget(), Grammar(made["given"]), TableMethod(method))


def parsed(made, method, **options):
    return parse(Budget(), Grammar(made["given"]), ParsingMethod(method), made["word"], **options)


@pytest.mark.parametrize("seed", SEEDS)
def test_first_and_follow_must_look_past_a_nullable_symbol(seed):
    for _, grammar in each_size(FIRST_FOLLOW, seed):
        nullable, bodies = nullable_symbols(grammar), [body for _, body in grammar.productions]
        assert 2 <= len(nullable) < len(grammar.nonterminals)
        assert any(body[0] in nullable for body in bodies if len(body) > 1)
        after = (
            s for body in bodies for first, s in pairwise(body) if first in grammar.nonterminals
        )
        assert any(symbol in grammar.nonterminals for symbol in after)


@pytest.mark.parametrize("seed", SEEDS)
def test_ll1(seed):
    for made, _ in each_size(LL1, seed):
        assert made["given"].count("ε") == 1
        assert table(made, "ll1").conflict_free


@pytest.mark.parametrize("method", LR_METHODS)
@pytest.mark.parametrize("seed", SEEDS)
def test_lr(seed, method):
    for made, grammar in each_size(LR, seed, method=method):
        size, own, lr0 = len(grammar.productions), table(made, method), table(made, "lr0")
        assert own.conflict_free
        assert lr0.conflict_free == (method == "lr0")
        assert 2 * size - 1 <= lr0.state_count <= 2 * size + 2
        assert (lr0.state_count < own.state_count) == (method == "lr1")
        assert own.state_count <= 3 * size


@pytest.mark.parametrize("arguments", [{}, {"word": "aaa"}, {"word": "a b b a b a a b"}])
@pytest.mark.parametrize("seed", SEEDS)
def test_cyk(seed, arguments):
    for made, _ in each_size(CYK, seed, **arguments):
        assert "word" not in made if arguments else len(made["word"].split()) == 5
        result = parsed(made | arguments, "cyk")
        assert result.accepted
        assert not result.cyk_table.converted
        assert any(len(cell.nonterminals) > 1 for cell in result.cyk_table.cells)


@pytest.mark.parametrize("method", ["ll1", *LR_METHODS])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_word_to_parse(seed, method):
    for made, _ in each_size(PARSE, seed, method=method):
        left, right = (parsed(made, method, derivation=order) for order in DerivationOrder)
        assert not left.diagnostics
        assert 4 <= len(made["word"].split()) <= 7
        assert 5 <= len(left.forms) - 1 <= 7
        assert left.forms != right.forms


@pytest.mark.parametrize(
    ("variants", "word"), [(CYK, ""), (CYK, "ab"), (CYK, "010"), (PARSE, "abc")]
)
def test_a_word_that_no_variant_could_have_is_refused(variants, word):
    with pytest.raises(InvalidInput, match=r"word|letters"):
        variants.make(Random(0), 6, {"word": word})


@pytest.mark.parametrize("variants", [FIRST_FOLLOW, LL1, LR, CYK])
def test_students_seldom_share_a_variant(variants):
    made = (variants.make(Random(seed), 6, {"method": "slr1"}) for seed in range(40))
    assert len({each["given"] for each in made}) >= 38


def test_a_seed_always_gives_the_same_variant():
    """If this changes, answers to sheets that were handed out are marked against other texts."""
    assert CYK.make(Random(0), 6, {}) == {
        "given": "S -> S B | b\nA -> S A | a\nB -> B B | A A\n",
        "word": "b b b a a",
    }
    asked = [(FIRST_FOLLOW, ""), (LL1, ""), (CYK, ""), (PARSE, "ll1"), (PARSE, "slr1")]
    texts = [
        text
        for variants, method in [*asked, *((LR, each) for each in LR_METHODS)]
        for size in variants.sizes
        for text in variants.make(Random(size), size, {"method": method}).values()
    ]
    assert sha256("".join(texts).encode()).hexdigest()[:16] == "6ec14088143a7f8c"
