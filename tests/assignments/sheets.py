"""Sheets for tests, and a question of every kind with a right and a wrong answer."""

from typing import NamedTuple

from soapwort.assignments.checking import check_sheet
from soapwort.assignments.marking import Examiner
from soapwort.assignments.reader import read_sheet
from soapwort.base.budget import Budget
from soapwort.grading.kinds import Written
from tests.support import ROOT


def question(keys, id="1", kind="regular"):
    return f'[[question]]\nid = "{id}"\nkind = "{kind}"\n{keys}\n'


def sheet_of(folder, text):
    (folder / "sheet.toml").write_text(text, "utf-8")
    sheet = read_sheet(folder / "sheet.toml")
    assert [each for each in check_sheet(sheet, Budget()) if each.severity == "error"] == []
    return sheet


def assess(asked, text):
    return Examiner(asked, Budget()).assess(Written(text))


def example(name):
    return (ROOT / "examples" / name).read_text("utf-8")


def quoting(name):
    return f"'''\n{example(name)}'''"


class Case(NamedTuple):
    """`shown` is in the wrong answer's counterexample, and `hinted` only in its hint."""

    keys: str
    right: str
    wrong: str
    shown: str
    hinted: str | None = None


SUMS = f"given = {quoting('exercises/sums.bnf')}"
NESTED = "given = 'S -> aSb | ε'"
WRITES = "class C {{ main {{ writeln({}); }} }}".format
LR = example("exercises/lr/right.txt")
CYK = example("exercises/cyk/right.txt")
TWO_EACH = "in: ab, aabb\nnot in: a, ba", "in: ab, abab\nnot in: a, ba"
CASES = {
    "regular": Case("answer = '(a|b)*abb'", "(a*b*)*abb", "(a|b)+abb", "'abb'", "replace '+'"),
    "transducer": Case(
        f"answer = {quoting('automata/detect-101.mealy')}",
        example("class/transducers/right.mealy"),
        example("class/transducers/no-overlap.mealy"),
        "'10101'",
        "One edit",
    ),
    "lexer": Case(
        f"answer = {quoting('sums.l')}",
        example("class/lexers/right.l"),
        example("class/lexers/keyword-last.l"),
        "'let'",
        "goes wrong at",
    ),
    "grammar": Case("answer = 'S -> aSb | ε'", "T -> aTb | ab | ε", "S -> aSb | ab", "empty word"),
    "first-follow": Case(
        NESTED,
        "FIRST(S) = {a, ε}\nFOLLOW(S) = {b, $}",
        "FIRST(S) = {a, ε}\nFOLLOW(S) = {$}",
        "FOLLOW(S)",
        "lacks b",
    ),
    "ll1-table": Case(
        NESTED,
        "M[S, a] = S -> aSb\nM[S, b] = S -> ε\nM[S, $] = S -> ε",
        "M[S, a] = S -> aSb\nM[S, $] = S -> ε",
        "lacks 1 entry",
        "M[S, b]",
    ),
    "pushdown": Case(
        "answer = 'S -> aSb | ab'",
        example("pushdown/anbn.pda"),
        example("class/pushdown/stops-early.pda"),
        "'aab'",
    ),
    "turing": Case(
        f"answer = {quoting('turing/increment.tm')}\nby = 'tape'",
        example("turing/increment.tm"),
        "start r\naccept d\nr 0|1 -> r ~ R\nr _ -> d 1 R",
        "leaves",
    ),
    "program": Case('expected = { output = "4711\\n" }', WRITES(4711), WRITES(1), "Line 1", "4711"),
    "method": Case(
        "calls = ['fact(0)=1', 'fact(6)=720']",
        example("class/factorials/loop.mjj"),
        example("class/factorials/no-zero.mjj"),
        "fact(0)",
        "not 1",
    ),
    "jajacode": Case(
        f"given = '{WRITES('6 * 7')}'",
        "1 init\n2 push(6)\n3 push(7)\n4 mul\n5 writeln\n6 push(0)\n7 pop\n8 jcstop",
        "1 init\n2 push(6)\n3 push(7)\n4 add\n5 writeln\n6 push(0)\n7 pop\n8 jcstop",
        "13",
        "42",
    ),
    "subsets": Case(
        f"given = {quoting('exercises/nfa.fa')}",
        example("exercises/subsets/right.txt"),
        example("exercises/subsets/one-slip.txt"),
        "wrong",
        "First mistake",
    ),
    "classes": Case(
        f"given = {quoting('exercises/dfa.fa')}", "{A, C} {B} {D} {E}", "{A, B, C} {D} {E}", "wrong"
    ),
    "item-sets": Case(
        f"{SUMS}\nmethod = 'SLR(1)'", LR, example("exercises/lr/no-closure.txt"), "wrong"
    ),
    "lr-table": Case(f"{SUMS}\nmethod = 'slr1'", LR, LR.replace("r3 | r3", "r3 | r2"), "wrong"),
    "cyk": Case(
        f"given = {quoting('exercises/chomsky.bnf')}\nword = 'aabb'",
        CYK,
        CYK.replace("-  C", "-  S"),
        "wrong",
    ),
    "derivation": Case(
        f"{NESTED}\nword = 'ab'\norder = 'leftmost'", "S => aSb => ab", "S => ab", "wrong"
    ),
    "trace": Case(
        f"{SUMS}\nword = 'id + id'\nmethod = 'slr1'",
        example("exercises/traces/right.txt"),
        example("exercises/traces/skips-a-step.txt"),
        "part",
    ),
    "pumping": Case(NESTED, "w = a^p b^p\ni = 2", "w = a^p b^p\ni = 1", "wrong"),
    "words": Case(NESTED, *TWO_EACH, "wrong"),
    "regular-words": Case("given = 'a*b*b'", *TWO_EACH, "wrong"),
    "pushdown-words": Case(f"given = {quoting('pushdown/anbn.pda')}", *TWO_EACH, "wrong"),
}
EVERY_KIND = "".join(
    question(case.keys, f"q{number}", kind) for number, (kind, case) in enumerate(CASES.items(), 1)
)
