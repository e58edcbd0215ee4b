"""What a class handed in, once its files have been matched to students and questions."""

from collections.abc import Mapping
from dataclasses import dataclass

# In a student's files, it holds the name for which their variants were made.
VARIANT_FILE = "variant.txt"


@dataclass(frozen=True, slots=True)
class Copy:
    """One answer to one question. It has a `text`, or else the `problem` that left it without."""

    path: str  # Within the download, as the overrides file names it.
    text: str = ""
    problem: str = ""


@dataclass(frozen=True, slots=True)
class Student:
    """`label` is their row in the grades, and is unique. `name` and `id` are the platform's."""

    label: str
    name: str
    id: str  # Empty in a plain folder.
    # By the question's id. A missing answer has no entry, and rival copies are all there.
    answers: Mapping[str, tuple[Copy, ...]]
    is_late: bool = False
    variant_name: str = ""


@dataclass(frozen=True, slots=True)
class Unmatched:
    """A file that answers no question. `student` is a label, or empty if the file is nobody's."""

    path: str
    student: str
    reason: str


@dataclass(frozen=True, slots=True)
class Download:
    students: tuple[Student, ...]
    unmatched: tuple[Unmatched, ...] = ()
    # Points that the teacher has given in the overrides file, by label and question.
    points: Mapping[tuple[str, str], float] | None = None
