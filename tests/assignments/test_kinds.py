"""Each kind marks, and tells a student no more than its question allows."""

import inspect
import random
import re
from dataclasses import replace
from itertools import product

import pytest

from soapwort.assignments.figures import given_figure, terms
from soapwort.assignments.kinds import all_kinds
from soapwort.assignments.sheets import Feedback, variant_key
from soapwort.base.budget import Budget
from soapwort.contract.catalogue import SUBJECTS, load_service
from soapwort.drawing.writers import PictureFormat
from tests.assignments.sheets import CASES, assess, example, question, quoting, sheet_of
from tests.support import seeds

ABB = "start p\naccept s\np a q\np b p\nq a q\nq b r\nr a q\nr b s\ns a q\ns b p\n"
SPARE = ABB.replace("s b p", "s b t\nt a q\nt b p")
NFA = "start p\naccept s\np a p\np b p\np a q\nq b r\nr b s\n"


@pytest.fixture
def ask(tmp_path):
    return lambda keys, kind="regular": sheet_of(tmp_path, question(keys, kind=kind)).questions[0]


def said(assessment, feedback):
    return " ".join(assessment.told(feedback).sentences())


def test_every_marker_is_a_kind_and_is_tried_here():
    operations = [each.function for name in SUBJECTS for each in load_service(name).operations]
    markers = {
        f for f in operations if {"submissions", "answer"} & {*inspect.signature(f).parameters}
    }
    assert markers <= {each.operation for each in all_kinds().values()}
    assert CASES.keys() == all_kinds().keys()


@pytest.mark.parametrize("kind", CASES)
def test_a_kind_marks_and_rations_its_feedback(ask, kind):
    keys, right, wrong, shown, hinted = CASES[kind]
    asked = ask(f"points = 3\n{keys}", kind)
    good, bad = assess(asked, right), assess(asked, wrong)
    assert (good.verdict, good.points, bad.verdict) == ("correct", 3, "wrong")
    assert 0 <= bad.points < 3
    assert shown not in said(bad, Feedback.VERDICT)
    assert shown in said(bad, Feedback.COUNTEREXAMPLE)
    if hinted:
        assert hinted not in said(bad, Feedback.COUNTEREXAMPLE)
        assert hinted in said(bad, Feedback.HINT)


@pytest.mark.parametrize("kind", CASES)
@pytest.mark.parametrize("junk", [" \n", "expression", "<a>{(\x01"])
def test_junk_earns_nothing(ask, kind, junk):
    marked = assess(ask(CASES[kind].keys, kind), junk)
    assert (marked.verdict in ("wrong", "invalid"), marked.points) == (True, 0)


@pytest.mark.parametrize(
    ("keys", "text", "points", "reason"),
    [
        ("require = 'dfa'", ABB, 1, ""),
        ("require = 'DFA'", NFA, 0, "not a DFA"),
        ("max_states = 4", NFA, 1, ""),
        ("max_states = 4", SPARE, 0, "has 5 states"),
        ("max_states = 4", "(a|b)*abb", 0, "no machine"),
        ("", "(a|b)+abb", 0.96, ""),
        ("points = 0.01", "(a|b)+abb", 0, ""),
        ("partial_credit = false", "(a|b)+abb", 0, ""),
        ("require = 'right-linear'", "S -> aS | bS | abb", 1, ""),
    ],
)
def test_a_questions_demands(ask, keys, text, points, reason):
    marked = assess(ask(f"answer = '(a|b)*abb'\n{keys}"), text)
    assert marked.points == points
    assert reason in said(marked, Feedback.VERDICT)


@pytest.mark.parametrize(
    ("kind", "model"),
    [
        ("pushdown", "pushdown/anbn.pda"),
        ("turing", "turing/anbncn.tm"),
        ("transducer", "automata/detect-101.mealy"),
    ],
)
def test_other_machines_are_capped_too(ask, kind, model):
    asked = ask(f"answer = {quoting(model)}", kind)
    marked = assess(replace(asked, max_states=2), example(model))
    assert (marked.verdict, marked.points) == ("wrong", 0)
    assert "at most 2 states" in said(marked, Feedback.VERDICT)


LISTS = "accept = ['ab', 'aaabbb']\nreject = ['ε', 'aab', 'bbbaaa']"


@pytest.mark.parametrize(
    ("kind", "right", "wrong", "everything"),
    [
        ("regular", "ab|aaabbb", "ab", "(a|b)*"),
        ("grammar", "S -> aSb | ab", "S -> a b", "S -> aS | bS | ε"),
        (
            "pushdown",
            example("pushdown/anbn.pda"),
            "start p\naccept r\np a Z -> q Z\nq b Z -> r Z",
            "start p\naccept p\np a Z -> p Z\np b Z -> p Z",
        ),
        (
            "turing",
            "start p\naccept y\np a -> q a R\nq b -> y b R\nq a -> r a R\nr a -> y a R",
            "start p\naccept y\np a -> q a R\nq b -> y b R",
            "start p\naccept y\np a|b|_ -> y ~ R",
        ),
    ],
)
def test_lists_of_words_mark_and_stay_hidden(ask, kind, right, wrong, everything):
    asked = ask(LISTS, kind)
    good, bad, lazy = (assess(asked, each) for each in (right, wrong, everything))
    assert (good.points, lazy.points) == (1, 0)
    assert 0 < bad.points < 1
    assert "aaabbb" in said(bad, Feedback.COUNTEREXAMPLE)
    assert "aaabbb" not in said(bad, asked.feedback)


@pytest.mark.parametrize(
    "machine",
    [
        "start p\naccept y\np a -> y a R\np b -> q b S\nq b -> p b S",
        "start p\naccept y\np a -> y a R\np b -> q b R\nq a|b|_ -> q a R",
    ],
)
def test_a_loop_or_a_limit_does_not_name_a_hidden_word(ask, machine):
    asked = ask("accept = ['ab']\nreject = ['bbab']\nrequire = 'halting'", "turing")
    marked = assess(asked, machine)
    assert marked.verdict != "correct"
    assert "bbab" in said(marked, Feedback.COUNTEREXAMPLE)
    assert "bbab" not in said(marked, asked.feedback)
    assert "some word" in said(marked, asked.feedback)


@pytest.mark.parametrize(
    ("kind", "text", "reason"),
    [
        ("method", "class C { int fac(int n) { return 1; }; main { } }", "no method fact(int)"),
        ("jajacode", "hello", "no JajaCode listing"),
        ("lexer", "%%\n[0-9]+ return f();\n", "running the actions"),
    ],
)
def test_a_fault_of_form_is_always_explained(ask, kind, text, reason):
    keys = "answer = 'NUMBER [0-9]+'" if kind == "lexer" else CASES[kind].keys
    assert reason in said(assess(ask(keys, kind), text), Feedback.VERDICT)


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("subsets", "variants = { size = 3 }"),
        ("regular", f"given = {quoting('automata/ends-in-abb.fa')}\nanswer = '(a|b)*abb(a|b)*'"),
        ("grammar", "given = 'S -> aSb | ab'\nanswer = 'S -> aSb | ε'"),
    ],
    ids=["subsets", "regular", "grammar"],
)
def test_handing_in_what_is_shown_earns_nothing(ask, kind, keys):
    for student in ("s1", "s2", "s3", "s4"):
        posed = ask(keys, kind).posed_to(student)
        assert assess(posed, given_figure(posed, PictureFormat.DOT, Budget()).text).points == 0


@pytest.mark.parametrize(
    ("kind", "keys", "term"),
    [
        ("regular", "given = 'a+b'\nsyntax = 'textbook'\nrequire = 'dfa'", "+ is union"),
        ("regular", "answer = 'a*'\nalphabet = 'ab'\nrequire = 'complete'", "Alphabet: ab"),
        ("grammar", "given = 'A -> a; S -> A'\nanswer = 'S -> b'\nstart = 'S'", "Start symbol: S"),
        ("words", "given = 'S -> aSb | ε'\ninside = 3", "3 in the language, 2 not"),
    ],
)
def test_what_decides_the_mark_is_shown(ask, kind, keys, term):
    assert term in "; ".join(terms(ask(keys, kind)))


def test_a_machine_of_another_kind_is_drawn(ask):
    asked = ask(f"given = {quoting('pushdown/anbn.pda')}\nanswer = 'S -> aSb | ab'", "grammar")
    text, picture = given_figure(asked, PictureFormat.SVG, Budget())
    assert (picture[:4], "#" in text) == ("<svg", False)


def test_hidden_calls_stay_hidden_by_default(ask):
    assert ask(CASES["method"].keys, "method").feedback is Feedback.VERDICT
    assert ask(CASES["regular"].keys).feedback is Feedback.COUNTEREXAMPLE


def random_regex(chance, size):
    if size == 1:
        return chance.choice(["a", "b", "[ab]"])
    left = chance.randrange(1, size)
    one, other = random_regex(chance, left), random_regex(chance, size - left)
    return chance.choice([f"{one}{other}", f"({one}|{other})", f"({one}{other})*"])


@pytest.mark.parametrize("seed", seeds(5))
def test_wrong_answers_are_alike_exactly_when_their_languages_are(ask, seed):
    asked, chance = ask("answer = 'abba(a|b)*'"), random.Random(seed)
    words = ["".join(each) for length in range(9) for each in product("ab", repeat=length)]
    pairs = set()
    for regex in (random_regex(chance, chance.randrange(1, 5)) for _ in range(80)):
        language = frozenset(filter(re.compile(regex).fullmatch, words))
        pairs.add((language, assess(asked, regex).language))
    assert len(pairs) == len({each[0] for each in pairs}) == len({each[1] for each in pairs}) > 10


def test_a_student_has_one_variant_on_every_platform(ask):
    asked = ask("variants = { size = 6 }\nrequire = 'dfa'")
    names = ["Zoë van Lee", "VAN LEE, Zoe", "vanleezoe", "Zoe\u0308  van-Lee"]
    assert len({asked.posed_to(name).given.text for name in names}) == 1
    others = {asked.posed_to(f"s{number}").given.text for number in range(100, 140)}
    assert len(others) > 35
    assert variant_key("s102") != variant_key("s120")
