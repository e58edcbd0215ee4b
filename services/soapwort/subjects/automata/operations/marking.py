"""Marking one regex or automaton against a reference. docs/grading.md gives the measure."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import InvalidInput, LimitExceeded, invalid
from soapwort.grading.marker import Mark
from soapwort.grading.scores import LENGTHS_PAST_SHORTEST, Tally, agreement, wrong_score
from soapwort.subjects.automata.algorithms.automata import NamedNfa, every_word
from soapwort.subjects.automata.algorithms.grammars import GrammarNfa
from soapwort.subjects.automata.algorithms.products import (
    Difference,
    Pair,
    first_difference,
    includes,
    side_by_side,
)
from soapwort.subjects.automata.algorithms.properties import shortest_length
from soapwort.subjects.automata.algorithms.subsets import LazyDfa
from soapwort.subjects.automata.marking.near_misses import NearMiss, near_miss
from soapwort.subjects.automata.marking.scoring import tallies
from soapwort.subjects.automata.operations.comparing import Counterexample, counterexample
from soapwort.subjects.automata.operations.forms import minimal_dfa
from soapwort.subjects.automata.operations.languages import (
    Language,
    alphabet_of,
    read_language,
    readings,
    stated_alphabet,
)
from soapwort.subjects.automata.operations.requirements import Requirement, unmet
from soapwort.subjects.automata.readers.readings import Reading, nearest_readings
from soapwort.subjects.automata.readers.regexes.conventions import Context

_FIELD = "language"
# An exercise in minimisation has such states on purpose. Any other warning stops the grading.
_HARMLESS = ("unreachable-state", "unreachable-variable", "state-renamed")


class LanguageMarker:
    def __init__(
        self, reference: Language, requirement: Requirement | None, budget: Budget
    ) -> None:
        reading = read_language(reference, budget, "reference")
        _refuse_suspect_reference(reading)
        self.warnings = reading.warnings
        self._reference = reference
        self._requirement = requirement
        self._nfa = reading.nfa()
        self._alphabet = alphabet_of(reference, reading, "reference")
        self._longest = (shortest_length(self._nfa) or 0) + LENGTHS_PAST_SHORTEST

    def mark(self, answer: Language, budget: Budget) -> Mark[Counterexample]:
        return self.best_mark(answer, budget)[0]

    def best_mark(self, answer: Language, budget: Budget) -> tuple[Mark[Counterexample], Reading]:
        """An answer that reads several ways gets the best of their marks."""
        all_readings, mistakes = self._readings(answer, budget), {}
        for reading in all_readings:
            nfa = reading.nfa()
            # The same text twice needs no DFA, however large that would be.
            product = None if nfa == self._nfa else side_by_side(self._nfa, nfa, budget)
            if product is None or not (mistake := first_difference(product)):
                return self._right_language(reading), reading
            mistakes[id(reading)] = product, mistake
        scored = {
            id(each): each
            for each in (*nearest_readings(all_readings, self._alphabet), all_readings[0])
        }
        marks = [self._wrong_language(reading, *mistakes[key]) for key, reading in scored.items()]
        best, read = max(zip(marks, scored.values(), strict=True), key=lambda each: each[0].score)
        return replace(best, provisional=any(mark.provisional for mark in marks)), read

    def _readings(self, answer: Language, budget: Budget) -> Sequence[Reading]:
        """A setting that the answer leaves out is taken from the reference."""
        if answer.regex is not None and not answer.regex.strip():
            raise invalid("language", "the answer is empty", _FIELD)
        if answer.split_commas is None:
            answer = replace(answer, split_commas=self._reference.split_commas)
        context = Context(stated_alphabet(answer, budget, _FIELD) or self._alphabet, every_way=True)
        found: list[Reading] = []
        if self._reference.syntax and not answer.syntax:
            with suppress(InvalidInput):
                found += readings(
                    replace(answer, syntax=self._reference.syntax), budget, _FIELD, context
                )
        if found and isinstance(found[0].form, NamedNfa):
            return found
        try:
            return [*found, *readings(answer, budget, _FIELD, context)]
        except InvalidInput:
            if not found:
                raise
            return found

    def _form_errors(self, reading: Reading, form: Requirement | None) -> tuple[Diagnostic, ...]:
        reason = unmet(form, reading.form, self._alphabet, reading.budget)
        return (Diagnostic("error", "form", reason, _FIELD),) if reason else ()

    def _right_language(self, reading: Reading) -> Mark[Counterexample]:
        if errors := self._form_errors(reading, self._requirement):
            return Mark("wrong", 0.0, None, errors + reading.warnings)
        return Mark("correct", 1.0, None, reading.warnings)

    def _wrong_language(
        self, reading: Reading, product: LazyDfa[Pair], mistake: Difference
    ) -> Mark[Counterexample]:
        errors, remarks = self._form_errors(reading, self._requirement), _remarks(reading)
        mark = Mark("wrong", 0.0, counterexample(mistake), errors + remarks)
        if errors and not self._lacks_only_minimality(reading):
            return mark
        counted: list[Tally] = []
        try:
            for tally in tallies(product, self._alphabet, self._longest, Meter(reading.budget)):
                counted.append(tally)
            found = self._near_miss(reading, mistake)
        except LimitExceeded:
            found, mark = None, replace(mark, provisional=True)
        if found:
            score = wrong_score((1 + agreement(counted)) / 2)
            return replace(mark, score=score, diagnostics=(_edit_note(reading, found), *remarks))
        return mark if errors else replace(mark, score=wrong_score(agreement(counted)))

    def _lacks_only_minimality(self, reading: Reading) -> bool:
        """One stray arrow often leaves a minimal DFA with a state to spare."""
        if self._requirement is not Requirement.MINIMAL:
            return False
        return not self._form_errors(reading, Requirement.DFA)

    def _near_miss(self, reading: Reading, mistake: Difference) -> NearMiss | None:
        def has_form(edited: NamedNfa) -> bool:
            return not unmet(self._requirement, edited, self._alphabet, reading.budget)

        found = near_miss(self._nfa, reading, mistake, has_form)
        return None if found and self._is_trivial(reading) else found

    def _is_trivial(self, reading: Reading) -> bool:
        """Whether it accepts everything or nothing, other than by a mistake in a real automaton."""
        nfa, budget = reading.nfa(), reading.budget
        accepts_nothing = shortest_length(nfa) is None
        if not accepts_nothing and not includes(nfa, every_word(self._alphabet), budget):
            return False
        return not isinstance(reading.form, NamedNfa) or minimal_dfa(self._nfa, budget).size <= 1


def _refuse_suspect_reference(reference: Reading) -> None:
    if suspect := [each for each in reference.warnings if each.code not in _HARMLESS]:
        raise InvalidInput(tuple(replace(each, severity="error") for each in suspect))
    automaton = reference.form
    if isinstance(automaton, NamedNfa) and automaton.names and not automaton.nfa.trimmed().starts:
        message = "the reference accepts no word: if that is meant, give the regex ∅"
        raise invalid("empty-reference", message, "reference")


def _remarks(reading: Reading) -> tuple[Diagnostic, ...]:
    """A counterexample makes sense only to someone who knows how the answer was read."""
    if not reading.assumptions:
        return reading.warnings
    message = f"read with {' and '.join(each.phrase for each in reading.assumptions)}"
    return Diagnostic("note", "reading", message, _FIELD), *reading.warnings


def _edit_note(reading: Reading, found: NearMiss) -> Diagnostic:
    where = " to its automaton" if isinstance(reading.form, GrammarNfa) else ""
    message = f"one edit{where} makes it right: {found.edit}"
    if reading.practical and found.span:
        return replace(reading.practical.warning("one-edit", message, found.span), severity="note")
    return Diagnostic("note", "one-edit", message, _FIELD)
