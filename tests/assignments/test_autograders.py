"""The exported autograders, in the folders that their sites lay out. No real site is tried."""

import csv
import io
import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import html

from soapwort.assignments import practice
from soapwort.assignments.autograders import gradescope, prairielearn
from soapwort.assignments.autograders.bundle import wheel_name
from soapwort.assignments.checking import solution
from soapwort.assignments.reader import read_sheet
from soapwort.base.budget import Budget
from soapwort.contract.catalogue import ASSIGNMENTS_VARIABLE
from tests.assignments.sheets import CASES, EVERY_KIND, assess, question

MODEL, HIDDEN = "zq(xy)*zq", "zqxyxyxyzq"
TWO = question("answer = '(a|b)*abb'\npoints = 3") + question("file = 'models/b.re'", "2")
SECRET = "".join(
    [
        question(f"answer = '{MODEL}'\nfeedback = 'verdict'"),
        question(f"accept = ['{HIDDEN}']\nreject = ['zq']", "2"),
        question("file = 'models/secret.re'\nfeedback = 'verdict'", "3"),
    ]
)
VARIED = question("variants = { of = 'regex', size = 8 }\nrequire = 'dfa'", "1.a")


def handed_in(folder, answers):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, text in answers.items():
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)


def results_in(root):
    return json.loads((root / "results/results.json").read_bytes())


class Gradescope:
    def __init__(self, export, sheet):
        self.root = Path("autograder").resolve()
        with ZipFile(export(sheet, "gradescope", "autograder.zip")) as archive:
            for entry in archive.infolist():
                Path(archive.extract(entry, self.root / "source")).chmod(entry.external_attr >> 16)
        shutil.copy(self.root / "source/run_autograder", self.root)

    def mark(self, answers, users=("Ann Lee",), run=gradescope.run):
        handed_in(self.root / "submission", answers)
        metadata = {"users": [{"name": each} for each in users]}
        (self.root / "submission_metadata.json").write_text(json.dumps(metadata))
        run(self.root)
        return results_in(self.root)


class PrairieLearn:
    def __init__(self, export, sheet):
        self.root, self.folder = Path("grade").resolve(), export(sheet, "prairielearn", "question")
        shutil.copytree(self.folder / "tests", self.root / "tests")
        self.page = (self.folder / "question.html").read_text("utf-8")

    def generate(self):
        data = {"params": {}, "options": {"question_path": str(self.folder)}}
        runpy.run_path(str(self.folder / "server.py"))["generate"](data)
        return data["params"]

    def mark(self, answers, params=None, run=prairielearn.run):
        """Each editor hands in a file, even if it is blank."""
        editors = html.fromstring(self.page).xpath("//pl-file-editor/@file-name")
        assert set(answers) <= set(editors)
        handed_in(self.root / "student", dict.fromkeys(editors, "") | answers)
        handed_in(self.root / "data", {"data.json": json.dumps({"params": params or {}})})
        run(self.root)
        return results_in(self.root)


@pytest.fixture
def export(files, shell):
    def exported(sheet, to, out):
        files({"sheet.toml": sheet, "models/b.re": "b", "models/secret.re": MODEL})
        result = shell(f"assignment export sheet.toml --to {to} --out {out}")
        assert result.exit_code == 0, result.output
        return Path(out)

    return exported


def scores(results):
    return [each.get("score", each.get("points")) for each in results["tests"]]


def right_for(name):
    return solution(read_sheet(Path("sheet.toml")).questions[0].posed_to(name), Budget()).text


def test_marks_are_those_of_the_command_and_the_service(export, files, shell, monkeypatch):
    answers = {"1.txt": "(a|b)+abb", "2.txt": "b"}
    first, second = Gradescope(export, TWO).mark(answers), PrairieLearn(export, TWO).mark(answers)
    files({f"class/ann/{name}": text for name, text in answers.items()})
    _, (_, *graded, total) = csv.reader(
        shell("assignment grade sheet.toml class").stdout.splitlines()
    )
    monkeypatch.setenv(ASSIGNMENTS_VARIABLE, ".")
    served = [practice.answer(Budget(), "sheet", id, answers[f"{id}.txt"]) for id in "12"]
    assert scores(first) == scores(second) == [*map(float, graded)] == [e.points for e in served]
    assert 1 < first["score"] == float(total) < 4
    assert (second["gradable"], second["score"]) == (True, float(total) / 4)
    assert [each["max_score"] for each in first["tests"]] == [3, 1]


@pytest.mark.parametrize(
    ("feedback", "told"),
    [("verdict", [False, False]), ("counterexample", [True, False]), ("hint", [True, True])],
)
def test_a_student_is_told_what_the_question_allows(export, feedback, told):
    case = CASES["regular"]
    site = Gradescope(export, question(f"{case.keys}\nfeedback = '{feedback}'"))
    (test,) = site.mark({"1.txt": case.wrong})["tests"]
    assert [each in test["output"] for each in (case.shown, case.hinted)] == told


def test_nothing_that_a_student_sees_gives_an_answer_away(export, capfd):
    first, second = Gradescope(export, SECRET), PrairieLearn(export, SECRET)
    seen = [each.read_text("utf-8") for each in second.folder.iterdir() if each.name != "tests"]
    for text in ("zq", "zq(xy)+zq", "(", "start p\naccept p\np a p"):
        answers = {f"{id}.txt": text for id in "123"}
        seen += [str(site.mark(answers)) for site in (first, second)]
    assert "zq" not in str([seen, capfd.readouterr()])


def test_loose_files_and_rival_copies_are_explained(export):
    site = Gradescope(export, TWO)
    results = site.mark({"notes.txt": "a", "1.pdf": "%PDF", "q2.txt": "b", "2.re": "a"})
    missing, rivals = (each["output"] for each in results["tests"])
    assert (scores(results), missing) == ([0, 0], "No answer was found.")
    assert "notes.txt was not marked" in results["output"]
    assert "1.pdf was not marked: it is not a text file" in results["output"]
    assert "2.re, q2.txt" in rivals
    assert "Hand in again" in rivals
    assert "Correct" not in rivals
    assert scores(site.mark({"q2.txt": "b", "2.re": "b|b"})) == [0, 1]


@pytest.mark.parametrize(
    "answers", [{}, {"all.zip": b"PK\3\4 cut short"}, {"1.txt": bytes(range(256)), "2.txt": "\0("}]
)
def test_an_unreadable_submission_still_has_results(export, answers):
    assert scores(Gradescope(export, TWO).mark(answers)) == [0, 0]


def test_a_submission_that_is_refused_whole_says_why(export):
    def run(root):
        (root / "submission").rmdir()
        gradescope.run(root)

    results = Gradescope(export, TWO).mark({}, run=run)
    assert scores(results) == [0, 0]
    assert "could not be read" in results["output"]


def test_an_attempt_is_spent_only_if_something_can_be_read(export):
    site = PrairieLearn(export, TWO)
    tried = [site.mark(answers) for answers in ({}, {"1.txt": "("}, {"1.txt": "(", "2.txt": "a"})]
    assert [each["gradable"] for each in tried] == [False, False, True]


def test_a_student_cannot_take_a_friends_variant(export):
    site = Gradescope(export, VARIED)
    assert site.mark({"1.a.txt": right_for("Ann Lee"), "variant.txt": "lee, ann"})["score"] == 1
    borrowed = {"1.a.txt": right_for("Bo Chen"), "variant.txt": "Bo Chen"}
    results = site.mark(borrowed)
    assert results["score"] < 1
    assert "names 'Bo Chen', and was ignored" in results["output"]
    for group_or_teacher in (["Ann Lee", "Bo Chen"], []):
        assert site.mark(borrowed, group_or_teacher)["score"] == 1


def test_the_variant_that_is_shown_is_the_one_that_is_marked(export):
    site = PrairieLearn(export, VARIED)
    picked = {each["variant"]: each for each in (site.generate() for _ in range(20))}
    mine, other, *_ = picked.values()
    assert "{{{params.given0}}}" in site.page
    shown = html.fromstring(mine["given0"]).xpath("string(//pre)")
    Path("shown.toml").write_text(question(f"given = '''{shown}'''\nrequire = 'dfa'"), "utf-8")
    answers = {"1.a.txt": solution(read_sheet(Path("shown.toml")).questions[0], Budget()).text}
    assert site.mark(answers, mine)["score"] == 1 > site.mark(answers, other)["score"]


def test_a_teachers_text_stays_text_in_the_template(export):
    text = "{{params.x}} <pl-figure> costs $ or $"
    keys = f"statement = '{text}'\ngiven = 'S -> {{{{ S }}}} $ | a'"
    page = PrairieLearn(export, question(keys, kind="first-follow")).page
    (shown,) = html.fromstring(page).find_class("mathjax_ignore")
    assert "{{" not in page
    assert "<pl-figure" not in page
    assert text in shown.text_content()
    assert "{{ S }} $" in shown.text_content()


def test_the_teachers_limits_are_carried(export, monkeypatch):
    monkeypatch.setenv("SOAPWORT_LIMIT", "nesting=5")
    site = Gradescope(export, TWO)
    monkeypatch.delenv("SOAPWORT_LIMIT")
    assert scores(site.mark({"2.txt": "(b)"})) == [0, 1]
    assert scores(site.mark({"2.txt": "((((((((b))))))))"})) == [0, 0]


def test_a_sheet_that_was_broken_after_the_export_marks_nobody(export):
    site = Gradescope(export, TWO)
    (site.root / "source/sheet/models/b.re").unlink()
    with pytest.raises(SystemExit, match="has a mistake"):
        site.mark({"1.txt": "a"})


def test_a_question_keeps_its_uuid_while_it_keeps_its_title(export):
    def uuid(sheet):
        return json.loads((export(sheet, "prairielearn", "q") / "info.json").read_bytes())["uuid"]

    assert uuid(TWO) == uuid(SECRET) != uuid(f"title = 'Other'\n{TWO}")


def test_the_zip_is_the_same_each_time_and_has_no_example(export):
    first, second = (export(TWO, "gradescope", name).read_bytes() for name in ("a.zip", "b.zip"))
    wheel = ZipFile(io.BytesIO(ZipFile(io.BytesIO(first)).read(wheel_name())))
    assert first == second
    assert {each.date_time[0] for each in wheel.infolist()} == {1980}
    assert not [each for each in wheel.namelist() if "workbench/" in each or each.endswith(".pyc")]


def bare_path(folder, python):
    """An environment whose only Python is that one."""
    folder.mkdir()
    (folder / "python3").symlink_to(python)
    for tool in ("bash", "dirname", "grep", "mkdir", "rm"):
        (folder / tool).symlink_to(shutil.which(tool))
    return os.environ | {"PATH": str(folder)}


def python_3_10():
    installed = [*Path.home().glob(".pyenv/versions/3.10.*/bin/python3"), "/usr/bin/python3.10"]
    return next(filter(shutil.which, installed), None) or pytest.skip("there is no Python 3.10")


def every_kind(pick):
    """Answers to a question of each kind, and the points that they earn here."""
    asked = read_sheet(Path("sheet.toml")).questions
    pairs = list(zip(asked, map(pick, CASES.values()), strict=True))
    return {f"{q.id}.txt": text for q, text in pairs}, [assess(*each).points for each in pairs]


@pytest.mark.slow
@pytest.mark.parametrize("fits", [False, True])
def test_gradescopes_own_scripts(export, tmp_path, fits):
    site = Gradescope(export, EVERY_KIND)
    env = bare_path(tmp_path / "bin", Path(sys.executable).resolve() if fits else python_3_10())
    log = subprocess.check_output([site.root / "source/setup.sh"], env=env, text=True)
    assert ("Fetching Python" in log) is not fits

    def run(root):
        rooted = env | {"AUTOGRADER_ROOT": str(root)}
        done = subprocess.run([root / "run_autograder"], env=rooted, capture_output=True)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

    answers, points = every_kind(lambda case: case.right if fits else case.wrong)
    assert scores(site.mark(answers, run=run)) == points


@pytest.mark.slow
def test_prairielearns_own_script(export, tmp_path):
    site = PrairieLearn(export, EVERY_KIND)
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "image"], check=True)
    online = os.environ | {"PATH": f"{tmp_path / 'image/bin'}:{os.defpath}"}
    offline = online | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": ""}
    options = json.loads((site.folder / "info.json").read_bytes())["externalGradingOptions"]
    script = site.root / Path(options["entrypoint"]).relative_to("/grade")
    answers, points = every_kind(lambda case: case.wrong)

    def marked(env):
        return site.mark(answers, run=lambda _: subprocess.run([script], env=env))

    assert marked(offline)["gradable"] is False
    assert scores(marked(online)) == points
    assert scores(marked(offline)) == points  # The image now has what its Dockerfile installs.
