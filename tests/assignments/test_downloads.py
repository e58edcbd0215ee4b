"""Whose each file is, in each layout of a download."""

from collections.abc import Callable
from pathlib import Path

import pytest

from soapwort.assignments.downloads.reading import read_download, read_one_student
from soapwort.text.files import Unreadable
from tests.assignments.downloads import Files, answers, as_folder, as_zip, left_over, zipped

IDS = ["1a", "1b", "2"]
BOTH = {"Ann": {"1a": "x", "1b": "y"}, "Bob": {"1a": "z"}}
RECEIPT = "Name: {}\nAssignment: HW_1\n\nSubmission Field:\n{}\n\nComments:\nNone.\n\nFiles:\n"
NOTHING_TYPED = "There is no student submission text data for this assignment."

# The files, each student's answers, and the files that are left over.
LAYOUTS: dict[str, tuple[Files, dict[str, dict[str, str]], list[tuple[str, str]]]] = {
    "moodle": (
        {
            "Zoe\u0308 O'Neil-Roy, 2_11_assignsubmission_file_/Zoë_L01_q01a.jff": "x",
            "Zoe\u0308 O'Neil-Roy, 2_11_assignsubmission_file_/1a.png": "",
            "Zoe\u0308 O'Neil-Roy, 2_11_assignsubmission_comments_/2.txt": "hello",
            "Ann Lee_2_assignsubmission_file/work.zip": {"w/2.txt": "y", "in.zip": {"1b.re": "z"}},
            "Ann Lee_2_assignsubmission_onlinetext/onlinetext.html": "<p>Hi</p><p>1a: a*</p>",
            "Ann Lee_13_assignsubmission_file_q2.jff": "u",
            "Ann Lee_13_assignsubmission_file_q2 (1).jff": "v",
            "Ann Lee_13_assignsubmission_file_q2 (2).jff": "u",
            "Ann Lee_13_assignsubmission_onlinetext_onlinetext.html": "<html><body></body></html>",
            "Default group_assignsubmission_file/scan.pdf": "",
            "sheet.pdf": "",
        },
        {
            "Ann Lee (2)": {"1a": "a*", "1b": "z", "2": "y"},
            "Ann Lee (13)": {"2": "v or u"},
            "Default group": {},
            "Zoë O'Neil-Roy, 2": {"1a": "x"},
        },
        [
            ("", "sheet.pdf"),
            ("Ann Lee (2)", "onlinetext.html#(rest)"),
            ("Default group", "scan.pdf"),
            ("Zoë O'Neil-Roy, 2", "1a.png"),
            ("Zoë O'Neil-Roy, 2", "2.txt"),
        ],
    ),
    "canvas": (
        {
            "leeann_LATE_101_9001_2-1.jff": "x",
            "leeann_LATE_101_9002_leeann_1a-2.jff": "y",
            "raybob_102_text.html": "<title>1</title><h1>Ex 2: Bob</h1><div><p>1b: z</p></div>",
            "wucy_103_link.html": "",
            "LATE_anon_Ab3xZ_9003_1a.txt": "w",
        },
        {"anon": {"1a": "w"}, "leeann": {"1a": "y", "2": "x"}, "raybob": {"1b": "z"}, "wucy": {}},
        [("wucy", "link.html")],
    ),
    "blackboard": (
        {
            "HW_1_a_lee_attempt_2025-10-01-09-00-00.txt": RECEIPT.format("Ann (a_lee)", "2: w"),
            "HW_1_a_lee_attempt_2025-10-01-09-00-00_1a.jff": "old",
            "HW_1_a_lee_attempt_2025-10-01-09-00-00_1b.jff": "y",
            "HW_1_a_lee_attempt_2025-10-02-08-00-00_q1a.jff": "x",
            "HW_1_b_lee_attempt_2025-10-01-09-00-00.txt": RECEIPT.format(
                "Bob (b_lee)", NOTHING_TYPED
            ),
            "HW_1_cw1a_attempt_2025-10-01-09-00-00_cw1a_2.jff": "z",
        },
        {"Ann": {"1a": "x", "1b": "y", "2": "w"}, "Bob": {}, "cw1a": {"2": "z"}},
        [("Ann", "1a.jff")],
    ),
    "brightspace": (
        {
            "11-500 - Ann - Oct 9, 2025 1122 AM/1a.jff": "old",
            "11-500 - Ann - Oct 9, 2025 1122 AM/1b.jff": "y",
            "11-500 - Ann - Oct 9, 2025 105 PM/q1a.jff": "x",
            "12-500 - Bob - 10 October 2025 1400 - 1a.jff": "z",
            "index.html": "",
        },
        BOTH,
        [("Ann", "1a.jff")],
    ),
    "a folder or a zip each": (
        {
            "Ann/Q1/a.jff": "x",
            "Ann/1b.txt": "y",
            "Bob.zip": {"1a.txt": "z", "variant.txt": "Bob"},
            "Cy/scan.pdf": "",
            "Di.rar": "",
            "README.md": "",
        },
        BOTH | {"Cy": {}, "Di": {}},
        [("", "README.md"), ("Cy", "scan.pdf"), ("Di", "Di.rar")],
    ),
    "numbered folders": (
        {"1/1a.txt": "x", "1/2.txt": "y", "2/1a.txt": "z"},
        {"1": {"1a": "x", "2": "y"}, "2": {"1a": "z"}},
        [],
    ),
    "flat": (
        {
            "Ann_L01_q01a.jff": "x",
            "ann_l01_Q1_B (1).jff": "y",
            "ANN_L01.pdf": "",
            "BobL01Q1A.jff": "z",
            "Cy_L01_q01a.pdf": "",
            "index.html": "",
        },
        BOTH,
        [("", "index.html"), ("", "q01a.pdf"), ("Ann", "L01.pdf")],
    ),
    "flat, in a folder named like a question": (
        {"Ex 2/Ann_1a.jff": "x", "Ex 2/Ann_1b.jff": "y", "Ex 2/Bob_1a.jff": "z"},
        BOTH,
        [],
    ),
    "flat with numbers": (
        {"group1_2.jff": "x", "group2_2.jff": "y", "20231234_hw1_1a.jff": "z"},
        {"20231234": {"1a": "z"}, "group1": {"2": "x"}, "group2": {"2": "y"}},
        [],
    ),
    "a folder for each question": (
        {"1a/Ann.txt": "x", "Q1/b/Ann.txt": "y", "1a/Bob/answer.txt": "z", "1a/README": ""},
        BOTH,
        [("", "README")],
    ),
}


def _from_a_mac(folder: Path, files: Files) -> Path:
    wrapped: Files = {f"Term/HW 1/{name}": content for name, content in files.items()}
    return as_zip(folder, wrapped | {"__MACOSX/Term/._2.txt": "", "Term/.DS_Store": ""})


def _zip_in_a_folder(folder: Path, files: Files) -> Path:
    return as_folder(folder, {"download.zip": files})


@pytest.mark.parametrize("pack", [as_zip, as_folder, _from_a_mac, _zip_in_a_folder])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_however_it_is_packed(
    layout: str, pack: Callable[[Path, Files], Path], tmp_path: Path
) -> None:
    files, expected, unmatched = LAYOUTS[layout]
    download = read_download(pack(tmp_path, files), IDS)
    assert list(answers(download).items()) == list(expected.items())
    assert left_over(download) == unmatched


@pytest.mark.parametrize(
    ("layout", "ids", "late"),
    [
        ("moodle", ["2", "13", "", "11"], []),
        ("canvas", ["Ab3xZ", "101", "102", "103"], ["anon", "leeann"]),
        ("blackboard", ["a_lee", "b_lee", "cw1a"], []),
        ("brightspace", ["11", "12"], []),
    ],
)
def test_ids_are_the_platforms(
    layout: str, ids: list[str], late: list[str], tmp_path: Path
) -> None:
    students = read_download(as_zip(tmp_path, LAYOUTS[layout][0]), IDS).students
    assert [each.id for each in students] == ids
    assert [each.name for each in students if each.is_late] == late


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"ann.jff": "x", "s2.jff": "y", "README": "", "cy.pdf": ""}, {"ann": "x", "s2": "y"}),
        ({"all/ann.jff": "x", "all/bob.jff": "y"}, {"ann": "x", "bob": "y"}),
        ({"Ann/hw7.jff": "x", "Bob/my dfa.jff": "y"}, {"Ann": "x", "Bob": "y"}),
        ({"A_1_assignsubmission_onlinetext/onlinetext.html": "q1: a q1"}, {"A": "q1: a q1"}),
    ],
)
def test_any_text_answers_the_only_question(
    files: Files, expected: dict[str, str], tmp_path: Path
) -> None:
    found = answers(read_download(as_zip(tmp_path, files), ["1"]))
    assert found == {label: {"1": text} for label, text in expected.items()}


def test_the_only_question_takes_no_other_questions_file(tmp_path: Path) -> None:
    files: Files = {
        "Ann/ann_L01_q03c.jff": "right",
        "Ann/ann_L01_q03d.jff": "other",
        "Ann/notes.txt": "notes",
        "Bob/bob_L01_q01.jff": "other",
        "Cy/q3.jff": "heading",
    }
    download = read_download(as_zip(tmp_path, files), ["q03c"])
    assert answers(download) == {"Ann": {"q03c": "right"}, "Bob": {}, "Cy": {"q03c": "heading"}}
    assert left_over(download) == [("Ann", "notes.txt"), ("Ann", "q03d.jff"), ("Bob", "q01.jff")]


@pytest.mark.parametrize("pack", [as_zip, as_folder])
def test_a_name_that_begins_with_a_dot_is_not_lost(pack, tmp_path: Path) -> None:
    own = ". Kumar_7_assignsubmission_file"
    files: Files = {f"{own}/1a.txt": "x", f"{own}/.jff": "y", f"{own}/._1b.txt": "", f"._{own}": ""}
    download = read_download(pack(tmp_path, files), IDS)
    assert answers(download) == {". Kumar": {"1a": "x"}}
    assert left_over(download) == [(". Kumar", ".jff")]


@pytest.mark.parametrize("read", [read_download, read_one_student])
@pytest.mark.parametrize("pack", [as_zip, as_folder])
def test_one_students_own_files(read, pack, tmp_path: Path) -> None:
    files: Files = {"1a.txt": "x", "Q1/b.txt": "y", "variant.txt": " Ann Lee\r\nmore"}
    download = read(pack(tmp_path, files), IDS)
    assert answers(download) == {"class": {"1a": "x", "1b": "y"}}
    assert (download.students[0].variant_name, download.unmatched) == ("Ann Lee", ())


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("1a.txt", b"x", {"1a": "x"}),
        ("s.zip", zipped({"2.re": "y"}), {"2": "y"}),
        ("s.zip", b"", {}),
    ],
)
def test_a_single_file_is_one_students(
    name: str, content: bytes, expected: dict[str, str], tmp_path: Path
) -> None:
    (tmp_path / name).write_bytes(content)
    assert list(answers(read_one_student(tmp_path / name, IDS)).values()) == [expected]


def test_the_teachers_own_files_are_passed_over(tmp_path: Path) -> None:
    folder = as_folder(tmp_path, {"Ann/1a.txt": "x", "models/1a.txt": "y", "grades.csv": ""})
    download = read_download(folder, IDS, own_files=[folder / "models", folder / "grades.csv"])
    assert (answers(download), download.unmatched) == ({"Ann": {"1a": "x"}}, ())


@pytest.mark.parametrize("files", [{}, {"sheet.pdf": "", "notes.txt": ""}, {"all.7z": ""}])
def test_a_download_needs_a_student(files: Files, tmp_path: Path) -> None:
    with pytest.raises(Unreadable, match="no student's files"):
        read_download(as_zip(tmp_path, files), IDS)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["A/Ana_L01_1a.jff", "A/Bo_L01_1a.jff", "B/Cy_L01_1a.jff"], ["Ana", "Bo", "Cy"]),
        (["A/Ana/1a.jff", "A/Bo/1a.jff", "B/Cy/1a.jff"], ["Ana", "Bo", "Cy"]),
        (["Ana_1a.jff", "late/Cy_1a.jff", "late/Di_1b.jff"], ["Ana", "Cy", "Di"]),
        (["Ana/1a_evens.jff", "Ana/1b_odds.jff", "Bo/1a_evens.jff"], ["Ana", "Bo"]),
        (["Ana/first/1a.jff", "Ana/second/1a.jff", "Bo/1a.jff"], ["Ana", "Bo"]),
        (["q1a/Ana.jff", "q9z/Ana.jff", "q9z/Bo.jff"], ["Ana", "Bo"]),
        (["ana_2024_11_1a.jff", "bo_2024_12_1a.jff"], ["ana", "bo"]),
        (["ana_1_2_1a.jff", "_109_9012_1a.jff"], ["ana", "anon"]),
    ],
)
def test_no_student_is_merged_lost_or_made_up(names, expected, tmp_path: Path) -> None:
    download = read_download(as_zip(tmp_path, {name: name for name in names}), IDS)
    assert [each.label for each in download.students] == expected


@pytest.mark.parametrize(
    "name",
    [
        "Questão 3 e 4.jff",
        "questoes 2 a 4.jff",
        "q03_D'Avila.jff",
        "q3_D_Avila.jff",
        "Bruno_Turma2A.jff",
        "pelo menos 2 a.jff",
        "q2a.zip/readme.txt",
    ],
)
def test_a_name_that_only_looks_like_a_question_answers_none(name, tmp_path: Path) -> None:
    files: Files = {f"Bruno D'Ávila_7_assignsubmission_file/{name}": "x"}
    download = read_download(as_zip(tmp_path, files), ["q02a", "q03d", "q03e"])
    assert (answers(download), len(download.unmatched)) == ({"Bruno D'Ávila": {}}, 1)


def test_typed_text_loses_its_dash_and_beats_no_file(tmp_path: Path) -> None:
    typed = "Bo_2_assignsubmission_onlinetext/onlinetext.html"
    dashes = as_zip(tmp_path, {typed: "<p>1a - a*</p><p>1b = b*</p>"})
    assert answers(read_download(dashes, IDS)) == {"Bo": {"1a": "a*", "1b": "b*"}}
    note = as_zip(tmp_path, {typed: "<p>Thanks</p>", "Bo_2_assignsubmission_file/dfa.jff": "x"})
    assert answers(read_download(note, ["1a"])) == {"Bo": {"1a": "x or Thanks"}}
