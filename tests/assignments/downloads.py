"""Made-up downloads, and what was read from them in a form that a table can hold."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from soapwort.assignments.students import Download

# By its path, a file's content or the files of a zip.
Files = dict[str, "str | bytes | Files"]


def zipped(files: Files, method: int = ZIP_DEFLATED) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, _bytes(content))
    return data.getvalue()


def as_zip(folder: Path, files: Files) -> Path:
    (folder / "class.zip").write_bytes(zipped(files))
    return folder / "class.zip"


def as_folder(folder: Path, files: Files) -> Path:
    for name, content in files.items():
        path = folder / "class" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_bytes(content))
    return folder / "class"


def _bytes(content: str | bytes | Files) -> bytes:
    if isinstance(content, dict):
        return zipped(content)
    return content.encode() if isinstance(content, str) else content


def answers(download: Download) -> dict[str, dict[str, str]]:
    """Rival copies are joined by ' or '."""
    return {
        student.label: {
            id: " or ".join(copy.text or copy.problem for copy in copies)
            for id, copies in student.answers.items()
        }
        for student in download.students
    }


def left_over(download: Download) -> list[tuple[str, str]]:
    """Each unmatched file's student, and the end of its name."""
    return sorted(
        (each.student, each.path.rpartition("/")[2].rpartition("_")[2])
        for each in download.unmatched
    )
