"""The files of a folder or a zip, and of the zips in it. Nothing is written to disk.

A zip's directory is held against the limits before any of its files is unpacked, and no file is
unpacked beyond the size that the directory gives it.
"""

import io
import os
import re
import stat
import zlib
from collections import Counter
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from soapwort.assignments.downloads.suffixes import suffix_of, why_not_text
from soapwort.text.files import (
    Unreadable,
    composed,
    file_identity,
    file_source,
    is_hidden,
    name_as_text,
)

MB = 2**20
MAX_FILES = 250_000
MAX_BYTES = 8192 * MB
# Of the files that may be answers, which are all kept in memory. Scans do not count.
MAX_TEXT_BYTES = 500 * MB
# A zip within a zip is opened in memory.
MAX_INNER_ZIP_BYTES = 500 * MB
MAX_ZIP_DEPTH = 4
MAX_ANSWER_BYTES = 1 * MB

HOW_TO_GO_ON = ': to grade the rest, set it to "ignore" in the overrides'

_TOO_MANY = f"more than {MAX_FILES:,} files"
_TOO_LARGE = f"more than {MAX_BYTES // MB:,} MB when unpacked"
_TOO_MUCH_TEXT = f"more than {MAX_TEXT_BYTES // MB} MB of text when unpacked"
_DAMAGE = (
    BadZipFile,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
    zlib.error,
)
_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_DIRECTORY_RECORD = b"PK\1\2"
# A student with one name has a dot for the other, and one who forgets a file's name saves .jff.
_MEANT = re.compile(r"(?!\._)\..*(_assignsubmission_|jff$|txt$)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class File:
    path: str  # Unique in the download. A zip is in it as a folder would be.
    text: str = ""
    problem: str = ""  # Why a file that should be text gave none.
    refusal: str = ""  # Why it cannot be an answer at all.

    @property
    def parts(self) -> tuple[str, ...]:
        return _parts(self.path)


class _Member(NamedTuple):
    """A file that has not been read yet."""

    path: str
    size: int
    read: Callable[[], bytes]
    refusal: str = ""
    on_disk: Path | None = None


class _BadZip(Exception):
    """The message says why the zip cannot be opened."""


def files_of(path: Path, own_files: Sequence[Path], ignored: Container[str]) -> list[File]:
    """The files of a folder or a zip, in order of their paths. Ignored ones are not opened."""
    reader = _Reader(str(path), ignored)
    try:
        if path.is_dir():
            reader.read_all(list(_walk(path, own_files)), ())
        elif stat.S_ISREG(path.stat().st_mode):
            reader.read_zip(path, ("",))
        else:
            raise Unreadable(f"{path} is neither a zip nor a folder")
    except OSError as error:
        raise Unreadable(f"cannot read {path}: {error.strerror}") from None
    except _BadZip as error:
        raise Unreadable(f"cannot read {path}: {error}") from None
    return [reader.files[each] for each in sorted(reader.files)]


def files_of_one(path: Path) -> list[File]:
    """The files of a folder, or a single file as if it were alone in one."""
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises on a long name.)
        return files_of(path, (), ())
    reader = _Reader(str(path), ())
    reader.read_all([_disk_member(path.resolve(), path.name)], ())
    return [reader.files[each] for each in sorted(reader.files)]


@dataclass
class _Reader:
    """`zips` is always the paths of the zips that are open, of which "" is the download."""

    name: str
    ignored: Container[str]
    files: dict[str, File] = field(default_factory=dict)
    _totals: Counter[str] = field(default_factory=Counter)
    _shares: Counter[tuple[str, str]] = field(default_factory=Counter)
    _names: Counter[str] = field(default_factory=Counter)
    _only_zip: str = ""  # In a folder with one zip, that is likely to be the download.

    def read_zip(self, file: Path | io.BytesIO, zips: tuple[str, ...]) -> None:
        try:
            archive = ZipFile(file)
        except PermissionError:
            raise
        except _DAMAGE:
            raise _BadZip("it is not a zip, or it is damaged") from None
        with archive:
            if any(info.flag_bits & _ENCRYPTED_FLAG for info in archive.infolist()):
                raise _BadZip("the zip has a password")
            self._spend(_TOO_MANY, len(archive.infolist()), MAX_FILES, zips)
            members = list(_zip_members(archive, zips[-1]))
            if not members and zips[-1]:
                raise _BadZip("the zip is empty")
            self.read_all(members, zips)

    def read_all(self, members: list[_Member], zips: tuple[str, ...]) -> None:
        members = [each._replace(path=self._unique(each.path)) for each in members]
        wanted = [each for each in members if each.path not in self.ignored]
        inner = {each.path: each for each in wanted if _is_zip(each)}
        if not zips:
            self._spend(_TOO_MANY, len(members), MAX_FILES, zips)
            self._only_zip = min(inner) if len(inner) == 1 else ""
        texts = (each for each in wanted if not why_not_text(each.path))
        self._spend(_TOO_LARGE, sum(each.size for each in wanted), MAX_BYTES, zips)
        self._spend(_TOO_MUCH_TEXT, sum(each.size for each in texts), MAX_TEXT_BYTES, zips)
        # Zips come first, so that a bomb is found before the rest is unpacked.
        for member in inner.values():
            self._read_inner_zip(member, (*zips, member.path))
        for member in members:
            if member.path in self.ignored:
                self.files[member.path] = File(member.path, refusal=why_not_text(member.path))
            elif member.path not in inner:
                self.files[member.path] = _read(member)

    def _read_inner_zip(self, member: _Member, zips: tuple[str, ...]) -> None:
        if len(zips) > MAX_ZIP_DEPTH:
            raise self._refused(f"zips more than {MAX_ZIP_DEPTH} deep", self._culprit(zips))
        try:
            self.read_zip(member.on_disk or self._in_memory(member, zips), zips)
        except (_BadZip, PermissionError) as error:
            self.files[member.path] = File(member.path, refusal=f"{error}: ask for it again")

    def _in_memory(self, member: _Member, zips: tuple[str, ...]) -> io.BytesIO:
        if member.size > MAX_INNER_ZIP_BYTES:
            excess = f"an inner zip of more than {MAX_INNER_ZIP_BYTES // MB} MB"
            raise self._refused(excess, self._culprit(zips))
        try:
            data = member.read()
        except _DAMAGE:
            raise _BadZip("the zip is damaged") from None
        # Opening a zip builds its whole directory, which could fill the memory.
        if data.count(_DIRECTORY_RECORD) > MAX_FILES:
            raise self._refused(_TOO_MANY, self._culprit(zips))
        return io.BytesIO(data)

    def _spend(self, excess: str, amount: int, limit: int, zips: tuple[str, ...]) -> None:
        """The zip with the largest share is blamed, not the one that happens to come last."""
        self._totals[excess] += amount
        self._shares[excess, self._culprit(zips)] += amount
        if self._totals[excess] > limit:
            culprit = next(zip for (each, zip), _ in self._shares.most_common() if each == excess)
            raise self._refused(excess, culprit)

    def _culprit(self, zips: tuple[str, ...]) -> str:
        """The outermost zip that is not the download itself."""
        outermost = zips[0] if zips else ""
        return next((each for each in zips if each not in ("", self._only_zip)), outermost)

    def _refused(self, excess: str, culprit: str) -> Unreadable:
        advice = f", because of {culprit}{HOW_TO_GO_ON}"
        return Unreadable(f"{self.name} holds {excess}{advice if culprit else ''}")

    def _unique(self, path: str) -> str:
        """A zip can hold one name twice."""
        folder, slash, name = path.rpartition("/")
        unique = path
        while self._names[unique]:
            self._names[path] += 1
            unique = f"{folder}{slash}({self._names[path]}) {name}"
        self._names[unique] = 1
        return unique


def _is_zip(member: _Member) -> bool:
    return suffix_of(member.path) == "zip" and not member.refusal


def _read(member: _Member) -> File:
    if refusal := member.refusal or why_not_text(member.path):
        return File(member.path, refusal=refusal)
    if member.size > MAX_ANSWER_BYTES:
        return File(member.path, problem=f"the file is larger than {MAX_ANSWER_BYTES // MB} MB")
    try:
        return File(member.path, file_source(member.read(), "the file").text)
    except Unreadable as error:
        return File(member.path, problem=str(error))
    except _DAMAGE:
        return File(member.path, problem="the file is damaged, or may not be read")


def _walk(root: Path, own_files: Sequence[Path]) -> Iterator[_Member]:
    own = {file_identity(each) for each in own_files} - {None}
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        for path in sorted(folder.iterdir(), key=lambda each: each.name):
            if _is_hidden(path.name) or (own and file_identity(path) in own):
                continue
            if path.is_dir() and not path.is_symlink() and os.access(path, os.R_OK | os.X_OK):
                folders.append((path, f"{prefix}{path.name}/"))
            elif _is_shown(prefix + path.name):
                yield _disk_member(path, prefix + path.name)


def _disk_member(path: Path, name: str) -> _Member:
    # Some programs leave a Windows zip's backslashes in the names of the files that they unpack.
    status, name = path.lstat(), _tidy(name_as_text(name.replace("\\", "/")))
    if stat.S_ISREG(status.st_mode):
        return _Member(name, status.st_size, path.read_bytes, on_disk=path)
    return _Member(name, 0, bytes, "a link, a special file or a closed folder is not opened")


def _zip_members(archive: ZipFile, zip_path: str) -> Iterator[_Member]:
    for info in archive.infolist():
        name = _zip_name(info).replace("\\", "/")
        if name.endswith("/") or not _is_shown(name):
            continue
        refusal = ""
        # zipfile would unpack bzip2 and LZMA without a bound, whatever size it is asked for.
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            refusal = "it is packed by an unusual method: unpack the zip in its place"
        path = f"{zip_path}/{_tidy(name)}" if zip_path else _tidy(name)
        size = max(info.file_size, info.compress_size)
        yield _Member(path, size, partial(_unpacked, archive, info), refusal)


def _unpacked(archive: ZipFile, info: ZipInfo) -> bytes:
    with archive.open(info) as file:
        # One byte more makes zipfile compare the checksum even of a file that claims to be empty.
        return file.read(info.file_size + 1)


def _zip_name(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and zipfile then takes it for cp437."""
    if info.flag_bits & _UTF8_FLAG:
        return info.orig_filename
    try:
        return info.orig_filename.encode("cp437").decode("utf-8")
    except UnicodeError:
        return info.orig_filename


def _is_shown(path: str) -> bool:
    parts = _parts(path.replace("\\", "/"))
    return bool(parts) and not any(map(_is_hidden, parts))


def _is_hidden(name: str) -> bool:
    return is_hidden(name) and not _MEANT.match(name)


def _parts(path: str) -> tuple[str, ...]:
    return tuple(part for part in path.split("/") if part not in ("", ".", ".."))


def _tidy(name: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0]).strip("'"), composed(name))
