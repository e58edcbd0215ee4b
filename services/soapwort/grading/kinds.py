"""A marker as a kind of question in an assignment.

Any operation that grades `submissions` is a kind as it stands. A subject's `kinds.py` lists, as
KINDS, those that can do more: word their feedback, show their working, or make variants.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from soapwort.base.budget import Budget
from soapwort.grading.marker import Marker
from soapwort.grading.word_lists import WordLists
from soapwort.reports.tables import Table

# A student's text is read by what it holds, whatever its file is called, so that a browser and a
# terminal give it one mark.
ANY_FILE = "answer"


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
    marker: Callable[[Task, Budget], Marker[Written, Finding]] | None = None
    finding: Callable[[Any], Finding] | None = None
    # The parameter that the key `given` fills. By default, the first text that is no reference.
    given: str | None = None
    left_out: Sequence[str] = ()  # Parameters that are no keys.
    takes_words: bool = False
    has_states: bool = False
    # Where a counterexample is one of a few hidden tests, a student could collect them all.
    has_hidden_tests: bool = False
    # A right answer, if one is known. By default it is the model as it stands.
    solution: Callable[[Task, Budget], Written | None] | None = None
    working: Callable[[Task, Budget], Working] | None = None
    # A text of this kind in the format svg or tikz, or None if it is no machine.
    picture: Callable[[Written, str, Budget], str | None] | None = None
    # A text of this kind that is a JFLAP file but no machine, as people write it.
    listing: Callable[[Written, Budget], str] | None = None
    # By what they are: regex, dfa, nfa or grammar. The first is the default.
    variants: Mapping[str, Variants] = field(default_factory=dict)
