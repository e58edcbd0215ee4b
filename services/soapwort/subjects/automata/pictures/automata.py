"""A finite automaton as the textbook shows it: a state diagram, or a transition table."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget, Meter
from soapwort.drawing.diagrams import Arrow, Diagram, Node
from soapwort.reports.tables import Table
from soapwort.subjects.automata.algorithms.alphabet import Alphabet
from soapwort.subjects.automata.algorithms.automata import NamedNfa, Nfa
from soapwort.subjects.automata.readers.classes import write_label
from soapwort.text.charset import CharSet

# A class of up to this many characters reads better as a list of them.
_MAX_LISTED = 4
_WORK_PER_SYMBOL = 4
# Tables are read back as automaton files, which take a long dash for a hyphen and λ for ε.
_LOOK_ALIKE = re.compile("[‐-―−λΛɛΣ]")
_UNCLEAR_NAME = re.compile(r'^$|^[-→⇒>*=|\s]|\s$|["\\␣]')
_PLAIN_MEMBER = re.compile(r"[\w.'′]+")


def automaton_diagram(automaton: NamedNfa, notes: Mapping[int, str]) -> Diagram:
    """The nth node is state n. A note is a second line in its state."""
    nfa = automaton.nfa
    starts = set(nfa.starts)
    nodes = [
        Node(
            (name, notes[state]) if state in notes else (name,),
            start=state in starts,
            double=state in nfa.accepting,
        )
        for state, name in enumerate(automaton.names)
    ]
    labels: dict[tuple[int, int], list[CharSet | None]] = {}
    for source, label, target in nfa.edges:
        if label is None or label:
            labels.setdefault((source, target), []).append(label)
    merged = cache(_merged_label)
    return Diagram(nodes, [Arrow(*ends, (merged(*each),)) for ends, each in labels.items()])


def _merged_label(*labels: CharSet | None) -> str:
    chars = CharSet.union(label for label in labels if label is not None)
    parts = [write_label(part) for part in listed(chars)]
    if len(parts) > 1 and "," in parts:
        parts = [write_label(chars)]
    return ", ".join(["ε", *parts] if None in labels else parts)


def listed(chars: CharSet) -> list[CharSet]:
    """A few characters one by one, or many as a class."""
    if len(chars) > _MAX_LISTED:
        return [chars]
    return [CharSet.of(chr(code)) for start, end in chars.ranges for code in range(start, end)]


def automaton_table(
    automaton: NamedNfa,
    budget: Budget,
    title: str,
    notes: Mapping[int, str],
    notes_heading: str = "Accepts",
) -> Table:
    """A row for each state, with → before a start and * before an accepting one.

    A cell holds a state if the automaton is deterministic, and otherwise a set.
    """
    nfa = automaton.nfa
    meter = Meter(budget)
    alphabet = Alphabet((edge.label for edge in nfa.edges if edge.label is not None), meter)
    columns = _columns(nfa, alphabet)
    budget.check(REPLY_ITEMS, nfa.size * (len(columns) + 1), "the table has more than {} cells")
    moves = _moves(nfa, alphabet, meter)
    sets = any(symbol is None or len(targets) > 1 for (_, symbol), targets in moves.items())
    names = [_name(name, in_sets=sets) for name in automaton.names]
    characters = sum(len(names[target]) for targets in moves.values() for target in targets)
    budget.check(REPLY_CHARS, characters, "the table has more than {} characters")
    starts = set(nfa.starts)
    rows = []
    for state, name in enumerate(names):
        start_mark = "→ " if state in starts else ""
        accepting_mark = "* " if state in nfa.accepting else ""
        cells = [_cell(moves.get((state, symbol), ()), names, sets) for _, symbol in columns]
        if notes:
            cells.append(notes.get(state, ""))
        rows.append([start_mark + accepting_mark + name, *cells])
    header = ["State", *(heading for heading, _ in columns)]
    if notes:
        header.append(notes_heading)
    return Table(title, header, rows)


def _columns(nfa: Nfa, alphabet: Alphabet) -> list[tuple[str, int | None]]:
    """Each column's heading and symbol. The symbol None is ε."""
    labels = {edge.label for edge in nfa.edges}
    symbols = {symbol for label in labels if label for symbol in alphabet.symbols(label)}
    parts = [(part, symbol) for symbol in symbols for part in listed(alphabet.characters([symbol]))]
    parts.sort(key=lambda each: each[0].ranges)
    columns = [(_without_look_alikes(write_label(part)), symbol) for part, symbol in parts]
    return [*columns, ("ε", None)] if None in labels else [*columns]


def _moves(nfa: Nfa, alphabet: Alphabet, meter: Meter) -> dict[tuple[int, int | None], set[int]]:
    moves: dict[tuple[int, int | None], set[int]] = {}
    for source, label, target in nfa.edges:
        symbols = (None,) if label is None else alphabet.symbols(label)
        meter.spend(_WORK_PER_SYMBOL * len(symbols))
        for symbol in symbols:
            moves.setdefault((source, symbol), set()).add(target)
    return moves


def _cell(targets: Iterable[int], names: Sequence[str], sets: bool) -> str:
    members = ", ".join(names[target] for target in sorted(targets))
    if sets:
        return f"{{{members}}}" if members else "∅"
    return members or "-"


def _name(name: str, *, in_sets: bool) -> str:
    """The name, in quotes if it could be taken for a mark or for part of a set."""
    unclear = _UNCLEAR_NAME.search(name) or _LOOK_ALIKE.search(name) or not name.isprintable()
    if unclear or (in_sets and not _PLAIN_MEMBER.fullmatch(name)):
        return _without_look_alikes(json.dumps(name, ensure_ascii=not name.isprintable()))
    return name


def _without_look_alikes(text: str) -> str:
    return _LOOK_ALIKE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
