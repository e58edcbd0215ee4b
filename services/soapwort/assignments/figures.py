"""What a student is shown of a question, beside its statement. None of it is secret."""

import re
from contextlib import suppress
from enum import StrEnum

from soapwort.assignments.kinds import all_kinds
from soapwort.assignments.sheets import Question
from soapwort.base.budget import Budget
from soapwort.base.errors import InvalidInput, LimitExceeded, invalid
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Figure, Kind, Written
from soapwort.reports.report import counted
from soapwort.text.machine_formats import MachineFormat, format_of_text

# The settings that an answer has to follow. Any other could hold a hidden test.
_PUBLIC = {
    "word": "Word",
    "sort": "Words",
    "inside": "Words in the language",
    "outside": "Words outside it",
    "method": "Method",
    "order": "Order",
    "only": "Sets",
    "require": "Form",
    "minimal": "Minimal",
    "accept_by": "Accepts by",
}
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
}


def terms(question: Question) -> list[str]:
    settings = question.settings
    lines = [f"{_PUBLIC[key]}: {_shown(settings[key])}" for key in _PUBLIC if key in settings]
    if question.given and (start := question.given.options.get("start")):
        lines.append(f"Start symbol: {start}")
    if question.max_states:
        lines.append(f"At most {counted(question.max_states, 'state')}")
    return lines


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
    """A text that the kind cannot draw is shown as it is. A JFLAP file says what can draw it."""
    is_jflap = format_of_text(written.text, may_be_regex=True) is MachineFormat.JFLAP
    for each in (kind, *all_kinds().values()) if is_jflap else (kind,):
        if each.figure:
            with suppress(InvalidInput, LimitExceeded):
                shown = each.figure(written if each is kind else Written(written.text), to, budget)
                return shown._replace(text=shown.text.strip("\n"))
    if is_jflap:
        raise invalid("figure", "this JFLAP file cannot be drawn", "given")
    return Figure(written.text.strip("\n"))
