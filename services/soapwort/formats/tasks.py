"""A program with semaphores. docs/semaphores.md has the notation.

    program = { declaration | task }
    task    = "Task" name ":" { statement | section } [ loop ] [ "end task" ]

Any statement that is not about semaphores is a step with no effect. So that a slip does not pass
for one, whatever looks like an operation or a branch and is not understood is an error.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, did_you_mean, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.formats.net_names import count_fault
from soapwort.formats.sheets import name_fault
from soapwort.formats.task_words import Phrase, phrases
from soapwort.models.semaphores.model import Program, Semaphore, Statement, Task

UNNAMED_SECTION = "critical section"
MOST_NESTED_SECTIONS = 20

_ENTRY = re.compile(
    r"(?P<name>\w++) ?(?:(?::?= ?new \w++ ?)?\( ?(?P<given>[^(),\s]++) ?(?:, ?\w++ ?)?\)"
    r"|:?= ?(?P<value>[^,\s]++))? ?(?:, ?|$)"
)
_BINARY = re.compile(r"(?:(?:private|public|static|final|var) )*+(?:binary|mutex)", re.IGNORECASE)
_OPERAND = re.compile(r"\( ?&?(\w++) ?[,)\[]|^(\w++) ?(?:[.\[]|:?=|\+\+|--)")
_WORDS = "write wait(s) or release(s), critical or critical NAME, and end task"


def read_program(source: Source, budget: Budget) -> tuple[Program, tuple[Diagnostic, ...]]:
    reader = _Reader(source, budget)
    for count, phrase in enumerate(phrases(source), 1):
        reader.read(phrase)
        budget.check("net_nodes", count + len(reader.semaphores))
    reader.end_task()
    if not reader.tasks:
        raise source.invalid("no-task", "there is no task", Span(0, 0), "start one with 'Task A:'")
    program = Program(reader.semaphores, list(reader.tasks.values()))
    return program, abridged(reader.warnings())


@dataclass(slots=True)
class _Draft:
    """The task being read. `blocks` are its heading, and the loop and sections now open in it."""

    name: str
    blocks: list[Phrase]
    statements: list[Statement] = field(default_factory=list)
    loop: int | None = None
    looped: bool = False


class _Reader:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.source = source
        self._budget = budget
        self.semaphores: list[Semaphore] = []
        self.tasks: dict[str, Task] = {}
        self._numbers: dict[str, int] = {}
        self._task: _Draft | None = None
        self._previous: Phrase | None = None
        # For each section, where each task first marks it.
        self._marks: dict[str, dict[str, Span]] = {}

    def read(self, phrase: Phrase) -> None:
        if phrase.kind == "declaration":
            self._declare(phrase)
        elif phrase.kind == "task":
            self._start_task(phrase)
        elif self._task:
            self._read_in(self._task, phrase)
        elif phrase.kind != "critical" or self.tasks:  # A file's title may be "# Critical section".
            hint = "declare semaphores as 'Semaphore s = 1', and start a task with 'Task A:'"
            raise self._invalid(f"{quoted(phrase.text)} is outside any task", phrase, hint)
        self._previous = phrase

    def _declare(self, phrase: Phrase) -> None:
        binary, at = bool(_BINARY.match(phrase.text)), 0
        while at < len(phrase.name):
            entry = _ENTRY.match(phrase.name, at)
            if not entry:
                hint = "write 'Semaphore a = 1, b = 0', with a name for each and no arrays"
                raise self._invalid("this declaration cannot be read", phrase, hint)
            name, value, at = entry["name"], entry["given"] or entry["value"] or "1", entry.end()
            if fault := name_fault(name) or count_fault(value, "value"):
                raise self._invalid(fault, phrase)
            if name in self._numbers:
                raise self._invalid(f"the semaphore {quoted(name)} is declared twice", phrase)
            if binary and int(value) > 1:
                raise self._invalid(f"{quoted(name)} is binary, so it starts at 0 or 1", phrase)
            self._numbers[name] = len(self.semaphores)
            self.semaphores.append(Semaphore(name, int(value), binary))
            self._budget.check("net_nodes", len(self.semaphores))

    def _start_task(self, phrase: Phrase) -> None:
        self.end_task()
        if phrase.name in self.tasks:
            raise self._invalid(f"two tasks are named {quoted(phrase.name)}", phrase)
        self._task = _Draft(phrase.name, [phrase])

    def _read_in(self, task: _Draft, phrase: Phrase) -> None:
        match phrase.kind:
            case "brace":
                if self._previous is not task.blocks[-1]:
                    raise self._invalid("this opens no task, loop or critical section", phrase)
            case "end" | "end_loop" | "end_section":
                self._close(task, phrase)
            case "end_task":
                self.end_task()
            case "loop":
                self._open_loop(task, phrase)
            case "section":
                if len(task.blocks) > MOST_NESTED_SECTIONS:
                    raise self._invalid("critical sections are nested too deeply", phrase)
                task.blocks.append(phrase)
            case "branch":
                message = f"{quoted(phrase.text)} is not supported: tasks have no conditions"
                raise self._invalid(
                    message, phrase, "only an endless loop is, as 'loop … end loop'"
                )
            case _:
                self._add(task, phrase)

    def _open_loop(self, task: _Draft, phrase: Phrase) -> None:
        if task.looped and phrase.text.lower().startswith("while"):
            return  # It is the end of do { … } while (true).
        if task.loop is not None:
            raise self._invalid("a task can have only one loop, since a loop never ends", phrase)
        task.loop = len(task.statements)
        task.blocks.append(phrase)

    def _close(self, task: _Draft, phrase: Phrase) -> None:
        block = task.blocks[-1]
        if phrase.kind not in ("end", f"end_{block.kind}"):
            message = f"{quoted(phrase.text)} does not close {quoted(block.text)}"
            raise self._invalid(message, phrase)
        if block.kind == "task":
            self.end_task()
            return
        # A task must have somewhere to stand in a section, even an empty one.
        if (
            block.kind == "section"
            and self._previous
            and self._previous.kind in ("section", "brace")
        ):
            self._add(task, phrase)
        task.looped |= task.blocks.pop().kind == "loop"

    def _add(self, task: _Draft, phrase: Phrase) -> None:
        if task.looped:
            raise self._invalid(
                "this is never reached, since the loop before it never ends", phrase
            )
        operands = (inner or first for inner, first in _OPERAND.findall(phrase.text))
        if phrase.kind == "unclear" or (phrase.kind == "other" and self._numbers.keys() & operands):
            raise self._invalid(f"{quoted(phrase.text)} is not understood", phrase, _WORDS)
        marks = [each for each in (*task.blocks, phrase) if each.kind in ("section", "critical")]
        sections = {each.name or UNNAMED_SECTION: each.span for each in marks}
        for name, span in sections.items():
            self._marks.setdefault(name, {}).setdefault(task.name, span)
        statement = Statement(
            phrase.text,
            line=self.source.locate(phrase.span.start)[0],
            waits=self._semaphore(phrase) if phrase.kind == "wait" else None,
            releases=self._semaphore(phrase) if phrase.kind == "release" else None,
            sections=tuple(sections),
        )
        task.statements.append(statement)

    def _semaphore(self, phrase: Phrase) -> int:
        if phrase.name not in self._numbers:
            declare = f"declare it first, as 'Semaphore {phrase.name} = 1'"
            message = f"no semaphore is named {quoted(phrase.name)}"
            hint = did_you_mean(phrase.name, self._numbers) or declare
            raise self.source.invalid("unknown-semaphore", message, phrase.span, hint)
        return self._numbers[phrase.name]

    def end_task(self) -> None:
        task, self._task = self._task, None
        if task is None:
            return
        for block in task.blocks:
            if block.kind == "section":
                raise self._invalid("this section is not closed", block, "add 'end critical'")
        if task.loop == len(task.statements):
            raise self._invalid(f"the loop of {quoted(task.name)} is empty", task.blocks[-1])
        self.tasks[task.name] = Task(task.name, task.statements, task.loop)

    def warnings(self) -> Iterator[Diagnostic]:
        for name, marks in self._marks.items():
            if len(marks) == 1:
                ((task, span),) = marks.items()
                message = f"only {quoted(task)} enters {quoted(name)}, so no two tasks meet there"
                hint = "sections exclude each other if they have the same name"
                yield self.source.warning("lone-section", message, span, hint)

    def _invalid(self, message: str, phrase: Phrase, hint: str | None = None) -> InvalidInput:
        return self.source.invalid("task-syntax", message, phrase.span, hint)
