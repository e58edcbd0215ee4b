import pytest

pytestmark = pytest.mark.browser


def test_an_answer_is_marked_as_it_is_typed(bench):
    bench.open("exercises", kind="derivation", given="S -> a S b | ε", word="ab", answer="S => ε")
    assert bench.rows("Marks")[0][:3] == ["step 1", "wrong", "line 1"]
    bench.type("Your answer", "S => aSb => ab")
    assert [row[1] for row in bench.rows("Marks")] == ["right", "right"]


def test_an_unreadable_answer_has_its_place(bench):
    bench.open("exercises", kind="pumping", given="S -> a S b | ε", answer="i = 2\nw = a^p b^q")
    assert bench.rows("Remarks") == [["line 2", "the word may depend only on the pumping length"]]


def test_first_and_follow_are_marked(bench):
    bench.open("exercises", kind="sets", given="S -> a S b | ε", answer="FIRST(S) = {a, b}")
    assert bench.rows("Marks") == [
        ["FIRST(S)", "wrong", "it lacks ε; it should not have b"],
        ["FOLLOW(S)", "missing", "it lacks b, $"],
    ]
    bench.choose("Sets", "FIRST").type("Your answer", "FIRST(S) = {a, ε}")
    assert bench.texts(".badge") == ["Correct", "right"]


def test_an_ll_table_is_marked(bench):
    bench.open("exercises", kind="llTable", given="S -> a S | b", answer="M[S, a] = a S")
    assert [row[:2] for row in bench.rows("Marks")] == [
        ["M[S, a]", "right"],
        ["M[S, b]", "missing"],
    ]


def test_the_words_of_a_pushdown_automaton_are_sorted(bench):
    bench.open("exercises").choose("Examples", "Words of a pushdown automaton")
    bench.type("Or words to sort", "ab, ba").type("Your answer", "in: ab\nnot in: ba")
    assert bench.texts(".badge") == ["Correct", "right", "right"]
