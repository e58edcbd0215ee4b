from dataclasses import replace
from random import Random

import pytest

from soapwort.base.budget import DEFAULT_BUDGET as BUDGET
from soapwort.base.errors import InvalidInput
from soapwort.subjects.automata.operations.export_formats import ExportFormat
from soapwort.subjects.pushdown.operations import machines as pushdown
from soapwort.subjects.turing.algorithms.model import BLANK, AcceptBy
from soapwort.subjects.turing.operations.exporting import export
from soapwort.subjects.turing.operations.machines import Machine, read_machine
from soapwort.subjects.turing.operations.running import match_words, run
from soapwort.subjects.turing.readers.jflap import write_jflap
from soapwort.subjects.turing.readers.table import write_move, write_table
from soapwort.text.placements import Placement
from tests.subjects.turing.oracles import example, jff, random_machine
from tests.subjects.turing.samples import JFLAP_TURING
from tests.support import blocks, seeds

HEAD = "start p\naccept q\n"


def read(text):
    return read_machine(Machine(text), BUDGET).tm


def moves(text):
    tm = read(text)
    return [write_move(tm, move) for move in tm.moves]


def refusal(text):
    with pytest.raises(InvalidInput) as caught:
        read(text)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("p,a->q,X,r", ["p a -> q X R"]),
        ("p\u00a0⊔ → q □ ←", ["p _ -> q _ L"]),
        ("p # -> q # R # over the #", ["p # -> q # R"]),
        ("p * -> q * N // times", ["p * -> q * S"]),
        ("p ( -> q ) >", ["p ( -> q ) R"]),
        ("p - -> q > -", ["p - -> q > S"]),
        ("p a|_|# -> q ~ R", ["p a -> q ~ R", "p _ -> q ~ R", "p # -> q ~ R"]),
        ("p | -> q ! R", [r"p \| -> q ! R"]),
        (r"p !_ -> q ',' R", [r"p !_ -> q \, R"]),
        ("p a _ -> q b a R S", ["p a _ -> q b a R S"]),
        ("δ(p, a) = (q, X, R)", ["p a -> q X R"]),
        ("d(p,))=(q,),L) # closing", ["p ) -> q ) L"]),
        ("δ(p, a) = {(q, X, R), (p, a, L)}", ["p a -> q X R", "p a -> p a L"]),
        ("δ(p, a) = { (q, X, R), }", ["p a -> q X R"]),
        ("(p, a, b) -> (q, b, a, L, R)", ["p a b -> q b a L R"]),
        ("δ(p, (a, □)) = (q, (b, a), (R, S))", ["p a _ -> q b a R S"]),
        (
            "δ(p,[a,#]) = {(q,[a,b],[R,S]), (p,a,b,L,L)}",
            ["p a # -> q a b R S", "p a # -> p a b L L"],
        ),
        ("δ(p, (, )) = (q, (, ), R, S)", ["p ( ) -> q ( ) R S"]),
        ("accept a -> start a R", ['"accept" a -> "start" a R']),
        ("blank B\np B -> q B R", ["p _ -> q _ R"]),
        ("blank #\np # -> q a R", ["p _ -> q a R"]),
        ("blank _\np B -> q B R", ["p B -> q B R"]),
        ("p B -> q X R", ["p _ -> q X R"]),
        ("p Δ -> q Δ R", ["p _ -> q _ R"]),
        ("alphabet B\np B -> q B R", ["p B -> q B R"]),
        ("Γ = {B, ⊔}\np B -> q B R", ["p B -> q B R"]),
        ("p a -> q b ->", ["p a -> q b R"]),
        ("δ(p, a) = (q, b, <-)", ["p a -> q b L"]),
        ("1. δ(p, a) = (q, X, R); δ(p, b) = (p, b, L).", ["p a -> q X R", "p b -> p b L"]),
        ("p -> q: 0 → ⊔, R", ["p 0 -> q _ R"]),
        ("p -> q: 0,# -> L # back", ["p 0 -> q ~ L", "p # -> q ~ L"]),
        ("p -> q: L → R, L", ["p L -> q R L"]),
        ("p → q on 0/X→", ["p 0 -> q X R"]),
        ("p -> q a, x, R", ["p a -> q x R"]),
        ("p -> q: a|b ; x , S", ["p a -> q x S", "p b -> q x S"]),
    ],
)
def test_a_move_may_be_typed_in_several_ways(line, expected):
    assert moves(HEAD + line) == expected


@pytest.mark.parametrize(
    ("line", "symbols"),
    [
        ("alphabet a b #", "ab#"),
        ("alphabet = {0, #, 1}", "0#1"),
        ("alphabet a b # a comment", "ab"),
        ("alphabet E F = # +", "EF=#+"),
        ("alphabet: a # # the input", "a#"),
        ("alphabet a b # two letters, and no #", "ab"),
    ],
)
def test_the_sharp_is_a_symbol_or_starts_a_comment(line, symbols):
    assert read(HEAD + line).alphabet == tuple(symbols)


FORMAL = "δ(p, 0) = {(p, X, R), (q, 0, L)}\nδ(p, B) = (q, B, R)\n"


@pytest.mark.parametrize(
    "text",
    [
        "M = ({p, q}, {0, 1}, {0, 1, X, B}, δ, p, B, {q})\n" + FORMAL,
        "M = (Q, Σ, Γ, δ, p, B, F)\nQ = {p, q},\nΣ = {0, 1},\nF = {q}.\n" + FORMAL,
        "M = (Q, Σ, Γ, δ, p, qa, qr)\n" + FORMAL.replace("q", "qa"),
        "Start state is p;\nFinal states: [q]\n" + FORMAL,
        "start p\n" + FORMAL.replace("q", "q_accept"),
        "State  0  1  B\n→ p  {(p, X, R), (q, 0, L)}  —  (q, B, R)\n* q  —  —  —",
        "   | 0 1 B\n---+---\n->p | (p,X,R),(q,0,L) - q,B,R\n*q |",
        "| δ | 0 | 1 | B |\n|---|---|---|---|\n| ->p | (p,X,R) (q,0,L) | | q B R |\n| *q | | | |",
        HEAD
        + "| **δ** | **0** | `1` | $B$ |\n|-|-|-|-|\n| **p** | $(p,X,R), (q,0,L)$ | | `q,B,R` |",
        HEAD + "\t0\t1\tB\np\t(p, X, R), (q, 0, L)\t\t(q, B, R)\nq\t\t\t",
        "| | 0 | B |\n|-|-|-|\n| **→p** | (p,X,R) (q,0,L) | (q,B,R) |\n| **\\*q** | - | - |",
        ',0,1,B\r\n->p,"(p,X,R),(q,0,L)",,"(q,B,R)"\r\n*q,,,\r\n',
    ],
)
def test_a_machine_may_be_typed_as_the_books_print_it(text):
    tm, clean = read(text), read(HEAD + "p 0 -> p X R\np 0 -> q 0 L\np _ -> q _ R")
    assert (tm.start, tm.accepting, tm.moves) == (clean.start, clean.accepting, clean.moves)


def test_a_dollar_may_be_a_symbol_in_markdown():
    grid = "| | $ |\n|-|-|\n| **p** | (p, $, R), (q, $, L) |"
    assert moves(HEAD + grid) == ["p $ -> p $ R", "p $ -> q $ L"]


def test_the_first_row_of_a_grid_may_have_no_move():
    assert moves("State a b\n*q - -\n->p (q,a,R) -") == ["p a -> q a R"]


@pytest.mark.parametrize(
    "head",
    [
        "start p\naccept: q, reject: r",
        "start p\naccept q reject r # the final state is q",
        "start p accept q reject r",
        "start p; accept q; reject r;",
        "start=p,accept=q,reject=r",
        "Start state is p, accepting states: {q}, rejecting state r",
        "states p q r start p accept q reject r",
        "Q = {p, q, r}, F = {q}; start p\nalphabet a b #; blank _ reject r",
    ],
)
def test_declarations_may_share_a_line(head):
    tm = read(head + "\np a -> q a R\np b -> r b R")
    assert (tm.names, tm.start, tm.accepting, tm.rejecting) == (("p", "q", "r"), 0, {1}, {2})


@pytest.mark.parametrize(
    "head",
    [
        "start start accept accept reject reject",
        "states start accept reject\nstart start\naccept accept\nreject reject",
    ],
)
def test_states_may_be_named_as_the_keywords(head):
    tm = read(head + "\nstart a -> accept a R\nstart b -> reject b R")
    assert (tm.names, tm.accepting, tm.rejecting) == (("start", "accept", "reject"), {1}, {2})


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("start p\np a -> qreject a R", "rejected"),
        (HEAD + "p a -> qreject a R", "rejected"),
        (HEAD + "reject r\np a -> q_{rej} a R", "rejected"),
        (jff((0, 1, "a", "a", "R")).replace('id="1"', 'id="1" name="qReject"'), "rejected"),
        (HEAD + "accept qreject\np a -> qreject a R", "accepted"),
        (HEAD + "p a -> qreject a R\nqreject a -> p a R", "accepted"),
    ],
)
def test_a_state_named_qreject_rejects_by_halting_too(text, outcome):
    assert run(BUDGET, Machine(text), "a", AcceptBy.HALTING).outcome == outcome


@pytest.mark.parametrize(("symbol", "outcome"), [("a", "accepted"), ("λ", "rejected")])
def test_lambda_is_the_empty_word_unless_the_machine_has_it(symbol, outcome):
    machine = Machine(f"{HEAD}p _ -> q {symbol} R")
    assert run(BUDGET, machine, "λ").outcome == outcome
    assert match_words(BUDGET, machine, ("λ",)).verdicts[0].outcome == outcome


@pytest.mark.parametrize("word", ["ε", "ϵ", "Λ", "epsilon", "⊔a", "□a"])
def test_an_input_has_the_same_signs_as_a_table(word):
    assert run(BUDGET, Machine(HEAD + "p ⊔ -> q ⊔ R"), word).outcome == "accepted"


def test_an_untidy_file_reads_as_a_clean_one():
    clean = example("turing/anbncn.tm")
    untidy = "\ufeff" + clean.replace("\n", " \r\n").replace("->", "–>").replace("  ", "\t")
    assert read(untidy) == read(clean)
    assert read("\ufeff 1rb 1lb\r\n1la 1rz\r\n") == read("1RB1LB_1LA1RZ")


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("p a -> q a R", 1, "no state is marked as the start"),
        (HEAD + "p a -> q X", 3, "a move is"),
        (HEAD + "p a -> X R q", 3, "a move is"),
        (HEAD + "p a -> q X R L", 3, "a move is"),
        (HEAD + "start # -> q X", 3, "a move is"),
        (HEAD + "δ(p, a) = (q, X, R), q", 3, "a move is"),
        (HEAD + "p ab -> q X R", 3, "one character"),
        (HEAD + "p a| -> q X R", 3, "one character"),
        (HEAD + "p !a|b -> q X R", 3, "one character"),
        (HEAD + "p a -> q X R\np a b -> q a b R R", 4, "2 tapes"),
        (HEAD + "p a -> p A R\np B -> q B R", 4, "may be the blank"),
        (HEAD + "p ~ -> q B R", 3, "may be the blank"),
        (HEAD + "p ε -> q a R", 3, "may be the blank"),
        (HEAD + "p -> q: a, R", 3, "a move is"),
        (HEAD + "p -> q: a,b → L,R", 3, "a move is"),
        (HEAD + "p a b c R\np a b c L", 3, "a move is"),
        (HEAD + "p a -> q_1 a R\nq1 a -> q a R", 4, "one state, or two"),
        (HEAD + "a b\np (q,a,R)", 4, "a state and 2 cells"),
        (HEAD + "a b\np (q,a,R) -\nq* - -", 5, "a state and 2 cells"),
        (HEAD + "S | a | b\np | (q,a,R) | -", 4, "a state and 3 cells"),
        (HEAD + "a b\np (q,a,R) (q,R)", 4, "is not a move"),
        (HEAD + "| | a |\n|-|-|\n| p | (X, R, q) |", 5, "'(X, R, q)' is not a move"),
        (HEAD + "State a b\np (X, R, q) -", 4, "'(X, R, q)' is not a move"),
        (HEAD + "| | a |\n|-|-|\n| *p* | (q, X, R) |", 5, "has markup"),
        (HEAD + "| | $\\sqcup$ |\n|-|-|\n| p | (q, X, R) |", 3, "one character"),
        ("start p\naccept: q, halt: r\np a -> r a R", 2, "'halt:' is neither"),
        ("start p\naccept q final r\np a -> final a R", 2, "may be a state"),
        (HEAD + "δ(p, (a, b)) = (q, (a, R), (b, S))", 3, "a move is"),
        (HEAD + "p \ufffd -> q a R", 3, "not UTF-8"),
        (HEAD + "start q", 3, "only one start"),
        (HEAD + "reject p\np a -> q a R", 1, "rejecting state"),
        (HEAD + "p a -> q1 a R\nQ1 a -> q a R", 4, "one state, or two"),
        (HEAD + "alphabet a _", 3, "the blank is not one"),
        ("1RB1LB_1LA1RC", 1, "no state C"),
        ("1RB1LB_1LA", 1, "has 1 move"),
        ("1RB2LB_1LA1RZ", 1, "2 is written"),
        ("1RB1LB_1LA1SZ", 1, "'1SZ' is not a move"),
        ("1RB 1LB 1LA 1RZ", 1, "not parted"),
        ("---\nblank: ' '\nstart state: a\ntable:\n  a:\n    1: {R: a}", 4, "turingmachine.io"),
        ("name: x\nsource code: |\n  blank: '0'", 1, "turingmachine.io"),
        ("; adds one\n0 1 1 r 0\n0 _ 1 * halt", 1, "morphett.info"),
        ("start 1 1 r start\nstart _ 1 l halt", 1, "morphett.info"),
        ("name: even\ninit: p\naccept: q\n\np,0\nq,0,>", 1, "turingmachinesimulator.com"),
        ("p,0,_\r\nq,0,0,>,-\r\n", 1, "turingmachinesimulator.com"),
        (jff((0, 1, "ab", "a", "R")), 2, "one character"),
        (jff((0, 1, "a", "a", "X")), 2, "L, R or S"),
        (jff((0, 1, "λ", "a", "R")), 2, "may be the blank"),
        (jff((0, 1, "!a}w", "a", "R")), 2, "a variable"),
        (jff((0, 0, "~", "~", "R"), (0, 1, "a", "a", "R")), 3, "an earlier move reads ~"),
        (jff((0, 1, "a", "a", "R")).replace("<read>", '<read tape="2">'), 2, "no tape '2'"),
        (
            JFLAP_TURING.replace("<Machine1/>", '<Machine1><block id="0"/></Machine1>'),
            3,
            "building",
        ),
        (JFLAP_TURING.replace("<tag>Machine1", "<tag>copy.jff1"), 3, "building block"),
        (jff().replace("turing", "pda"), 1, "holds a pushdown automaton"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(text, line, words):
    found = refusal(text)
    assert (found.line, words in found.message) == (line, True), found


@pytest.mark.parametrize(
    ("drawn", "word", "outcome", "tape"),
    [
        ([(0, 0, "!", "x", "R"), (0, 1, "", "", "S")], "ab", "accepted", "xx"),
        ([(0, 0, "!a", "x", ""), (0, 1, "b", "y", "S")], "cba", "accepted", "xya"),
        ([(0, 0, "!a", "x", "R")], "ca", "rejected", "xa"),
        ([(0, 1, "", "", "S"), (0, 0, "~", "~", "R")], "é1", "accepted", "é1"),
        ([(0, 2, "a, b}w", "w", "R"), (2, 1, "w", "w", "R")], "bw", "accepted", "bb"),
        ([(0, 1, "a,b}w", "w", "R")], "c", "rejected", "c"),
        ([(0, 2, "a", "w", "R"), (2, 1, "b}w", "w", "R")], "ab", "accepted", "wb"),
        ([(0, 2, "a,b}v", "", "R"), (2, 3, "a,b}w", "v", "L"), (3, 1, "", "w", "S")],
         "ab", "accepted", "ba"),
        ([(0, 2, "_", "_", "R"), (2, 2, "a", "", "R"), (2, 1, "", "b", "S")],
         "_a", "accepted", "_□b"),
    ],
)  # fmt: skip
def test_the_shortcuts_of_jflap(drawn, word, outcome, tape):
    result = run(BUDGET, Machine(jff(*drawn, finals=[1])), word)
    assert (result.outcome, result.tape) == (outcome, tape)


@pytest.mark.parametrize("type", ["turing", "turingbb"])
def test_empty_blocks_are_states_and_a_variable_lives_while_it_is_needed(type):
    text = JFLAP_TURING.replace(">turing<", f">{type}<")
    assert read(text).names == ("q0", "q1[w=a]", "q1[w=b]", "q2")
    assert run(BUDGET, Machine(text), "baa").tape == "aab"


def test_a_transition_between_blocks_only_reads():
    more = '<transition block="true"><from>0</from><to>0</to><read>a</read></transition>'
    assert moves(jff(more=more)) == ["q0 a -> q0 ~ S"]


def test_another_service_points_here():
    with pytest.raises(InvalidInput) as refusal:
        pushdown.read_machine(pushdown.Machine(JFLAP_TURING), BUDGET)
    assert "soapwort turing" in refusal.value.diagnostics[0].hint


@pytest.mark.parametrize("seed", seeds(15))
def test_a_table_is_read_back(seed):
    random = Random(seed)
    for _ in range(10):
        symbols = (BLANK, *random.sample("#~!|_,\\\"'(){}:=->→ \t–B⊔/é\u0301", 3))
        tm = random_machine(random, random.randint(1, 2), 2, True, symbols)
        names = random.sample(["start", "a b", "#", "L", "q1", "Q1", "blank", "reject", "-"], 6)
        tm = replace(tm, names=tuple(names[: len(tm.names)]), alphabet=symbols[1:])
        assert read(write_table(tm)) == tm


@pytest.mark.parametrize("seed", seeds(10))
def test_a_jflap_file_is_read_back(seed):
    random = Random(seed)
    for tapes in (1, 2, 1):
        tm = random_machine(random, tapes, 2, tapes == 1, (BLANK, *random.sample("<&, _#a", 2)))
        again = read(write_jflap(tm, Placement(dict.fromkeys(tm.names, (0, 0)), {})))
        assert set(again.moves) == set(tm.moves)
        assert replace(again, moves=()) == replace(tm, moves=())


@pytest.mark.parametrize("move", [r"p \~ -> q a R", "p ! -> q a R", "p !a a -> q a a R R"])
def test_what_jflap_would_misread_is_not_written(move):
    with pytest.raises(InvalidInput, match="JFLAP cannot hold"):
        export(BUDGET, Machine(HEAD + move), ExportFormat.JFLAP)


def test_a_picture_has_each_move_as_text():
    machine = Machine(HEAD + "p < _ -> q & a R S")
    assert "&lt; → &amp;, R | _ → a, S" in export(BUDGET, machine, ExportFormat.SVG).text


def test_the_grid_in_the_manual_does_what_it_says():
    machine = Machine(blocks("docs/subjects/turing.md#Writing a machine", "text")[1])
    outcomes = [run(BUDGET, machine, word).outcome for word in ("0011", "001", "0101")]
    assert outcomes == ["accepted", "rejected", "rejected"]


def test_the_machine_in_the_manual_does_what_it_says():
    text = blocks("docs/subjects/turing.md#Writing a machine", "text")[0]
    assert run(BUDGET, Machine(text), "1011").tape == "1100"
