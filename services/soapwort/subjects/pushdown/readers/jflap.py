"""JFLAP's pushdown automata: each character is a symbol, and the stack starts as Z."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.automata.limits import NFA_STATES
from soapwort.subjects.pushdown.algorithms.model import BOTTOM, Move, Pda, Symbols
from soapwort.subjects.pushdown.limits import PUSHDOWN_MOVES
from soapwort.subjects.pushdown.readers.labels import EMPTY_WORD_STAND_INS, is_empty_word
from soapwort.subjects.pushdown.readers.table import PushdownFile
from soapwort.text.charset import FIRST_ASTRAL
from soapwort.text.jflap import JflapFile, Transition, distinct, read_machine
from soapwort.text.jflap_writer import inexpressible, write_machine
from soapwort.text.placements import Placement

_FIRST_ACCENTED = ord("À")
_TAGS = ("read", "pop", "push")
_RANGE = re.compile(r"\[(\w)-(\w)\]")
_CHOICE = re.compile(r"\w( ?([-–|+/]|\.\.\.?) ?\w)++|\[(\w-\w)++\w*+\]")


def read_jflap(source: Source, budget: Budget, empty_sign: str | None = None) -> PushdownFile:
    """`empty_sign` is a further way to write λ, such as `e`."""
    file = JflapFile(source, ("pda",))
    machine = read_machine(file, budget, NFA_STATES)
    labels = _Labels(file, machine.transitions, empty_sign)
    moves, spans = [], []
    for each in machine.transitions:
        pop, push = labels.symbols(each, "pop"), labels.symbols(each, "push")
        for read in labels.choices(each):
            moves.append(Move(each.source, read, pop, each.target, push))
            spans.append(file.span(each.element))
            budget.check(PUSHDOWN_MOVES, len(moves))
    pda = Pda(tuple(machine.names), machine.start, frozenset(machine.finals), tuple(moves))
    return PushdownFile(pda, spans, warnings=machine.warnings)


class _Labels:
    """JFLAP takes each character for a symbol, but people also type λ, `a,b` and ranges.

    A comma or a blank is a symbol only in a machine that reads or pops it by itself.
    """

    def __init__(
        self, file: JflapFile, transitions: Sequence[Transition], empty_sign: str | None
    ) -> None:
        self.file, self.empty_sign = file, empty_sign
        self.used = {tag: {self.text(each, tag) for each in transitions} for tag in _TAGS}
        self.has_empty = any(is_empty_word(text) for tag in _TAGS for text in self.used[tag])

    def text(self, transition: Transition, tag: str) -> str:
        label = transition.text(tag)
        return "" if label == self.empty_sign else label

    def choices(self, transition: Transition) -> Iterator[str]:
        label = self.text(transition, "read")
        for part in _parts(label, self.used["read"]):
            if (ends := _RANGE.fullmatch(part)) and ends[1] <= ends[2]:
                yield from map(chr, range(ord(ends[1]), ord(ends[2]) + 1))
            elif _CHOICE.fullmatch(part):
                message = f"the label {quoted(part)} may be one string, or a choice"
                hint = "write a,b or [a-z] for a choice, or draw a transition for each character"
                raise self.file.invalid("jflap-label", message, transition.element, hint)
            else:
                yield self.word(part, transition, self.used["read"])

    def symbols(self, transition: Transition, tag: str) -> Symbols:
        label = self.text(transition, tag)
        if not self.has_empty and label in EMPTY_WORD_STAND_INS:
            raise self.may_be_empty(label, transition)
        if "," in label[1:-1] and "," not in self.used["pop"]:
            message = f"{quoted(label)} may be a choice, a row of symbols, or hold a comma"
            hint = "write symbols without commas, and a transition for each choice"
            raise self.file.invalid("jflap-label", message, transition.element, hint)
        return tuple(self.word(label, transition, self.used["pop"]))

    def word(self, label: str, transition: Transition, alone: Container[str]) -> str:
        if label.isspace():
            if not self.has_empty:
                raise self.may_be_empty(label, transition)
            return label
        if is_empty_word(label.strip()):
            return ""
        if " " in label and " " not in alone:
            message = f"the blank in {quoted(label)} may be a typo, or a symbol as JFLAP takes it"
            hint = "delete it, or give it a transition of its own"
            raise self.file.invalid("jflap-label", message, transition.element, hint)
        return label

    def may_be_empty(self, label: str, transition: Transition) -> InvalidInput:
        message = f"{quoted(label)} may be the empty word, or a symbol as JFLAP takes it"
        hint = "leave the field empty for λ; in a machine that has a λ, this is a symbol"
        return self.file.invalid("jflap-label", message, transition.element, hint)


def _parts(label: str, reads: Container[str]) -> list[str]:
    parts = [part.strip() for part in label.split(",")]
    return parts if len(parts) > 1 and all(parts) and "," not in reads else [label]


def with_bottom(pda: Pda) -> Pda:
    """JFLAP's stack never starts empty, so such a machine gets a first move that empties it."""
    if pda.initial_stack:
        return pda
    start, names = len(pda.names), tuple(distinct([*pda.names, "start"]))
    moves = (Move(start, "", (BOTTOM,), pda.start, ()), *pda.moves)
    return replace(pda, names=names, start=start, moves=moves, initial_stack=(BOTTOM,))


def jflap_symbols(pda: Pda) -> dict[str, str]:
    """A character for each stack symbol: Z for the initial one, and its own where it can be."""
    bottom, *others = pda.stack_symbols()
    kept = {each for each in others if len(each) == 1 and ord(each) < FIRST_ASTRAL}
    kept = {each for each in kept if each != BOTTOM and not is_empty_word(each)}
    taken, symbols = {BOTTOM, *kept}, {bottom: BOTTOM}
    characters = map(chr, range(_FIRST_ACCENTED, FIRST_ASTRAL))
    letters = (each for each in characters if each.isalpha() and not is_empty_word(each))
    spare = chain(ascii_uppercase, digits, ascii_lowercase, letters)
    for symbol in others:
        choices = chain(symbol[0] if symbol[0].isascii() else "", spare)
        char = symbol if symbol in kept else next((c for c in choices if c not in taken), None)
        if char is None:
            raise inexpressible("it has more stack symbols than there are letters")
        symbols[symbol] = char
        taken.add(char)
    return symbols


def write_jflap(pda: Pda, symbols: Mapping[str, str], placement: Placement) -> str:
    transitions: list[dict[str, str | int]] = [
        {
            "from": move.source,
            "to": move.target,
            "read": move.read,
            "pop": "".join(symbols[each] for each in move.pop),
            "push": "".join(symbols[each] for each in move.push),
        }
        for move in pda.moves
    ]
    for label in (str(transition[tag]) for transition in transitions for tag in _TAGS):
        if label.strip() and is_empty_word(label.strip()):
            raise inexpressible(f"{quoted(label)} would be read back as the empty word")
    reads = {move.read for move in pda.moves}
    for label in (move.read for move in pda.moves):
        if _parts(label, reads) != [label] or _RANGE.fullmatch(label):
            hint = "read it one character at a time"
            raise inexpressible(f"{quoted(label)} would be read back as a choice", hint)
    return write_machine("pda", pda.names, placement, pda.start, pda.accepting, transitions)
