import random
import time
from contextlib import suppress
from pathlib import Path

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.source import Source
from soapwort.formats.automaton_table import read_table, write_table
from soapwort.regular.automata import NamedNfa, Nfa
from soapwort.regular.charset import ANY, CharSet
from soapwort.render.automata import automaton_table
from soapwort.render.tables import Markup, write_handout
from tests.formats.machines import CHARACTERS, accepts, outline, random_automaton

EXAMPLES = Path(__file__).parents[2] / "examples/automata"
MOVES = {("p", "a", "p"), ("p", "a", "q"), ("p", "b", "p"), ("q", "", "p")}
SPELLINGS = [
    "start p\naccept q\np a,b p\np a q\nq ε p",
    "# a comment\nInitial state: p # another\nFinal states = {q}\np a, b -> p\np a->q\nq eps → p",
    "states p, q\nalphabet {a, b}\nstart p\naccepting q\np a p,q\np, b -> p\nq: λ p",
    "p -[ab]-> p\np --'a'--> q\nq -> p on epsilon\nstart -> p\nfinal: q",
    'start "p"\naccept q\nδ(p, a) = {p, q}\np,b,p\nq -> p : ε',
    "     a      b  ε\n-> p {p, q} p  -\n * q ∅      {} p",
    "δ a b eps\n→p p,q p -\n*q - - {p}",
    "state a   b ε\n->p   p, q p -\n*q    -   - p",
    "Q | a   | b | ε\n--|-----|---|--\n->p | p q | p |\n*q |  |  | p",
    "    | a   b ε\n----+--------\n->p | p,q p -\n *q | -   - p",
    "\tε\ta\tb\n->p\t\tp,q\tp\n*q\tp",
    "\t\ta\tb\tε\n->\tp\tp, q\tp\t\n*\tq\t\t\tp",
    "\t\ta\t\tb\tε\n->p\t\tp,q\tp\t-\n*q\t\t-\t\t-\tp",
    "Start here.\n\n| | a | b | ε |\n|:-|:-:|--|--|\n| → p | p, q | p | |\n| \\* q | | | p |",
]


def read(text, **limits):
    return read_table(Source(text, "text"), Budget(**limits))


def as_pasted(text):
    lines = text.replace("->", "–>").replace(" -", " —").replace(" ", "\xa0").split("\n")
    return "\ufeff" + "".join(f"{line} \t\r\n" for line in lines) + "\r\n"


@pytest.mark.parametrize("paste", [str, as_pasted])
@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_the_same_automaton(text, paste):
    automaton = read(paste(text))
    assert outline(automaton) == (["p", "q"], {"p"}, {"q"}, MOVES)
    assert automaton.warnings == ()


@pytest.mark.parametrize(
    ("label", "characters"),
    [
        *((char, char) for char in ",-[{(\"'|=:>*"),
        (r"\#", "#"),
        ("' '", " "),
        ("[ ,#]", " ,#"),
        ("(,)", "()"),
        ("{,}", "{}"),
        ("{a,b}", "ab"),
        ("+,-", "+-"),
        ("-,+", "+-"),
        ("[0–2],x", "012x"),
        ("[λ]", "λ"),
    ],
)
@pytest.mark.parametrize("arrow", ["", "->"])
def test_labels_that_look_like_notation(label, characters, arrow):
    [edge] = read(f"start p\np {label} {arrow} q").nfa.edges
    assert edge.label == CharSet.of(characters)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("start start\naccept final\nstart a final\nfinal a final", ["start", "final"]),
        ("start {1}\naccept {1, 2}\n{1} a {1, 2}\n{1, 2} a {1, 2}", ["{1}", "{1, 2}"]),
        ("start (A,B)\naccept (B, C)\n(A,B) a (B, C)\n(B, C) a (B, C)", ["(A,B)", "(B, C)"]),
        ("a\n->{1,2} ∅\n*∅ ∅", ["{1,2}", "∅"]),
        ("a\n->begin start\n*start start", ["begin", "start"]),
        ("a\n->\"a b\" q'\n*q' q'", ["a b", "q'"]),
    ],
)
def test_names_that_look_like_notation(text, names):
    first, second = names
    moves = {(first, "a", second), (second, "a", second)}
    assert outline(read(text)) == (names, {first}, {second}, moves)


@pytest.mark.parametrize(
    ("text", "line", "column", "message"),
    [
        ("", 1, 1, "no state is marked as the start"),
        ("\np a q", 2, 1, "no state is marked as the start"),
        ("start\np a q", 1, 6, "a state must follow"),
        ("start p\n  p q", 2, 3, "a move is"),
        ("start p\np # q", 2, 1, "a move is"),
        ("start p\np -> q", 2, 1, "a move is"),
        ("start 0\n0 -> 1 a", 2, 1, "a move is"),
        ("start p\np a,bc q", 2, 5, "more than one character"),
        ("start p\np [z-a] q", 2, 3, "from low to high"),
        ('start p\np a "q', 2, 5, "cannot be read"),
        ('start "\\u0000"', 1, 7, "control character"),
        ("states p\nstart p\np a P", 3, 5, "not among 'states'"),
        ("alphabet 0 1\nstart p\np O p", 3, 3, "'O' is not in the alphabet"),
        ("a b\n->p p", 2, 3, "fills 1 of 2"),
        ("a #\n->p p p", 2, 7, "more cells"),
        ("a\n->p {p, r}", 2, 9, "'r' has no row"),
        ("a\n->p p\np p", 3, 1, "already has a row"),
        ("a bc\n->p p p", 1, 3, "more than one character"),
        ("| | a |\n|-|-|\n| p | p |", 3, 3, "no row is marked"),
        ("| | | a |\n|-|-|-|\n| -> p | p | p |", 1, 5, "no label"),
    ],
)
def test_errors_have_a_place(text, line, column, message):
    with pytest.raises(InvalidInput) as caught:
        read(text)
    [error] = caught.value.diagnostics
    assert message in error.message
    assert (error.line, error.column) == (line, column)


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("start p\naccept q\np a q\np b qq", [("lone-state", 4)]),
        ("start p\naccept q\np a q\npp b q", [("unreachable-state", 4)]),
        ("start p\np a p", [("no-accepting-state", 1)]),
        ("a\n->*p p\nq p", [("unreachable-state", 3)]),
    ],
)
def test_likely_slips_get_a_warning(text, warnings):
    assert [(each.code, each.line) for each in read(text).warnings] == warnings


def test_states_count_against_the_budget():
    with pytest.raises(LimitExceeded, match="nfaStates"):
        read("start p\np a q\nq a r", nfa_states=2)


@pytest.mark.parametrize("piece", ["[", "{ ", '"\\', " ", "-", "a,", "(a,", "|", "\t", "a ", ":"])
@pytest.mark.parametrize("before", ["start p\np ", "a\n->", "| a |\n|-|\n|", "start"])
def test_a_long_line_of_junk_is_answered_quickly(before, piece):
    started = time.process_time()
    with suppress(InvalidInput):
        read(f"{before}{piece * 30_000}x y z")
    assert time.process_time() - started < 2


def test_any_text_is_read_or_refused_with_a_place():
    rng = random.Random(0)
    for _ in range(3_000):
        text = list(rng.choice(SPELLINGS))
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 5])] = rng.choices(CHARACTERS, k=rng.randint(0, 2))
        try:
            places = read("".join(text)).warnings
        except InvalidInput as error:
            places = error.diagnostics
        assert all(each.line and each.column for each in places)


def test_what_is_written():
    text = 'start p\naccept "the end"\np [ab] p\np \\# q\nq ε "the end"\n'
    assert write_table(read(text)) == text


def test_any_automaton_reads_back_as_a_list_and_as_markdown():
    rng = random.Random(1)
    automata = [random_automaton(rng, [ANY, ~CharSet.of("a")]) for _ in range(1_000)]
    for automaton in [NamedNfa(Nfa(0, (), {}, []), []), *automata]:
        text = write_table(automaton)
        assert outline(read(text)) == outline(automaton), text
        if automaton.nfa.starts or not automaton.names:
            text = write_handout(
                [automaton_table(automaton, Budget(), "NFA")], Markup.MARKDOWN, Budget()
            )
            assert outline(read(text)) == outline(automaton), text


@pytest.mark.parametrize(
    ("name", "inside", "outside"),
    [("ends-in-abb.fa", "babb", "abba"), ("multiples-of-three.fa", "1001", "1011")],
)
def test_the_examples(name, inside, outside):
    nfa = read((EXAMPLES / name).read_text()).nfa
    assert accepts(nfa, inside)
    assert not accepts(nfa, outside)
