"""An assignment, as its file describes it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import Any

from soapwort.assignments.kinds import all_kinds, argument_for, keys_of
from soapwort.assignments.toml_file import TomlFile
from soapwort.base.diagnostics import Diagnostic
from soapwort.grading.kinds import Kind, Task, Written
from soapwort.grading.word_lists import WordLists


class Feedback(StrEnum):
    """How much a student is told. Each includes those before it."""

    VERDICT = "verdict"
    COUNTEREXAMPLE = "counterexample"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Variety:
    """What each student is given a variant of."""

    of: str
    size: int
    seed: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """Plain data, so that it can be sent to another process."""

    id: str
    number: int  # Its place in the file, from 0.
    kind_name: str
    statement: str
    points: float
    partial_credit: bool
    stated_feedback: Feedback | None
    settings: Mapping[str, Any]
    model: Written | None = None
    given: Written | None = None
    words: WordLists | None = None
    max_states: int | None = None
    variety: Variety | None = None

    @property
    def kind(self) -> Kind:
        return all_kinds()[self.kind_name]

    @property
    def feedback(self) -> Feedback:
        if self.stated_feedback:
            return self.stated_feedback
        has_tests = self.kind.has_hidden_tests
        is_hidden = self.words or (has_tests and has_tests(self.task()))
        return Feedback.VERDICT if is_hidden else Feedback.COUNTEREXAMPLE

    @property
    def reference(self) -> Written | None:
        """With no other answer, what is given states the language."""
        field = keys_of(self.kind_name).reference
        if field is None or self.words:
            return None
        return self.model or (self.given if field.required else None)

    def task(self) -> Task:
        keys, arguments = keys_of(self.kind_name), dict(self.settings)
        for field, written in ((keys.reference, self.reference), (keys.given, self.given)):
            if field and written:
                arguments[field.name] = argument_for(field, written)
        return Task(arguments, self.model, self.words, self.max_states)

    def posed_to(self, student: str) -> "Question":
        """With that student's variant as what is given."""
        if not (variety := self.variety):
            return self
        random = Random(f"{variety.seed}\n{self.id}\n{variant_key(student)}")
        made = dict(self.kind.variants[variety.of].make(random, variety.size, self.settings))
        given = Written(made.pop("given"))
        return replace(self, given=given, settings={**self.settings, **made}, variety=None)


def variant_key(name: str) -> str:
    """Platforms write one name as Zoë Lee, "Lee, Zoe" and leezoe, so only its letters count."""
    plain = unicodedata.normalize("NFKD", name).casefold()
    return "".join([*sorted(filter(str.isalpha, plain)), *filter(str.isdecimal, plain)])


@dataclass(frozen=True, slots=True)
class Sheet:
    """If `diagnostics` has errors, the questions are only those that could be read."""

    path: Path
    toml: TomlFile
    title: str
    introduction: str
    questions: tuple[Question, ...]
    files: Mapping[str, str]  # The texts of those that it names, by their paths from its folder.
    diagnostics: tuple[Diagnostic, ...]

    @property
    def points(self) -> float:
        return round(sum(each.points for each in self.questions), 2)

    @property
    def paths(self) -> list[Path]:
        return [self.path, *(self.path.parent / name for name in self.files)]

    @property
    def has_variants(self) -> bool:
        return any(each.variety for each in self.questions)
