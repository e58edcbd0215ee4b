"""JFLAP's Turing machines, with its shortcuts: ~ for any symbol, !x for any but x, and a,b}w."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.turing.algorithms.model import ANY, BLANK, STAY, Move, Read, Tm, Wildcard
from soapwort.subjects.turing.algorithms.rules import is_narrower, overlap, width
from soapwort.subjects.turing.algorithms.variables import without_variables
from soapwort.subjects.turing.limits import TAPES, TURING_MOVES, TURING_STATES
from soapwort.subjects.turing.readers.symbols import LETTERS
from soapwort.text.charset import FIRST_ASTRAL
from soapwort.text.jflap import JflapFile, Transition, distinct, read_machine
from soapwort.text.jflap_writer import inexpressible, write_machine
from soapwort.text.placements import Placement

_MAX_JFLAP_TAPES = 5
_WORK_PER_READ = 15
_SHIFTS = {letter: shift for shift, letter in LETTERS.items()}
_PLAIN_TAG = re.compile(r"Machine\d+")
_EMPTY_WORDS = frozenset("λεΛ")
_SHORTCUT_SIGNS = "~!}"


class _Drawn(NamedTuple):
    """A move, the variable that gets what it reads, and its <transition>."""

    move: Move
    variable: str | None
    element: _Element


def read_jflap(source: Source, budget: Budget) -> tuple[Tm, tuple[Diagnostic, ...]]:
    file = JflapFile(source, ("turing", "turingbb"))
    _make_blocks_states(file)
    machine = read_machine(file, budget, TURING_STATES)
    tapes = _tapes(file, budget)
    drawn: list[_Drawn] = []
    for transition in machine.transitions:
        drawn += _moves(file, transition, tapes, budget)
        budget.check(TURING_MOVES, len(drawn))
    _refuse_shadowed(file, drawn, Meter(budget))
    _refuse_typed_lambda(file, drawn)
    moves = tuple(each.move for each in drawn)
    tm = Tm(tuple(machine.names), machine.start, frozenset(machine.finals), moves, tapes)
    if any(each.variable for each in drawn):
        tm = without_variables(tm, [each.variable for each in drawn], budget)
        tm = replace(tm, names=tuple(distinct(tm.names)))
    return tm, machine.warnings


def _make_blocks_states(file: JflapFile) -> None:
    """JFLAP 7.0 saves each state as a block, whose <tag> names its inner machine's element."""
    states = list(file.root.iter("state", "block"))
    present = {element.tag for element in file.root.iter()}
    filled = {ancestor.tag for state in states for ancestor in state.iterancestors()}
    for state in states:
        tag = (state.findtext("tag") or "").strip()
        if tag in filled or (tag and tag not in present and not _PLAIN_TAG.fullmatch(tag)):
            name = quoted(state.get("name") or tag)
            message = f"{name} is a building block, and building blocks are not supported"
            hint = "draw its states in the main machine"
            raise file.invalid("jflap-blocks", message, state, hint)
        state.tag = "state"


def _tapes(file: JflapFile, budget: Budget) -> int:
    element = next(file.root.iter("tapes"), None)
    if element is None:
        return 1
    text = (element.text or "").strip()
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text):
        raise file.invalid("jflap-syntax", "<tapes> needs a whole number from 1 up", element)
    budget.check(TAPES, int(text))
    return int(text)


def _moves(file: JflapFile, transition: Transition, tapes: int, budget: Budget) -> list[_Drawn]:
    element = transition.element
    labels = _labels(file, element, "read", tapes)
    variable = None
    if any("}" in label[1:] and label != "!}" for label in labels):
        listed, _, variable = (part.strip() for part in labels[0].rpartition("}"))
        if tapes > 1 or len(variable) != 1 or not listed or set(listed + variable) & set("~!"):
            message = "a variable is set as in a,b}w: from a list of symbols, and with one tape"
            raise file.invalid("jflap-label", message, element)
        labels = [listed]
    choices = [_reads(file, label, element) for label in labels]
    budget.check(TURING_MOVES, prod(map(len, choices)))
    if element.get("block") == "true":
        writes: tuple[str | None, ...] = (None,) * tapes
        shifts = (STAY,) * tapes
    else:
        written = _labels(file, element, "write", tapes)
        writes = tuple(None if each == "~" else _symbol(file, each, element) for each in written)
        shifts = tuple(
            _shift(file, each, element) for each in _labels(file, element, "move", tapes)
        )
    return [
        _Drawn(Move(transition.source, reads, transition.target, writes, shifts), variable, element)
        for reads in product(*choices)
    ]


def _labels(file: JflapFile, transition: _Element, tag: str, tapes: int) -> list[str]:
    """A text for each tape. A lone space is a symbol, so only longer texts are trimmed."""
    numbers = [str(number + 1) for number in range(tapes)]
    labels: dict[str, str] = {}
    for element in transition.iterfind(tag):
        number, text = element.get("tape", "1").strip(), element.text or ""
        if number not in numbers:
            raise file.invalid("jflap-syntax", f"there is no tape {quoted(number)}", element)
        if number in labels:
            message = f"this transition has two <{tag}> for tape {number}"
            raise file.invalid("jflap-syntax", message, element)
        labels[number] = text if text in (" ", "! ") else text.strip()
    return [labels.get(number, "") for number in numbers]


def _reads(file: JflapFile, label: str, at: _Element) -> list[Read]:
    if label == "~":
        return [ANY]
    if label.startswith("!") and len(label) <= len("!x"):
        return [Wildcard(_symbol(file, label[1:], at))]
    parts = [part.strip() for part in label.split(",")]
    if len(parts) > 1 and all(len(part) == 1 and part not in "~!" for part in parts):
        return list(parts)
    return [_symbol(file, label, at)]


def _symbol(file: JflapFile, label: str, at: _Element) -> str:
    if len(label) > 1:
        message = f"a symbol is one character, and {quoted(label)} is not"
        raise file.invalid("jflap-label", message, at, "leave the field empty for the blank")
    return label or BLANK


def _shift(file: JflapFile, label: str, at: _Element) -> int:
    letter = label.upper() or "R"  # As JFLAP has it.
    if letter not in _SHIFTS:
        raise file.invalid("jflap-label", f"a head moves L, R or S, and not {quoted(label)}", at)
    return _SHIFTS[letter]


def _refuse_shadowed(file: JflapFile, drawn: Sequence[_Drawn], meter: Meter) -> None:
    """JFLAP takes the first move that fits. So ~ means "otherwise" only after the narrower ones."""
    wild: dict[int, list[Move]] = {}
    for move, variable, element in drawn:
        earlier = wild.get(move.source, [])
        meter.spend(_WORK_PER_READ * len(move.reads) * len(earlier))
        for other in earlier:
            differ = variable or _effect(move, move) != _effect(other, move)
            if differ and overlap(move, other) and is_narrower(move, other):
                raise _shadowed(file, element)
        if ANY in move.reads:
            wild.setdefault(move.source, []).append(move)


def _effect(move: Move, on: Move) -> object:
    """What a move does on the symbols that another one reads."""
    writes = [write or read for write, read in zip(move.writes, on.reads, strict=True)]
    return move.target, writes, move.shifts


def _shadowed(file: JflapFile, at: _Element) -> InvalidInput:
    message = (
        "an earlier move reads ~ where this one applies: JFLAP 7.0 would take that move, but this "
        "one may be meant, or a choice of the two"
    )
    return file.invalid("jflap-label", message, at, "replace ~ by !x, or by the symbols it is for")


def _refuse_typed_lambda(file: JflapFile, drawn: Sequence[_Drawn]) -> None:
    if any(BLANK in (*each.move.reads, *each.move.writes) for each in drawn):
        return
    for move, _, element in drawn:
        if typed := _EMPTY_WORDS.intersection([*move.reads, *move.writes]):
            message = f"{quoted(min(typed))} may be the blank, or a symbol as JFLAP takes it"
            raise file.invalid(
                "jflap-label", message, element, "leave the field empty for the blank"
            )


def write_jflap(tm: Tm, placement: Placement) -> str:
    _check_expressible(tm)
    moves = sorted(tm.moves, key=lambda move: sum(map(width, move.reads)))  # Narrowest first.
    ends = ({"from": move.source, "to": move.target} for move in moves)
    plain = write_machine("turing", tm.names, placement, tm.start, tm.accepting, ends)
    declaration, _, body = plain.partition("\n")
    root = etree.fromstring(body)
    if tm.tapes > 1:
        tapes = etree.Element("tapes")
        tapes.text = str(tm.tapes)
        root.insert(1, tapes)
    for transition, move in zip(root.findall("automaton/transition"), moves, strict=True):
        for number, tag, text in _parts(move):
            attributes = {"tape": str(number)} if tm.tapes > 1 else {}
            etree.SubElement(transition, tag, attributes).text = text or None
    etree.indent(root)
    return f"{declaration}\n{etree.tostring(root, encoding='unicode')}\n"


def _parts(move: Move) -> Iterator[tuple[int, str, str]]:
    for tape, (read, write) in enumerate(zip(move.reads, move.writes, strict=True)):
        yield tape + 1, "read", _label(read)
        yield tape + 1, "write", _label(write)
        yield tape + 1, "move", LETTERS[move.shifts[tape]]


def _label(symbol: Read | None) -> str:
    if symbol is None or symbol == ANY:
        return "~"
    if isinstance(symbol, Wildcard):
        return f"!{symbol.but}"
    return "" if symbol == BLANK else symbol


def _check_expressible(tm: Tm) -> None:
    if tm.tapes > _MAX_JFLAP_TAPES:
        raise inexpressible(f"it has more than {_MAX_JFLAP_TAPES} tapes")
    for symbol in tm.symbols:
        unseen = symbol.isspace() and symbol != " "
        if symbol in _SHORTCUT_SIGNS or unseen or ord(symbol) >= FIRST_ASTRAL:
            raise inexpressible(f"{quoted(symbol)} is not a symbol there", "use another one")
    reads = (read for move in tm.moves for read in move.reads)
    if tm.tapes > 1 and any(isinstance(read, Wildcard) and read.but for read in reads):
        raise inexpressible("!x works with one tape only", "list the symbols instead")
