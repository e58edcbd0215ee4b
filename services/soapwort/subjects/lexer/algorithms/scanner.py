"""Cut a text into lexemes with one DFA for all the rules: longest match, then first rule.

Looking for a longer match can read far ahead and fail, again and again: the rules `a` and `a*b` on
a long run of `a`. So the scanner remembers the (position, state) pairs that led nowhere, and stops
on meeting one (Reps, "Maximal-munch tokenization in linear time", 1998).

The DFA has a start state for each start condition, and another for the start of a line.

A long text starts in `kernel.wat`, unless it needs what only flex has. The kernel notes no dead
ends, so it leaves the rest of the text to this module at the first search that would need them.

Cost: linear in the text. Only trailing context is read twice, and that counts as `work`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic, character_name, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source, Span
from soapwort.base.wire import NOT_XML
from soapwort.subjects.automata.algorithms.regex import Concatenation, Regex
from soapwort.subjects.lexer.algorithms.actions import INITIAL, PLAIN, Action, Returns, switch
from soapwort.subjects.lexer.algorithms.batches import STRAY, Batch, Row, in_batches
from soapwort.subjects.lexer.algorithms.tables import build_table

# Dead ends are noted only at positions that are multiples of this. That divides their memory by
# STRIDE, and a search reads at most STRIDE more characters.
STRIDE = 8
# A search that backs up no further than this notes nothing: that would save little.
MAX_BACKUP = STRIDE
# The kernel takes about as long to start as Python takes over so many characters.
KERNEL_FROM = 10_000
_MAX_KERNEL_CELLS = 4_000_000
_WORK_PER_RETRACED_CHARACTER = 2
_WORK_PER_CONTEXT = 10
_MAX_EMPTY_MATCHES = 1_000


class Context(NamedTuple):
    """The s of r/s. It counts towards the longest match, and is then read again.

    Without a fixed `length`, the lexeme is the longest prefix of the match that is in r.
    """

    regex: Regex
    length: int | None


@dataclass(frozen=True, slots=True)
class Rule:
    name: str
    regex: Regex
    skip: bool = False
    # What a flex file adds.
    action: Action = PLAIN
    conditions: frozenset[int] = frozenset({INITIAL})
    context: Context | None = None
    at_line_start: bool = False
    at_end: bool = False  # <<EOF>>, whose regex matches nothing.

    def kind(self, lexeme: str) -> str:
        return lexeme[:1] if self.action.returns is Returns.FIRST_CHARACTER else self.name

    def is_active(self, condition: int, at_line_start: bool) -> bool:
        return condition in self.conditions and (at_line_start or not self.at_line_start)


class Flex(NamedTuple):
    """What a flex file says beside its rules."""

    conditions: tuple[str, ...]
    has_default_rule: bool  # It copies what no rule matches to the output, and goes on.


# A rule's name, or None for a character that starts no token, then where it starts and ends.
Lexeme = tuple[str | None, int, int]
Matched = tuple[Rule | None, int, int]


class Scanner:
    def __init__(self, rules: Sequence[Rule], budget: Budget, flex: Flex | None = None) -> None:
        self.rules = rules
        self.flex = flex
        modes = [
            (condition, at_line_start)
            for condition in range(len(flex.conditions) if flex else 1)
            for at_line_start in (False, True)
        ]
        groups = ({n for n, rule in enumerate(rules) if rule.is_active(*mode)} for mode in modes)
        table = build_table([_with_context(rule) for rule in rules], groups, budget)
        self.dfa, self.hidden, self._empty = table.dfa, table.hidden, table.empty
        # By start condition, and whether a line starts here.
        self.starts = dict(zip(modes, table.starts, strict=True))
        # The r of each rule r/s is in a second DFA, with a start state of its own.
        ahead = [number for number, rule in enumerate(rules) if rule.context]
        singly = ({place} for place in range(len(ahead)))
        heads = build_table([rules[number].regex for number in ahead], singly, budget)
        self.heads = heads.dfa
        self.head_starts = dict(zip(ahead, heads.starts, strict=True))
        self.empty_heads = [ahead[each] for each in heads.empty if each is not None]
        # By start condition.
        ends = [(number, rule) for number, rule in enumerate(rules) if rule.at_end]
        self.end_rules = {each: n for n, rule in reversed(ends) for each in rule.conditions}

    def rule_for_empty_word(self) -> int | None:
        return self._empty[INITIAL]

    def scan(self, text: str, budget: Budget) -> Iterator[Lexeme]:
        for rule, start, end in self.matches(text, budget):
            yield rule.name if rule else None, start, end

    def matches(self, text: str, budget: Budget) -> Iterator[Matched]:
        """As `scan`, with the rules themselves. The last may be an <<EOF>> rule."""
        for tag, start, end in self._cut(text, 0, Meter(budget)):
            yield None if tag == STRAY else self.rules[tag], start, end

    def batches(self, text: str, budget: Budget) -> Iterator[Batch]:
        """As `matches`, and much faster for whoever reads the whole text."""
        meter, start = Meter(budget), 0
        if self._suits_kernel(text):
            from soapwort.subjects.lexer.algorithms import kernel

            first, skipped = self.starts[INITIAL, True], [rule.skip for rule in self.rules]
            start = yield from kernel.cut(self.dfa, first, skipped, text, MAX_BACKUP, meter)
        yield from in_batches(self._cut(text, start, meter))

    def _suits_kernel(self, text: str) -> bool:
        cells = self.dfa.size * self.dfa.alphabet.symbol_count
        return (
            len(text) >= KERNEL_FROM
            and cells <= _MAX_KERNEL_CELLS
            and self.starts[INITIAL, True] == self.starts[INITIAL, False]
            and not any(rule.context or rule.action.switches for rule in self.rules)
            and not (self.flex and NOT_XML.search(text))
        )

    def _cut(self, text: str, start: int, meter: Meter) -> Iterator[Row]:
        moves, tags = self.dfa.moves, self.dfa.tags
        symbols = self.dfa.alphabet.encode(text) if start < len(text) else []
        skipped = [rule.skip for rule in self.rules]
        run = _FlexRun(self, text, meter) if self.flex else None
        dead_ends: set[int] = set()  # Each is position * number of states + state.
        horizon = 0  # No dead end is noted at or past the horizon.
        first, length = self.starts[INITIAL, True], len(text)
        while start < length:
            state, tag, end = first, None, start + 1
            for at in range(start, length):
                if at < horizon and at % STRIDE == 0 and at * len(moves) + state in dead_ends:
                    break
                state = moves[state].get(symbols[at], -1)
                if state < 0:
                    break
                if tags[state] is not None:
                    tag, end = tags[state], at + 1
            if at > end:
                meter.spend(at - end)
                if at - end > MAX_BACKUP:
                    meter.spend(_WORK_PER_RETRACED_CHARACTER * (at - start))
                    dead_ends.update(self._dead_ends(symbols, first, start, end, at))
                    horizon = max(horizon, at)
            if run:
                end, first = run.act(tag, start, end)
            if tag is None:
                yield STRAY, start, end
            elif not skipped[tag]:
                yield tag, start, end
            start = end
        tag = self.end_rules.get(run.stack[-1]) if run else None
        if tag is not None and not skipped[tag]:
            yield tag, length, length

    def _dead_ends(
        self, symbols: Sequence[int], state: int, start: int, end: int, stop: int
    ) -> Iterator[int]:
        """Retrace a search that found nothing between `end` and `stop`."""
        moves = self.dfa.moves
        for at in range(start, stop):
            if at > end and at % STRIDE == 0:
                yield at * len(moves) + state
            state = moves[state][symbols[at]]


def _with_context(rule: Rule) -> Regex:
    return Concatenation((rule.regex, rule.context.regex)) if rule.context else rule.regex


class _FlexRun:
    """What flex does between one match and the next."""

    def __init__(self, scanner: Scanner, text: str, meter: Meter) -> None:
        self.scanner, self.text, self.meter = scanner, text, meter
        if found := NOT_XML.search(text):
            # No class can hold one, so a rule for \f would be passed over.
            message = f"{character_name(found[0])} cannot be matched by a flex file here"
            raise Source(text, "text").invalid("control-character", message, Span(*found.span()))
        self.stack = [INITIAL]
        self.empty_matches = 0  # In a row.

    def act(self, tag: int | None, start: int, end: int) -> tuple[int, int]:
        """Where the lexeme ends, and the state in which the next one starts."""
        if tag is not None:
            rule = self.scanner.rules[tag]
            if rule.context:
                self.meter.spend(_WORK_PER_CONTEXT + _WORK_PER_RETRACED_CHARACTER * (end - start))
                length = rule.context.length
                end = self._end_of_head(tag, start, end) if length is None else end - length
            if switches := rule.action.switches:
                self.meter.spend(len(switches))
                if not switch(self.stack, switches):
                    raise self._stuck(rule, "pops an empty stack of start conditions", start)
            if end == start and self.empty_matches > _MAX_EMPTY_MATCHES:
                raise self._stuck(rule, "takes no character, again and again", start)
        self.empty_matches = self.empty_matches + 1 if end == start else 0
        return end, self.scanner.starts[self.stack[-1], end == 0 or self.text[end - 1] == "\n"]

    def _end_of_head(self, tag: int, start: int, end: int) -> int:
        heads, state, longest = self.scanner.heads, self.scanner.head_starts[tag], start
        for at, symbol in enumerate(heads.alphabet.encode(self.text[start:end]), start):
            state = heads.moves[state].get(symbol, -1)
            if state < 0:
                break
            if heads.tags[state] is not None:
                longest = at + 1
        return longest

    def _stuck(self, rule: Rule, cause: str, at: int) -> InvalidInput:
        message = f"flex would get no further than here: the rule {quoted(rule.name)} {cause}"
        return Source(self.text, "text").invalid("stuck", message, Span(at, at + 1))


def stray_character(source: Source, offset: int, hint: str | None = None) -> Diagnostic:
    message = f"no token starts with {character_name(source.text[offset])}"
    return source.error("stray-character", message, Span(offset, offset + 1), hint)


def echoed_character(source: Source, offset: int) -> Diagnostic:
    message = f"no token starts with {character_name(source.text[offset])}, so flex would print it"
    return source.warning("stray-character", message, Span(offset, offset + 1))
