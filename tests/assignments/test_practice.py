"""The Assignment service, on a server whose sheets change while it runs."""

import json

import pytest

from soapwort_client import InvalidInput, LimitExceeded, connect
from tests.assignments.sheets import CASES, EVERY_KIND, assess, question, sheet_of
from tests.support import Server

MODEL, HIDDEN = "zq(xy)*zq", "zqxyxyxyzq"
SECRET = "".join(
    [
        question(f"answer = '{MODEL}'\nfeedback = 'verdict'", "1"),
        question(f"accept = ['{HIDDEN}']\nreject = ['zq']", "2"),
        question("file = 'model.re'\nfeedback = 'verdict'\nrequire = 'dfa'", "3"),
    ]
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


@pytest.fixture(scope="module")
def own(tmp_path_factory, folder):
    options = "--workers", "1", "--assignments", folder
    with Server(tmp_path_factory.mktemp("practice"), *options) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def practice(own, folder):
    for each in folder.iterdir():
        each.unlink()
    (folder / "model.re").write_text(MODEL)
    with connect(own.url) as platform:
        yield platform.assignment


def test_a_sheet_is_found_shown_and_answered(platform):
    assert platform.registry.find_service(name=[{"value": "Assignment"}]).service_infos
    shown = platform.assignment.show("1-automata")
    first, second, third, _ = shown.questions
    assert (shown.title, first.id, first.kind) == ("Sheet 1: Regular languages", "1a", "regular")
    assert (first.points, list(first.terms)) == (2, ["Form: DFA", "At most 4 states"])
    assert (first.given, first.picture) == (None, None)
    assert second.picture.startswith("<svg")
    assert "even a odd" in second.given
    assert "<math" in third.statement_html
    marked = platform.assignment.answer("1-automata", "1b", "(b|ab*a)*")
    assert (marked.verdict, marked.points, marked.max_points) == ("correct", 2, 2)


def test_an_unreadable_answer_is_a_result_with_its_place(platform):
    marked = platform.assignment.answer("1-automata", "2", "a(a|b")
    (error,) = marked.diagnostics
    assert (marked.verdict, error.input, error.line, error.column) == ("invalid", "text", 1, 2)


def test_a_variant_needs_a_name(platform):
    def third(**name):
        return platform.assignment.show("2-parsing", **name).questions[2]

    assert (third().needs_student, third().given) == (True, None)
    assert third(student="Ann Lee").given == third(student="lee, ann").given
    assert third(student="Ann Lee").given != third(student="Bo Chen").given
    with pytest.raises(InvalidInput, match="give your name"):
        platform.assignment.answer("2-parsing", "3", "FIRST(S) = {a}")


@pytest.mark.parametrize("name", ["../assignments/1-automata", "1-automata.toml", "even-as", ""])
def test_a_name_is_never_a_path(platform, name):
    with pytest.raises(InvalidInput, match="there is no sheet"):
        platform.assignment.show(name)


@pytest.mark.parametrize("path", ["examples/assignments", "examples/./class/../assignments"])
def test_the_workbench_hands_out_no_sheet(server, path):
    assert server.request("GET", f"/workbench/{path}/1-automata.toml").status == 404


@pytest.mark.slow
def test_every_kind_is_marked_as_in_a_terminal(practice, folder):
    sheet = sheet_of(folder, EVERY_KIND)
    assert [each.kind for each in practice.show("sheet").questions] == list(CASES)
    for asked, case in zip(sheet.questions, CASES.values(), strict=True):
        for text in (case.right, case.wrong):
            served, local = practice.answer("sheet", asked.id, text), assess(asked, text)
            assert (served.verdict, served.points) == (local.verdict, local.points)


@pytest.mark.slow
def test_a_change_is_picked_up_and_a_broken_sheet_spoils_no_other(practice, folder):
    (folder / "a.toml").write_text(question("file = 'model.re'"))
    (folder / "b.toml").write_text(question("answer = 'b'"))
    assert practice.answer("a", "1", MODEL).verdict == "correct"
    (folder / "model.re").write_text("c")
    assert practice.answer("a", "1", MODEL).verdict == "wrong"
    (folder / "a.toml").write_text("[[question")
    assert [each.name for each in practice.list_sheets().sheets] == ["b"]
    assert practice.answer("b", "1", "b").points == 1
    with pytest.raises(InvalidInput, match="has a mistake"):
        practice.show("a")


@pytest.mark.slow
@pytest.mark.parametrize(
    "text",
    [
        SECRET,
        SECRET.replace(MODEL, f"{MODEL}(", 1),
        SECRET.replace(MODEL, f"{MODEL}+x", 1),
        SECRET.replace("reject = ['zq']", f"reject = ['{HIDDEN}']"),
        SECRET.replace("answer = ", "", 1),
        SECRET.replace("answer = ", "kind2 = ", 1),
        SECRET.replace("'dfa'", f"'{MODEL}'"),
    ],
    ids=range(7),
)
def test_no_reply_fault_or_log_line_gives_an_answer_away(own, practice, folder, text):
    (folder / "s.toml").write_text(text)
    answers = ["zq", "zq(xy)+zq", "(", "start p\naccept p\np a p"]
    calls = [("ListSheets", {}), ("Show", {"name": "s"})]
    calls += [("Answer", {"name": "s", "question": id, "text": t}) for id in "123" for t in answers]
    for operation, fields in calls:
        for query in ("", "?work=5", "?nfaStates=2"):
            reply = own.post(json.dumps(fields), path=f"/json/assignment/{operation}{query}")
            assert reply.status in (200, 400, 422)
            assert b"zq" not in reply.body
    assert "zq" not in own.log.read_text()


@pytest.mark.slow
def test_a_callers_low_limit_is_not_called_the_sheets_mistake(own, practice, folder):
    (folder / "s.toml").write_text(SECRET)
    with connect(own.url, limits={"nfaStates": 2}) as platform, pytest.raises(LimitExceeded):
        platform.assignment.answer("s", "1", "a")
