"""Marking one Mealy or Moore machine against a reference."""

from dataclasses import dataclass, replace

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput, LimitExceeded
from soapwort.grading.marker import Mark
from soapwort.grading.scores import wrong_score
from soapwort.subjects.automata.algorithms.transducers.minimize import equivalent_states
from soapwort.subjects.automata.algorithms.transducers.model import Machine
from soapwort.subjects.automata.marking.transducers import mending_edits, translation_agreement
from soapwort.subjects.automata.operations.transducers.comparing import (
    SeparatingInput,
    StartOutput,
    counts_start,
    ignored_start,
    separation,
)
from soapwort.subjects.automata.operations.transducers.records import (
    Transducer,
    TransducerKind,
    load,
)
from soapwort.subjects.automata.readers.transducers.builder import Loaded

_FIELD = "machine"
# An exercise in minimisation has such states on purpose. Any other warning stops the grading.
_HARMLESS = ("unreachable-state", "state-renamed")


@dataclass(frozen=True, slots=True)
class Demands:
    kind: TransducerKind | None = None
    minimal: bool = False
    start_output: StartOutput | None = None


class TransducerMarker:
    def __init__(self, reference: Transducer, demands: Demands, budget: Budget) -> None:
        self._machine, self.warnings = load(reference, budget, "reference")
        if suspect := [each for each in self.warnings if each.code not in _HARMLESS]:
            raise InvalidInput(tuple(replace(each, severity="error") for each in suspect))
        self._split_commas = reference.split_commas
        self._demands = demands

    def read(self, answer: Transducer, budget: Budget) -> Loaded:
        if answer.split_commas is None:
            answer = replace(answer, split_commas=self._split_commas)
        kind = self._demands.kind
        expects_moore = kind is TransducerKind.MOORE if kind else self._machine.is_moore
        return load(answer, budget, _FIELD, expects_moore)

    def mark(self, answer: Transducer, budget: Budget) -> Mark[SeparatingInput]:
        machine, warnings = self.read(answer, budget)
        with_start = counts_start(self._demands.start_output, self._machine, machine)
        found = separation(self._machine, machine, with_start, budget)
        notes = warnings + (() if with_start else ignored_start(self._machine, machine, _FIELD))
        wrong_kind = self._wrong_kind(machine)
        reason = wrong_kind or self._not_minimal(machine, budget)
        errors = (Diagnostic("error", "form", reason, _FIELD),) if reason else ()
        if found is None and not errors:
            return Mark("correct", 1.0, None, notes)
        mark = Mark("wrong", 0.0, found, errors + notes)
        if found is None or wrong_kind:
            return mark
        try:
            share = translation_agreement(self._machine, machine, with_start, budget)
            mark = mark if errors else replace(mark, score=wrong_score(share))
            edit = self._edit(machine, found.word, with_start, budget)
        except LimitExceeded:
            return replace(mark, provisional=True)
        if edit is None:
            return mark
        note = Diagnostic("note", "one-edit", f"one edit makes it right: {edit}", _FIELD)
        return replace(mark, score=wrong_score((1 + share) / 2), diagnostics=(note, *notes))

    def _edit(self, machine: Machine, word: str, with_start: bool, budget: Budget) -> str | None:
        """One stray arrow often leaves a state to spare, so the edited machine's form counts."""
        edits = mending_edits(self._machine, machine, word, with_start, budget)
        return next((edit for edit, made in edits if not self._not_minimal(made, budget)), None)

    def _wrong_kind(self, machine: Machine) -> str | None:
        if self._demands.kind is TransducerKind.MEALY and machine.is_moore:
            return "this is a Moore machine, not a Mealy machine"
        if self._demands.kind is TransducerKind.MOORE and not machine.is_moore:
            return "this is a Mealy machine, not a Moore machine"
        return None

    def _not_minimal(self, machine: Machine, budget: Budget) -> str | None:
        if not self._demands.minimal:
            return None
        names, lead = machine.names, "this machine is not minimal"
        if spare := set(range(machine.size)).difference(machine.reachable_states()):
            return f"{lead}: no input leads to {quoted(names[min(spare)])}"
        for first, *others in equivalent_states(machine, budget):
            if others:
                pair = f"{quoted(names[first])} from {quoted(names[others[0]])}"
                return f"{lead}: no input tells {pair}"
        return None
