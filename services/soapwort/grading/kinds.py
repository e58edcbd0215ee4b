"""A marker as a kind of question in an assignment.

Any operation that grades `submissions` is a kind as it stands. A subject's `kinds.py` lists, as
KINDS, those that can do more: word their feedback, show their working, or make variants.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, has_errors, quoted
from soapwort.drawing.writers import PictureFormat
from soapwort.grading.marker import Mark
from soapwort.grading.word_lists import Sorting, WordLists
from soapwort.reports.report import counted
from soapwort.reports.tables import Table

# A student's text is read by what it holds, whatever its file is called, so that a browser and a
# terminal give it one mark.
ANY_FILE = "answer"
_LONGEST_WORD = 1_000


@dataclass(frozen=True, slots=True)
class Written:
    """A text. A teacher's may have a file's name, and `options` for its record's `from_text`."""

    text: str
    file: str = ANY_FILE
    options: Mapping[str, Any] = field(default_factory=dict)

    def read_as(self, record: Any) -> Any:
        return record.from_text(self.text, self.file, **self.options)


@dataclass(frozen=True, slots=True)
class Task:
    """What one question asks. `arguments` are for the kind's operation, and hold the reference."""

    arguments: Mapping[str, Any]
    # None if the reference is what the student is given, or if words stand in for it.
    model: Written | None = None
    words: WordLists | None = None
    max_states: int | None = None


class Finding(NamedTuple):
    """What a marker found, sorted by how much it gives away."""

    counterexample: str = ""  # A sentence that shows where the answer fails, but not what is right.
    hint: str = ""  # This may say what is right.
    # Equal for answers that describe one language. With None, the counterexample stands for it.
    language: Hashable = None
    states: int | None = None  # If the answer is a machine.
    fault: str = ""  # A fault of form that is in no diagnostic. Everyone is told it.


class Figure(NamedTuple):
    """A text as people write it, so never a JFLAP file. A machine has a picture too."""

    text: str
    picture: str | None = None


# It may raise `InvalidInput` or `LimitExceeded`.
Marking = Callable[[Written, Budget], Mark[Finding]]
Working = Sequence[str | Table]

# From a size and the question's other arguments to its `given` text, and any other keys.
VariantMaker = Callable[[Random, int, Mapping[str, Any]], Mapping[str, str]]


class Variants(NamedTuple):
    make: VariantMaker
    sizes: range


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind:
    """The parameters of `operation` are a question's keys, and `reference` is its answer."""

    name: str
    operation: Callable[..., Any]
    # By default the operation is called for each answer, and `finding` words its grade.
    marker: Callable[[Task, Budget], Marking] | None = None
    finding: Callable[[Any], Finding] | None = None
    # The parameter that the key `given` fills. By default, the first text that is no reference.
    given: str | None = None
    left_out: Sequence[str] = ()  # Parameters that are no keys.
    takes_words: bool = False
    has_states: bool = False
    # Where a counterexample is one of a few hidden tests, a student could collect them all.
    has_hidden_tests: Callable[[Task], bool] | None = None
    # A right answer, if one is known. By default it is the model as it stands.
    solution: Callable[[Task, Budget], Written | None] | None = None
    working: Callable[[Task, Budget], Working] | None = None
    # What its settings ask of an answer, where a default says it and no key does.
    terms: Callable[[Mapping[str, Any]], Sequence[str]] | None = None
    # How `given` and a reference are shown. By default, as they were typed.
    figure: Callable[[Written, PictureFormat, Budget], Figure] | None = None
    # By what they are: regex, dfa, nfa or grammar. The first is the default.
    variants: Mapping[str, Variants] = field(default_factory=dict)


def shown_word(word: str) -> str:
    return quoted(word, longest=_LONGEST_WORD) if word else "the empty word"


def wrongly(word: str, is_accepted: bool) -> str:
    """The sentence for a word that an answer sorts wrongly."""
    does, should = ("accepts", "reject") if is_accepted else ("rejects", "accept")
    return f"It {does} {shown_word(word)}, but should {should} it."


def mark_of(
    sorting: Sorting, diagnostics: tuple[Diagnostic, ...], states: int | None
) -> Mark[Finding]:
    """The mark that word lists give. An error among the diagnostics is one of form."""
    found = Finding(language=sorting.mistakes, states=states)
    if sorting.mistakes:
        count = f"It gets {counted(len(sorting.mistakes), 'word')} of the test wrong."
        found = found._replace(counterexample=wrongly(*sorting.mistakes[0]), hint=count)
    if has_errors(diagnostics):
        return Mark("wrong", 0.0, found, diagnostics)
    return Mark("wrong" if sorting.mistakes else "correct", sorting.score, found, diagnostics)
