"""Checking a sheet: each question's marker is made, and then marks the question's own answer."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

from soapwort.assignments.figures import drawn
from soapwort.assignments.kinds import keys_of
from soapwort.assignments.marking import Assessment, Examiner
from soapwort.assignments.sheets import Question, Sheet
from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.contract.shapes import camel_case
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.kinds import Written
from soapwort.text.machine_formats import is_jflap


def check_sheet(sheet: Sheet, budget: Budget) -> tuple[Diagnostic, ...]:
    """Every mistake, each with its place in the sheet or in a file beside it."""
    found = list(sheet.diagnostics)
    for question in sheet.questions:
        try:
            found += check_question(sheet, question, budget)
        except LimitExceeded as error:
            message = f"this question cannot be marked: {error}"
            found.append(_Places(sheet, question).at(None, "limit", message))
    name = sheet.toml.source.name
    return tuple(sorted(found, key=lambda each: (each.line or 0) if each.input == name else inf))


def check_question(sheet: Sheet, question: Question, budget: Budget) -> list[Diagnostic]:
    """Variants are checked by one of them."""
    places = _Places(sheet, question)
    try:
        return list(_mistakes(question.posed_to(""), places, budget))
    except InvalidInput as error:
        return [places.of_input(each) for each in error.diagnostics]


def solution(question: Question, budget: Budget) -> Written | None:
    """The answer that is thought to be right. `check_question` marks it."""
    if question.kind.solution:
        with suppress(LimitExceeded):  # A model may be too large to convert, and still mark well.
            return question.kind.solution(question.task(), budget)
        return None
    return question.model


def _mistakes(question: Question, places: "_Places", budget: Budget) -> Iterator[Diagnostic]:
    examiner = Examiner(question, budget)
    answer = solution(question, budget)
    marked = examiner.assess(answer) if answer else None
    if not marked or marked.verdict != "correct":
        yield from _unsolved(question, answer, marked, places)
    if question.given:
        yield from _given_mistakes(question, question.given, examiner, places, budget)
    if question.words and not (question.words.accept and question.words.reject):
        empty, all_or_none = ("reject", "every") if question.words.accept else ("accept", "no")
        message = f"with nothing in '{empty}', an answer that accepts {all_or_none} word is correct"
        yield replace(places.at(empty, "one-list", message), severity="warning")


def _unsolved(
    question: Question, answer: Written | None, marked: Assessment | None, places: "_Places"
) -> Iterator[Diagnostic]:
    cause = " ".join(marked.sentences()[:1]) if marked else ""
    is_too_large = marked and any(each.code == "states" for each in marked.diagnostics)
    if answer and answer == question.model:
        yield places.at(places.model_key, "model", f"the model answer is not correct. {cause}")
    elif is_too_large:
        yield places.at("max_states", "model", f"even the minimal machine is too large. {cause}")
    elif question.kind.solution and not question.words:
        message = "no answer that earns full marks is known, so make sure that there is one"
        yield replace(places.at(None, "no-solution", message), severity="note")


def _given_mistakes(
    question: Question, given: Written, examiner: Examiner, places: "_Places", budget: Budget
) -> Iterator[Diagnostic]:
    shown = drawn(question.kind, given, PictureFormat.DOT, budget)
    if shown is None and is_jflap(given.text):
        yield places.at("given", "figure", "this JFLAP file cannot be drawn")
    elif shown is None and question.kind.figure:
        message = "this is no machine, regex or grammar that can be read, so it is shown as typed"
        yield replace(places.at("given", "figure", message), severity="warning")
    copies = {given.text, shown.text if shown else given.text}
    if any(examiner.assess(Written(each)).verdict == "correct" for each in copies):
        message = "a student who hands in what is given would get full marks"
        yield places.at("given", "given-away", message, "require another form")


class _Places:
    """From the operation's names for what is wrong, to the keys of a question."""

    def __init__(self, sheet: Sheet, question: Question) -> None:
        self._sheet, self._question = sheet, question
        self._table = sheet.toml.values["question"][question.number]
        self.model_key = "file" if "file" in self._table else "answer"

    def at(self, key: str | None, code: str, message: str, hint: str | None = None) -> Diagnostic:
        return self._sheet.toml.error(code, message, self._path(key), hint)

    def of_input(self, diagnostic: Diagnostic) -> Diagnostic:
        key, written = self._key_of(diagnostic.input or "")
        hint = diagnostic.hint and self._with_keys(diagnostic.hint)
        diagnostic = replace(diagnostic, message=self._with_keys(diagnostic.message), hint=hint)
        if written and written.file in self._sheet.files and diagnostic.line:
            return replace(diagnostic, input=str(self._sheet.path.parent / written.file))
        text = written.text if written else self._table.get(key)
        return self._sheet.toml.within(
            self._path(key), text if type(text) is str else "", diagnostic
        )

    def _key_of(self, name: str) -> tuple[str | None, Written | None]:
        question, given = self._question, keys_of(self._question.kind_name).given
        for key in self._table:
            if camel_case(key) == name.rpartition(".")[2] and key not in ("answer", "given"):
                return key, None
        if name == "reference" and question.model:
            return self.model_key, question.model
        if name in ("reference", "given", given and given.wire_name):
            return "given", question.given
        return None, None

    def _with_keys(self, sentence: str) -> str:
        """An operation calls max_length maxLength, and may name its command's option."""
        keys = keys_of(self._question.kind_name)
        for key in (*keys.settings, *keys.options):
            sentence = sentence.replace(camel_case(key), key)
        return re.sub(r" \(--[^)]*\)", "", sentence)

    def _path(self, key: str | None) -> tuple[str | int, ...]:
        return ("question", self._question.number, *filter(None, [key]))
