"""Our plain-text format for Turing machines: declarations, and moves in a list or a grid.

Textbooks use # as a tape symbol. So it starts a comment only where no symbol can stand: at the
start of a line, after a whole move, and in a list of states.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.offers import Offer, first_line, offering
from soapwort.base.source import Source, Span
from soapwort.reports.report import counted
from soapwort.subjects.turing.algorithms.model import BLANK, BLANK_SIGNS, Move, Tm
from soapwort.subjects.turing.limits import TAPES, TURING_MOVES, TURING_STATES
from soapwort.subjects.turing.readers.declarations import (
    MAY_BE_STATES,
    Declarations,
    declarations_on,
    with_keywords_quoted,
)
from soapwort.subjects.turing.readers.foreign import refuse_foreign
from soapwort.subjects.turing.readers.grid import read_grid, read_header
from soapwort.subjects.turing.readers.moves import COMMENT, Written, field_of, moves_on
from soapwort.subjects.turing.readers.symbols import (
    LETTERS,
    read_reads,
    read_symbol,
    read_write,
    write_symbol,
)
from soapwort.text.machine_states import States
from soapwort.text.machine_text import Field, write_declarations, write_name
from soapwort.text.markdown import without_markup
from soapwort.text.misspellings import twins
from soapwort.text.rewritten import rewritten
from soapwort.text.sheets import grid_lines
from soapwort.text.tidied import tidied

_WORK_PER_LINE = 100
_WORK_PER_CHARACTER = 10
# What other books print for the blank. The others may also mean that nothing is read or written.
_PRINTED_BLANKS = frozenset("BΔ∆")
_MAY_BE_BLANK = _PRINTED_BLANKS | frozenset("βƀ◇∅ελΛ")
_USUAL_MARKERS = frozenset("XYZ")
_NO_STATES = ("∅", "-")
_ACCEPTING_NAME = re.compile(r"(?:q_?)?\{?acc(?:ept)?\}?", re.IGNORECASE)
_LONE_SIGN = re.compile(r"(?<![^\s,({|!/;])[$`](?![^\s,)}|/;])")
_EXAMPLE = (
    "write 'q0 a -> q1 X R', 'δ(q0, a) = (q1, X, R)' or 'q0 -> q1: a → X, R', with _ for the blank "
    "and L, R or S for the head"
)


def read_table(source: Source, budget: Budget) -> Tm:
    source, meter = _unmarked(tidied(source)), Meter(budget)
    meter.spend(_WORK_PER_CHARACTER * len(source.text))
    declared, moves = _statements(source, budget, meter)
    for fields in (*declared.values(), *(move.fields for move in moves)):
        for field in fields:
            meter.spend(len(field.text))  # A set of moves repeats its left side.
            source.refuse_undecoded(field.span)
    if not declared["accept"]:
        declared["accept"] = _accepting_by_name(moves)
    return _machine(source, declared, moves, budget)


def _unmarked(source: Source) -> Source:
    """Without Markdown's signs. A $ that stands alone is a symbol, as in (q1, $, R)."""
    if without_markup(source).text == source.text:
        return source
    return without_markup(rewritten(source, _LONE_SIGN, lambda sign: "\\" + sign[0]))


def _statements(source: Source, budget: Budget, meter: Meter) -> tuple[Declarations, list[Written]]:
    """The lines that are neither moves nor declarations must be a grid."""
    declared: Declarations = defaultdict(list)
    moves: list[Written] = []
    others: list[Field] = []
    header = None
    for line in _lines(source, meter):
        budget.check(TURING_MOVES, line.mask.count("(") // 2)  # A δ statement has two.
        # People call states `start` and `accept`, so a move comes first.
        if found := moves_on(line):
            moves += found
            budget.check(TURING_MOVES, len(moves))
        elif declarations := declarations_on(line):
            for keyword, values in declarations.items():
                declared[keyword] += values
        else:
            source.refuse_undecoded(line.span)
            others.append(line)
            if len(others) == 2 and not (header := read_header(others[0], line, meter)):
                break
    if header:
        grid = read_grid(source, header, others[1:], budget)
        moves += grid.moves
        declared["start"] += grid.starts
        declared["accept"] += grid.accepting
    elif others:
        raise _syntax_error(source, others[0])
    return declared, moves


def _lines(source: Source, meter: Meter) -> Iterator[Field]:
    for text, start, _ in grid_lines(source):
        meter.spend(_WORK_PER_LINE)
        line = field_of(text, start).stripped()
        if line.text and not line.text.startswith(COMMENT):
            yield line


def _accepting_by_name(moves: Sequence[Written]) -> list[Field]:
    """Sipser's qaccept says what it is, if no move leaves it."""
    left = {move.source.text for move in moves}
    halting = [move.target for move in moves if move.target.text not in left]
    return [each for each in halting if _ACCEPTING_NAME.fullmatch(each.text)]


def _syntax_error(source: Source, line: Field) -> InvalidInput:
    refuse_foreign(source, line.span)
    message = "a move is a state, what it reads, an arrow, a state, what it writes and a direction"
    return source.invalid("table-syntax", message, line.span, _EXAMPLE)


def _machine(
    source: Source, declared: Declarations, written: Sequence[Written], budget: Budget
) -> Tm:
    def numbers(keyword: str) -> frozenset[int]:
        fields = (each for each in declared[keyword] if each.text not in _NO_STATES)
        return frozenset(map(states.number, fields))

    if not declared["start"]:
        hint = "add a line such as 'start q0'"
        raise source.invalid("no-start", "no state is marked as the start", Span(0, 0), hint)
    _refuse_keywords_among_states(source, declared, written)
    for keyword in ("start", "blank"):
        for field in declared[keyword]:
            if field.text != declared[keyword][0].text:
                refuse_foreign(source, field.span)
                raise source.invalid("table-syntax", f"there can be only one {keyword}", field.span)
    blank = _blank(source, declared, written)
    tapes = _tapes(source, written, budget)
    states = States(source, budget, TURING_STATES)
    states.add_listed(declared["states"])
    start = states.number(declared["start"][0])
    moves: list[Move] = []
    for each in written:
        moves += _moves(source, each, states, blank, budget)
        budget.check(TURING_MOVES, len(moves))
    accepting, rejecting = numbers("accept"), numbers("reject")
    if clashes := rejecting & (accepting | {move.source for move in moves}):
        message = "a rejecting state can have no moves, and cannot also accept"
        raise source.invalid("table-syntax", message, states.spans[min(clashes)])
    if not states.are_listed and (pair := _twins(states.numbers)):
        message = f"{quoted(pair[0])} and {quoted(pair[1])} may be one state, or two"
        span = states.spans[states.numbers[pair[1]]]
        raise source.invalid(
            "table-syntax", message, span, "spell them alike, or list the 'states'"
        )
    alphabet = tuple(dict.fromkeys(_input_symbol(source, s, blank) for s in declared["alphabet"]))
    names = tuple(states.numbers)
    return Tm(names, start, accepting, tuple(moves), tapes, rejecting, alphabet, blank)


def _refuse_keywords_among_states(
    source: Source, declared: Declarations, moves: Sequence[Written]
) -> None:
    """In `accept: qa, halt: qh`, neither `halt:` nor qh is meant to accept."""
    hint = "give each declaration a line of its own, or put a state's name in quotes"
    names = {state.text for move in moves for state in (move.source, move.target)}
    for field in declared[MAY_BE_STATES]:
        if field.text in names:
            message = f"{quoted(field.text)} may be a state, or start another declaration"
            raise source.invalid("table-syntax", message, field.span, hint)
    for field in (*declared["accept"], *declared["reject"]):
        if field.text not in names and (":" in field.mask or "=" in field.mask):
            message = f"{quoted(field.text)} is neither a state nor a keyword such as 'reject:'"
            raise source.invalid("table-syntax", message, field.span, hint)


def _twins(names: Iterable[str]) -> tuple[str, str] | None:
    """Two spellings of one name. A subscript is typed as q0, q₀ or q_0."""
    spellings: dict[str, str] = {}
    for name in names:
        first = spellings.setdefault(re.sub(r"(?<=[A-Za-z])_(?=[\w{])|[{}]", "", name), name)
        if first != name:
            return first, name
    pair = twins(spellings)
    return pair and (spellings[pair[0]], spellings[pair[1]])


def _blank(source: Source, declared: Declarations, moves: Sequence[Written]) -> str:
    """Nearly every machine looks for the blank, so one that has no _ has another sign for it."""
    if declared["blank"]:
        return read_symbol(source, declared["blank"][0])
    fields = [*declared["tape"], *(each for move in moves for each in (*move.reads, *move.writes))]
    if any(BLANK_SIGNS.intersection(each.text) for each in fields):
        return BLANK
    inputs = {each.text for each in declared["alphabet"]}
    used = {sign: each for each in fields for sign in each.text.removeprefix("!").split("|")}
    signs = sorted(_MAY_BE_BLANK.intersection(used) - inputs)
    if not signs:
        return BLANK
    # Beside A or C, a B may be a marker or an input. With ~ or !x, a machine needs no blank.
    capitals = {sign for sign in used if sign.isupper()} - inputs - _USUAL_MARKERS
    has_wildcard = any(read.text[0] in "~!" for move in moves for read in move.reads)
    if signs[0] in _PRINTED_BLANKS and {*signs, *capitals} == {signs[0]} and not has_wildcard:
        return signs[0]
    message = f"{quoted(signs[0])} may be the blank, or a symbol like any other"
    hint = f"add the line 'blank {signs[0]}', or 'blank _'"
    raise offering(
        source.invalid("symbol-syntax", message, used[signs[0]].span, hint),
        Offer(f"with {quoted(signs[0])} as the blank", [first_line(f"blank {signs[0]}")]),
        Offer(f"with {quoted(signs[0])} as a symbol", [first_line("blank _")]),
    )


def _tapes(source: Source, moves: Sequence[Written], budget: Budget) -> int:
    tapes = len(moves[0].reads) if moves else 1
    budget.check(TAPES, tapes)
    for move in moves:
        if len(move.reads) != tapes:
            found = counted(len(move.reads), "tape")
            message = f"this move is for {found}, but the first move is for {tapes}"
            raise source.invalid("table-syntax", message, move.span)
    return tapes


def _moves(source: Source, move: Written, states: States, blank: str, budget: Budget) -> list[Move]:
    choices = [read_reads(source, field, blank) for field in move.reads]
    budget.check(TURING_MOVES, prod(map(len, choices)))
    before, after = states.number(move.source), states.number(move.target)
    writes = tuple(read_write(source, field, blank) for field in move.writes)
    return [Move(before, reads, after, writes, move.shifts) for reads in product(*choices)]


def _input_symbol(source: Source, field: Field, blank: str) -> str:
    symbol = read_symbol(source, field, blank)
    if symbol == BLANK:
        message = "'alphabet' lists the input symbols, and the blank is not one"
        raise source.invalid("symbol-syntax", message, field.span)
    return symbol


def write_table(tm: Tm) -> str:
    """A list of moves that `read_table` reads back with the same states, in the same order."""
    in_moves = (state for move in tm.moves for state in (move.source, move.target))
    must_list = bool(tm.rejecting) or _twins(tm.names) is not None
    lines = write_declarations(tm.names, [tm.start], tm.accepting, in_moves, always_list=must_list)
    if tm.rejecting:
        lines.append("reject " + " ".join(write_name(tm.names[s]) for s in sorted(tm.rejecting)))
    lines = list(map(with_keywords_quoted, lines))
    if tm.alphabet:
        lines.append("alphabet " + " ".join(map(_declared_symbol, tm.alphabet)))
    if tm.blank != BLANK or _MAY_BE_BLANK.intersection(tm.symbols):
        lines.append(f"blank {_declared_symbol(tm.blank)}")
    return "\n".join([*lines, *(write_move(tm, move) for move in tm.moves)]) + "\n"


def _declared_symbol(symbol: str) -> str:
    return "\\" + symbol if symbol in "{}[]:=" else write_symbol(symbol)


def write_move(tm: Tm, move: Move) -> str:
    source, target = write_name(tm.names[move.source]), write_name(tm.names[move.target])
    reads, writes = (" ".join(map(write_symbol, each)) for each in (move.reads, move.writes))
    return f"{source} {reads} -> {target} {writes} {' '.join(LETTERS[s] for s in move.shifts)}"
