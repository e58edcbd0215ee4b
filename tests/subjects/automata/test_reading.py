import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.subjects.automata.operations.converting import convert
from soapwort.subjects.automata.operations.forms import Form
from soapwort.subjects.automata.operations.languages import FileFormat, Language
from soapwort.subjects.automata.operations.matching import match_words
from soapwort.subjects.automata.operations.records import Automaton, State, Transition
from soapwort.subjects.automata.readers.regexes.conventions import Syntax
from tests.support import limited


def accepted(language, *words):
    return [each.word for each in match_words(Budget(), language, words).verdicts if each.accepted]


@pytest.mark.parametrize(
    ("syntax", "regex", "inside", "outside"),
    [
        ("practical", "ab{3}", ["abbb"], ["ababab"]),
        ("practical", "a{,2}b{2,}", ["bb", "aabbb"], ["aaabb", "ab"]),
        ("practical", "x(yz){0}", ["x"], ["xyz"]),
        ("practical", "(a|ε)()b|∅", ["b", "ab"], ["εb", "", "∅"]),
        ("practical", "a b", ["a b"], ["ab"]),
        ("practical", "", [""], ["a"]),
        ("practical", "[]a-]+[^]]", ["]-ab"], ["a]"]),
        ("practical", r"[[:upper:]\d]\w\s", ["A_\t", "7z "], ["a_ ", "Aé "]),
        ("practical", r"\x41\u00e9\u{1F600}\.\ε", ["Aé😀.ε"], ["Aé😀xε"]),
        ("practical", ".", ["😀", "\r"], ["\n", ""]),
        ("practical", "a{b}", ["a{b}"], ["a"]),
        ("practical", "(?:a)(?P<n>b)", ["ab"], ["a"]),
        ("practical", "^a$\n^b$", ["a\nb"], ["ab"]),
        ("course", "(a | b) * a {1, 2}", ["baa", "a"], ["b a", "b"]),
        ("course", r"a\ b[ ]", ["a b "], ["ab"]),
        ("course", "(a ∪ b)∗ · c⁺ ∣ λ ∣ Ø", ["abcc", "c", ""], ["ab", "λ", "Ø"]),
        ("course", r"\λ[∗]", ["λ∗"], [""]),
        ("jflap", "a+b*+!", ["a", "bb", ""], ["aa", "ab"]),
        ("jflap", "[a].?", ["[a].?"], ["ax"]),
    ],
)
def test_what_a_regex_means(syntax, regex, inside, outside):
    assert accepted(Language(regex, Syntax(syntax)), *inside, *outside) == inside


@pytest.mark.parametrize(
    ("regex", "column", "message"),
    [
        ("a(b|c", 2, "'(' is never closed"),
        ("ab)", 3, "closes nothing"),
        ("a[bc", 2, "'[' is never closed"),
        ("a|*", 3, "nothing before it"),
        ("[z-a]", 2, "from low to high"),
        ("a{3,2}", 2, "from high to low"),
        ("a\\", 2, "backslash"),
        (r"\q", 1, "unknown escape"),
        (r"\u{110000}", 1, "not a character"),
        (r"(a)\1", 4, "back-reference"),
        ("a(?=b)", 2, "look-ahead"),
        ("(?<!a)b", 1, "look-behind"),
    ],
)
def test_an_unreadable_regex_is_refused_with_its_place(regex, column, message):
    with pytest.raises(InvalidInput) as raised:
        accepted(Language(regex))
    (diagnostic,) = raised.value.diagnostics
    assert (diagnostic.input, diagnostic.line, diagnostic.column) == ("language", 1, column)
    assert message in diagnostic.message


@pytest.mark.parametrize(
    ("regex", "syntax"),
    [
        *((each, "practical") for each in ("a∗", "a|λ", "Σ*a", "{a,b}*", "a^2", "a\u00a0")),
        ("a|b", "jflap"),
    ],
)
def test_a_sign_that_the_stated_syntax_takes_literally_gets_a_warning(regex, syntax):
    diagnostics = match_words(Budget(), Language(regex, Syntax(syntax))).diagnostics
    assert [each.severity for each in diagnostics] == ["warning"]


def test_a_label_may_be_lambda():
    def moving_on(label):
        states = (State("p", start=True), State("q", accepting=True))
        return Language(automaton=Automaton(states, (Transition("p", "q", label),)))

    assert [accepted(moving_on(label), "", "λ") for label in ("λ", r"\λ")] == [[""], ["λ"]]


@pytest.mark.parametrize(
    ("regex", "limit", "excess"),
    [
        ("(" * 50_000, "nesting", "the regex is nested"),
        ("a" + "*" * 50_000, "nesting", "the regex is nested"),
        ("a" * 60_001, "nfaStates", "the regex has more than 60,000 characters"),
        ("a{999999999}", "nfaStates", "more than 60,000 times"),
        ("a{" + "9" * 5_000 + "}", "nfaStates", "more than 60,000 times"),
        ("((a{99}){99}){99}", "nfaStates", "an NFA of more than 60,000 states"),
        ("(a|b)*a(a|b){40}", "dfaStates", "the DFA has more than 500 states"),
    ],
    ids=lambda text: text[:20],
)
def test_a_blow_up_names_its_limit(regex, limit, excess):
    with pytest.raises(LimitExceeded, match=excess) as raised:
        convert(limited(nfa_states=60_000, dfa_states=500), Language(regex), Form.MINIMAL)
    assert raised.value.limit == limit


START = State("p", start=True, accepting=True)


@pytest.mark.parametrize(
    ("language", "message"),
    [
        (Language(), "one of a regex, an automaton and a text"),
        (Language("a", automaton=Automaton()), "one of a regex, an automaton and a text"),
        (Language(automaton=Automaton((START, START))), "two states are named 'p'"),
        (Language(automaton=Automaton((State("p"),))), "start"),
        (Language(automaton=Automaton((START,), (Transition("p", "q"),))), "no state is named 'q'"),
        (Language(automaton=Automaton((START,), (Transition("p", "p", "a,b"),))), "more than one"),
    ],
)
def test_a_faulty_automaton_is_refused(language, message):
    with pytest.raises(InvalidInput, match=message):
        accepted(language)


JFLAP_REGEX = "<structure><type>re</type><expression>{}</expression></structure>"


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("a|bb", None),
        ("\ufeff# Question 1\r\n\r\n a|bb \r\n", "answer.txt"),
        ("start p\naccept r\np a r\np b q\nq b r\n", "answer.txt"),
        (JFLAP_REGEX.format("a+bb"), "answer.xml"),
    ],
)
def test_a_file_is_known_by_what_it_holds(text, file):
    assert accepted(Language.from_text(text, file), "a", "b", "bb", "") == ["a", "bb"]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("a+(b", r"column 41: this '\(' is never closed"),
        ("a | b", "column 40: this reads two ways"),
    ],
)
def test_a_fault_in_a_jflap_expression_has_its_place(expression, message):
    with pytest.raises(InvalidInput, match=message):
        accepted(Language(text=JFLAP_REGEX.format(expression), format=FileFormat.JFLAP))
