"""The body of a machine or of a state, as it is written. Names are resolved later."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from soapwort.base.budget import NESTING, Budget
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Span
from soapwort.subjects.statemachine.algorithms.guards import Guard
from soapwort.subjects.statemachine.algorithms.model import COMPLETION, Action, Timer
from soapwort.subjects.statemachine.algorithms.variables import Assignment
from soapwort.subjects.statemachine.readers.code import Code
from soapwort.subjects.statemachine.readers.labels import (
    LANGUAGES,
    GuardReader,
    action_text,
    read_action,
    read_trigger,
)
from soapwort.subjects.statemachine.readers.tokens import ARROW, END, Cursor, Token, as_written

WRAP_HINT = "put the states in a machine, as in: status { Off { push -> On; } On { } }"


class Arc(NamedTuple):
    """A transition. It has a `source` if it is written outside that state."""

    source: Token | None
    trigger: str
    guard: Guard | None
    effect: str | None
    assignments: tuple[Assignment, ...]
    target: Sequence[Token]
    span: Span


@dataclass(slots=True)
class Block:
    """A name and its braces. `actions` has the keys entry, do and exit."""

    name: Token
    final: bool = False
    regions: list[list["Block"]] = field(default_factory=lambda: [[]])
    actions: list[tuple[str, Action]] = field(default_factory=list)
    arcs: list[Arc] = field(default_factory=list)


class BlockReader:
    """Reads the machines of one class."""

    def __init__(self, cursor: Cursor, code: Code, budget: Budget) -> None:
        self.guards = GuardReader(budget)
        self._timers: dict[str, tuple[Timer, Sequence[Token]]] = {}
        self._cursor = cursor
        self._code = code
        self._budget = budget

    def timers(self) -> dict[str, Timer]:
        """Call this last, since any action may change an attribute that a delay uses."""
        timers = {}
        for trigger, (timer, delay) in self._timers.items():
            if timer.seconds is None:
                timer = timer._replace(seconds=self._code.delay(delay))
            timers[trigger] = timer
        return timers

    def read(self, block: Block, depth: int = 0) -> Block:
        """body = "{" { "||" | state | behaviour | transition | other } "}" """
        self._budget.check(NESTING, depth)
        cursor = self._cursor
        opener = cursor.take()
        while not cursor.accept("}"):
            if cursor.at(END):
                raise cursor.unclosed(opener)
            if cursor.accept("||"):
                block.regions.append([])
            elif inner := self._state():
                block.regions[-1].append(self.read(inner, depth + 1))
            elif not (cursor.accept(";") or self._behaviour(block, depth) or self._other()):
                block.arcs += self._transitions(depth)
        return block

    def _state(self) -> Block | None:
        """state = [ "final" ] name body"""
        cursor = self._cursor
        final = cursor.at("final") and cursor.peek(1).is_name
        ahead = 1 if final else 0
        if cursor.at("do") or not cursor.peek(ahead).is_name or cursor.peek(ahead + 1).text != "{":
            return None
        if final:
            cursor.take()
        return Block(cursor.take(), final)

    def _behaviour(self, block: Block, depth: int) -> bool:
        """behaviour = ("entry" | "exit") [ guard ] "/" action | "do" [ "/" ] action"""
        cursor, start = self._cursor, self._cursor.position
        if not cursor.at("entry", "exit", "do"):
            return False
        keyword = cursor.take()
        guard = self.guards.read(cursor) if cursor.at("[") else None
        if not (cursor.accept("/") or (keyword.text == "do" and cursor.at("{", *LANGUAGES))):
            cursor.seek(start)  # It is an event with that name.
            return False
        if depth == 0:
            message = f"{quoted(keyword.text)} belongs in a state, but this is the machine itself"
            raise cursor.source.invalid("umple-syntax", message, keyword.span, WRAP_HINT)
        action = read_action(cursor)
        if text := action_text(action):
            block.actions.append(
                (keyword.text, Action(text, guard, self._code.assignments(action)))
            )
        return True

    def _other(self) -> bool:
        """Pass over a method or a trace, and refuse what else is not a transition."""
        cursor, length = self._cursor, 0
        while cursor.peek(length).text not in (ARROW, "/", "[", "(", "{", "}", ";", END):
            length += 1
        first, stop = cursor.token, cursor.peek(length).text
        if first.text in ("-", "*", "+"):
            message = f"changing a reused machine with {quoted(first.text)} is not supported"
            hint = "write the machine out as it should be"
            raise cursor.source.invalid("unsupported", message, first.span, hint)
        if first.text in ("trace", "implementsReq") and length > 1:
            while not cursor.at(";", "}", END):
                cursor.take()
        elif stop == "(" and length > 1 and cursor.peek(length - 2).text != ",":
            return self._method(length)
        elif stop in (";", "}") and first.is_name:
            text = as_written(cursor.tokens[cursor.position : cursor.position + length])
            message = f"{quoted(text)} is neither a state nor a transition"
            hint = "write Name { } or event -> Name; an attribute goes in the class"
            span = Span(first.start, cursor.peek(length - 1).end)
            raise cursor.source.invalid("umple-syntax", message, span, hint)
        else:
            return False
        return True

    def _method(self, length: int) -> bool:
        cursor, start = self._cursor, self._cursor.position
        cursor.seek(cursor.position + length)
        cursor.group()
        if cursor.at("{", *LANGUAGES):
            head = cursor.taken_since(start)
            self._code.add_state_method(head, read_action(cursor))
            return True
        cursor.seek(start)
        return False

    def _transitions(self, depth: int) -> list[Arc]:
        """transition = label [ source ] [ "/" action ] [ "->" [ "/" action ] target ] ";"

        label = [ guard ] [ trigger { "," trigger } ] [ guard ]
        """
        cursor, first = self._cursor, self._cursor.token
        if not (first.is_name or cursor.at("[", "/", ARROW)):
            raise cursor.expected("a state or a transition")
        start, parameters = cursor.position, set[str]()
        guard = self.guards.read(cursor) if cursor.at("[") else None
        # Outside any state, a name that stands last is the source.
        only_source = depth == 0 and cursor.peek(1).text in (ARROW, "/")
        triggers = self._triggers(parameters) if cursor.token.is_name and not only_source else []
        if guard is None and cursor.at("["):
            guard = self.guards.read(cursor)
        if guard and parameters:
            self._refuse_shadow(cursor.taken_since(start), parameters)
        source = cursor.take() if cursor.token.is_name else None
        effect = read_action(cursor) if cursor.accept("/") else None
        target: Sequence[Token] = ()
        if effect is None or not triggers or cursor.at(ARROW):
            if not cursor.accept(ARROW):
                raise cursor.expected("'->'")
            if effect is None and cursor.accept("/"):
                effect = read_action(cursor)
            target = self._target()
        span = cursor.since(first.span)
        if not (cursor.accept(";") or cursor.at("}", END)):
            message = "this transition needs a ';' at its end"
            raise cursor.source.invalid("umple-syntax", message, span)
        text = None if effect is None else action_text(effect)
        changes = self._code.assignments(effect or (), triggers, parameters)
        return [
            Arc(source, t, guard, text, changes, target, span) for t in triggers or [COMPLETION]
        ]

    def _triggers(self, parameters: set[str]) -> list[str]:
        """Adds to the `parameters` the names of those that the events have."""
        cursor, triggers = self._cursor, list[str]()
        while not triggers or cursor.accept(","):
            start = cursor.position
            trigger, timer = read_trigger(cursor)
            triggers.append(trigger)
            bracketed = cursor.taken_since(start + 1)
            if timer:
                self._timers[trigger] = timer, bracketed
            else:
                pairs = pairwise(bracketed)
                parameters.update(a.text for a, b in pairs if a.is_name and b.text in (",", ")"))
        return triggers

    def _refuse_shadow(self, label: Sequence[Token], parameters: set[str]) -> None:
        """A guard's name means one thing throughout a class."""
        uses = Counter(token.text for token in label)
        for token in label:
            is_both = token.text in parameters and token.text in self._code.initial
            if is_both and uses[token.text] > 1:
                message = f"{quoted(token.text)} is both a parameter and an attribute"
                raise self._cursor.source.invalid("unsupported", message, token.span, "rename one")

    def _target(self) -> list[Token]:
        """target = name { "." name } [ "*" ], where only H can have the star"""
        cursor = self._cursor
        path = [cursor.name("the name of a state")]
        while cursor.accept("."):
            path.append(cursor.name("the name of a state, H or HStar"))
        if path[-1].text == "H" and cursor.at("*"):
            path[-1] = Token("HStar", path[-1].start, cursor.take().end)
        return path
