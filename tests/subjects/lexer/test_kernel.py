"""The kernel cuts a text as the Python scanner does, and counts the same work."""

import random

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.lexer.algorithms import batches, kernel, scanner
from soapwort.subjects.lexer.operations.scanning import tokenize
from soapwort.subjects.lexer.operations.specs import LexerRule, LexerSpec, read_lexer
from tests.subjects.lexer import random_flex
from tests.support import limited, seeds

PATTERNS = [
    *("a", "b", "ab", "a*b", "(ab)+c", "a+", "[ab]*c", "ba?", "a[ab]{8}c", "a[ab]{7}c"),
    *("[^a]", "é+", "[😀-😎]", r"\s+", "c.", "[^ -~]b"),
]
LETTERS = {"a": 40, "b": 8, "c": 2, "\n": 1, "\x01": 0.3, "\x7f": 0.3}
BEYOND_ASCII = dict.fromkeys("é😀\ufffd\ud800\U0010ffff", 0.5)


@pytest.fixture
def in_kernel(monkeypatch):
    """From then on, even a short text goes to the kernel, and comes back in several batches."""

    def switch():
        monkeypatch.setattr(scanner, "KERNEL_FROM", 0)
        monkeypatch.setattr(kernel, "BATCH_SIZE", 7)

    return switch


def random_text(rng, letters):
    return "".join(rng.choices(list(letters), list(letters.values()), k=rng.randrange(200)))


def cut(lexer, text, monkeypatch):
    """The lexemes, and the work."""
    built, spent = read_lexer(lexer, Budget())[0], []
    with monkeypatch.context() as patch:
        patch.setattr(Meter, "spend", lambda _, amount: spent.append(amount))
        return [row for each in built.batches(text, Budget()) for row in each.rows()], sum(spent)


@pytest.mark.parametrize("seed", seeds(300))
def test_random_rules(seed, in_kernel, monkeypatch):
    rng = random.Random(seed)
    rules = (LexerRule(each, each, skip=rng.random() < 0.2) for each in rng.sample(PATTERNS, 4))
    lexer = LexerSpec(rules=tuple(rules))
    text = random_text(rng, LETTERS | BEYOND_ASCII if seed % 2 else LETTERS)
    expected = cut(lexer, text, monkeypatch), tokenize(Budget(), lexer, text)
    in_kernel()
    assert (cut(lexer, text, monkeypatch), tokenize(Budget(), lexer, text)) == expected


@pytest.mark.parametrize("seed", seeds(200))
def test_random_flex_files(seed, in_kernel):
    rng = random.Random(seed)
    rules = [random_flex.rule(rng, random_flex.PLAIN_ATOMS, random_flex.ACTIONS[:9], 1)]
    rules += [(random_flex.pattern(rng, random_flex.ATOMS), "return T0;") for _ in range(2)]
    rules += rng.choice([[], [("<<EOF>>", "return T1;")], [("b", "BEGIN(X);")]])
    lexer, text = LexerSpec(text=random_flex.flex_file(rules)), random_text(rng, LETTERS)

    def outcome(text):
        try:
            return tokenize(Budget(), lexer, text)
        except InvalidInput as error:
            return error.diagnostics

    texts = [text, text.replace("\x01", "")]
    expected = list(map(outcome, texts))
    in_kernel()
    assert list(map(outcome, texts)) == expected


def test_short_backups_stay_in_the_kernel_and_a_long_one_leaves_it():
    rules = LexerRule("a", "a"), LexerRule("ab", "a*b"), LexerRule("c", "c")
    dfa = read_lexer(LexerSpec(rules=rules), Budget())[0].dfa
    easy = ("a" * (scanner.MAX_BACKUP + 1) + "c") * 100
    text = easy + "a" * 100
    found = kernel.cut(dfa, 0, [False] * 3, text, scanner.MAX_BACKUP, Meter(Budget()))
    assert next(found).ends[-1] == len(easy)


def test_an_error_marks_its_token_across_batches():
    text = "x " * batches.BATCH_SIZE + "@y @"
    *_, before, marked = tokenize(Budget(), LexerSpec("minijaja"), text + " z").tokens[:-1]
    assert (before.error, marked.text) == (None, "y")
    assert f"column {2 * batches.BATCH_SIZE + 1}:" in marked.error


def test_too_many_tokens_are_refused():
    lexer, text = LexerSpec("minijaja"), "x " * 50_000
    assert tokenize(limited(reply_items=50_000), lexer, text).token_count == 50_000
    with pytest.raises(LimitExceeded, match="49,999 tokens"):
        tokenize(limited(reply_items=49_999), lexer, text)
