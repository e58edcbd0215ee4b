import random
import re

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.operations.lexer import LexerRule, LexerSpec, tokenize

PATTERNS = ["a", "b", "ab", "a*b", "(ab)+c", "a+", "[ab]*c", "ba?", "(aa)+b", "a[ab]{9}c"]


def spec(*patterns):
    return LexerSpec(rules=tuple(LexerRule(str(n), each) for n, each in enumerate(patterns)))


def by_trying_every_prefix(patterns, text):
    tokens, start = [], 0
    while start < len(text):
        matches = [
            (end, -rule)
            for rule, pattern in enumerate(patterns)
            for end in range(start + 1, len(text) + 1)
            if re.fullmatch(pattern, text[start:end])
        ]
        end, rule = max(matches, default=(start + 1, None))
        tokens += [] if rule is None else [(str(-rule), text[start:end], 1, start + 1)]
        start = end
    return tokens


@pytest.mark.parametrize("seed", range(80))
def test_longest_match_then_first_rule(seed):
    rng = random.Random(seed)
    patterns = rng.sample(PATTERNS, 4)
    text = "".join(rng.choices("abc", weights=[20, 3, 1], k=60))
    assert list(tokenize(Budget(), spec(*patterns), text).tokens) == by_trying_every_prefix(
        patterns, text
    )


def test_work_is_linear_where_a_naive_scanner_is_quadratic():
    size = 20_000
    result = tokenize(Budget(work=20 * size), spec("a", "a*b"), "a" * size, summary_only=True)
    assert (result.token_count, result.tokens) == (size, ())


def test_scanning_goes_on_after_a_stray_character():
    rules = (LexerRule("word", "[a-z]+"), LexerRule("blank", r"\s+", skip=True))
    result = tokenize(Budget(), LexerSpec(rules=rules), "a\r\n😀 b")
    assert result.tokens == (("word", "a", 1, 1), ("word", "b", 2, 3))
    assert [(d.input, d.line, d.column, d.end_column) for d in result.diagnostics] == [
        ("text", 2, 1, 2)
    ]


def test_the_built_in_lexer():
    result = tokenize(Budget(), LexerSpec("minijaja"), 'if iffy+=1/*é**/"a//b"++ // end')
    assert [token[:2] for token in result.tokens] == [
        *[("if", "if"), ("IDENT", "iffy"), ("+=", "+="), ("NUMBER", "1")],
        *[("STRING", '"a//b"'), ("++", "++")],
    ]
    assert not result.diagnostics


@pytest.mark.parametrize(
    ("lexer", "message"),
    [
        (spec("a", "[a"), r"rules\[2\].pattern, line 1, column 1"),
        (spec("a", "b*"), "'1' matches the empty word"),
        (spec("^a"), "anchor"),
        (LexerSpec("cobol"), "choose 'minijaja'"),
        (LexerSpec(), "either"),
    ],
)
def test_a_faulty_lexer_is_refused(lexer, message):
    with pytest.raises(InvalidInput, match=message):
        tokenize(Budget(), lexer, "a")


def test_only_a_summary_may_pass_the_limit_on_a_reply():
    budget = Budget(reply_items=3)
    assert tokenize(budget, spec("a"), "aaaa", summary_only=True).token_count == 4
    with pytest.raises(LimitExceeded, match="replyItems"):
        tokenize(budget, spec("a"), "aaaa")


def test_patterns_in_flex_s_notation_get_a_warning():
    result = tokenize(Budget(), spec('"if"', "{DIGIT}+", '"[^"]*"', r"\{a\}"), "")
    assert [each.input for each in result.diagnostics] == ["rules[1].pattern", "rules[2].pattern"]
