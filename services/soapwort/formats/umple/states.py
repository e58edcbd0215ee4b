"""The body of a machine or of a state, as it is written. Names are resolved later."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic, quoted
from soapwort.base.source import Span
from soapwort.formats.umple.labels import LANGUAGES, GuardReader, read_action, read_trigger
from soapwort.formats.umple.tokens import ARROW, END, Cursor, Token, spaced
from soapwort.models.statemachines.guards import Guard
from soapwort.models.statemachines.model import COMPLETION, Action, Timer


class Arc(NamedTuple):
    """A transition. It has a `source` if it is written outside that state."""

    source: Token | None
    trigger: str
    guard: Guard | None
    effect: str | None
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

    def __init__(self, cursor: Cursor, budget: Budget, warnings: list[Diagnostic]) -> None:
        self.guards = GuardReader(budget)
        self.timers: dict[str, Timer] = {}
        self._cursor = cursor
        self._budget = budget
        self._warnings = warnings

    def read(self, block: Block, depth: int = 0) -> Block:
        """body = "{" { "||" | state | behaviour | transition | other } "}" """
        self._budget.check("nesting", depth)
        cursor = self._cursor
        opener = cursor.take()
        while not cursor.accept("}"):
            if cursor.at(END):
                if depth == 0:
                    break  # Whoever found the machine has judged its missing brace.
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
        if cursor.at("do") or not cursor.peek(final).is_name or cursor.peek(final + 1).text != "{":
            return None
        cursor.position += final
        return Block(cursor.take(), final)

    def _behaviour(self, block: Block, depth: int) -> bool:
        """behaviour = ("entry" | "exit") [ guard ] "/" action | "do" [ "/" ] action"""
        cursor, start = self._cursor, self._cursor.position
        if not cursor.at("entry", "exit", "do"):
            return False
        keyword = cursor.take()
        guard = self.guards.read(cursor) if cursor.at("[") else None
        if not (cursor.accept("/") or (keyword.text == "do" and cursor.at("{", *LANGUAGES))):
            cursor.position = start  # It is an event with that name.
            return False
        if depth == 0:
            message = f"{quoted(keyword.text)} belongs in a state, but this is the machine itself"
            raise cursor.source.invalid("umple-syntax", message, keyword.span, WRAP_HINT)
        if text := read_action(cursor):
            block.actions.append((keyword.text, Action(text, guard)))
        return True

    def _other(self) -> bool:
        """Pass over a method, a trace or a mixset, and refuse what else is not a transition."""
        cursor, length = self._cursor, 0
        while cursor.peek(length).text not in (ARROW, "/", "[", "(", "{", "}", ";", END):
            length += 1
        first, stop = cursor.peek(), cursor.peek(length).text
        if first.text in ("-", "*", "+"):
            message = f"changing a reused machine with {quoted(first.text)} is not supported"
            hint = "write the machine out as it should be"
            raise cursor.source.invalid("unsupported", message, first.span, hint)
        if first.text in ("trace", "implementsReq") and length > 1:
            while not cursor.at(";", "}", END):
                cursor.take()
        elif first.text == "mixset" and stop == "{":
            self._warnings.append(passed_over(cursor, first, "a mixset"))
            cursor.position += length
            cursor.group()
        elif stop == "(" and length > 1 and cursor.peek(length - 2).text != ",":
            return self._method(length)
        elif stop in (";", "}") and first.is_name:
            text = spaced(cursor.tokens[cursor.position : cursor.position + length])
            message = f"{quoted(text)} is neither a state nor a transition"
            hint = "write Name { } or event -> Name; an attribute goes in the class"
            span = Span(first.start, cursor.peek(length - 1).end)
            raise cursor.source.invalid("umple-syntax", message, span, hint)
        else:
            return False
        return True

    def _method(self, length: int) -> bool:
        cursor, start = self._cursor, self._cursor.position
        cursor.position += length
        cursor.group()
        if cursor.at("{", *LANGUAGES):
            read_action(cursor)
            return True
        cursor.position = start
        return False

    def _transitions(self, depth: int) -> list[Arc]:
        """transition = label [ source ] [ "/" action ] [ "->" [ "/" action ] target ] ";"

        label = [ guard ] [ trigger { "," trigger } ] [ guard ]
        """
        cursor, first = self._cursor, self._cursor.peek()
        if not (first.is_name or cursor.at("[", "/", ARROW)):
            raise cursor.expected("a state or a transition")
        guard = self.guards.read(cursor) if cursor.at("[") else None
        # Outside any state, a name that stands last is the source.
        only_source = depth == 0 and cursor.peek(1).text in (ARROW, "/")
        triggers = self._triggers() if cursor.peek().is_name and not only_source else []
        if guard is None and cursor.at("["):
            guard = self.guards.read(cursor)
        source = cursor.take() if cursor.peek().is_name else None
        effect = read_action(cursor) if cursor.accept("/") else None
        target: Sequence[Token] = ()
        if effect is None or not triggers or cursor.at(ARROW):
            if not cursor.accept(ARROW):
                raise cursor.expected("'->'")
            if effect is None and cursor.accept("/"):
                effect = read_action(cursor)
            target = self._target()
        span = cursor.since(first)
        if not (cursor.accept(";") or cursor.at("}", END)):
            message = "this transition needs a ';' at its end"
            raise cursor.source.invalid("umple-syntax", message, span)
        return [Arc(source, each, guard, effect, target, span) for each in triggers or [COMPLETION]]

    def _triggers(self) -> list[str]:
        triggers: list[str] = []
        while not triggers or self._cursor.accept(","):
            trigger, timer = read_trigger(self._cursor)
            triggers.append(trigger)
            if timer:
                self.timers[trigger] = timer
        return triggers

    def _target(self) -> list[Token]:
        """target = name { "." name } [ "*" ], where only H can have the star"""
        cursor = self._cursor
        path = [cursor.name("the name of a state")]
        while cursor.accept("."):
            path.append(cursor.name("the name of a state, H or HStar"))
        if path[-1].text == "H" and cursor.at("*"):
            path[-1] = Token("HStar", path[-1].start, cursor.take().end)
        return path


WRAP_HINT = "put the states in a machine, as in: status { Off { push -> On; } On { } }"


def passed_over(cursor: Cursor, token: Token, what: str) -> Diagnostic:
    message = f"{what} is passed over, with any states or transitions that it adds"
    return cursor.source.warning("passed-over", message, token.span)
