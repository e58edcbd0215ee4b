"""Shrinking a program that a compiler fails on. It needs the compiler, so no service offers it.

Each reduction is tried in turn, and kept if the compiler still fails, until a whole round keeps
none. The compiler sees only programs that end as the first one does: with the same error, or none.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.source import Source
from soapwort.subjects.minijaja.algorithms.comparison.traces import trace
from soapwort.subjects.minijaja.algorithms.generation.reductions import Edit, reductions
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import compile_program
from soapwort.subjects.minijaja.limits import INTERPRETER_STEPS, STEPS
from soapwort.subjects.minijaja.operations.compilers import CompilationGrade
from soapwort.subjects.minijaja.operations.programs import analyze
from soapwort.subjects.minijaja.readers import lexicon, parser

_NUMBER = re.compile(r"[0-9]+")  # In a message it is most likely a place, which edits move.
_SLACK = 2  # An edit may make a loop endless, so a smaller program gets so many times the steps.


class Shrunk(NamedTuple):
    source: str
    tries: int
    is_finished: bool  # Otherwise the tries ran out.


def shrink(
    budget: Budget, source: str, still_fails: Callable[[str], bool], max_tries: int
) -> Shrunk:
    budget = budget.with_limit(STEPS, budget.allowed(INTERPRETER_STEPS))
    ending, steps = _ending(source, budget)
    budget = budget.at_most(STEPS, _SLACK * steps)
    seen, tries, before_round = {hash(source)}, 0, None
    while source != before_round:
        before_round, edits, place = source, _edits(source, budget), 0
        while place < len(edits):
            smaller = edits[place].applied(source)
            place += 1
            if hash(smaller) in seen:
                continue
            seen.add(hash(smaller))
            if _ending(smaller, budget)[0] != ending:
                continue
            if tries == max_tries:
                return Shrunk(source, tries, is_finished=False)
            tries += 1
            if still_fails(smaller):
                source, edits, place = smaller, _edits(smaller, budget), place - 1
    return Shrunk(source, tries, is_finished=True)


def symptom(grade: CompilationGrade) -> str:
    """What must stay the same, lest a smaller program be refused for another cause."""
    quotes_the_compiler = grade.outcome in ("wronglyRefused", "crashed")
    return grade.outcome + (_NUMBER.sub("", grade.remark) if quotes_the_compiler else "")


def _edits(text: str, budget: Budget) -> list[Edit]:
    source = Source(text, "source")
    return reductions(text, lexicon.tokens(source, budget), parser.parse(source, budget)[0])


def _ending(text: str, budget: Budget) -> tuple[object, int]:
    """What is wrong with a program, if anything is, and the steps that it runs for."""
    _, checked, diagnostics = analyze(Source(text, "source"), budget)
    if checked is None:
        first = next(each for each in diagnostics if each.severity == "error")
        return _NUMBER.sub("", first.message), 0
    run = trace(compile_program(checked), budget)
    return run.failure and run.failure.cause, run.steps
