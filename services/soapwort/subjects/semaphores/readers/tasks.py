"""A program with semaphores. docs/subjects/semaphores.md has the notation.

    program = { declaration | task }
    task    = "Task" name ":" { statement | section } [ loop ] [ "end task" ]

Any other statement is work: a step with no effect. So that nothing else passes for work, whatever
may be an operation, a section, a heading or a change in the flow of control is an error.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, abridged, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.subjects.petri.limits import NET_NODES
from soapwort.subjects.semaphores.algorithms.model import Program, Statement, Task
from soapwort.subjects.semaphores.readers.declarations import Declarations
from soapwort.subjects.semaphores.readers.phrases import GLUED_OPERATION, Phrase, phrases

UNNAMED_SECTION = "critical section"
_MAX_NESTED_SECTIONS = 20

_DECLARATIONS = ("declaration", "declarations")
_OPERATIONS = ("wait", "release")
_WORD = re.compile(r"\w+")
# The s of "user's" and the a of "eat a meal" name no semaphore, though that of "grab a first" does.
_ONLY_GRAMMAR = re.compile(
    r"(?<=\w)['’][st]\b|(?<=\w )a (?!(?:and|or|then|first|again|once|twice|too|now|for|to|by"
    r"|with|up|down|back|lock|mutex|sem\w*|token|permit)\b)(?=[^\W\d]{2})"
)
_ASSIGNMENT = re.compile(r"(\w++) ?:?= ?(\S++)")
_SECTION = re.compile(r"critical|critique|критическ|\bcs(?:\b|[0-9_])", re.IGNORECASE)
_NO_SECTION = re.compile(r"(?:\b|_)(?:non|not|outside|hors|не|вне)[ _-]?(?:crit|крит|cs)", re.I)
_CONTROL = re.compile(
    r"\b(?:if|unless|until|goto|forever|synchronized|notify(?:_?all)?|pthread_(?:join|create)"
    r"|(?:pthread_)?(?:cond|barrier)_\w++)\b|\.join\s*+\(\s*+\)|\bfork\s*+\(\s*+\)|:$",
    re.IGNORECASE,
)
_TASK_VERBS = {"start", "run", "call", "spawn", "fork", "join", "wake", "wakeup", "resume", "kill"}
_HINT = 'write wait(s), release(s), critical or end task; put plain work "in quotes"'


def read_program(source: Source, budget: Budget) -> tuple[Program, tuple[Diagnostic, ...]]:
    found: list[Phrase] = []
    for phrase in phrases(source):
        found.append(phrase)
        budget.check(NET_NODES, len(found), "the program has more than {} statements")
    declared = Declarations(source, budget)
    for phrase in found:
        if phrase.kind in _DECLARATIONS:
            declared.declare(phrase)
    size = len(found) + len(declared.semaphores)
    budget.check(NET_NODES, size, "the program has more than {} statements and semaphores")
    reader = _Reader(source, declared, found)
    for phrase in found:
        reader.read(phrase)
    reader.end_task()
    if not reader.tasks:
        raise source.invalid("no-task", "there is no task", Span(0, 0), "start one with 'Task A:'")
    program = Program(declared.semaphores, list(reader.tasks.values()))
    return program, abridged(list(reader.lone_sections()))


@dataclass(slots=True)
class _Draft:
    """The task being read. `blocks` are its heading, and the loop and sections now open in it."""

    name: str
    blocks: list[Phrase]
    statements: list[Statement] = field(default_factory=list)
    loop: int | None = None
    is_loop_closed: bool = False


class _Reader:
    def __init__(self, source: Source, declared: Declarations, found: Sequence[Phrase]) -> None:
        self.source = source
        self.tasks: dict[str, Task] = {}
        self._declared = declared
        self._spellings = {_spelling(name): name for name in declared.numbers}
        self._task_names = {each.name for each in found if each.kind == "task"}
        operations = (each for each in found if each.kind in _OPERATIONS)
        self._verbs = {each.word for each in operations if each.name in declared.numbers}
        self._task: _Draft | None = None
        self._previous: Phrase | None = None
        # For each section, where each task first marks it.
        self._marks: dict[str, dict[str, Span]] = {}

    def read(self, phrase: Phrase) -> None:
        phrase = phrase._replace(kind=self._kind(phrase))
        if phrase.kind == "task":
            self._start_task(phrase)
        elif self._task:
            self._read_in(self._task, phrase)
        else:
            self._read_outside(phrase)
        self._previous = phrase

    def _kind(self, phrase: Phrase) -> str:
        """Settles the phrases whose meaning depends on the rest of the program."""
        if phrase.everyday and phrase.word not in self._verbs:
            return "work"
        if self._task is None:
            return "task" if phrase.kind == "task_or_work" else phrase.kind
        heading, block = self._task.blocks[0], self._task.blocks[-1]
        if phrase.kind == "done":
            return "end_loop" if block.text.lower().endswith(("do", "faire")) else "work"
        if phrase.text.lower() == "forever" and block.text.lower() == "repeat":
            return "end_loop"
        if phrase.kind == "task_or_work":
            return self._task_or_work(phrase, heading)
        return phrase.kind

    def _task_or_work(self, phrase: Phrase, heading: Phrase) -> str:
        """'Process B' starts a task, and 'process item' is work."""
        alike = phrase.text.lower().split()[0] == heading.text.lower().split()[0]
        if alike and not phrase.name[0].islower():
            return "task"
        if phrase.name[0].islower() and (not alike or phrase.indent > heading.indent):
            return "work"
        message = f"{quoted(phrase.text)} may start a task, or be a step of {quoted(heading.name)}"
        raise self._invalid(message, phrase, 'end a heading with a colon; put work "in quotes"')

    def _read_outside(self, phrase: Phrase) -> None:
        assignment = _ASSIGNMENT.fullmatch(phrase.text)
        # A file's title may be "# Critical section".
        is_title = phrase.kind == "critical" and not self.tasks
        if phrase.kind == "initial":
            self._declared.initialise(phrase)
        elif phrase.kind == "work" and assignment and assignment[1] in self._declared.numbers:
            self._declared.initialise(phrase._replace(name=assignment[1], value=assignment[2]))
        elif phrase.kind not in _DECLARATIONS and not is_title:
            hint = "declare semaphores as 'Semaphore s = 1', and start a task with 'Task A:'"
            raise self._invalid(f"{quoted(phrase.text)} is outside any task", phrase, hint)

    def _start_task(self, phrase: Phrase) -> None:
        if self._previous and self._previous.kind == "task" and self._follows_on_the_line(phrase):
            message = "tasks that stand side by side are not supported"
            raise self._invalid(message, phrase, "write one below the other")
        self.end_task()
        if phrase.name in self.tasks:
            raise self._invalid(f"two tasks are named {quoted(phrase.name)}", phrase)
        self._task = _Draft(phrase.name, [phrase])

    def _follows_on_the_line(self, phrase: Phrase) -> bool:
        """Whether only blanks on one line separate it from the phrase before."""
        start = self._previous.span.end if self._previous else 0
        return not self.source.text[start : phrase.span.start].strip(" \t")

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
                if len(task.blocks) > _MAX_NESTED_SECTIONS:
                    raise self._invalid("critical sections are nested too deeply", phrase)
                task.blocks.append(phrase)
            case "branch":
                text = quoted(phrase.text)
                message = f"{text} is not supported: tasks have no conditions or jumps"
                hint = "only an endless loop is, as 'loop … end loop'"
                raise self._invalid(message, phrase, hint)
            case "declaration" | "declarations":
                if phrase.word in self._spellings:  # As in "mutex lock".
                    raise self._invalid(f"{quoted(phrase.text)} is not understood", phrase, _HINT)
            case _:
                self._add(task, phrase)

    def _open_loop(self, task: _Draft, phrase: Phrase) -> None:
        if task.is_loop_closed and phrase.text.lower().startswith("while"):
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
        is_empty = self._previous and self._previous.kind in ("section", "brace")
        if block.kind == "section" and is_empty:
            self._add(task, phrase)
        task.blocks.pop()
        if block.kind == "loop":
            task.is_loop_closed = True

    def _add(self, task: _Draft, phrase: Phrase) -> None:
        if task.is_loop_closed or self._is_after_indented_loop(task, phrase):
            message = "this is never reached, since the loop before it never ends"
            raise self._invalid(message, phrase)
        if phrase.kind in ("unclear", "initial"):
            raise self._invalid(f"{quoted(phrase.text)} is not understood", phrase, _HINT)
        if phrase.kind == "work" and (reason := self._why_not_work(task, phrase)):
            raise self._invalid(f"{quoted(phrase.text)} is not understood: {reason}", phrase, _HINT)
        marks = [each for each in (*task.blocks, phrase) if each.kind in ("section", "critical")]
        sections = {each.name or UNNAMED_SECTION: each.span for each in marks}
        for name, span in sections.items():
            self._marks.setdefault(name, {}).setdefault(task.name, span)
        statement = Statement(
            phrase.text,
            line=self.source.locate(phrase.span.start)[0],
            waits=self._declared.number_of(phrase) if phrase.kind == "wait" else None,
            releases=self._declared.number_of(phrase) if phrase.kind == "release" else None,
            sections=tuple(sections),
        )
        task.statements.append(statement)

    def _is_after_indented_loop(self, task: _Draft, phrase: Phrase) -> bool:
        loop = task.blocks[-1]
        if loop.kind != "loop" or not loop.text.endswith(":") or self._previous is None:
            return False
        return phrase.indent <= loop.indent < self._previous.indent

    def _why_not_work(self, task: _Draft, phrase: Phrase) -> str | None:
        """Why a statement may be more than work."""
        words = _WORD.findall(_ONLY_GRAMMAR.sub("", phrase.bare))
        glued = [found["name"] for found in map(GLUED_OPERATION.fullmatch, words) if found]
        for spelling in (*map(_spelling, words), *glued, *map(str.lower, glued)):
            if spelling in self._spellings:
                return f"it names the semaphore {quoted(self._spellings[spelling])}"
        if _SECTION.search(phrase.bare) and not _NO_SECTION.search(phrase.bare):
            return "it may mark a critical section"
        if _CONTROL.search(phrase.bare):
            return "it may change the order of the steps"
        others = [word for word in words if word.lower() not in _TASK_VERBS]
        if len(others) == 1 and others[0] in self._task_names and others[0] != task.name:
            return "all tasks start together, and only semaphores hold them up"
        if (
            self._previous
            and self._previous.kind in _OPERATIONS
            and self._follows_on_the_line(phrase)
        ):
            return f"it may qualify {quoted(self._previous.text)}, as no ';' separates them"
        return None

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

    def lone_sections(self) -> Iterator[Diagnostic]:
        """Books also number one section by its tasks, as 'critical 1' and 'critical 2'."""
        hint = "sections exclude each other if they have the same name"
        entered = Counter(task for marks in self._marks.values() for task in marks)
        for name, marks in self._marks.items():
            if len(marks) > 1:
                continue
            ((task, span),) = marks.items()
            message = f"only {quoted(task)} enters {quoted(name)}"
            if entered[task] < len(self._marks):
                other = next(each for each, tasks in self._marks.items() if task not in tasks)
                message += f", which may or may not be the same section as {quoted(other)}"
                hint = "give them one name, or leave unmarked a section that no other task enters"
                raise self.source.invalid("lone-section", message, span, hint)
            message += ", so no two tasks meet there"
            yield self.source.warning("lone-section", message, span, hint)

    def _invalid(self, message: str, phrase: Phrase, hint: str | None = None) -> InvalidInput:
        return self.source.invalid("task-syntax", message, phrase.span, hint)


def _spelling(word: str) -> str:
    """Case matters only in a single letter, so that a task A is not a semaphore a."""
    return word.lower() if len(word) > 1 else word
