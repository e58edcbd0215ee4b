import random

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.base.source import Source
from soapwort.subjects.statemachine.readers.reader import read_umple
from tests.support import ROOT

WASHER = (ROOT / "examples/statemachines/washing-machine.ump").read_text()


def read(text, name=None):
    machine, warnings = read_umple(Source(text, "machine"), name, Budget())
    written = [
        machine.transition_text(number) + (f" / {each.effect}" if each.effect else "")
        for number, each in enumerate(machine.transitions)
    ]
    return written, [each.code for each in warnings]


@pytest.mark.parametrize(
    ("body", "written"),
    [
        ("A{go()[ok()]->A;}", ["A: go [ok()] -> A"]),
        ("A { [ok] go(int n) -> / { f(n); } A }", ["A: go [ok] -> A / f(n)"]),
        ("A { up, down -> A; }", ["A: up -> A", "A: down -> A"]),
        ('A { go / Java { s("}"); /* } */ } Php { t(); } }', ['A: go / s("}")']),
        ("A { go / { s(“a”); } → A; stop –> A; }", ['A: go -> A / s("a")', "A: stop -> A"]),
        ("A { } B { } go A -> B;", ["A: go -> B"]),
        ("A { exit -> A; }", ["A: exit -> A"]),
        ("Arrêté { démarrer -> Arrêté; }", ["Arrêté: démarrer -> Arrêté"]),
        ("P { X { a -> Q.X; b -> X; } } Q { X { } }", ["P.X: a -> Q.X", "P.X: b -> P.X"]),
        ("P { A { go -> P.H*; } }", ["A: go -> P.H*"]),
    ],
)
def test_transitions(body, written):
    assert read(f"class C {{ status {{ {body} }} }}") == (written, [])


def test_the_rest_of_a_class_is_passed_over():
    text = """namespace a.b;
    class C {
      depend java.util.*;
      Integer n = 0;
      1 -- * D parts;
      enum Colour { red, green }
      size { small, large }
      [n >= 0]
      queued sm { A { go -> A; } }
      before go { if (n > 0) { n--; } }
      public static void main(String[] args) throws Exception { char c = '}'; }
    }
    //$?[End_of_model]$?
    class C { position 1 2 3 4; {"""
    assert read(text) == (["A: go -> A"], [])


@pytest.mark.parametrize(
    ("text", "name", "written", "codes"),
    [
        ("sm { Open { go -> Shut; } }", None, "Open: go -> Shut", ["undeclared-state"]),
        ("class C { s { A { } } } class C { s { A { go -> A; } } }", None, "A: go -> A", []),
        ("statemachine m { A { go -> A; } } class C { s as m; }", None, "A: go -> A", []),
        ("class C { s { A { a -> A; } } } class D { t { B { } } }", "s", "A: a -> A", []),
        ("class C { s { A { a -> A; } } t { B { b -> B; } } }", "C.t", "B: b -> B", []),
        ("s { A { a -> A; } } class D { t { B { } } }", None, "A: a -> A", []),
    ],
)
def test_which_machine_is_read(text, name, written, codes):
    assert read(text, name) == ([written], codes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no state machine"),
        ("sm { A { go -> A stop -> A; } }", "column 10: this transition needs a ';'"),
        ("sm { A { go => A; } }", "column 10: 'go => A' is neither a state nor a transition"),
        ("sm { A { go [p && ] -> A; } }", "column 19: expected a condition"),
        ("sm { A { go [p -> A; } }", r"column 13: this '\[' is never closed"),
        ("sm { A { go -> A.H; } }", "'A' has no history"),
        ("sm { A { } } }", "column 14: this '}' closes nothing"),
        ("sm { A { } /* }", "comment is never closed"),
        ("Off { push -> On; } On { }", "in no state"),
        ("sm { final A { go -> A; } }", "'A' is final"),
        ("sm { A { go -> X; } P { X { } } Q { X { } } }", "2 states are named 'X'"),
        ("class C { s as m; }", "no statemachine is named 'm'"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InvalidInput, match=message):
        read(text)


def test_a_file_as_windows_saves_it():
    saved = "\ufeff" + WASHER.replace("\n", "\r\n").replace("  ", "\t").replace(" ", "\xa0")
    assert read(saved) == read(WASHER)


@pytest.mark.parametrize(
    "text", ["A {" * 2000 + "}" * 2000, f"s {{ A {{ [{'!' * 2000}p] -> A; }} }}"]
)
def test_deep_nesting_meets_a_limit(text):
    with pytest.raises(LimitExceeded, match="nesting"):
        read(text)


def test_a_damaged_file_runs_or_is_refused_with_a_place(run):
    rng, words, refusals = random.Random(3), WASHER.split(" "), []
    words = list(filter(None, words))
    for _ in range(300):
        damaged = list(words)
        damaged[rng.randrange(len(words))] = rng.choice([*words, "||", "as", ".", ""])
        try:
            assert run(" ".join(damaged), "+40min powerCut powerRestored").active
        except InvalidInput as error:
            refusals += error.diagnostics
    assert all(each.line or each.code == "no-machine" for each in refusals)
    assert 0 < len(refusals) < 300
