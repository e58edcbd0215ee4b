"""Whole words against a language, and a regex's matches in a text."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_ITEMS, Budget
from soapwort.base.diagnostics import Diagnostic, character_name
from soapwort.base.source import Source, Span
from soapwort.base.wire import Attribute, Help
from soapwort.reports.report import Handout, HandoutText, Report, counted, with_handout
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms import search as searching
from soapwort.subjects.automata.algorithms.automata import NamedNfa
from soapwort.subjects.automata.algorithms.matching import Matcher, Rejection, Tracer
from soapwort.subjects.automata.algorithms.regex import Anchor, parts_of
from soapwort.subjects.automata.operations.explanations import Explainer
from soapwort.subjects.automata.operations.languages import LanguageField, read_language
from soapwort.subjects.automata.operations.views import braces, verdicts_report, visible_word
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.subjects.automata.readers.regexes.conventions import Syntax
from soapwort.subjects.automata.readers.regexes.reader import read_regex
from soapwort.text.charset import CharSet

_MAX_LABEL_LENGTH = 200


Words = Annotated[tuple[str, ...], Help("The words to try. The empty word may be among them.")]


@dataclass(frozen=True, slots=True)
class TraceStep:
    """The states after `read` characters of the word."""

    read: int
    states: tuple[str, ...] = ()


class Verdict(NamedTuple):
    """Whether one word is in the language."""

    word: Attribute[str]
    accepted: bool
    stopped_at: Annotated[
        Attribute[int | None],
        Help(
            "For a rejected word, the length of its longest prefix that some word of the "
            "language has."
        ),
    ] = None
    reason: Annotated[
        Attribute[str | None], Help("For a rejected word, what could follow that prefix.")
    ] = None
    steps: Annotated[
        tuple[TraceStep, ...], Help("With `trace`, the states after each character.")
    ] = ()


@dataclass(frozen=True, slots=True)
class MatchWordsResult:
    """A verdict for each word, in the order given."""

    accepted_count: int
    verdicts: tuple[Verdict, ...] = ()
    handout: HandoutText = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        traces = (_trace_table(each) for each in self.verdicts if each.steps)
        return verdicts_report([(v.word, v.accepted, v.reason) for v in self.verdicts], traces)


def match_words(
    budget: Budget,
    language: LanguageField,
    words: Words = (),
    trace: Annotated[bool, Help("Add the set of states after each character.")] = False,
    handout: Handout = None,
) -> MatchWordsResult:
    """Tell which whole words are in a language, and where each of the others goes wrong.

    Example: soapwort automata match-words '(a|b)*abb' abb abc '' --trace
    """
    reading = read_language(language, budget)
    matcher, written = Matcher(reading.nfa(), budget), cache(_choices)
    verdicts = []
    for word in words:
        if rejection := matcher.rejection(word):
            reason = _reason(word, rejection, written(rejection.expected, rejection.may_end))
            verdicts.append(Verdict(word, False, rejection.read, reason))
        else:
            verdicts.append(Verdict(word, True))
    if trace:
        verdicts = list(_traced(verdicts, reading.named_nfa(), budget))
    accepted = sum(each.accepted for each in verdicts)
    return with_handout(
        MatchWordsResult(accepted, tuple(verdicts), None, reading.warnings), handout, budget
    )


def _reason(word: str, rejection: Rejection, choices: str) -> str:
    if not choices:
        return "the language is empty"
    if rejection.read == len(word):
        return f"the word ends too soon: expected {choices}"
    found = character_name(word[rejection.read])
    return f"character {rejection.read + 1} is {found}: expected {choices}"


def _choices(expected: CharSet, may_end: bool) -> str:
    label = character_name(expected.first()) if len(expected) == 1 else write_label(expected)
    if len(label) > _MAX_LABEL_LENGTH:
        label = label[:_MAX_LABEL_LENGTH] + "…"
    choices = [label] if expected else []
    if may_end:
        choices.append("the end")
    return " or ".join(choices)


def _traced(verdicts: Sequence[Verdict], automaton: NamedNfa, budget: Budget) -> Iterator[Verdict]:
    tracer, explainer = Tracer(automaton.nfa, budget), Explainer(budget)
    for verdict in verdicts:
        sets = (explainer.names(states, automaton.names) for states in tracer.trace(verdict.word))
        yield verdict._replace(steps=tuple(TraceStep(*each) for each in enumerate(sets)))


def _trace_table(verdict: Verdict) -> Table:
    read = ["", *map(visible_word, verdict.word)]
    rows = [[str(step.read), read[step.read], braces(step.states)] for step in verdict.steps]
    return Table(f"Reading {visible_word(verdict.word)}", ["Step", "Read", "States"], rows)


class Occurrence(NamedTuple):
    """A match. Offsets count code points from 0, end excluded; lines and columns from 1."""

    start: Attribute[int]
    end: Attribute[int]
    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The matches, from left to right."""

    match_count: int
    matches: tuple[Occurrence, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        title = counted(self.match_count, "match", "matches")
        rows = [[str(m.line), str(m.column), m.text or "ε"] for m in self.matches]
        listing = Table(title, ["Line", "Column", "Text"], rows) if rows else f"{title}."
        return Report([listing], yes=self.match_count > 0)


def search(
    budget: Budget,
    regex: Annotated[str, Help("The regex to look for.")],
    text: Annotated[str, Help("The text to search.")],
    syntax: Annotated[Syntax, Help("How the regex is written.")] = Syntax.PRACTICAL,
    summary_only: Annotated[bool, Help("Count the matches, and leave out their list.")] = False,
) -> SearchResult:
    """Find a regex's matches in a text: the leftmost and then the longest, as in POSIX.

    Matches do not overlap. Empty ones count, except where a match has just ended.

    Example: soapwort automata search '[0-9]+' examples/fib.mjj
    """
    pattern, warnings = read_regex(Source(regex, "regex"), budget, syntax)
    source = Source(text, "text")
    source.refuse_undecoded()
    # For $ to hold at the end of a Windows line, its CR LF has to be one character.
    ends_lines = "\r" not in regex and r"\r" not in regex and Anchor.LINE_END in parts_of(pattern)
    searched = source.text.replace("\r\n", "\n") if ends_lines else source.text
    spans = searching.matches(pattern, searched, budget)
    if summary_only:
        return SearchResult(sum(1 for _ in spans), (), warnings)
    if len(searched) < len(source.text):
        spans = _with_carriage_returns(spans, source.text)
    skipped = len(text) - len(source.text)  # Offsets count from the start of what was sent.
    found = tuple(
        Occurrence(start + skipped, end + skipped, source.text[start:end], *source.locate(start))
        for start, end in islice(spans, budget.allowed(REPLY_ITEMS) + 1)
    )
    budget.check(REPLY_ITEMS, len(found), "the text has more than {} matches")
    return SearchResult(len(found), found, warnings)


def _with_carriage_returns(spans: Iterator[Span], text: str) -> Iterator[Span]:
    """From offsets in the text without the CR of each CR LF, to offsets in the text."""
    breaks = [found.start() - earlier for earlier, found in enumerate(re.finditer("\r\n", text))]
    for start, end in spans:
        yield Span(start + bisect_left(breaks, start), end + bisect_left(breaks, end))
