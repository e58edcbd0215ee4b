"""Gradebooks are written with a mark where a grade goes, so every other byte is compared too."""

import re
from collections.abc import Sequence

import pytest

from soapwort.assignments.gradebooks import Filled, read_gradebook
from soapwort.assignments.students import Student
from soapwort.base.errors import InvalidInput

Total = tuple[str, str, float | None]

# {before>after} is a cell before and after it is filled.
CHANGE = re.compile(r"\{([^>]*)>([^}]*)\}")
MOODLE = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified\n"
TEAMS = "Identifier,Full name,Status,Group,Marker,Grade,Maximum Grade,Can be changed,Modified\n"
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Sheet 1.1 (71),Sheet 11 (72),Final Score (2027)
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,20.00,(read only)
"Lee, Ann",1,2,ann,A,{},{},55.00
"""
ANN: list[Total] = [("Ann Lee", "1", 7.5)]


def fill(
    data: bytes,
    totals: Sequence[Total],
    title: str = "Sheet",
    column: str | None = None,
    maximum: float = 10,
) -> Filled:
    students = [(Student(f"{name}#{id}", name, id, {}), total) for name, id, total in totals]
    return read_gradebook(data, "grades.csv", title, column).filled(students, maximum)


def check(text: str, totals: Sequence[Total], encoding: str = "utf-8") -> tuple[str, ...]:
    before, after = (CHANGE.sub(side, text).encode(encoding) for side in (r"\1", r"\2"))
    filled = fill(before, totals)
    assert (filled.data, filled.count) == (after, len(CHANGE.findall(text)))
    assert fill(after, totals).data == after
    return filled.remarks


def worksheet(*names: str, grade: str = "", top: str = "10.00") -> str:
    """A name may bring its own cell of a grade, after a bar."""
    rows = [f"{name}|{grade}".split("|")[:2] for name in names]
    return MOODLE + "".join(
        f"Participant {n},{name},Submitted,{cell},{top},Yes,-\n"
        for n, (name, cell) in enumerate(rows, start=1)
    )


LAYOUTS = {
    "decimal comma": "ID,Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt\n"
    'Teilnehmer/in1,"Ann Lee",Abgegeben,{>"75,00"},"100,00",Ja,-\n',
    "semicolons": "sep=;\r\nId;Nom;Statut;Note;Max;Modifiable;Date\r\n"
    "Participant1;Ann Lee;Remis, en retard;{>15,00};20,000;Oui;-\r\n;;;;;;\r\n",
    "tabs, no last line end": "a\tb\tc\td\te\tf\tg\r參與者1\tAnn Lee\t已繳交\t{>7.50}\t10\t是\t-",
    "all quoted": MOODLE + '"مشارك 1","Ann Lee","مسلم",{"">"7.50"},"10.00","نعم","-"\n',
    "one grade for all": worksheet("Ann Lee|{10.00>7.50}", "Bo Ek", grade="10.00"),
    "a typed remark": worksheet("Ann Lee|{>7.50}", "Bo Ek|absent"),
    "numbers everywhere": "Id,Name,Phone,ID number,Status,Group,Marker,Grade,Max,Workflow,Can,"
    "Modified,Online text,Modified,Feedback\n"
    "Participant 1,Ann Lee,,40,Submitted,3,Bo Ek,{2>7.50},10,In marking,Yes,-,42,-,5\n",
    "line breaks": "Id,Name,Status,Grade,Max,Can,Modified,Online text,Modified,Feedback\n"
    'Participant 2,Bo Ek,Submitted,,10,Yes,-," a ""b"",\nParticipant 1,x\r\n----",-,"\n"\n'
    "Participant 1,Ann Lee,Submitted,{>7.50},10,Yes,-\n",
    "no full name": "Id,Status,Grade,Max,Can,Modified\nParticipant 1,Submitted,{>7.50},10,Yes,-\n",
    "Canvas, two names": "LastName;FirstName;ID;SIS Login ID;Section;Devoir (9);Score\n"
    "    Points possibles;;;;;20,00;(lecture seule)\nLee;Ann;1;2;A;{>15,00};\nEk;Bo;2;1;A;;\n",
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_only_the_grade_changes(text: str) -> None:
    check(text, ANN)


@pytest.mark.parametrize(
    ("mark", "encoding", "name", "id"),
    [
        ("\ufeff", "utf-8", "Zoë Müller", "1"),
        ("\ufeff", "utf-16-le", "Zoë Müller", "1"),
        ("\ufeff", "utf-16-be", "Zoë Müller", ""),
        ("", "cp1252", "Zoë Müller", "1"),
        ("", "cp1252", "Zoë Müller", ""),
        ("", "cp1251", "Анна Ли", "1"),
        ("", "shift_jis", "山田 表", "1"),
    ],
)
def test_the_encoding_is_kept(mark: str, encoding: str, name: str, id: str) -> None:
    check(mark + worksheet(name + "|{>7.50}", "Bo Ek"), [(name, id, 7.5)], encoding)


@pytest.mark.parametrize(
    ("total", "maximum", "top", "grade"),
    [
        (2, 3, "100", "66.67"),
        (1.005, 10, "10", "1.01"),
        (0, 10, "10", "0.00"),
        (12, 10, "10", "10.00"),
        (999.9, 1000, "1", "0.99"),
        (0.1 + 0.7, 0.8, "20", "20.00"),
        (10, 10, "6.667", "6.66"),
    ],
)
def test_scaling(total: float, maximum: float, top: str, grade: str) -> None:
    data = worksheet("Ann Lee", top=top).encode()
    filled = fill(data, [("Ann Lee", "1", total)], maximum=maximum)
    assert filled.data.decode() == worksheet("Ann Lee", grade=grade, top=top)


def test_a_sheet_without_points_gives_nobody_full_marks() -> None:
    with pytest.raises(InvalidInput, match="no points"):
        fill(worksheet("Ann Lee").encode(), [("Ann Lee", "1", 0)], maximum=0)


MATCHES: dict[str, tuple[str, list[Total], list[str]]] = {
    "by id": (
        worksheet("Ann Lee|{>1.00}", "Ann Lee|{>2.00}", "Bo O'Ek|{>3.00}", "Cy Fox"),
        [("Ann Lee", "2", 2), ("Ann Lee", "1", 1), ("bek Bo OEk", "3", 3), ("Di Wu", "9", 4)],
        ["Not filled (no row has their id): Di Wu#9.", "Left alone: 1 row with no submission."],
    ),
    "another person": (
        worksheet("Ann Lee|{>7.50}", "Bo Fox"),
        [*ANN, ("Cy Fox", "2", 2)],
        [
            "Not filled (the row with their id is for 'Bo Fox'): Cy Fox#2.",
            "Left alone: 1 row with no submission.",
        ],
    ),
    "blind zip": (worksheet("Ann Lee|{>1.00}"), [("Participant", "1", 1)], []),
    "blind zip in another language": (
        worksheet("Ann Lee|{>1.00}", "Bo Ek|{>2.00}"),
        [("Deelnemer", "1", 1), ("Deelnemer", "2", 2)],
        [],
    ),
    "by name": (
        worksheet("Łucja Müller|{>1.00}", "Bo Ek", "Ek Bo", "Cy Fox"),
        [("MULLER_lucja", "", 1), ("Bo Ek", "", 2), ("Cy Fox", "", 3), ("fox cy", "", 4)],
        [
            "Not filled (several rows have their name): Bo Ek#.",
            "Not filled (two submissions fit one row): Cy Fox#; fox cy#.",
        ],
    ),
    "teams": (
        TEAMS + "Participant 1,Ann Lee,Submitted,R&D_2,Di Wu,{>2.00},10,Yes,-\n"
        "Participant 2,Bo Ek,Submitted,A,Di Wu,{>1.00},10,Yes,-\n"
        "Participant 3,Cy Fox,Submitted,A,Di Wu,{>1.00},10,Yes,-\n"
        "Participant 4,Ed Ho,Submitted,C++,Di Wu,,10,Yes,-\n"
        "Participant 5,Flo Ng,Submitted,C#,Di Wu,,10,Yes,-\n",
        [("A", "1", 1), ("RD 2", "2", 2), ("C++", "3", 3)],
        ["Not filled (several groups have their name): C++#3."],
    ),
    "a marker is no team": (
        TEAMS + "Participant 1,Ann Lee,Submitted,A,Ann Lee,{>7.50},10,Yes,-\n"
        "Participant 2,Bo Ek,Submitted,A,Ann Lee,,10,Yes,-\n",
        ANN,
        ["Left alone: 1 row with no submission."],
    ),
    "locked, unsettled and replaced": (
        worksheet("Ann Lee|{3.00>7.50}", "Bo Ek|4.00", "Cy Fox|{5>5.00}")
        + "Participant 4,Di Wu,Submitted,,10.00,Nein,-\n",
        [*ANN, ("Bo Ek", "2", None), ("Cy Fox", "3", 5), ("Di Wu", "4", 6)],
        [
            "Not filled (the mark is not settled): Bo Ek#2.",
            "Not filled (locked): Participant 4, Di Wu.",
            "Replaced 1 grade: Participant 1, Ann Lee (3.00 by 7.50).",
            "Moodle may skip a grade that replaces another, unless you allow the upload to update "
            "records that have been modified more recently.",
        ],
    ),
    "Canvas": (
        "Student,ID,SIS Login ID,Section,Quiz (9)\n    Points Possible,,,,5.00\n"
        '"Müller, Zoë",1,z,A,{>1.00}\n"Ek, Bo",2,b,A,EX\n"Fox, Cy",3,c,A,N/A\n'
        '"Student, Test",4,t,A,\n',
        [("mllerzo", "1", 2), ("ekbo", "2", 2), ("foxcy", "3", 2)],
        [
            "Not filled (excused): Ek, Bo.",
            "Not filled (not assigned, or anonymous): Fox, Cy.",
            "The grades were scaled from 10 to 5 points.",
        ],
    ),
}


@pytest.mark.parametrize(("text", "totals", "remarks"), MATCHES.values(), ids=MATCHES)
def test_matching(text: str, totals: list[Total], remarks: list[str]) -> None:
    assert list(check(text, totals)) == remarks


@pytest.mark.parametrize(
    ("title", "column", "cells"),
    [
        ("SHEET 1-1", None, ("7.50", "")),
        ("sheet11", None, ("", "15.00")),
        ("Sheet 1.1", "Sheet 11", ("", "15.00")),
        ("Sheet 1.1", "Sheet 11 (72)", ("", "15.00")),
        ("Sheet 11", "6", ("7.50", "")),
    ],
)
def test_canvas_column(title: str, column: str | None, cells: tuple[str, str]) -> None:
    filled = fill(CANVAS.format("", "").encode(), ANN, title, column)
    assert filled.data.decode() == CANVAS.format(*cells)


EXPORT = CANVAS.format("", "")
REFUSALS: list[tuple[str | bytes, str | None, str]] = [
    (b"PK\x03\x04\x14\x00", None, "workbook (.xlsx"),
    (worksheet("Ann Lee").encode("utf-16-le"), None, "no byte-order mark"),
    (worksheet("Ann Lee").encode("utf-16")[:-1], None, "damaged"),
    (MOODLE, None, "has no students"),
    ("First name,Surname,Total\nAnn,Lee,3\n", None, "line 1, column 1: this is neither"),
    ("OrgDefinedId,Quiz Points Grade,End-of-Line Indicator\n#1,,#\n", None, "Brightspace"),
    (worksheet("Ann Lee", top='"Poor\nGood"'), None, "on a scale"),
    (worksheet("Ann Lee", grade="2", top='"1\n2\n3"'), None, "on a scale"),
    (worksheet("Ann Lee", top="0.00"), None, "line 2, column 34: the maximum of 'Grade' is '0.00'"),
    (worksheet("Ann Lee", top=""), None, "the same maximum"),
    (worksheet("Ann Lee") + "Mean,,,5\n", None, "line 3, column 1: 'Mean' is not an identifier"),
    (worksheet("Ann Lee"), "Status", "give --column 4 for 'Grade'"),
    (worksheet("Bo Ek"), None, "none of the students"),
    (worksheet("Ann Lee").replace(" 1", " 11"), None, "none of the students"),
    (EXPORT, None, "--column 6 for 'Sheet 1.1 (71)' or 7 for 'Sheet 11 (72)'"),
    (EXPORT, "8", "no column of grades is called '8'"),
    (EXPORT.replace("Sheet 11", "Sheet 1.1"), "Sheet 1.1", "more than one column"),
    (EXPORT.replace("Sheet 11", "Sheet").replace("20.00", "n/a"), None, "no grade fits"),
    (EXPORT.replace('"', ""), "6", "line 4, column 1: this row has 9 cells"),
    (EXPORT + "Ek,2\n", "6", "line 5, column 1: this row has 2 cells"),
    (re.sub(r" \(7.\)", "", EXPORT), None, "has no assignments"),
]


@pytest.mark.parametrize(("data", "column", "cause"), REFUSALS, ids=[row[2] for row in REFUSALS])
def test_refusals(data: str | bytes, column: str | None, cause: str) -> None:
    with pytest.raises(InvalidInput) as caught:
        fill(data.encode() if isinstance(data, str) else data, ANN, column=column)
    assert cause in f"{caught.value} {caught.value.diagnostics[0].hint}"
