"""`assignment check` reports each mistake with its place."""

import pytest

from soapwort.assignments.kinds import all_kinds, keys_of
from tests.assignments.sheets import EVERY_KIND, question
from tests.support import ROOT, blocks

NFA = "start p\naccept q\np a p\np a q\n"
BESIDE = {"nfa.fa": NFA, "broken.fa": "start p\naccept q\np a\n", "photo.png": b"\x89PNG\0"}


@pytest.fixture
def check(shell, files):
    def run(text):
        files({"s.toml": text, **BESIDE})
        return shell("assignment check s.toml")

    return run


@pytest.mark.parametrize(
    ("kind", "keys", "shown"),
    [
        ("regular", "answer = 'a'\nrequires = 'dfa'", "5:1: error: unknown key 'requires'"),
        ("regular", "answer = 'a'\nmaxStates = 3", "did you mean 'max_states'?"),
        ("grammar", "answer = 'S -> a'\nmax_states = 3", "5:1: error: unknown key"),
        ("regullar", "answer = 'a'", "3:1: error: there is no kind 'regullar'"),
        ("regular", "answer = '(0+1)*00'", "4:13: error: this reads two ways"),
        ("regular", "answer = '''\nstart p\naccept q\np a\n'''", "s.toml:7:"),
        ("regular", 'answer = "(a\\u0062"', "4:1: error: this '(' is never closed"),
        ("regular", "file = 'broken.fa'", "broken.fa:3:"),
        ("regular", "file = 'nfa.fa'\nrequire = 'dfa'", "4:1: error: the model answer is not"),
        ("regular", "file = 'nfa.fa'\nmax_states = 1", "It has 2 states"),
        ("regular", "answer = 'abc'\nrequire = 'dfa'\nmax_states = 3", "6:1: error: even the"),
        ("grammar", "answer = 'E -> E + a | a'\nrequire = 'll1'", "is not LL(1)"),
        ("regular", "accept = ['a', '']\nreject = ['b', 'ε']", "5:1: error: the empty word is in"),
        ("regular", "accept = [101]\nreject = ['0']", "'accept' takes a text in quotes"),
        ("regular", "answer = 'a'\naccept = ['a']", "give 'answer' or 'accept', not both"),
        ("regular", "points = 2", "1:3: error: the question has no answer"),
        ("regular", "answer = '1a.jff'", 'write file = "1a.jff"'),
        ("subsets", "given = 'nfa.fa'", 'write given = { file = "nfa.fa" }'),
        ("regular", "file = 'gone.jff'", "4:1: error: cannot read gone.jff"),
        ("regular", "file = 'photo.png'", "photo.png is binary"),
        ("regular", "file = '../nfa.fa'", "is not beside the sheet"),
        ("regular", "answer = 'a'\nrequire = 'dfb'", "choose regex, nfa, dfa"),
        ("regular", "answer = 'a'\npoints = -1", "5:1: error: points go from 0"),
        ("regular", "answer = 'a'\npoints = nan", "'points' takes a number"),
        ("regular", "answer = 'a'\npoints = true", "'points' takes a number"),
        ("regular", "answer = 'a'\nfeedback = 'all'", "verdict, counterexample or hint"),
        ("regular", 'answer = "a\\*"', "goes in single quotes"),
        ("regular", "answer = 'a'\nstatement = \"$\\bigcup$\"", "5:1: error: 'statement' holds"),
        ("regular", "answer = 'a'\nstatement = '![](dfa.png)'", "cannot show an image"),
        ("regular", "given = { file = 'nfa.fa' }", "would get full marks"),
        ("regular", "variants = { size = 6 }", "would get full marks"),
        ("regular", "variants = { size = 60 }\nrequire = 'dfa'", "the size must be from"),
        ("regular", "variants = { of = 'pda', size = 6 }", "choose regex, dfa or nfa"),
        ("regular", "accept = ['a']\nreject = ['b']\nsyntax = 'course'", "there is none"),
        ("grammar", "answer = 'S -> a'\nmax_length = 999", "5:1: error: the length must be"),
        ("regular", "accept = 'ab, aab'\nreject = ['']", "'accept' takes a list"),
        ("grammar", "accept = ['ab']\nreject = ['a b']", "5:1: error: 'a b' is in both"),
        ("grammar", "accept = ['a']\nreject = ['b']\nmax_length = -4", "the length must be"),
        ("regular", "answer = 'a'\nrequire = 'regex'\nmax_states = 2", "6:1: error: only an"),
        ("regular", "answer = 'a'\nstatement = \"$a$, $a \\neq b$\"", "the \\n of \\neq is an"),
        ("lr-table", "given = 'S -> a'", "the key 'method' is missing"),
        ("cyk", "given = 'S -> aSb | ab'\nword = 'ab'", "4:1: error: the grammar is not in"),
        ("cyk", "given = 'S -> a'\nword = 'x'", "5:1: error: 'x' is not a string"),
        ("pumping", "given = 'S -> aSb | ε'\nanswer = '''w = a^p b^p\ni = 1'''", "is not correct"),
        ("method", "calls = ['f(1']", "4:1: error: 'f(1' is not one call"),
        ("program", "expected = { outpt = '1' }", "did you mean 'output'?"),
        ("program", "", "1:3: error: give either"),
        ("program", "answer = 'class C { main { x = 1; } }'", "4:28: error"),
        ("jajacode", "given = 'class C { main { x = 1; } }'", "4:27: error"),
    ],
)
def test_a_mistake_has_its_place(check, kind, keys, shown):
    result = check(question(keys, kind=kind))
    assert (result.exit_code, result.stdout) == (1, "")
    assert shown in result.stderr


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("", "the sheet has no question"),
        ("[question]\nid = '1'", "1:2: error: the sheet has no question"),
        ("titel = 'x'", "did you mean 'title'?"),
        ("title = “x”", "1:9: error: this is not TOML"),
        ("x = " + "9" * 5_000, "too long a number"),
        (question("answer = 'a'") * 2, "6:1: error: the id '1' is taken"),
        (question("answer = 'a'", "q03c") + question("answer = 'a'", "3C"), "cannot be told from"),
        (question("answer = 'a'", "total"), "cannot be a question's id"),
        (question("answer = 'a'", "../x"), "cannot be a question's id"),
        (question("answer = 'é'").encode("latin-1"), "save the file as UTF-8"),
    ],
    ids=range(10),
)
def test_a_mistake_in_the_whole(check, text, shown):
    result = check(text)
    assert result.exit_code == 1
    assert shown in result.stderr


def test_one_mistake_hides_no_other(check):
    keys = ["answer = 'a'\nx = 1\ny = 2", "answer = '(a'", "accept = ['a']\nreject = ['a']"]
    result = check("".join(question(each, str(id)) for id, each in enumerate(keys)))
    places = [line.split(":")[1] for line in result.stderr.splitlines() if ": error:" in line]
    assert places == ["5", "6", "10", "15"]


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("regular", "answer = '(a|b)*abb'\nrequire = 'dfa'"),
        ("regular", "answer = 'a*b'\nrequire = 'complete'\nmax_states = 3"),
        ("regular", "answer = '(0+1)*00'\nsyntax = 'textbook'"),
        ("regular", "file = 'nfa.fa'\nrequire = 'regex'"),
        ("regular", "given = { file = 'nfa.fa' }\nrequire = 'dfa'"),
        ("regular", "variants = { of = 'dfa', size = 6 }\nrequire = 'minimal'"),
        ("grammar", "answer = '''\nA -> a\nS -> A S | b'''\nstart = 'S'"),
        ("pushdown", "answer = 'S -> aSb | ab'"),
        ("regular", "accept = ['a']\nreject = ['']\nalphabet = 'ab'\nrequire = 'complete'"),
        ("grammar", "given = { file = 'nfa.fa' }\nanswer = 'S -> aS | a'"),
        ("regular", "answer = 'a'\nstatement = \"$a$ and\\nnext $b$\""),
        ("cyk", "variants = { size = 7 }"),
        ("lr-table", "variants = { size = 5 }\nmethod = 'LALR(1)'"),
    ],
)
def test_a_sound_question_passes(check, kind, keys):
    result = check(question(keys, kind=kind))
    assert (result.exit_code, result.stderr) == (0, "")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_reads_the_same(check, encoding):
    text = question("answer = '''\nstart p\naccept q\np a\n'''")
    assert check(text.replace("\n", "\r\n").encode(encoding)).stderr == check(text).stderr != ""


@pytest.mark.parametrize(
    ("kind", "keys", "shown"),
    [
        ("regular", "accept = ['a']", "accepts every word is correct"),
        ("regular", "answer = 'a'\ngiven = { file = 'broken.fa' }", "shown as typed"),
        ("regular", "answer = 'abb'\nrequire = 'nfa'\nmax_states = 1", "no answer that earns"),
        ("regular", "answer = '(a|b)*a(a|b)(a|b)'\nmax_states = 4", "no answer that earns"),
        ("regular-words", "given = '(a|b)*'", "no answer that earns"),
        ("grammar", "given = 'S -> aSa | bSb | ε'\nrequire = 'll1'", "no answer that earns"),
    ],
)
def test_a_doubt_is_named(check, kind, keys, shown):
    result = check(question(keys, kind=kind))
    assert result.exit_code == 0
    assert shown in result.stderr


def test_the_manuals_sheet_passes(check):
    (text,) = blocks("docs/assignments.md", "toml")
    assert check(text).stdout == "Sheet 1: 2 questions, 3 points, no errors.\n"


def test_the_manual_names_every_kind_and_key():
    page = (ROOT / "docs/assignments.md").read_text("utf-8")
    keys = (
        key for kind in all_kinds() for key in (*keys_of(kind).settings, *keys_of(kind).options)
    )
    assert [each for each in (*all_kinds(), *keys) if f"`{each}" not in page] == []


def test_every_kind_and_the_examples_pass(check, shell):
    assert check(EVERY_KIND).stdout == "s: 22 questions, 22 points, no errors.\n"
    sheets = sorted((ROOT / "examples/assignments").glob("*.toml"))
    assert [shell(f"assignment check {each}").exit_code for each in sheets] == [0, 0, 0]
