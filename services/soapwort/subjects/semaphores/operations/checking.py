"""Whether tasks can deadlock, or meet in a critical section, with an interleaving that shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import TRACE_STEPS, Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded
from soapwort.base.source import Source
from soapwort.base.wire import Attribute, Help, Long
from soapwort.drawing.writers import Picture, PictureFormat
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.petri.algorithms import model
from soapwort.subjects.petri.algorithms.behaviour import Behaviour, any_of
from soapwort.subjects.petri.limits import MARKINGS
from soapwort.subjects.petri.operations.nets import Answer, answer, limit_warnings, net_picture
from soapwort.subjects.semaphores.algorithms.model import Statement, Task
from soapwort.subjects.semaphores.algorithms.translation import Translation
from soapwort.subjects.semaphores.readers.tasks import UNNAMED_SECTION, read_program
from soapwort.text.tidied import tidied


class SemaphoreSpec(NamedTuple):
    """A semaphore as it was read, with its initial value."""

    name: Attribute[str]
    value: Attribute[Long]
    binary: Attribute[bool]


class TaskStep(NamedTuple):
    """A task's statement."""

    task: Attribute[str]
    line: Attribute[int]
    statement: Attribute[str]
    semaphore: Annotated[Attribute[str | None], Help("The one that it waits on or releases.")] = (
        None
    )
    value: Annotated[
        Attribute[Long | None], Help("The semaphore's value afterwards, if the statement was run.")
    ] = None


@dataclass(frozen=True, slots=True)
class Interleaving:
    """An order of steps that leads to a deadlock, or to two tasks in one critical section."""

    length: Attribute[int]
    section: Annotated[
        Attribute[str | None],
        Help("The critical section that the culprits are in. If absent, they wait for ever."),
    ] = None
    steps: Annotated[tuple[TaskStep, ...], Help("The statements run, from the start.")] = ()
    culprits: Annotated[
        tuple[TaskStep, ...], Help("The tasks that are then at fault, each at its next statement.")
    ] = ()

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
    """Two answers, with a shortest interleaving for each yes."""

    deadlock: Annotated[
        Answer,
        Help("Whether some task can wait for ever, whatever the others do: yes, no or unknown."),
    ]
    overlap: Annotated[
        Answer, Help("Whether two tasks can be in one of the `sections`: yes, no or unknown.")
    ]
    states: Annotated[
        int | None, Help("How many states the program has. Absent unless all were counted.")
    ] = None
    semaphores: tuple[SemaphoreSpec, ...] = ()
    tasks: tuple[str, ...] = ()
    sections: Annotated[tuple[str, ...], Help("The names of the critical sections.")] = ()
    deadlock_witness: Interleaving | None = None
    overlap_witness: Interleaving | None = None
    picture: Picture = None
    handout: HandoutText = None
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
    program: Annotated[
        str,
        Help(
            "A program that declares semaphores, and tasks that use wait and release, or P and V."
        ),
    ],
    export: Annotated[PictureFormat | None, Help("Also draw the program as a Petri net.")] = None,
    handout: Handout = None,
) -> CheckResult:
    """Say whether tasks can deadlock, and whether two can be in a critical section at once.

    Example: soapwort semaphores check examples/semaphores/deadlock.sem
    """
    parsed, warnings = read_program(tidied(Source(program, "program")), budget)
    translation = Translation(parsed)
    net = translation.net
    behaviour = Behaviour(net, budget)
    stalls = [behaviour.loses(transitions) for transitions in translation.task_transitions]
    meetings = [behaviour.covers({place: 2}) for place in translation.sections.values()]
    deadlock, overlap = any_of(stalls), any_of(meetings)
    limit = _limit_exceeded(behaviour)
    has_answer = behaviour.bounded is not None or deadlock.possible or overlap.possible
    if limit and not has_answer:
        raise limit
    witnesses = _Witnesses(translation, behaviour)
    result = CheckResult(
        answer(deadlock.possible),
        answer(overlap.possible),
        states=len(behaviour.search.markings) if behaviour.bounded else None,
        semaphores=tuple(SemaphoreSpec(*each) for each in parsed.semaphores),
        tasks=tuple(each.name for each in parsed.tasks),
        sections=tuple(translation.sections),
        deadlock_witness=None if deadlock.marking is None else witnesses.deadlock(deadlock.marking),
        overlap_witness=None if overlap.marking is None else witnesses.overlap(overlap.marking),
        picture=net_picture(net, net.initial, export, budget) if export else None,
        diagnostics=(*warnings, *limit_warnings(limit)),
    )
    return with_handout(result, handout, budget)


def _limit_exceeded(behaviour: Behaviour) -> LimitExceeded | None:
    """The net's markings are the program's states, and its author knows only those."""
    if behaviour.limit and behaviour.limit.limit == MARKINGS.name:
        return behaviour.budget.exceeded(MARKINGS, "the program has more than {} states to explore")
    return behaviour.limit


class _Witnesses:
    """Turns a marking of the net into the interleaving of statements that leads to it."""

    def __init__(self, translation: Translation, behaviour: Behaviour) -> None:
        self._translation = translation
        self._behaviour = behaviour

    def deadlock(self, marking: int) -> Interleaving:
        future = self._behaviour.futures[marking]
        stuck = [not future & transitions for transitions in self._translation.task_transitions]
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
        excess = "the interleaving has more than {} steps"
        self._behaviour.budget.check(TRACE_STEPS, len(sequence), excess)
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
