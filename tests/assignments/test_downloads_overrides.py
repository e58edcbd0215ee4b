"""The overrides file."""

from pathlib import Path

import pytest

from soapwort.assignments.downloads.reading import read_download
from soapwort.assignments.students import Download
from soapwort.base.errors import InvalidInput
from tests.assignments.downloads import Files, answers, as_zip, left_over

ANN, BOB = "Ann Lee_1_assignsubmission_file", "Bob_2_assignsubmission_onlinetext/onlinetext.html"
FILES: Files = {
    f"{ANN}/1a.txt": "x",
    f"{ANN}/untitled.jff": "y",
    f"{ANN}/scan.pdf": "",
    BOB: "Hello<br>1a: z",
    "mailed.jff": "w",
}


def _read(tmp_path: Path, overrides: str, files: Files = FILES) -> Download:
    (tmp_path / "o.toml").write_text(overrides)
    return read_download(as_zip(tmp_path, files), ["1a", "2.1"], tmp_path / "o.toml")


def test_the_teacher_settles_files_and_gives_points(tmp_path: Path) -> None:
    download = _read(
        tmp_path,
        f"""
        [files]
        "{ANN}/untitled.jff" = "1a"
        "{ANN}/scan.pdf" = ""
        "{BOB}#(rest)" = "ignore"
        "mailed.jff" = {{ question = "2.1", student = "Bob" }}
        [points."Ann Lee"]
        1a = 1.5
        2.1 = 0
        """,
    )
    assert answers(download) == {"Ann Lee": {"1a": "y"}, "Bob": {"1a": "z", "2.1": "w"}}
    assert left_over(download) == [("Ann Lee", "1a.txt")]
    assert download.points == {("Ann Lee", "1a"): 1.5, ("Ann Lee", "2.1"): 0}


def test_a_whole_typed_text_can_be_one_answer(tmp_path: Path) -> None:
    download = _read(tmp_path, f'files."{BOB}" = "2.1"', {BOB: "<p>a</p><p>b</p>"})
    assert answers(download) == {"Bob": {"2.1": "a\nb"}}


def test_a_misspelt_name_in_a_flat_folder_is_no_student_once_settled(tmp_path: Path) -> None:
    overrides = 'files."Anm_2.1.jff" = { question = "2.1", student = "Ann" }'
    download = _read(tmp_path, overrides, {"Ann_1a.jff": "x", "Anm_2.1.jff": "y"})
    assert answers(download) == {"Ann": {"1a": "x", "2.1": "y"}}


@pytest.mark.parametrize(
    ("table", "line", "code", "hint"),
    [
        ("", "[file]", "unknown-key", "'files'"),
        ("", "files = 1", "wrong-type", "ignore"),
        ("[files]", f'"{ANN}/untitle.jff" = "1a"', "unknown-file", f"'{ANN}/untitled.jff'"),
        ("[files]", '"mailed.jff" = "1aa"', "unknown-question", "'1a'"),
        ("[files]", '"mailed.jff" = 1', "wrong-type", "ignore"),
        ("[files]", '"mailed.jff" = "1a"', "no-student", "student ="),
        ("[files]", '"mailed.jff" = { questoin = "1a" }', "unknown-key", "'question'"),
        ("[files]", '"mailed.jff" = {question = "1a", student = "bob"}', "unknown-student", "Bob"),
        ("[files]", f'"{ANN}/scan.pdf" = "1a"', "not-an-answer", ""),
        ("", '[points."Ann Le"]', "unknown-student", "'Ann Lee'"),
        ("[points]", "Bob = 1", "wrong-type", "1a = 1.5"),
        ("[points.Bob]", "1b = 1", "unknown-question", "'1a'"),
        ("[points.Bob]", "1a = -1", "wrong-type", ""),
        ("[points.Bob]", "1a = nan", "wrong-type", ""),
        ("[points.Bob]", "1a = true", "wrong-type", ""),
    ],
)
def test_a_mistake_has_its_place(
    table: str, line: str, code: str, hint: str, tmp_path: Path
) -> None:
    with pytest.raises(InvalidInput) as raised:
        _read(tmp_path, f"{table}\n{line}\n")
    (error,) = raised.value.diagnostics
    assert (error.code, error.line) == (code, 2)
    assert hint in (error.hint or "")
