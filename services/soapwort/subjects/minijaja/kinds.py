"""Questions on MiniJaJa: a program, its methods, or the JajaCode of a program that is given."""

from typing import Annotated

from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, invalid
from soapwort.base.wire import Help
from soapwort.grading.kinds import Finding, Kind, Marking, Task, Working, Written, shown_word
from soapwort.grading.marker import Mark
from soapwort.reports.tables import Table
from soapwort.subjects.minijaja.operations.compilers import (
    Compilation,
    CompilationGrade,
    check_compiler,
)
from soapwort.subjects.minijaja.operations.differences import Difference
from soapwort.subjects.minijaja.operations.fields import OmegaAsZero, RunLimits
from soapwort.subjects.minijaja.operations.grading import SubmissionGrade, grade
from soapwort.subjects.minijaja.operations.grading_calls import MethodGrade, grade_calls
from soapwort.subjects.minijaja.operations.methods import HiddenCall
from soapwort.subjects.minijaja.operations.translating import compile


def _program_finding(graded: SubmissionGrade) -> Finding:
    """What is expected is only a hint, since a program could simply write it."""
    if not (found := graded.difference):
        return Finding()
    return Finding(_place(found), f"{found}.", language=found)


def _place(found: Difference) -> str:
    if found.kind == "variable":
        return f"The variable {found.name} does not end with the right value."
    if found.actual is None:
        return f"The output lacks its line {found.line}."
    return f"Line {found.line} of the output is wrong: {shown_word(found.actual)}."


def _method_finding(graded: MethodGrade) -> Finding:
    failed = [each for each in graded.calls if each.verdict != "correct"]
    if not failed:
        return Finding()
    results = tuple((each.call, each.actual) for each in failed)
    # A call that was not run has no such method, and its remark names only the signature.
    if absent := next((each for each in failed if each.status is None), None):
        return Finding(language=results, fault=absent.remark)
    return Finding(f"The call {failed[0].call} goes wrong.", f"{failed[0].remark}.", results)


def _expected(task: Task, _budget: Budget) -> Working:
    if not (expected := task.arguments.get("expected")):
        return ()
    rows = [["output", line] for line in (expected.output or "").splitlines()]
    rows += ([each.name, each.value] for each in expected.variables)
    return [Table("", ["Of", "Expected"], rows)]


def _calls(task: Task, _budget: Budget) -> Working:
    def expected(call: HiddenCall) -> str:
        parts = [call.result, call.output and f"writes {shown_word(call.output)}"]
        return ", ".join(filter(None, parts)) or "as in the model"

    rows = [[each.call, expected(each)] for each in task.arguments["calls"]]
    return [Table("", ["Call", "Expected"], rows)]


def check_listing(
    budget: Budget,
    source: Annotated[str, Help("The MiniJaJa program.")],
    limits: RunLimits = None,
    omega_as_zero: OmegaAsZero = False,
    answer: str = "",
) -> CompilationGrade:
    """Mark a listing that was compiled by hand, as CheckCompiler does."""
    compilation = Compilation("", source, answer)
    return check_compiler(budget, (compilation,), limits, omega_as_zero).grades[0]


def _listing_marker(task: Task, budget: Budget) -> Marking:
    def mark(answer: Written, budget: Budget) -> Mark[Finding]:
        graded = check_listing(budget, answer=answer.text, **task.arguments)
        if graded.outcome == "wronglyRefused":
            raise invalid("listing", "this is no JajaCode listing")
        found = Finding(_place(graded.difference) if graded.difference else "", graded.remark)
        own = tuple(each for each in graded.diagnostics if each.input == "code")
        return Mark(graded.verdict, float(graded.verdict == "correct"), found, own)

    _listing(task, budget)
    return mark


def _listing(task: Task, budget: Budget) -> Written:
    compiled = compile(budget, task.arguments["source"])
    if compiled.code is None:
        raise InvalidInput(compiled.diagnostics)
    return task.model or Written(compiled.code)


KINDS = (
    Kind(name="program", operation=grade, finding=_program_finding, working=_expected),
    Kind(
        name="method",
        operation=grade_calls,
        finding=_method_finding,
        working=_calls,
        has_hidden_tests=lambda _: True,
    ),
    Kind(
        name="jajacode",
        operation=check_listing,
        marker=_listing_marker,
        given="source",
        left_out=("answer",),
        solution=_listing,
    ),
)
