import random
import time

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.source import Source
from soapwort.reports.tables import Markup, write_handout
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.pictures.automata import automaton_table
from soapwort.subjects.automata.readers.tables.reader import read_table, write_table
from soapwort.text.charset import ANY, CharSet
from tests.subjects.automata.machines import CHARACTERS, accepts, outline, random_automaton
from tests.support import ROOT, limited, mostly_slow

EXAMPLES = ROOT / "examples/automata"
MOVES = {("p", "a", "p"), ("p", "a", "q"), ("p", "b", "p"), ("q", "", "p")}
SPELLINGS = [
    "start p\naccept q\np a,b p\np a q\nq ε p",
    "# a comment\nInitial state: p # another\nFinal states = {q}\np a, b -> p\np a->q\nq eps → p",
    "states p, q\nalphabet {a, b}\nstart p\naccepting q\np a p,q\np, b -> p\nq: λ p",
    "Q = {p, q}\nΣ = {a, b}\nstart p\nF = {q}\np a,b p\np a q\nq ε p",
    "p -[ab]-> p\np --'a'--> q\nq -> p on epsilon\nstart -> p\nfinal: q",
    'start "p"\naccept q\nδ(p, a) = {p, q}\np,b,p\nq -> p : ε',
    "start p\naccept q\np a,b p,\np a q ;\nq ε p .",
    "     a      b  ε\n-> p {p, q} p  -\n * q ∅      {} p",
    "δ a b eps\n→p p,q p -\n*q - - {p}",
    "state a   b ε\n->p   p, q p -\n*q    -   - p",
    "Q | a   | b | ε\n--|-----|---|--\n->p | p q | p |\n*q |  |  | p",
    "    | a   b ε\n----+--------\n->p | p,q p -\n *q | -   - p",
    "\tε\ta\tb\n->p\t\tp,q\tp\n*q\tp",
    "\t\ta\tb\tε\n->\tp\tp, q\tp\t\n*\tq\t\t\tp",
    "\t\ta\t\tb\tε\n->p\t\tp,q\tp\t-\n*q\t\t-\t\t-\tp",
    "Start here.\n\n| | a | b | ε |\n|:-|:-:|--|--|\n| → p | p, q | p | |\n| \\* q | | | p |",
    "| **Q** | **a** | `b` | $ε$ |\n|-|-|-|-|\n| **→p** | $p, q$ | `p` | |\n| ***q** | | | p |",
]

SAVED = [
    'state,a,b,ε\r\n->p,"p,q",p,\r\n*q,,,p\r\n',
    ',a,b,ε\n→p,"{p, q}",p,-\n,,,\n*q,∅,∅,p',
    "a,b,ε\n->p,{p,q},p\n*q,,,p",
    "δ, a, b, ε\n-> p, {p, q}, p, -\n* q, -, -, p",
    "sep=;\n;a;b;ε\n'->p;p,q;p;'-\n*q;;;p",
    '"","a","b","ε"\n"->p","p,q","p",""\n"*q","","","p"',
    '"Present state"\t"a"\t"b"\t"ε"\n"->p"\t"p,q"\t"p"\t\n"*q"\t\t\t"p"',
    ",,,a,b,ε,\n,->,p,p q,p,,\n,*,q,,,p,",
    'Exercise 1,,,\n,,,\nQ,a,b,ε\n->p,"p,q",p,\n*q,,,p',
    '"# Two states, one start",,,\nQ,a,b,ε\n->p,"p,q",p,\n*q,,,p',
    "      a    b   Λ\n->p   p,q  p\n *q            p",
]


def read(text, **limits):
    return read_table(Source(text, "text"), limited(**limits))


def as_pasted(text):
    lines = text.replace("->", "–>").replace(" -", " —").replace(" ", "\xa0").split("\n")
    return "\ufeff" + "".join(f"{line} \t\r\n" for line in lines) + "\r\n"


@pytest.mark.parametrize("paste", [str, as_pasted])
@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_the_same_automaton(text, paste):
    automaton = read(paste(text))
    assert outline(automaton) == (["p", "q"], {"p"}, {"q"}, MOVES)
    assert automaton.warnings == ()


@pytest.mark.parametrize("text", SAVED)
def test_a_grid_is_read_as_spreadsheets_save_it(text):
    automaton = read(text)
    assert outline(automaton) == (["p", "q"], {"p"}, {"q"}, MOVES)
    assert automaton.warnings == ()


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        (',#,",",;,|\n->*p,p,p,p,p', "#,;|"),
        (';#;,;";";|\n->*p;p;p;p;p', "#,;|"),
        ("\t#\t,\t;\t|\n->*p\tp\tp\tp\tp", "#,;|"),
        ("#,[,]\n->*p,p,p,p", "#[]"),
        (", ;\n->*p p p", ",;"),
        ("a,b\n->*p p,p", "ab"),
        ("\ta\tb\t# two labels\n->*p\tp\tp", "ab"),
    ],
)
def test_delimiters_can_be_labels(text, labels):
    assert CharSet.union(edge.label for edge in read(text).nfa.edges) == CharSet.of(labels)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("| | a |\n|-|-|\n| ->p | q |\n| q | q |\n\naccept q", 6, "speaks of the states"),
        ("F = {p}\n| | a |\n|-|-|\n| ->p | q |\n| *q | q |", 1, "speaks of the states"),
        ("| | a |\n|-|-|\n| ->*p | p |\np b p", 4, "speaks of the states"),
        ("| | a |\n|-|-|\n| ->*p | p |\n\n| | b |\n|-|-|\n| p | p |", 5, "names no state"),
        ("a\n->p q\nq q\naccept q", 4, "no row is marked as accepting"),
        ("a\n->p q*\nq* q*", 3, "no row is marked as accepting"),
        ("| | a |\n|-|-|\n| ->p | q |\n| **q** | q |", 3, "bold type is no mark"),
        ("a\n-> **p** q\n*q q", 2, "may be emphasis"),
        ("a a\n->*p p p", 1, "two columns"),
        ("\ta\tb\n->p\tp q\n*q\tp\tq", 2, "by its tabs"),
        ("state,a\n->*p,p,p", 2, "more cells"),
        ("start p\naccept p\np Σ p", 3, "every symbol"),
        ("start Q0\naccept q1\nq0 a q1", 1, "'Q0' may be 'q0'"),
        ("start q0\naccept 1\nq0 a q1", 3, "'q1' may be '1'"),
        ("start q0\naccept q_1.\nq0 a q₁\nq₁ a q₁", 2, "may be 'q₁'"),
        ("start p\np a *q\nq a p", 3, "'q' may be '*q'"),
        ("start p\naccept [p, q]\np a q", 2, "in no move"),
        ("start p\naccept p;q\np a q", 2, "in no move"),
        ("start p\naccept all except p\np a q", 2, "'all' is in no move"),
        ("start p accept q\np a q", 1, "in no move"),
        ("start p\naccept q reject r\np a q\np b r", 2, "another declaration"),
        ("start p\naccept: q, reject: r\np a q\np b r", 2, "another declaration"),
        ("start p\nstates p q final q\np a q", 2, "another declaration"),
        ("Start state: p; Final states: q\np a q", 1, "another declaration"),
        ("start p\naccept q\np a q;\nq a p;", 4, "may be 'q;'"),
        ("start a q\naccept q\nq a q", 1, "'a' is in no move"),
        ("start A\naccept B\nδ 0 1\nA A B\nB A B", 3, "corner of a grid"),
        ("start 0\naccept 1\n0 1 a\n1 0 b", 3, "label that is written last"),
    ],
)
def test_nothing_is_passed_over_or_guessed(text, line, message):
    with pytest.raises(InvalidInput) as caught:
        read(text)
    [error] = caught.value.diagnostics
    assert message in error.message
    assert error.line == line


@pytest.mark.parametrize("rest", ["p a reject\np b q", "states p reject q\np b q", "p a p"])
def test_a_state_may_be_called_reject(rest):
    assert len(read(f"start p\naccept reject q\n{rest}").nfa.accepting) == 2


def test_a_states_line_says_that_every_name_is_meant():
    assert read("states q Q\nstart q\naccept Q\nq a Q").names == ["q", "Q"]


@pytest.mark.parametrize(
    "text",
    [
        "S -> aS | b\nA -> a",
        "S -> a S\nS -> b",
        "S → aS\n  | b\n  | ε",
        "S -> a\n  -> b",
        "S\n  -> a\n  -> b",
        "start -> a b",
        "start -> a | b",
        "start: S\nS -> a S\nS -> b",
        "start S\nS ::= a",
        "start S\nS = a S",
        "start: S\nS : a | b",
        "Start -> a A\nA -> b",
    ],
)
def test_a_grammar_is_no_automaton(text):
    with pytest.raises(InvalidInput):
        read(text)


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


# For the text before some junk: the usual error, and the pieces of junk that get another.
JUNK_ERRORS = {
    "start p\np ": ("table-syntax", {}),
    "a\n->": ("table-syntax", {}),
    "| a |\n|-|\n|": ("no-start", {'"\\': "table-syntax"}),
    "start": ("no-start", dict.fromkeys([" ", "\t", ":"], "doubtful-state")),
    ",a\n->p,": ("unknown-state", dict.fromkeys(['"\\', "a,", "(a,"], "table-syntax")),
}


@pytest.mark.parametrize("piece", ["[", "{ ", '"\\', " ", "-", "a,", "(a,", "|", "\t", "a ", ":"])
@pytest.mark.parametrize("before", mostly_slow(JUNK_ERRORS))
def test_a_long_line_of_junk_is_refused_quickly(before, piece):
    usual, others = JUNK_ERRORS[before]
    started = time.process_time()
    with pytest.raises(InvalidInput) as raised:
        read(f"{before}{piece * 30_000}x y z")
    assert raised.value.diagnostics[0].code == others.get(piece, usual)
    assert time.process_time() - started < 2


def test_any_text_is_read_or_refused_with_a_place():
    rng = random.Random(0)
    for _ in range(3_000):
        text = list(rng.choice([*SPELLINGS, *SAVED]))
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


@pytest.mark.slow
def test_any_automaton_reads_back_as_a_list_and_as_markdown():
    rng = random.Random(1)
    automata = [random_automaton(rng, [ANY, ~CharSet.of("a")]) for _ in range(1_000)]
    for automaton in [NamedNfa(Nfa(0, (), {}, []), []), *automata]:
        text = write_table(automaton)
        assert outline(read(text)) == outline(automaton), text
        if automaton.nfa.starts or not automaton.names:
            text = write_handout(
                [automaton_table(automaton, Budget(), "NFA", {})], Markup.MARKDOWN, Budget()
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
