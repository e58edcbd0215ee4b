"""`assignment grade`, from a download to the grades, the pages and the gradebook."""

import csv
import shutil
import zipfile
from pathlib import Path

import pytest
from lxml import html

from soapwort.assignments import classwork
from tests.assignments.sheets import CASES, EVERY_KIND, question
from tests.support import ROOT, soapwort

SHEET = question("answer = '(a|b)*abb'\npoints = 2", "1a") + question(
    "accept = ['abba', 'a']\nreject = ['b']", "1b"
)


def moodle_zip(students):
    with zipfile.ZipFile("class.zip", "w") as archive:
        for id, (name, answers) in enumerate(students.items(), 101):
            for file, text in answers.items():
                archive.writestr(f"{name}_{id}_assignsubmission_file/{file}", text)


def rows(name="grades.csv"):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def text_of(name):
    return html.parse(name).getroot().text_content()


@pytest.fixture
def grade(shell, files):
    def run(students, options="", sheet=SHEET):
        files({"s.toml": sheet})
        moodle_zip(students)
        return shell(f"assignment grade s.toml class.zip --out grades.csv {options}")

    return run


def test_the_grades_and_the_loose_ends(grade):
    result = grade(
        {
            "Ann Lee": {"LEE_L01_q01a.txt": "(a*b*)*abb", "1b.txt": "a(a|b)*"},
            "Bo Chen": {"1a.txt": "(a|b)+abb", "scan.pdf": b"%PDF-\0"},
        }
    )
    assert result.exit_code == 0
    assert rows() == [
        ["student", "1a", "1b", "total"],
        ["Ann Lee", "2", "1", "3"],
        ["Bo Chen", "1.92", "0", "1.92"],
    ]
    for said in (result.stderr, text_of("grades-report.html")):
        assert all(each in said for each in ("scan.pdf", "Missing answers", "Bo Chen"))


def test_a_page_has_only_the_feedback_that_is_allowed(grade):
    grade({"Bo": {"1a.txt": "(a|b)+abb", "1b.txt": "a"}})
    page, report = text_of("grades-feedback/Bo.html"), text_of("grades-report.html")
    assert "It rejects 'abb'" in page
    for secret in ("replace '+' by '*'", "abba"):
        assert (secret in page, secret in report) == (False, True)


def test_the_report_tells_each_mistake_once(grade):
    answers = ["(a|b)*ab", "(a*b*)*ab", "b*a(a|bb*a)*b", "(a|b)*ab|bbbbbb", "(a", "((b", "a*"]
    grade({f"S{chr(65 + n)}": {"1a.txt": text} for n, text in enumerate(answers)})
    headings = [each.text for each in html.parse("grades-report.html").iterfind(".//h3")]
    assert [each.split(",")[0] for each in headings] == [
        *("3 students", "2 students", "1 student", "1 student")
    ]
    assert sum("It accepts 'ab', but should reject it." in each for each in headings) == 2


def test_rival_copies_wait_for_the_teacher_unless_they_earn_the_same(grade, files):
    students = {
        "Ann": {"1a.txt": "(a|b)*abb", "q1a.re": "a", "1b.txt": "a|abba"},
        "Bo": {"1a.txt": "(a|b)*abb", "q1a.re": "(b|a)*abb"},
    }
    assert "Marks to settle" in grade(students).stderr
    assert rows()[1:] == [["Ann", "", "1", "1"], ["Bo", "2", "0", "2"]]
    settled = '[files]\n"Ann_101_assignsubmission_file/1a.txt" = "1a"\n[points.Bo]\n1b = 0.5'
    files({"o.toml": settled, "much.toml": settled.replace("0.5", "5")})
    assert "Marks to settle" not in grade(students, "--overrides o.toml").stderr
    assert rows()[1:] == [["Ann", "2", "1", "3"], ["Bo", "2", "0.5", "2.5"]]
    assert "1b is worth 1 point" in grade(students, "--overrides much.toml").stderr


def test_the_report_has_overrides_ready_to_copy(grade, files):
    students = {"Ann": {"1a.txt": "(a|b)*abb", "q1a.re": "a", 'my "last".txt': "a|abba"}}
    grade(students)
    ready = html.parse("grades-report.html").findtext(".//pre")
    chosen = [line[2:] for line in ready.splitlines() if "1a.txt" in line or "last" in line]
    files({"o.toml": "\n".join(["[files]", *chosen]).replace('"ignore"', '"1b"')})
    assert (
        "not matched:\n  Ann: Ann_101_assignsubmission_file/q1a.re"
        in grade(students, "--overrides o.toml").stderr
    )
    assert rows()[1] == ["Ann", "2", "1", "3"]


def test_an_endless_answer_costs_only_its_own_mark(grade, monkeypatch):
    monkeypatch.setenv("SOAPWORT_LIMIT", "work=200000")
    result = grade({"Ann": {"1a.txt": "(a|b)*abb(a{9999}){9999}", "1b.txt": "a|abba"}})
    assert rows()[1] == ["Ann", "0", "1", "1"]
    assert "1a is too costly" in result.stderr


def test_a_fault_of_ours_is_no_mark(grade, monkeypatch):
    class Faulty(classwork.Examiner):
        def assess(self, answer):
            return 1 / 0 if answer.text == "boom" else super().assess(answer)

    monkeypatch.setattr(classwork, "Examiner", Faulty)
    result = grade({"Ann": {"1a.txt": "boom", "1b.txt": "a|abba"}})
    assert rows()[1] == ["Ann", "", "1", "1"]
    assert "nternal error" in result.stderr


def test_names_and_answers_stay_text_and_in_the_folder(grade, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    names = ["=cmd|' calc'!A0", markup, "../..", "CON", "con", "Ann\x1b[2J"]
    result = grade({name: {"1a.txt": markup, f"{markup}.txt": "a"} for name in names})
    assert (result.exit_code, "\x1b" in result.stderr) == (0, False)
    assert "'=cmd|' calc'!A0" in [row[0] for row in rows()]
    pages = [*Path("grades-feedback").iterdir(), Path("grades-report.html")]
    assert len({each.name.lower() for each in pages}) == len(names) + 1
    assert all(html.parse(each).find(".//img") is None for each in pages)
    assert all(markup in text_of(each) for each in pages)
    assert len(list(tmp_path.iterdir())) == 5


def test_each_student_is_marked_on_their_own_variant(grade, shell, files, monkeypatch, tmp_path):
    sheet = question("variants = { size = 6 }\nrequire = 'dfa'")
    files({"s.toml": sheet})
    monkeypatch.setenv("SOAPWORT_ASSIGNMENTS", str(tmp_path))
    regex = shell("assignment show s --student 'lee, ann'").stdout.splitlines()[-1]
    dfa = shell(f"automata export '{regex}' --form minimal --to table").stdout
    copied = {"1.txt": dfa, "variant.txt": "Ann Lee"}
    result = grade({"Ann Lee": {"1.txt": dfa}, "Bo": {"1.txt": dfa}, "Cy": copied}, sheet=sheet)
    assert [row[1] for row in rows()[1:]][::2] == ["1", ""]
    assert float(rows()[2][1]) < 1
    assert "Cy: 1: it answers the variant for 'Ann Lee', which is another's too" in result.stderr


def test_a_variant_is_not_guessed_under_blind_marking(grade):
    sheet = question("variants = { size = 6 }\nrequire = 'dfa'")
    result = grade({"Participant": {"1.txt": "start p\naccept p"}}, sheet=sheet)
    assert (rows()[1][1], "hides the name" in result.stderr) == ("", True)


def test_a_plain_folder_can_be_graded_where_it_lies(shell, files):
    answers = {"Bo_1a.txt": "(a|b)*abb", "Bo_1b_evens.txt": "a|abba", "Cy_1a.txt": "(a"}
    files({"s.toml": SHEET, **answers})
    first = shell("assignment grade s.toml . --out old.csv")
    assert "Bo evens: may be the same student as Bo" in first.stderr
    assert "Cy: the answer to 1a is unreadable" in first.stderr
    assert shell("assignment grade s.toml . --out grades.csv").exit_code == 0
    assert rows() == rows("old.csv")
    Path("Cy_1a.txt").rename("grades-feedback/mine.html")
    shell("assignment grade s.toml . --out grades.csv")
    pages = sorted(each.name for each in Path("grades-feedback").iterdir())
    assert pages == ["Bo-evens.html", "Bo.html", "mine.html"]


def test_unread_work_is_not_a_zero_in_the_gradebook(grade, files):
    worksheet = (ROOT / "examples/assignments/1-automata-worksheet.csv").read_text()
    files({"w.csv": worksheet})
    students = {"Made-up Student A": {"1a.txt": "a"}, "Made-up Student B": {"all.rar": "Rar!"}}
    assert grade(students, "--gradebook w.csv").exit_code == 0
    assert [row[3] for row in rows("w.csv")] == ["Grade", "0.00", "", ""]
    assert "give it as --gradebook" in grade(students, "--out w.csv").stderr


def test_the_moodle_example_fills_in_its_worksheet(shell, tmp_path):
    shutil.copytree(ROOT / "examples/assignments", tmp_path, dirs_exist_ok=True)
    shutil.make_archive("class", "zip", "1-automata-answers")
    worksheet = Path("1-automata-worksheet.csv")
    before = worksheet.read_bytes()
    line = f"assignment grade 1-automata.toml class.zip --gradebook {worksheet}"
    assert shell(f"{line} --out {worksheet}").exit_code == 2
    assert [shell(line).exit_code for _ in range(2)] == [0, 0]
    assert [row[3] for row in rows(worksheet)] == ["Grade", "100.00", "56.13", "44.50"]
    assert Path(f"{worksheet}.bak").read_bytes() == before


def test_a_sheet_with_a_mistake_marks_nobody(grade):
    result = grade({"Ann": {"1.txt": "a"}}, sheet=question("answer = '(0+1)*0'"))
    assert (result.exit_code, Path("grades.csv").exists()) == (2, False)


@pytest.mark.slow
def test_other_processes_give_the_same_files_every_time(grade, monkeypatch):
    students = {
        f"S{chr(65 + student)}": {
            f"q{number}.txt": (case.right if (student + number) % 2 else case.wrong)
            + "\n" * student
            for number, case in enumerate(CASES.values(), 1)
        }
        for student in range(4)
    }
    monkeypatch.setattr(classwork, "_cores", lambda: 1)
    assert grade(students, sheet=EVERY_KIND).exit_code == 0
    assert [row[1:-1].count("1") for row in rows()[1:]] == [11] * 4
    soapwort("assignment", "grade", "s.toml", "class.zip", "--out", "again.csv", check=True)
    for name in (".csv", "-report.html", "-feedback/SA.html"):
        assert Path(f"again{name}").read_bytes() == Path(f"grades{name}").read_bytes()
