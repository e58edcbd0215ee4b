"""Zips and folders that are odd, broken or too large."""

import os
import struct
from pathlib import Path
from zipfile import ZIP_BZIP2

import pytest

from soapwort.assignments.downloads import archives
from soapwort.assignments.downloads.reading import read_download
from soapwort.text.files import Unreadable
from tests.assignments.downloads import Files, answers, as_folder, as_zip, left_over, zipped

IDS = ["1a", "1b"]
# Where a zip's directory has a file's flags, and its size when unpacked.
FLAGS, SIZE = 8, 24


def _altered(data: bytes, field: int, value: int) -> bytes:
    at = data.index(b"PK\1\2") + field
    new = struct.pack("<I" if field == SIZE else "<H", value)
    return data[:at] + new + data[at + len(new) :]


def _nested(depth: int) -> Files:
    return {"in.zip": _nested(depth - 1)} if depth else {"1a.txt": "z"}


HUGE = _altered(zipped({"1a.txt": "z"}), SIZE, archives.MAX_TEXT_BYTES + 1)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({"1a.txt": "z"})[:-30], "damaged"),
        (_altered(zipped({"1a.txt": "z"}), FLAGS, 1), "password"),
        (zipped({"1a.txt": "z"}, ZIP_BZIP2), "unusual method"),
        (zipped({}), "empty"),
    ],
    ids=["cut", "encrypted", "bzip2", "empty"],
)
def test_a_bad_zip_costs_only_its_student(data: bytes, reason: str, tmp_path: Path) -> None:
    download = read_download(as_zip(tmp_path, {"Ann/1a.txt": "x", "Bob.zip": data}), IDS)
    assert answers(download) == {"Ann": {"1a": "x"}, "Bob": {}}
    assert [(each.student, reason in each.reason) for each in download.unmatched] == [("Bob", True)]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (zipped({"1a.txt": b"\x89PNG\0"}), "binary"),
        (zipped({"1a.txt": "a" * (archives.MAX_ANSWER_BYTES + 1)}), "larger than 1 MB"),
        (_altered(zipped({"1a.txt": "a" * 100_000}), SIZE, 10), "damaged"),
        (_altered(zipped({"1a.txt": "a" * 100_000}), SIZE, 0), "damaged"),
    ],
    ids=["binary", "large", "lying", "said to be empty"],
)
def test_a_file_without_text_is_a_copy_with_a_problem(
    data: bytes, problem: str, tmp_path: Path
) -> None:
    (student,) = read_download(as_zip(tmp_path, {"Ann.zip": data}), IDS).students
    assert [(each.text, problem in each.problem) for each in student.answers["1a"]] == [("", True)]


@pytest.mark.parametrize("bomb", [HUGE, _nested(archives.MAX_ZIP_DEPTH)], ids=["large", "deep"])
@pytest.mark.parametrize("pack", [as_zip, as_folder])
def test_a_bomb_stops_all_until_it_is_ignored(bomb, pack, tmp_path: Path) -> None:
    path = pack(tmp_path, {"Ann.zip": {"1a.txt": "x"}, "Bob.zip": bomb})
    with pytest.raises(Unreadable, match=r"because of Bob\.zip:"):
        read_download(path, IDS)
    (tmp_path / "o.toml").write_text('[files]\n"Bob.zip" = "ignore"')
    assert answers(read_download(path, IDS, tmp_path / "o.toml")) == {"Ann": {"1a": "x"}, "Bob": {}}


def test_the_largest_zip_is_blamed_and_not_the_last(tmp_path: Path) -> None:
    nearly = _altered(zipped({"1a.txt": "z"}), SIZE, archives.MAX_TEXT_BYTES)
    with pytest.raises(Unreadable, match=r"because of Ann\.zip:"):
        read_download(as_zip(tmp_path, {"Ann.zip": nearly, "Bob.zip": {"1a.txt": "x"}}), IDS)


def test_scans_do_not_count_as_text(tmp_path: Path) -> None:
    data = zipped({"Ann/scan.pdf": "", "Ann/1a.txt": "x"})
    (tmp_path / "a.zip").write_bytes(_altered(data, SIZE, 4 * archives.MAX_TEXT_BYTES))
    assert answers(read_download(tmp_path / "a.zip", IDS)) == {"Ann": {"1a": "x"}}


@pytest.mark.parametrize(("limit", "message"), [("MAX_FILES", "files"), ("MAX_BYTES", "unpacked")])
@pytest.mark.parametrize("pack", [as_zip, as_folder])
def test_a_download_past_a_limit_is_refused(limit, message, pack, tmp_path, monkeypatch) -> None:
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(Unreadable, match=f"holds more than .* {message}$"):
        read_download(pack(tmp_path, {"Ann/1a.txt": "x", "Ann/scan.pdf": "y"}), IDS)


@pytest.mark.parametrize(
    ("data", "message"),
    [(HUGE, "MB of text"), (b"text", "not a zip"), (None, "No such file")],
    ids=["large", "text", "missing"],
)
def test_a_download_that_cannot_be_read(data: bytes | None, message: str, tmp_path: Path) -> None:
    if data:
        (tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(Unreadable, match=message):
        read_download(tmp_path / "a.zip", IDS)


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Zoe\u0308/1a.txt".encode(), "Zoë"),
        ("Zoë/1a.txt".encode("cp437"), "Zoë"),
        (b"Zoe\\1a.txt", "Zoe"),
        (b"../../Zoe/1a.txt", "Zoe"),
        (b"/Zoe/1a.txt", "Zoe"),
        (b"Z\x1b\0\ne/1a.txt", r"Z\x1b\x00\ne"),
    ],
)
def test_odd_names_in_a_zip(name: bytes, label: str, tmp_path: Path) -> None:
    blank = "?" * len(name)
    data = zipped({blank: "z", "Ann/1a.txt": "x"}).replace(blank.encode(), name)
    (tmp_path / "a.zip").write_bytes(data)
    found = answers(read_download(tmp_path / "a.zip", IDS))
    assert found == {"Ann": {"1a": "x"}, label: {"1a": "z"}}


def test_a_name_twice_in_a_zip_gives_two_copies(tmp_path: Path) -> None:
    data = zipped({"Ann/1a.txt": "x", "Ann/1b.txt": "y"}).replace(b"1b.txt", b"1a.txt")
    (tmp_path / "a.zip").write_bytes(data)
    (student,) = read_download(tmp_path / "a.zip", IDS).students
    assert sorted(each.text for each in student.answers["1a"]) == ["x", "y"]


def test_links_and_pipes_are_listed_and_not_opened(tmp_path: Path) -> None:
    folder = as_folder(tmp_path, {"Ann/1a.txt": "x"})
    (tmp_path / "1b.txt").write_text("outside")
    (folder / "Ann/1b.txt").symlink_to(tmp_path / "1b.txt")
    (folder / "Ann/up").symlink_to(tmp_path)
    os.mkfifo(folder / "Ann/q1b.txt")
    download = read_download(folder, IDS)
    assert answers(download) == {"Ann": {"1a": "x"}}
    assert left_over(download) == [("Ann", "1b.txt"), ("Ann", "q1b.txt"), ("Ann", "up")]
