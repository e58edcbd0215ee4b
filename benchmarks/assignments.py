"""Grade a Moodle zip of JFLAP files with `soapwort assignment grade`, for 300 and 3,000 students.

The sheet has 25 questions on DFAs of 4 to 8 states. Every file differs, as drawings do, so none is
marked from another's result. Half have no arrow redrawn, a third have one, and the rest three. The
peer is automata-lib, in a loop on one core that only tells right from wrong.
"""

import csv
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from automata.fa.dfa import DFA
from harness import print_table
from lxml import etree

QUESTIONS = 25
MISTAKES = (0, 0, 0, 1, 1, 3)


class Machine(NamedTuple):
    """State 0 is the start, and state n goes to moves[n][0] on a, and to moves[n][1] on b."""

    moves: list[list[int]]
    accepting: set[int]


def model(chance: Random) -> Machine:
    size = chance.randint(4, 8)
    moves = [[(state + 1) % size, chance.randrange(size)] for state in range(size)]
    return Machine(moves, set(chance.sample(range(size), size // 2)))


def answer(right: Machine, chance: Random) -> Machine:
    moves = [list(row) for row in right.moves]
    for _ in range(chance.choice(MISTAKES)):
        chance.choice(moves)[chance.randrange(2)] = chance.randrange(len(moves))
    return Machine(moves, right.accepting)


def jflap(machine: Machine, chance: Random) -> str:
    def elements() -> Iterator[str]:
        for state, row in enumerate(machine.moves):
            flags = "<initial/>" * (state == 0) + "<final/>" * (state in machine.accepting)
            place = f"<x>{chance.randrange(900)}.0</x><y>{chance.randrange(900)}.0</y>"
            yield f'<state id="{state}" name="q{state}">{place}{flags}</state>'
            for letter, target in zip("ab", row, strict=True):
                ends = f"<from>{state}</from><to>{target}</to>"
                yield f"<transition>{ends}<read>{letter}</read></transition>"

    body = "\n".join(elements())
    return f"<structure><type>fa</type><automaton>\n{body}\n</automaton></structure>\n"


def write_class(folder: Path, students: int) -> None:
    chance = Random(1)
    models = {f"q{number:02}": model(chance) for number in range(1, QUESTIONS + 1)}
    question = '[[question]]\nid = "{0}"\nkind = "regular"\nfile = "{0}.jff"\nrequire = "dfa"\n'
    (folder / "sheet.toml").write_text("".join(map(question.format, models)))
    for id, machine in models.items():
        (folder / f"{id}.jff").write_text(jflap(machine, chance))
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for student in range(students):
            own = f"Made-up Student_{1000 + student}_assignsubmission_file"
            for id, machine in models.items():
                text = jflap(answer(machine, chance), chance)
                archive.writestr(f"{own}/STUDENT_L01_{id}.jff", text)


def ours(folder: Path) -> int:
    """The whole command, with its pages and its report. It returns how many answers are right."""
    command = [sys.executable, "-m", "soapwort", "assignment", "grade", "sheet.toml", "class.zip"]
    subprocess.run([*command, "--out", "grades.csv"], cwd=folder, check=True, capture_output=True)
    with (folder / "grades.csv").open(encoding="utf-8-sig") as file:
        return sum(row[1:-1].count("1") for row in csv.reader(file))


def peers_dfa(data: bytes) -> DFA:
    root = etree.fromstring(data)
    moves: dict[str, dict[str, str]] = {each.attrib["id"]: {} for each in root.iter("state")}
    for each in root.iter("transition"):
        moves[each.findtext("from", "")][each.findtext("read", "")] = each.findtext("to", "")
    finals = {each.attrib["id"] for each in root.iterfind(".//state[final]")}
    return DFA(
        states=set(moves),
        input_symbols={"a", "b"},
        transitions=moves,
        initial_state="0",
        final_states=finals,
    )


def peer(folder: Path) -> int:
    models = {path.stem: peers_dfa(path.read_bytes()) for path in folder.glob("*.jff")}
    with zipfile.ZipFile(folder / "class.zip") as archive:
        files = ((name[-7:-4], archive.read(name)) for name in archive.namelist())
        return sum(peers_dfa(data) == models[id] for id, data in files)


def rows() -> Iterator[list[str]]:
    for students in map(int, sys.argv[1:] or (300, 3_000)):
        with tempfile.TemporaryDirectory() as name:
            write_class(Path(name), students)
            counts, seconds = [], []
            for grade in (ours, peer):
                start = time.perf_counter()
                counts.append(grade(Path(name)))
                seconds.append(time.perf_counter() - start)
        assert counts[0] == counts[1], counts
        times = [f"{each:.1f} s" for each in seconds]
        yield [f"{students:,}", f"{counts[0]:,}", *times, f"{seconds[0] / seconds[1]:.1f}×"]


if __name__ == "__main__":
    print_table(["Students", "Right answers", "Soapwort", "automata-lib", "Ratio"], rows())
