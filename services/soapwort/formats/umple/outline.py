"""Find the machines in a file, and pass over its attributes, associations and methods."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.formats.umple.labels import LANGUAGES
from soapwort.formats.umple.states import passed_over
from soapwort.formats.umple.tokens import ARROW, END, Cursor, Token

_CLASSES = ("class", "trait", "associationClass")
_MODES = ("queued", "pooled")
_CODE = {"active", *LANGUAGES}
_NOT_MACHINES = {"association", "filter", "glossary", "key", "static"}
_NAMED_BLOCKS = {"active", "after", "around", "before", "enum", "interface", "req", "test"}


class Part(NamedTuple):
    """A declaration of a machine: the `definition` that it reuses, and where its own '{' is."""

    name: Token
    definition: Token | None
    body: int | None


@dataclass(slots=True)
class Outline:
    """`classes` has the name '' for machines that are in no class."""

    classes: dict[str, list[Part]] = field(default_factory=dict)
    definitions: dict[str, list[Part]] = field(default_factory=dict)
    parents: dict[str, list[Token]] = field(default_factory=dict)
    warnings: list[Diagnostic] = field(default_factory=list)


def read_outline(cursor: Cursor, budget: Budget) -> Outline:
    reader = _Reader(cursor, budget)
    reader.members("", 0)
    if cursor.at("}"):
        message = "this '}' closes nothing"
        raise cursor.source.invalid("umple-syntax", message, cursor.peek().span)
    return reader.outline


class _Reader:
    def __init__(self, cursor: Cursor, budget: Budget) -> None:
        self.cursor = cursor
        self.budget = budget
        self.outline = Outline()
        self.cut_short = False

    def members(self, owner: str, depth: int) -> None:
        """member = head ( ";" | "{" … "}" )"""
        self.budget.check("nesting", depth)
        cursor = self.cursor
        while not cursor.at("}", END):
            start = cursor.position
            while not cursor.at(";", "{", "}", END):
                cursor.take()
            head = cursor.tokens[start : cursor.position]
            if cursor.at("{"):
                self._block(head, owner, depth)
            else:
                cursor.accept(";")
                self._statement(head, owner)

    def _statement(self, head: Sequence[Token], owner: str) -> None:
        words = [token.text for token in head]
        if words[-2:-1] == ["as"] and len(head) > 2:
            self.outline.classes.setdefault(owner, []).append(Part(head[-3], head[-1], None))
        elif words[:1] == ["isA"]:
            self.outline.parents.setdefault(owner, []).extend(head[1:])
        elif words[:1] == ["use"]:
            self.outline.warnings.append(passed_over(self.cursor, head[0], "'use'"))

    def _block(self, head: Sequence[Token], owner: str, depth: int) -> None:
        cursor = self.cursor
        words = [token.text for token in head[:-1] if token.text not in _MODES]
        keyword = words[-1] if words else None
        if not head or not head[-1].is_name:
            cursor.group()
        elif "mixset" in words:
            self.outline.warnings.append(passed_over(cursor, head[-1], "a mixset"))
            cursor.group()
        elif keyword in _CLASSES:
            opener = cursor.take()
            self.members(head[-1].text, depth + 1)
            if not (cursor.accept("}") or self.cut_short):
                raise cursor.unclosed(opener, "the missing '}' may be that of a state within it")
        elif keyword == "statemachine":
            self._machine(self.outline.definitions, head[-1].text, head[-1], None, depth)
        elif keyword == "as" and len(head) > 2:
            self._machine(self.outline.classes, owner, head[-3], head[-1], depth)
        elif self._opens_machine(words, head[-1].text):
            self._machine(self.outline.classes, owner, head[-1], None, depth)
        else:
            cursor.group()

    def _opens_machine(self, words: Sequence[str], name: str) -> bool:
        """A machine has no keyword, so it is told from a method or an enumeration by its body."""
        if name in _CODE or (words and words[-1] in _NAMED_BLOCKS) or "throws" in words:
            return False
        peek = self.cursor.peek
        ahead = 1
        while peek(ahead).is_name or peek(ahead).text == ",":
            ahead += 1
        if peek(ahead).text == "{":
            return True
        if words and words[-1] != "]":  # A constraint needs no ';' after it.
            return peek(ahead).text == ARROW
        return name not in _NOT_MACHINES and peek(ahead).text != "}"

    def _machine(
        self,
        table: dict[str, list[Part]],
        key: str,
        name: Token,
        definition: Token | None,
        depth: int,
    ) -> None:
        cursor = self.cursor
        table.setdefault(key, []).append(Part(name, definition, cursor.position))
        opener, unclosed = cursor.take(), 1
        while unclosed and not cursor.at(END):
            text = cursor.take().text
            unclosed += (text == "{") - (text == "}")
        if unclosed and not depth:
            raise cursor.unclosed(opener, "the missing '}' may be that of a state within it")
        if unclosed:
            # A listing on a slide often stops after its last state.
            self.cut_short = True
            message = "the text ends before this machine and its class are closed"
            hint = "they are taken to end there; add their '}' to be sure"
            self.outline.warnings.append(
                cursor.source.warning("unclosed", message, name.span, hint)
            )
