"""Whether tasks can deadlock, or meet in a critical section, with an interleaving that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import TRACE_STEPS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Long
from soapwort.drawing.writers import PictureFormat
from soapwort.reports.report import Report, counted, with_handout
from soapwort.reports.tables import Markup, Table
from soapwort.subjects.petri.algorithms import model
from soapwort.subjects.petri.algorithms.behaviour import Behaviour, Finding
from soapwort.subjects.petri.operations.nets import Answer, answer, limit_warnings, net_picture
from soapwort.subjects.semaphores.algorithms.model import Statement, Task
from soapwort.subjects.semaphores.algorithms.translation import Translation
from soapwort.subjects.semaphores.readers.tasks import UNNAMED_SECTION, read_program
from soapwort.text.tidied import tidied


class SemaphoreSpec(NamedTuple):
    """A semaphore as it was read, with its first value."""

    name: Attribute[str]
    value: Attribute[Long]
    binary: Attribute[bool]


class TaskStep(NamedTuple):
    """A task's statement. `value` is that of its semaphore afterwards, once it has been run."""

    task: Attribute[str]
    line: Attribute[int]
    statement: Attribute[str]
    semaphore: Attribute[str | None] = None
    value: Attribute[Long | None] = None


@dataclass(frozen=True, slots=True)
class Interleaving:
    """`steps` run from the start. `culprits` are the tasks then at fault, at their next statement.

    They are in the critical `section` together or, if there is none, they wait for ever.
    """

    length: Attribute[int]
    section: Attribute[str | None] = None
    steps: tuple[TaskStep, ...] = ()
    culprits: tuple[TaskStep, ...] = ()

    def parts(self) -> list[str | Table]:
        rows = [
            (str(number), task, str(line), text, f"{semaphore} = {value}" if semaphore else "")
            for number, (task, line, text, semaphore, value) in enumerate(self.steps, 1)
        ]
        table = [Table("", ("Step", "Task", "Line", "Statement", "Then"), rows)] if rows else []
        section = "the critical section" if self.section == UNNAMED_SECTION else self.section
        fault = f"is in {section}" if section else "waits for ever"
        return [
            *table,
            *(f"{c.task} {fault}, at line {c.line}: {c.statement}" for c in self.culprits),
        ]


@dataclass(frozen=True, slots=True)
class CheckResult:
    """`deadlock` and `overlap` are yes, no or unknown, and each yes has a shortest interleaving.

    A deadlock leaves some task waiting for ever, whatever the others do. An overlap has two tasks
    in one of the `sections`. `states` is absent unless all were counted.
    """

    deadlock: Answer
    overlap: Answer
    states: int | None = None
    semaphores: tuple[SemaphoreSpec, ...] = ()
    tasks: tuple[str, ...] = ()
    sections: tuple[str, ...] = ()
    deadlock_witness: Interleaving | None = None
    overlap_witness: Interleaving | None = None
    picture: str | None = None
    handout: str | None = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        values = ", ".join(f"{each.name} = {each.value}" for each in self.semaphores) or "none"
        states = f" {counted(self.states, 'state')}." if self.states else ""
        parts: list[str | Table] = [
            f"Tasks: {', '.join(self.tasks)}. Semaphores: {values}.{states}"
        ]
        parts += _verdict(_DEADLOCK[self.deadlock], self.deadlock_witness)
        overlap = _OVERLAP[self.overlap] if self.sections else "No critical section is marked."
        parts += _verdict(overlap, self.overlap_witness)
        return Report(parts, self.deadlock == self.overlap == "no", self.picture)


_DEADLOCK = {
    "yes": "The tasks can deadlock",
    "no": "No deadlock.",
    "unknown": "Whether the tasks can deadlock is unknown.",
}
_OVERLAP = {
    "yes": "Two tasks can be in a critical section at once",
    "no": "No two tasks are ever in a critical section at once.",
    "unknown": "Whether two tasks can be in a critical section at once is unknown.",
}


def _verdict(sentence: str, witness: Interleaving | None) -> list[str | Table]:
    if witness:
        when = f"after {counted(witness.length, 'step')}" if witness.length else "at the start"
        return [f"{sentence}, {when}:", *witness.parts()]
    return [sentence if sentence.endswith(".") else f"{sentence}, further than the search went."]


def check(
    budget: Budget,
    program: str,
    export: PictureFormat | None = None,
    handout: Markup | None = None,
) -> CheckResult:
    """Say whether tasks can deadlock, and whether two can be in a critical section at once.

    `program` declares semaphores, and tasks that use wait and release, or P and V. `export` draws
    it as a Petri net.

    Example: soapwort semaphores check examples/semaphores/deadlock.sem
    """
    read, warnings = read_program(tidied(Source(program, "program")), budget)
    translation = Translation(read)
    net = translation.net
    behaviour = Behaviour(net, budget)
    stalls = [behaviour.loses(moves) for moves in translation.moves]
    meetings = [behaviour.covers({place: 2}) for place in translation.sections.values()]
    deadlock, overlap = _any(stalls), _any(meetings)
    if (
        behaviour.limit
        and behaviour.bounded is None
        and not (deadlock.possible or overlap.possible)
    ):
        raise behaviour.limit
    witnesses = _Witnesses(translation, behaviour)
    result = CheckResult(
        answer(deadlock.possible),
        answer(overlap.possible),
        states=len(behaviour.search.markings) if behaviour.bounded else None,
        semaphores=tuple(SemaphoreSpec(*each) for each in read.semaphores),
        tasks=tuple(each.name for each in read.tasks),
        sections=tuple(translation.sections),
        deadlock_witness=None if deadlock.marking is None else witnesses.deadlock(deadlock.marking),
        overlap_witness=None if overlap.marking is None else witnesses.overlap(overlap.marking),
        picture=net_picture(net, net.initial, export, budget) if export else None,
        diagnostics=(*warnings, *limit_warnings(behaviour)),
    )
    return with_handout(result, handout, budget)


def _any(findings: Sequence[Finding]) -> Finding:
    """Can one of these happen? Markings are numbered by distance, so the least is the nearest."""
    nearest = min((each.marking for each in findings if each.marking is not None), default=None)
    answers = {each.possible for each in findings}
    return Finding(True if True in answers else None if None in answers else False, nearest)


class _Witnesses:
    """Tells markings of the net in the program's words."""

    def __init__(self, translation: Translation, behaviour: Behaviour) -> None:
        self._translation = translation
        self._behaviour = behaviour

    def deadlock(self, marking: int) -> Interleaving:
        future = self._behaviour.futures[marking]
        stuck = [not future & moves for moves in self._translation.moves]
        culprits = [step for task, step, _ in self._waiting(marking) if stuck[task]]
        return self._interleaving(marking, None, culprits)

    def overlap(self, marking: int) -> Interleaving:
        tokens = self._behaviour.marking(marking)
        section = next(name for name, at in self._translation.sections.items() if tokens[at] > 1)
        culprits = [step for _, step, inside in self._waiting(marking) if section in inside]
        return self._interleaving(marking, section, culprits)

    def _waiting(self, marking: int) -> Iterator[tuple[int, TaskStep, Sequence[str]]]:
        """Each task that has not ended, its next statement, and the sections that it is in."""
        statements = self._translation.next_statements(self._behaviour.marking(marking))
        for number, statement in enumerate(statements):
            if statement:
                task = self._translation.program.tasks[number]
                yield number, self._step(task, statement, None), statement.sections

    def _interleaving(
        self, marking: int, section: str | None, culprits: Sequence[TaskStep]
    ) -> Interleaving:
        net, sequence = self._translation.net, self._behaviour.search.sequence(marking)
        self._behaviour.budget.check(TRACE_STEPS, len(sequence))
        tokens, steps = list(net.initial), []
        for transition in sequence:
            model.fire(net.transitions[transition], tokens)
            task, statement = self._translation.origins[transition]
            assert statement, "a task that has ended changes nothing, so it is on no shortest path"
            steps.append(self._step(task, statement, tokens))
        return Interleaving(len(steps), section, tuple(steps), tuple(culprits))

    def _step(self, task: Task, statement: Statement, tokens: Sequence[int] | None) -> TaskStep:
        used = statement.releases if statement.waits is None else statement.waits
        if used is None:
            return TaskStep(task.name, statement.line, statement.text)
        name = self._translation.program.semaphores[used].name
        value = None if tokens is None else tokens[used]
        return TaskStep(task.name, statement.line, statement.text, name, value)
