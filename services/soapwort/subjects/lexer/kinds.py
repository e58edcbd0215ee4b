"""Questions on lexers."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from soapwort.base.budget import Budget
from soapwort.grading.kinds import Finding, Kind, Marking, Task, Written, shown_word
from soapwort.grading.marker import Mark, attempt
from soapwort.reports.report import as_sentence
from soapwort.subjects.lexer.operations.comparing import Piece
from soapwort.subjects.lexer.operations.grading import LexerMarker, grade
from soapwort.subjects.lexer.operations.specs import LexerSpec


def _marker(task: Task, budget: Budget) -> Marking:
    return partial(_mark, LexerMarker(budget=budget, **task.arguments))


def _mark(marker: LexerMarker, answer: Written, budget: Budget) -> Mark[Finding]:
    mark = attempt(marker.mark, answer.read_as(LexerSpec), budget)
    found = Finding()
    if mark.verdict == "invalid" and (error := mark.diagnostics[0]).code == "unknown-kind":
        # Its message quotes a text, which may come from the model's rules.
        plain = replace(error, message="only running the actions would tell the tokens' kinds")
        return Mark("invalid", 0.0, Finding(as_sentence(error.message)), (plain,))
    if mark.evidence:
        mistake, kinds = mark.evidence
        cut, right = _line(mistake.right_cut), _line(mistake.left_cut)
        sentence = f"It cuts {shown_word(mistake.text)} into {cut}, but the right cut is {right}."
        found = Finding(sentence, f"It goes wrong at {', '.join(kinds)}.", (sentence, kinds))
    return mark.with_evidence(found)


def _line(cut: Sequence[Piece]) -> str:
    return ", ".join(f"{shown_word(each.text)} {each.label()}" for each in cut) or "nothing"


KINDS = (Kind(name="lexer", operation=grade, marker=_marker),)
