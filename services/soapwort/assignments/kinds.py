"""The kinds of question: one for each marker of each subject. None is named here."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from soapwort.base.budget import Budget
from soapwort.base.once import once
from soapwort.contract.catalogue import SUBJECTS, load_service
from soapwort.contract.shapes import Field, Record, Scalar, fields_of
from soapwort.grading.kinds import Finding, Kind, Marking, Task, Written
from soapwort.grading.marker import Mark
from soapwort.reports.tables import Table

_SUBMISSIONS = "submissions"


@once
def all_kinds() -> dict[str, Kind]:
    return {kind.name: kind for subject in SUBJECTS for kind in kinds_of(subject)}


def kinds_of(subject: str) -> Iterator[Kind]:
    module = f"soapwort.subjects.{subject}.kinds"
    declared: tuple[Kind, ...] = import_module(module).KINDS if find_spec(module) else ()
    yield from declared
    for operation in load_service(subject).operations:
        function = operation.function
        is_declared = any(each.operation is function for each in declared)
        if not is_declared and _SUBMISSIONS in inspect.signature(function).parameters:
            name = function.__name__.removeprefix("grade").strip("_").replace("_", "-")
            yield Kind(name=name or subject, operation=function)


@dataclass(frozen=True, slots=True)
class Keys:
    """A kind's parameters, sorted by how a question gives them."""

    reference: Field | None  # By `answer` or `file`.
    given: Field | None
    settings: dict[str, Field]
    # The keys that say how those texts are read, such as a regex's syntax.
    options: dict[str, Field]


@cache
def keys_of(name: str) -> Keys:
    kind = all_kinds()[name]
    skipped = (_SUBMISSIONS, "handout", *kind.left_out)
    fields = {each.name: each for each in _fields(kind.operation, 1) if each.name not in skipped}
    reference = fields.pop("reference", None)
    texts = (key for key, each in fields.items() if _reader(each) and each.required)
    given = fields.pop(kind.given or next(texts, ""), None)
    options = {each.name: each for field in (reference, given) for each in _options(field)}
    return Keys(reference, given, fields, options)


def argument_for(field: Field, written: Written) -> object:
    """A text as the value of an operation's parameter."""
    if isinstance(field.shape, Scalar):
        return written.text
    own = {f.name: written.options[f.name] for f in _options(field) if f.name in written.options}
    if reader := _reader(field):
        return reader(written.text, written.file, **own)
    return field.shape.build(written.text, **own)


def _reader(field: Field) -> Callable[..., Any] | None:
    is_one_record = isinstance(field.shape, Record) and not field.repeated
    return getattr(field.shape.build, "from_text", None) if is_one_record else None  # type: ignore[union-attr]


def _options(field: Field | None) -> tuple[Field, ...]:
    """Those of its `from_text`, or else its record's fields after the text."""
    if field is None or isinstance(field.shape, Scalar):
        return ()
    reader = _reader(field)
    return _fields(reader, 2) if reader else field.shape.fields[1:]


@cache
def _fields(function: Callable[..., Any], skip: int) -> tuple[Field, ...]:
    return fields_of(function, "", skip)


def marking_for(kind: Kind, task: Task, budget: Budget) -> Marking:
    """Raises `InvalidInput` if the question itself is at fault."""
    if kind.marker:
        return kind.marker(task, budget)
    (submission,) = (each.shape for each in _fields(kind.operation, 1) if each.name == _SUBMISSIONS)
    assert isinstance(submission, Record)
    warnings = kind.operation(budget, submissions=(), **task.arguments).diagnostics

    def mark(answer: Written, budget: Budget) -> Mark[Finding]:
        handed = submission.build("", argument_for(submission.fields[1], answer))
        result = kind.operation(budget, submissions=(handed,), **task.arguments)
        (grade,) = result.grades
        found = kind.finding(grade) if kind.finding else _reported(result)
        own = tuple(each for each in grade.diagnostics if each not in warnings)
        return Mark(grade.verdict, grade.score or 0.0, found, own)

    return mark


def _reported(result: Any) -> Finding:
    """Nothing is known of what a new marker's report gives away, so all of it is the hint."""
    parts = result.report().parts if hasattr(result, "report") else ()
    table = next((each for each in parts if isinstance(each, Table)), None)
    cells = zip(table.header, table.rows[0], strict=False) if table else ()
    said = (f"{name}: {cell}" for name, cell in cells if cell and name not in ("verdict", "score"))
    return Finding(hint="; ".join(said))
