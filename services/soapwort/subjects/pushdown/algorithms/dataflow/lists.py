"""List units. A line holds either data, as on the stack, or a program, as an arc of a state does.

Cost: searches go through an index, so none depends on the number of lines.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import islice

from soapwort.subjects.pushdown.algorithms.dataflow.bus import (
    Millicommand,
    Program,
    Query,
    Unit,
    spell,
)


@dataclass(frozen=True, slots=True)
class Lexeme:
    """A pair of a kind and a text, with its offset in the source, and that of its declaration."""

    kind: str
    text: str
    start: int
    declared: int | None = None

    def __str__(self) -> str:
        return f"{self.kind if self.kind.isalpha() else 'separator'}={spell(self.text)}"


class StackList(Unit):
    """A List that is used at its end only. Loads give its lines from the last one backwards."""

    def __init__(self, name: str) -> None:
        super().__init__(
            name,
            Clear=self._clear,
            LineAdd=self._add,
            LastPop=self._pop,
            LastOutMk=self._send_last,
            EachOutMk=self._send_each,
            CountOutMk=self._send_count,
            EmptyProgExec=self._if_empty,
            FilledProgExec=self._if_filled,
        )
        self._lines: list[object] = []

    def _clear(self, _: None) -> None:
        self._lines.clear()

    def _add(self, line: object) -> None:
        self._lines.append(line)

    def _pop(self, count: int) -> None:
        del self._lines[len(self._lines) - count :]

    def _send_last(self, query: Query[int]) -> Program:
        last_lines = tuple(islice(reversed(self._lines), query.about))
        return (query.reply.carrying(last_lines),)

    def _send_each(self, reply: Millicommand) -> Program:
        return tuple(map(reply.carrying, self._lines))

    def _send_count(self, reply: Millicommand) -> Program:
        return (reply.carrying(len(self._lines)),)

    def _if_empty(self, program: Program) -> Program:
        return () if self._lines else program

    def _if_filled(self, program: Program) -> Program:
        return program if self._lines else ()


class TableList(Unit):
    """A List of declared names, searched by their text."""

    def __init__(self, name: str) -> None:
        super().__init__(name, AtrSet=self._set_kind, LineAdd=self._add, FindOutMk=self._describe)
        self.lines: dict[str, Lexeme] = {}
        self._kind = ""

    def _set_kind(self, kind: str) -> None:
        self._kind = kind

    def _add(self, name: Lexeme) -> None:
        self.lines[name.text] = replace(name, kind=self._kind)

    def _describe(self, query: Query[Lexeme]) -> Program:
        name = query.about
        if line := self.lines.get(name.text):
            name = Lexeme(line.kind, name.text, name.start, line.start)
        return (query.reply.carrying(name),)


class BranchList(Unit):
    """A List with a program for each kind of lexeme, and one for when the search fails."""

    def __init__(self, name: str, lines: Mapping[str, Program], fail: Program) -> None:
        super().__init__(name, Find=self._find, BackOutMk=self._send_back)
        self._lines = lines
        self._fail = fail
        self._sought: Lexeme | None = None

    def _find(self, lexeme: Lexeme) -> Program:
        self._sought = lexeme
        return self._lines.get(lexeme.kind, self._fail)

    def _send_back(self, reply: Millicommand) -> Program:
        return (reply.carrying(self._sought),)
