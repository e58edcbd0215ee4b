"""The units that turn OA text into lexemes: StrGen hands out lines, and Lex cuts them up.

Lex also holds the automaton's state, as the millicommand that is to carry the next lexeme.

Cost: linear in the text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from soapwort.subjects.pushdown.algorithms.dataflow.bus import (
    Millicommand,
    Program,
    Query,
    Unit,
    spell,
)
from soapwort.subjects.pushdown.algorithms.dataflow.lists import Lexeme

_LINE = re.compile(r"(?<![^\r\n])[^\S\r\n]*+[^\r\n]++")  # A line of blanks is not sent.
_NAME_PART = r"[\w\u0300-\u036f]"  # Some editors save й and é as a letter and an accent.
_NUMBER_END = rf"(?!{_NAME_PART}|\.)"
_LEXEME = re.compile(
    rf"""
      (?P<boolean> (?:true|false) (?!{_NAME_PART}) )
    | (?P<name> [^\W\d] {_NAME_PART}*+ )
    | (?P<integer> -?[0-9]++ {_NUMBER_END} )
    | (?P<real> -?[0-9]++ \. [0-9]++ {_NUMBER_END} )
    | (?P<string> "[^"]*+" | [“”][^“”]*+[“”] )
    | (?P<separator> [{{}}=\#*.,;()\[\]] )
    | (?P<BadNumber> -?[0-9] (?:{_NAME_PART}|\.)*+ )
    | (?P<OpenString> ["“”] .* )
    | (?P<Stray> \S )
    """,
    re.VERBOSE,
)
_ERRORS = ("BadNumber", "OpenString", "Stray")
_TABLE = Millicommand("MnemoTable", "FindOutMk")
_TO_RECEIVER = Millicommand("Lex", "LexemaToReceiver")
_NEXT_LEXEME = Millicommand("Lex", "Next")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    start: int

    def __str__(self) -> str:
        return spell(self.text)


class StrGen(Unit):
    """Sends Lex one line at a time, and runs the program `at_end` after the last."""

    def __init__(self, text: str, at_end: Program) -> None:
        super().__init__("StrGen", Next=self._next, LineProgSet=self._set_line_program)
        self._lines = _LINE.finditer(text)
        self._at_end = at_end
        self._before_line: Program = ()

    def _set_line_program(self, program: Program | None) -> None:
        self._before_line = program or ()

    def _next(self, _: None) -> Program:
        found = next(self._lines, None)
        if found is None:
            return self._at_end
        lexing = Millicommand("Lex", "Lexing", Line(found[0], found.start()))
        return (*self._before_line, lexing, Millicommand(self.name, "Next"))


class Lex(Unit):
    """Sends each lexeme to the current state, a name by way of the identifier table.

    What cannot be read goes to Log, and then to the state as a lexeme of the kind `invalid`.
    """

    def __init__(self) -> None:
        super().__init__(
            "Lex",
            Lexing=self._start,
            Next=self._next,
            End=self._end,
            ReceiverMkSet=self._set_receiver,
            LexemaToReceiver=self._send,
            LastLexemaToReceiver=self._send_again,
            Keep=self._keep,
            KeptOutMk=self._send_kept,
            KeptFindMk=self._look_up_kept,
        )
        self.lexemes: list[Lexeme] = []
        self._found: Iterator[re.Match[str]] = iter(())
        self._line_start = self._offset = 0
        self._receiver = Millicommand("", "")
        self._last = self._kept = Lexeme("end", "", 0)

    def _start(self, line: Line) -> Program:
        self._found, self._line_start = _LEXEME.finditer(line.text), line.start
        return self._next(None)

    def _next(self, _: None) -> Program:
        found = next(self._found, None)
        if found is None:
            return ()
        kind, text, start = str(found.lastgroup), found[0], self._line_start + found.start()
        self._offset = start + len(text)
        if kind in _ERRORS:
            lexeme = Lexeme("invalid", text, start)
            return (Millicommand("Log", kind, lexeme), *self._send(lexeme), _NEXT_LEXEME)
        if kind == "string" and '"' not in text:
            text = f'"{text[1:-1]}"'
        lexeme = Lexeme(text if kind == "separator" else kind, text, start)
        self.lexemes.append(lexeme)
        if kind == "name":
            return (_TABLE.carrying(Query(lexeme, _TO_RECEIVER)), _NEXT_LEXEME)
        return (*self._send(lexeme), _NEXT_LEXEME)

    def _end(self, _: None) -> Program:
        return self._send(Lexeme("end", "", self._offset))

    def _set_receiver(self, receiver: Millicommand) -> None:
        self._receiver = receiver

    def _send(self, lexeme: Lexeme) -> Program:
        self._last = lexeme
        return (self._receiver.carrying(lexeme),)

    def _send_again(self, _: None) -> Program:
        return self._send(self._last)

    def _keep(self, _: None) -> None:
        self._kept = self._last

    def _send_kept(self, reply: Millicommand) -> Program:
        return (reply.carrying(self._kept),)

    def _look_up_kept(self, reply: Millicommand) -> Program:
        return (_TABLE.carrying(Query(self._kept, reply)),)
