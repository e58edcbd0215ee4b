"""A grammar's grade as a mark: fair readings, differences past the length, precedence, scores."""

import random
from itertools import product

import pytest

from soapwort.base.budget import Budget, Meter
from soapwort.base.errors import InvalidInput
from soapwort.subjects.parser.algorithms.parsing.earley import Recognizer
from soapwort.subjects.parser.algorithms.parsing.loops import EndlessParse
from soapwort.subjects.parser.algorithms.parsing.lr_driver import parse_lr
from soapwort.subjects.parser.algorithms.parsing.lr_table import lalr1_table
from soapwort.subjects.parser.algorithms.parsing.precedence_grammar import without_precedence
from soapwort.subjects.parser.algorithms.parsing.tokens import Tokenizer
from soapwort.subjects.parser.operations.comparing import Counterexample, compare
from soapwort.subjects.parser.operations.grading import GrammarMarker, Submission, grade
from soapwort.subjects.parser.operations.grammars import Grammar
from soapwort.subjects.parser.operations.requirements import Requirement
from tests.subjects.parser.brute_force import derived, rules_of, written
from tests.support import limited

ANBN = "S -> aSb | ε"
PALINDROMES = "S -> a S a | b S b | c S c | d S d | ε"
SUMS = "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id"
NONASSOC = "%token n\n%nonassoc '<'\n%%\ne: e '<' e | n;"


def marked(reference, answer, **options):
    return grade(
        Budget(), Grammar(reference), (Submission("", Grammar(answer)),), **options
    ).grades[0]


def compared(left, right):
    return compare(Budget(), Grammar(left), Grammar(right))


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        (ANBN, "S -> aSb | e"),
        (ANBN, "S -> a S b | &"),
        (ANBN, "S -> a S b | ab | ε"),
        (ANBN, "S -> aSb | ab\nS0 -> S | ε"),
        (ANBN, "A -> aAb | ab\nS -> A | ε"),
        (SUMS, "T -> F | F * T\nF -> id | ( E )\nE -> T | T + E\nG -> E"),
        ("<sum> ::= <id> | <id> + <sum>", "E -> E + id | id"),
        ("S -> E $\nE -> a E | b", "S -> aS | b"),
        (ANBN, "S -> aSb | eps"),
        ("S -> b | ab | bab", "S -> b | a b | b a b"),
        ("S -> b | ab | bab", "S -> Ab\nA -> a | ba | e"),
        ("S -> b | a b | b a b", "S -> bab | b | ab"),
        ("S -> aaS | ε", 'S -> "aa" S | ε'),
        ("S -> i S e S | i S | e", "S -> iS | iSeS | e"),
        (SUMS, "E->E+E|E*E|(E)|id"),
        ("S -> if c then S | go", "S -> ifcthenS | go"),
        ("S -> n '**' S | n", "S -> n * * S | n"),
        ('%token n PLUS "+"\n%%\ne: e PLUS n | n;', "E -> n + E | n"),
        ("E -> n + E | n", '%token n PLUS "+"\n%%\ne: e PLUS n | n;'),
        ("%token n\n%%\ns: n ';' | error ';' ;", "S -> n ';'"),
    ],
)
def test_an_answer_is_read_in_the_terms_of_the_reference(reference, answer):
    assert marked(reference, answer).verdict == "correct"
    assert not compared(reference, answer).found
    assert not compared(answer, reference).found


@pytest.mark.parametrize(
    ("reference", "answer", "sentence"),
    [
        (ANBN, "S -> aSbb | e", "a b"),
        ("S -> 'e' S | ε", "S -> eS | e", ""),
        ("S -> aSb | ab", "S0 -> S | ε\nS -> aSb | ab", ""),
        ("S -> id S | num", "S -> id S | mun", "mun"),
    ],
)
def test_another_reading_does_not_save_a_wrong_answer(reference, answer, sentence):
    assert marked(reference, answer).counterexample.sentence == sentence
    assert compared(reference, answer).counterexample.sentence == sentence


def test_the_form_is_judged_in_the_terms_of_the_reference():
    mark = marked("S -> a b", "S -> 'ab'", require=Requirement.CHOMSKY)
    assert (mark.verdict, mark.score, mark.counterexample) == ("wrong", 0, None)


@pytest.mark.parametrize(
    ("reference", "cause"),
    [
        ("S -> a S", "derives no sentence"),
        ("S -> a A | b B\nA -> a", "'B' has no rule"),
        ("<s> ::= a <rest> | b", "'rest' has no rule"),
        ("stmt -> print exprr | skip\nexpr -> id", "'exprr' may be a misspelt"),
        ("T -> a | a * T\nE -> T | T + E", "may be 'T', whose rule is first, or 'E'"),
        ("T -> F | F * T\nF -> a\nE -> T | T + E", "may be 'T', whose rule is first, or 'E'"),
        ("", "no rules"),
    ],
)
def test_a_doubtful_reference_stops_the_grading(reference, cause):
    with pytest.raises(InvalidInput, match=cause):
        GrammarMarker(Grammar(reference), Budget())


@pytest.mark.parametrize("reference", ["S -> ε", "S -> a | A\nA -> a A\nB -> S"])
def test_a_reference_may_have_useless_symbols_or_only_the_empty_sentence(reference):
    assert marked(reference, reference).verdict == "correct"


def test_doubts_that_neither_side_settles_are_refused():
    with pytest.raises(InvalidInput, match="start symbol"):
        compared("T -> a\nE -> T T", "T -> a\nE -> T T T")
    with pytest.raises(InvalidInput, match="the empty word or a terminal"):
        compared("S -> aS | e", "S -> Sa | e")


def test_a_doubt_that_changes_nothing_is_not_refused():
    assert not compared("S -> aSb | e", "S -> aT | e\nT -> Sb").found


@pytest.mark.parametrize("answer", ["", " \n\n", "// to do\n"])
def test_an_empty_file_is_invalid(answer):
    mark = marked(ANBN, answer)
    assert (mark.verdict, mark.score) == ("invalid", 0)


LONG = "x " * 40


@pytest.mark.parametrize(
    ("more", "less"),
    [
        (f"{PALINDROMES} | {LONG}", PALINDROMES),
        (f"{PALINDROMES} | {LONG}A\nA -> a | b", f"{PALINDROMES} | {LONG}a"),
        (
            f"{PALINDROMES} | A | {LONG}A\nA -> y | z z",
            f"{PALINDROMES} | A | {LONG}y\nA -> y | z z",
        ),
        (ANBN, "S -> ε" + "".join(f" | {'a ' * n}{'b ' * n}" for n in range(1, 11))),
    ],
)
def test_a_cheap_difference_is_found_past_the_length(more, less):
    for reference, answer, side in ((more, less, "left"), (less, more, "right")):
        mark = marked(reference, answer, max_length=6)
        assert (mark.verdict, mark.counterexample.derived_by) == ("wrong", side)
        assert (mark.checked_length, mark.score) == (6, 0.99)
        result = compare(Budget(), Grammar(reference), Grammar(answer), 6)
        assert result.counterexample == mark.counterexample


def test_probes_that_run_out_of_work_say_so():
    costly = f"{PALINDROMES} | {'x ' * 300}A\nA -> {'y | ' * 200}z"
    result = compare(limited(work=100_000), Grammar(costly), Grammar(f"{costly} | y"), 4)
    assert [each.code for each in result.diagnostics] == ["probes-stopped"]


@pytest.mark.parametrize(
    ("yacc", "same"),
    [
        ("%token id\n%left '+'\n%left '*'\n%%\ne: e '+' e | e '*' e | '(' e ')' | id;", SUMS),
        (
            "%token n\n%left '-'\n%right '^'\n%precedence NEG\n%%\n"
            "e: e '-' e | e '^' e | '-' e %prec NEG | n;",
            "E -> E - E | E ^ E | - E | n",
        ),
        (
            "%token i x\n%nonassoc THEN\n%nonassoc l\n%%\ns: i s %prec THEN | i s l s | x;",
            "S -> i S | i S l S | x",
        ),
        (NONASSOC, "E -> n < n | n"),
        ("%left 'a' 'b'\n%%\ns: t 'b' | 'a' 'b' 'c';\nt: 'a';", "S -> a b"),
    ],
)
def test_precedence_is_honoured_on_either_side(yacc, same):
    assert marked(yacc, same).verdict == marked(same, yacc).verdict == "correct"
    assert (compared(yacc, same).found, compared(same, yacc).diagnostics) == (False, ())


def test_a_sentence_that_nonassoc_forbids_is_a_counterexample():
    assert marked(NONASSOC, "E -> E < n | n").counterexample == Counterexample("n < n < n", "right")


def random_yacc(rng):
    kinds = rng.choices(["left", "right", "nonassoc"], k=3)
    levels = [f"%{kind} '{name}'" for kind, name in zip(kinds, rng.sample("abc", 3), strict=True)]
    symbols = ["s", "s", "t", "'a'", "'b'", "'c'"]
    rules = [
        " ".join([head, ":", *rng.choices(symbols, k=rng.randint(0, 3))])
        + f" %prec '{rng.choice('abc')}';"
        for head in "ssstt"
    ]
    return "\n".join([*levels, "%%", *rules, "s: 'a';"])


def test_precedence_leaves_the_sentences_that_the_parser_accepts():
    rng, budget, checked = random.Random(0), Budget(), 0
    while checked < 60:
        grammar = rules_of(random_yacc(rng))
        table = lalr1_table(grammar, budget)
        if any(table.conflicts(Meter(budget))) or not any(table.rulings):
            continue
        checked += 1
        recognizer = Recognizer(without_precedence(grammar, budget), Meter(budget))
        tokenizer = Tokenizer(grammar, None, budget)
        for word in (each for length in range(6) for each in product("abc", repeat=length)):
            try:
                accepted = not parse_lr(table, tokenizer.tokens("".join(word)), budget).errors
            except EndlessParse:
                accepted = False
            assert recognizer.derives(word) == accepted


EXERCISES = [
    [("S", "aSb"), ("S", "")],
    [("S", "aSa"), ("S", "bSb"), ("S", "a"), ("S", "b"), ("S", "")],
    [("S", "aSbS"), ("S", "bSaS"), ("S", "")],
    [("S", "AB"), ("A", "aA"), ("A", "a"), ("B", "aBb"), ("B", "")],
    [("S", "aS"), ("S", "bS"), ("S", "aA"), ("A", "aB"), ("B", "aB"), ("B", "bB"), ("B", "")],
]


def mutant(rules, rng):
    """One symbol is added, changed or dropped."""
    place = rng.randrange(len(rules))
    head, body = rules[place]
    at, symbol = rng.randint(0, len(body)), rng.choice(["", "a", "b", head])
    body = body[:at] + symbol + body[at + rng.randint(0, 1) :]
    return [*rules[:place], (head, body), *rules[place + 1 :]]


@pytest.mark.parametrize("rules", EXERCISES)
def test_a_score_is_a_mark(rules):
    rng, marker = random.Random(0), GrammarMarker(Grammar(written(rules)), Budget())
    for lazy in ("S -> aS | bS | ε", "S -> aS | bS | cS | ε", "S -> aS"):
        mark = marker.mark(Grammar(lazy), Budget())
        assert (mark.verdict, mark.score) == ("wrong", 0)
    ours = derived(rules, 8)
    for answer in (mutant(rules, rng) for _ in range(30)):
        mark, theirs = marker.mark(Grammar(written(answer)), Budget()), derived(answer, 8)
        assert (mark.verdict, mark.score == 1) == (
            ("correct", True) if ours == theirs else ("wrong", False)
        )
        if ours & theirs and len(theirs) < 2**8:
            assert mark.score > 0


def test_a_grade_does_not_depend_on_the_rest_of_the_class():
    answers = [SUMS, "E -> E + E | id", "E -> E E | + | * | ( | ) | id", "?", f"{SUMS} | {LONG}"]
    submissions = tuple(Submission(str(n), Grammar(text)) for n, text in enumerate(answers))
    together = grade(Budget(), Grammar(SUMS), submissions).grades
    assert together == tuple(grade(Budget(), Grammar(SUMS), (s,)).grades[0] for s in submissions)


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        ("S -> aSb | ε", "S -> (aSb)?"),
        ("S -> aSb | ε", "S -> [aSb]"),
        ("S -> aSb | ε", "S -> 'a' S 'b' | 'ε'"),
        ("S -> aSb | ε", "S -> \N{CYRILLIC SMALL LETTER A}Sb | ε"),
        ("S -> aS | bS | a", "S -> aS + bS + a"),
        ("E -> E * x | x", "E -> x ∗ E | x"),
        ("E -> E * x | x", "E -> x (* x)*"),
    ],
)
def test_the_reference_shows_how_an_answer_was_meant(reference, answer):
    result = grade(Budget(), Grammar(reference), (Submission("a", Grammar(answer)),))
    assert result.correct_count == 1
