"""What a student is shown of a question, beside its statement. None of it is secret."""

import re
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum

from soapwort.assignments.kinds import all_kinds
from soapwort.assignments.sheets import Question
from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Kind, Written
from soapwort.reports.report import counted
from soapwort.text.machine_formats import is_jflap

# The settings that an answer has to follow. Any other could hold a hidden test.
_PUBLIC = {
    "word": "Word",
    "sort": "Words",
    "alphabet": "Alphabet",
    "method": "Method",
    "order": "Order",
    "only": "Sets",
    "require": "Form",
    "minimal": "Minimal",
    "start_output": "The start's output",
    "accept_by": "Accepts by",
}
_OF_THE_REFERENCE = {"reference_accept_by": "The given machine accepts by"}
_READING = {
    "alphabet": "Alphabet",
    "syntax": "In the regex",
    "start": "Start symbol",
    "symbols": "Symbols are",
}
# Of the choices that do not read well as they are.
_NAMES = {
    "ll1": "LL(1)",
    "lr0": "LR(0)",
    "slr1": "SLR(1)",
    "lalr1": "LALR(1)",
    "lr1": "LR(1)",
    "nfa": "NFA",
    "dfa": "DFA",
    "minimal": "minimal DFA",
    "complete": "complete DFA",
    "chomsky": "Chomsky normal form",
    "greibach": "Greibach normal form",
    "mealy": "Mealy",
    "moore": "Moore",
    "first": "FIRST",
    "follow": "FOLLOW",
    "practical": "+ repeats",
    "textbook": "+ is union",
    "jflap": "+ is union, as in JFLAP",
    "course": "the course's syntax",
}


def terms(question: Question) -> list[str]:
    lines = _lines(_PUBLIC, question.settings)
    if question.kind.terms:
        lines += question.kind.terms(question.settings)
    if question.given and question.reference is question.given:
        lines += _lines(_OF_THE_REFERENCE, question.settings)
    if question.given:
        lines += reading_terms(question.given)
    elif question.model:
        lines += _lines({"alphabet": "Alphabet"}, question.model.options)
    if question.max_states:
        lines.append(f"At most {counted(question.max_states, 'state')}")
    return list(dict.fromkeys(lines))


def reading_terms(written: Written) -> list[str]:
    return _lines(_READING, written.options)


def _lines(labels: Mapping[str, str], values: Mapping[str, object]) -> list[str]:
    return [f"{labels[key]}: {_shown(values[key])}" for key in labels if key in values]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, StrEnum):
        return _NAMES.get(value, re.sub("(?=[A-Z])", " ", value).lower())
    return str(value) or "ε"


def given_figure(question: Question, to: PictureFormat, budget: Budget) -> Figure | None:
    return figure(question.kind, question.given, to, budget) if question.given else None


def figure(kind: Kind, written: Written, to: PictureFormat, budget: Budget) -> Figure:
    """A text that cannot be drawn is shown as it is, but XML is of no use to a reader."""
    as_typed = Figure("" if is_jflap(written.text) else written.text.strip("\n"))
    return drawn(kind, written, to, budget) or as_typed


def drawn(kind: Kind, written: Written, to: PictureFormat, budget: Budget) -> Figure | None:
    """By the first kind that can read it: a question on grammars may be about a machine."""
    others = all_kinds().values() if kind.figure or is_jflap(written.text) else ()
    for draw in dict.fromkeys(filter(None, (each.figure for each in (kind, *others)))):
        with suppress(InvalidInput, LimitExceeded):
            shown = draw(written if draw is kind.figure else Written(written.text), to, budget)
            return shown._replace(text=shown.text.strip("\n"))
    return None
