import random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.automata.operations.combining import (
    SetOperation,
    combine,
    complement,
    reverse,
)
from soapwort.subjects.automata.operations.comparing import compare
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.automata.operations.exporting import export, to_regex
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.inspecting import count_words, inspect, list_words
from soapwort.subjects.automata.operations.languages import Language
from soapwort.subjects.automata.readers.regexes.conventions import Syntax
from tests.subjects.automata.oracles import (
    accepted,
    by_python,
    by_simulation,
    random_automaton,
    random_dfa,
    random_regex,
    words_over,
)
from tests.support import limited

WORDS = words_over("abc", 4)


def given(automaton):
    return Language(automaton=automaton)


@pytest.mark.parametrize("seed", range(40))
def test_operations_on_languages(seed):
    rng = random.Random(seed)
    left, right = random_automaton(rng), random_automaton(rng)
    lefts, rights = set(by_simulation(left, WORDS)), set(by_simulation(right, WORDS))
    expected = (lefts | rights, lefts & rights, lefts - rights)
    for operation, words in zip(SetOperation, expected, strict=True):
        made = combine(Budget(), given(left), given(right), operation).automaton
        assert set(accepted(made, WORDS)) == words
    made = complement(Budget(), given(left), "ab").automaton
    assert set(accepted(made, WORDS)) == set(words_over("ab", 4)) - lefts
    for form in Form:
        made = reverse(Budget(), given(left), form).automaton
        assert set(accepted(made, WORDS)) == {word[::-1] for word in lefts}


def test_an_intersection_follows_only_what_both_sides_can_read():
    languages = Language("(a|b)*a(a|b){40}"), Language("a*")
    made = combine(limited(dfa_states=100), *languages, SetOperation.INTERSECTION, True)
    assert made.state_count == 42


@pytest.mark.parametrize(
    ("alphabet", "letters"),
    [("ab", "ab"), ("{a, b}", "ab"), ("a,b", "ab"), ("a b", "ab"), (r"[a-b]\,", ",ab"), ("", "")],
)
def test_ways_to_state_an_alphabet(alphabet, letters):
    made = complement(Budget(), Language("ε"), alphabet).automaton
    assert "".join(accepted(made, tuple(" ,{}-abc"))) == letters


def test_doubtful_alphabets():
    assert "'c'" in complement(Budget(), Language("a|c"), "ab").diagnostics[0].message
    with pytest.raises(InvalidInput, match="range"):
        complement(Budget(), Language("a"), "a-z")


@pytest.mark.parametrize("seed", range(150))
def test_state_elimination_keeps_the_language(seed):
    rng = random.Random(seed)
    automaton = random_automaton(rng)
    order = tuple(state.name for state in automaton.states if rng.random() < 0.3)
    regex = to_regex(Budget(), given(automaton), order=order).regex
    assert by_python(regex.replace("ε", "()"), WORDS) == by_simulation(automaton, WORDS)
    assert compare(Budget(), Language(regex, Syntax.COURSE), given(automaton)).equivalent


@pytest.mark.parametrize("seed", range(40))
def test_a_regex_comes_back_from_its_dfa(seed):
    language = Language(random_regex(random.Random(seed), depth=2))
    result = compare(Budget(), language, Language(to_regex(Budget(), language).regex))
    assert (result.equivalent, result.diagnostics) == (True, ())


@pytest.mark.parametrize(
    ("language", "regex"),
    [
        ("start 0\naccept 3\n0 a,b 0\n0 a 1\n1 b 2\n2 b 3", "(a|b)*abb"),
        ("start p\naccept p q\np k,l q\nq k,l q", "(k|l)*"),
        ("aa*", "a+"),
        ("ab|ac|ad", "a[b-d]"),
        ("a|ε", "a?"),
        ("∅", "∅"),
        ("ε", "ε"),
        (r"\(\ε \λ\*\∅.", r"\(\u03b5\x20\λ\*\∅."),
        ("a{3000}", "a" * 3000),
    ],
    ids=lambda text: text[:12],
)
def test_regexes_are_simplified(language, regex):
    assert to_regex(Budget(), Language.from_text(language, None)).regex == regex


def test_the_steps_of_state_elimination():
    language = Language(text="start p\naccept q\np a q\nq b p")
    steps = to_regex(Budget(), language, explain=True, order=("q",)).steps
    assert [(s.removed, [(e.source, e.regex, e.target) for e in s.edges]) for s in steps[1:]] == [
        ("q", [("p", "ab", "p"), ("p", "a", "(end)")]),
        ("p", [("(start)", "(ab)*a", "(end)")]),
    ]


def test_a_regex_too_long_to_read_back_is_refused():
    with pytest.raises(
        LimitExceeded, match="resulting regex would have more than 3,000 characters"
    ):
        to_regex(limited(nfa_states=3_000), Language("(a|b)*a(a|b){6}"))


@pytest.mark.usefixtures("either_stepper")
@pytest.mark.parametrize("seed", range(40))
def test_words_are_listed_and_counted(seed):
    automaton = random_automaton(random.Random(seed))
    language, words = given(automaton), by_simulation(automaton, words_over("abc", 5))
    listed = list_words(Budget(), language, 30)
    assert [word.text for word in listed.words if word.length <= 5] == words[:30]
    assert count_words(Budget(), language, 4).count == str(sum(len(word) == 4 for word in words))
    facts = inspect(Budget(), language)
    assert (facts.empty, facts.first_word) == (not words, words[0] if words else None)
    assert facts.finite == list_words(Budget(), language, 200).complete
    if pump := facts.pump:
        pumped = [pump.prefix + pump.loop * times + pump.suffix for times in range(3)]
        assert pump.loop
        assert by_simulation(automaton, pumped) == pumped


@pytest.mark.parametrize("seed", range(60))
def test_a_dfa_is_minimal_if_its_states_are_reached_and_differ(seed):
    dfa, words = random_dfa(random.Random(seed)), words_over("ab", 5)
    futures = {tuple(by_simulation(dfa, words, {state.name})) for state in dfa.states}
    seen = {"p"}
    for _ in dfa.states:
        seen |= {move.target for move in dfa.transitions if move.source in seen}
    facts = inspect(Budget(), given(dfa))
    assert facts.deterministic
    assert facts.minimal == (len(futures) == len(seen) == len(dfa.states))


def test_questions_that_need_no_dfa():
    language, budget = Language("(a|b)*a(a|b){40}"), limited(dfa_states=1)
    assert [word.text for word in list_words(budget, language, 2).words] == [
        "a" * 41,
        "a" * 40 + "b",
    ]
    assert not inspect(budget, language).finite


def test_words_of_wide_classes():
    words = list_words(Budget(), Language(r"[^a-z]|x"), 100).words
    assert "".join(word.text for word in words[62:70]) == "_`x{|}~¡"
    assert count_words(Budget(), Language("[0-9]*"), 5_000).count == "1" + "0" * 5_000


@pytest.mark.parametrize("to", [ExportFormat.TABLE, ExportFormat.JFLAP, ExportFormat.MARKDOWN])
@pytest.mark.parametrize("form", Form)
def test_an_export_reads_back(to, form):
    language = Language(r"(a|[0-9])*[<&|,] \*?")
    text = export(Budget(), language, to, form).text
    assert compare(Budget(), language, Language(text=text)).equivalent


def test_the_proof_of_an_infinite_language_is_a_regex():
    (table,) = inspect(Budget(), Language(r"\((\*a)*\|")).report().parts
    proof = table.rows[1][2].split()[-1]
    assert accepted(Language(proof), ["(*a*a|", "(a|"]) == ["(*a*a|"]
