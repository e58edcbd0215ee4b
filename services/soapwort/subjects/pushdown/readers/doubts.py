"""What fits the form of a table, but may well be meant otherwise. Cost: linear."""

import re
from collections.abc import Iterator, Sequence

from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.offers import Offer, edit, offering
from soapwort.base.source import Source, Span
from soapwort.subjects.pushdown.algorithms.model import Symbols
from soapwort.subjects.pushdown.readers.declarations import STACK_WORDS, Declared, members_of
from soapwort.subjects.pushdown.readers.labels import (
    EMPTY_WORD_STAND_INS,
    RARE_STAND_INS,
    is_empty_word,
)
from soapwort.subjects.pushdown.readers.moves import Written
from soapwort.text.machine_text import STOPS, Field, doubtful_stop, refuse_joined

MAY_BE_EMPTY = "may-be-empty"

# The lines that Export writes, in its order and with nothing between them. Files of 0.1.0 have
# no escape before a last stop or a rare stand-in, and must keep their meaning.
_EXPORTED = re.compile(
    r"(?:states .*+\n)?start .*+\naccept .*+\nstack \S++\r?(?:\n.* -> .*+)*+\s*+"
)


def refuse_misread(
    source: Source, header: Declared, moves: Sequence[Written], spans: Sequence[Span]
) -> None:
    """`spans` has the line of each move."""
    in_moves = {field.text for move in moves for field in (move.source, move.read, move.target)}
    refuse_joined(source, header.declarations, in_moves, () if header.stacks else STACK_WORDS)
    _refuse_brackets(source, moves)
    _refuse_stops(source, header, moves, spans)


def _refuse_brackets(source: Source, moves: Sequence[Written]) -> None:
    """Almost any line with four commas has the five parts of a move."""
    for name in (name for move in moves for name in (move.source, move.target)):
        if sum(map(name.mask.count, "([{⟨")) != sum(map(name.mask.count, ")]}⟩")):
            message = f"this move is in no known form: {quoted(name.text)} would be a state"
            hint = "write 'q0 a Z -> q1 AZ' or 'δ(q0, a, Z) = (q1, AZ)', or quote the name"
            raise source.invalid("table-syntax", message, name.span, hint)


def _refuse_stops(
    source: Source, header: Declared, moves: Sequence[Written], spans: Sequence[Span]
) -> None:
    """A semicolon or a full stop that ends a line is a symbol only if some move pops it."""
    popped = {char for move in moves for char in move.pop.text}
    names = {name.text for move in moves for name in (move.source, move.target)}
    values = [field for each in header.declarations for field in members_of(each.value)]
    names |= {field.text for field in values}
    for field in header.stacks:
        if _has_stop(field):
            raise doubtful_stop(source, field)
    for field in (*values, *(move.target for move in moves)):
        if _has_stop(field) and field.text.endswith(";") and field.text[:-1] in names:
            raise doubtful_stop(source, field)
    is_exported = bool(_EXPORTED.fullmatch(source.text))
    for move, span in zip(moves, spans, strict=True):
        push = move.push
        if _has_stop(push) and push.span.end == span.end:
            is_symbol = is_exported or push.text[-1] in popped
            if is_empty_word(push.text[:-1]) or not is_symbol:
                raise doubtful_stop(source, push)


def _has_stop(field: Field) -> bool:
    return len(field.text) > 1 and field.mask.endswith(STOPS)


def check_stand_ins(
    source: Source, moves: Sequence[Written], initial: Symbols
) -> tuple[Diagnostic, ...]:
    """A machine with no ε at all could hardly pop, so its `e` may well be meant as one."""
    if any(is_empty_word(each.text) for move in moves for each in (move.read, move.pop, move.push)):
        return ()
    fields = [each for move in moves for each in (move.pop, move.push)]
    in_strings = {char for field in fields if len(field.text) > 1 for char in field.text}
    rare = set(RARE_STAND_INS).difference(initial, in_strings)
    doubtful = [field for field in fields if field.text in EMPTY_WORD_STAND_INS]
    doubtful += [move.push for move in moves if move.push.text in rare]
    if not doubtful:
        return ()
    field = doubtful[0]
    message = f"{quoted(field.text)} may be the empty word, or a stack symbol"
    hint = f"write ε or eps for the empty word, or '{field.text}' for the symbol"
    if field.text in rare and _EXPORTED.fullmatch(source.text):
        return (source.warning(MAY_BE_EMPTY, message, field.span, hint),)
    refusal = source.invalid("label-syntax", message, field.span, hint)
    raise offering(refusal, *_stand_in_offers(source, moves, field.text))


def _stand_in_offers(source: Source, moves: Sequence[Written], sign: str) -> Iterator[Offer]:
    labels = (each for move in moves for each in (move.read, move.pop, move.push))
    spans = [each.span for each in labels if each.text == sign]
    for meaning, spelling in (("the empty word", "ε"), ("itself", f'"{sign}"')):
        edits = [edit(source, span, spelling) for span in spans]
        yield Offer(f"with {quoted(sign)} as {meaning}", edits)
