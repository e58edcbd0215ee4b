"""The tab "Grade a class", which MiniJaJa and every page of machines have."""

import csv
import io
import struct
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support import soapwort

pytestmark = pytest.mark.browser

# For each page: the key of its reference, a right answer, a wrong one, and what is said of that.
CLASSES = {
    "automata": ("language", "a*", "a*|b", "wrongly accepts b"),
    "pushdown": ("machine", "start p\naccept p\np a ε -> p ε", "S -> a S | a", "wrongly rejects ε"),
    "turing": (
        "machine",
        "start p\naccept y\nalphabet a\np a -> y a S",
        "start p\naccept y\np _ -> y _ S",
        "on ε it accepts, but the reference rejects",
    ),
    "minijaja": (
        "source",
        "class C { main { writeln(1); } }",
        "class C { main { writeln(2); } }",
        "line 1 of the output: expected 1↵, but found 2↵",
    ),
    "transducer": (
        "machine",
        "start p\np a/0 p",
        "start p\np a/1 p",
        "on a it writes 1, but the reference writes 0",
    ),
}
MB = 1024 * 1024
# Where an entry of a zip's directory has these fields.
CRC, UNPACKED_SIZE = 16, 24


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def altered(archive, field, value):
    """With another value in a field of its first entry."""
    changed = bytearray(archive)
    struct.pack_into("<I", changed, archive.index(b"PK\1\2") + field, value)
    return bytes(changed)


def drop(bench, files):
    chosen = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    bench.page.locator("input[multiple]").set_input_files(chosen)
    expect(bench.page.locator(".tray")).to_contain_text("Added")
    return bench.settle()


def verdicts(bench):
    return {name: verdict for name, verdict, *_ in bench.rows("Grades")}


@pytest.mark.parametrize("page", CLASSES)
def test_drops_add_up_and_clearing_them_can_be_undone(bench, page):
    key, right, wrong, mistake = CLASSES[page]
    bench.open(page, tab="grade", **{key: right})
    drop(bench, {"ann.txt": right.encode()})
    late = {"late/": "", "late/Zoë 李.txt": wrong, "__MACOSX/late/._Zoë 李.txt": b"\0\5"}
    drop(bench, {"class.zip": zipped(late)})
    graded = {"ann.txt": "correct", "class.zip/late/Zoë 李.txt": "wrong"}
    assert verdicts(bench) == graded
    assert bench.rows("Grades")[1][3] == mistake
    assert bench.texts(".tray summary") == ["Left out 1 hidden file"]
    assert verdicts(bench.click("Clear")) == {}
    assert verdicts(bench.click("Undo clear")) == graded


def test_a_namesake_is_numbered_and_a_copy_is_not_added(bench):
    bench.open("automata", language="a", tab="grade")
    for answer in (b"a", b"b", b"a"):
        drop(bench, {"ann.txt": answer})
    assert verdicts(bench) == {"ann.txt": "correct", "ann.txt (2)": "wrong"}
    assert bench.texts(".tray p") == ["Added 0 files. 1 file was there already."]


def test_a_bad_zip_is_named_and_costs_no_other_grade(bench):
    good = zipped({"ann.txt": "a", "bob.txt": "a"})
    eight_mb = zipped({"a.txt": b"a" * 8 * MB})
    files = {
        "bomb.zip": zipped({"inner.zip": zipped({f"{n}.txt": bytes(8 * MB) for n in range(32)})}),
        "cut.zip": good[:-30],
        "flipped.zip": altered(good, CRC, 0),
        "lying.zip": altered(eight_mb, UNPACKED_SIZE, 1),
    }
    drop(bench.open("automata", language="a", tab="grade"), files)
    assert [(row[0], row[4]) for row in bench.rows("Grades")] == [
        ("bomb.zip/inner.zip", "inner.zip takes this drop past 250 MB when unpacked"),
        ("cut.zip", "cut.zip is damaged, or is not a zip"),
        ("flipped.zip/ann.txt", "ann.txt is damaged"),
        ("flipped.zip/bob.txt", ""),
        ("lying.zip/a.txt", "a.txt is damaged"),
    ]
    assert "1 of 5 submissions is correct." in bench.texts(".notice")[-1]


def test_a_class_is_graded_and_its_csv_is_inert(bench, tmp_path):
    files = {
        "1 right.txt": b"[ab]*abb\r\n",
        "2 wrong.txt": b"(a|b)*bb",
        "10 é.txt": "(a|b)*abb".encode("utf-16"),
        "=cmd.txt": b"(",
        ".DS_Store": b"\0",
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    picker = bench.open("automata").tab("Grade a class").page.locator("input[multiple]")
    picker.set_input_files([tmp_path / name for name in files])
    assert bench.download(bench.card("Grades").get_by_role("button")).splitlines() == [
        "\ufeffFile,Verdict,Score,Counterexample,Remarks",
        "'=cmd.txt,invalid,0,,line 1: this '(' is never closed",
        "1 right.txt,correct,1,,",
        "2 wrong.txt,wrong,0.732,wrongly accepts bb,line 1: one edit makes it right: insert 'a'",
        "10 é.txt,correct,1,,",
    ]


def test_the_page_and_the_command_give_a_folder_the_same_grades(bench, tmp_path):
    answers = ["(0|1)*00 ", "", " \n", "(0+1)*00", "Σ*0", "(0|1)+00\r\n", "S -> 0S | 00", "(0|1)*"]
    answers += ["# Mine\n(0 U 1)*00\n", "state,0,1\n->a,b,a\nb,c,a\n*c,c,a\n", "\0"]
    files = [tmp_path / f"{number:02}.txt" for number in range(len(answers))]
    for file, answer in zip(files, answers, strict=True):
        file.write_bytes(answer.encode())
    bench.open("automata", language="(0+1)*00", syntax="textbook").tab("Grade a class")
    bench.page.locator("input[multiple]").set_input_files(files)
    on_the_page = bench.download(bench.card("Grades").get_by_role("button"))
    command = soapwort("automata", "grade", "(0+1)*00", tmp_path, "--syntax", "textbook", text=True)
    page, terminal = (list(csv.reader(t.splitlines()[1:])) for t in (on_the_page, command.stdout))
    assert [row[:3] for row in page] == [row[:3] for row in terminal]
    assert [row[0] for row in page if row[1] == "correct"] == [f"0{n}.txt" for n in (0, 3, 8, 9)]
