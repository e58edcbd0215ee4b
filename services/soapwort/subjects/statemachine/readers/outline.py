"""Find the classes of a file: their machines, their parents and their other members."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from soapwort.base.budget import NESTING, Budget
from soapwort.subjects.statemachine.readers.labels import LANGUAGES
from soapwort.subjects.statemachine.readers.tokens import ARROW, END, Cursor, Token

_CLASSES = ("class", "trait", "associationClass")
_MODES = ("queued", "pooled")
_CODE = {"active", *LANGUAGES}
_NOT_MACHINES = {"association", "filter", "glossary", "key", "static"}
_NAMED_BLOCKS = {"active", "after", "around", "before", "enum", "interface", "req", "test"}
_BRACE_HINT = "the missing '}' may be that of a state within it"


class MachineDeclaration(NamedTuple):
    """A declaration of a machine: the `definition` that it reuses, and where its own '{' is."""

    name: Token
    definition: Token | None
    body: int | None
    pooled: bool


class Member(NamedTuple):
    """An attribute, a constraint, a method or the like, with what it has in braces."""

    head: Sequence[Token]
    body: Sequence[Token] | None


@dataclass(slots=True)
class Outline:
    """What a file declares, by the name of the class or of the `statemachine` definition.

    Machines that are in no class are under the name ''. The classes `with_transitions` have a
    machine that is more than an enumeration. `trait_operators` has the '<' at which a class changes
    a trait.
    """

    classes: dict[str, list[MachineDeclaration]] = field(default_factory=dict)
    definitions: dict[str, list[MachineDeclaration]] = field(default_factory=dict)
    parents: dict[str, list[Token]] = field(default_factory=dict)
    members: dict[str, list[Member]] = field(default_factory=dict)
    with_transitions: set[str] = field(default_factory=set)
    trait_operators: dict[str, Token] = field(default_factory=dict)


def read_outline(cursor: Cursor, budget: Budget) -> Outline:
    reader = _Reader(cursor, budget)
    reader.members("", 0)
    if cursor.at("}"):
        message = "this '}' closes nothing"
        raise cursor.source.invalid("umple-syntax", message, cursor.token.span)
    return reader.outline


def omitted_braces(tokens: Sequence[Token]) -> list[Token]:
    """The closing braces of a class and its machine, if they are left out after the last state.

    Slides often do that. If that state holds no others, the two can be missing from nowhere else.
    """
    words = [token.text for token in tokens]
    unclosed: list[int] = []
    opener = innermost = 0
    for at, word in enumerate(words):
        if word == "{":
            unclosed.append(at)
            if tokens[at - 1].is_name and words[at - 1] != "do":
                innermost = at
        elif word == "}" and unclosed:
            opener = unclosed.pop()
    in_machine = len(unclosed) == 2 and unclosed[0] > 1 and words[unclosed[0] - 2] == "class"
    if not in_machine or words[-1] != "}" or opener != innermost:
        return []
    return [tokens[-1]] * 2


class _Reader:
    def __init__(self, cursor: Cursor, budget: Budget) -> None:
        self.cursor = cursor
        self.budget = budget
        self.outline = Outline()

    def members(self, owner: str, depth: int) -> None:
        """member = "[" constraint "]" | head ( ";" | "{" … "}" )"""
        self.budget.check(NESTING, depth)
        cursor = self.cursor
        while not cursor.at("}", END):
            start = cursor.position
            if cursor.at("["):
                cursor.group()
                self._add(owner, Member(cursor.taken_since(start), None))
                continue
            while not cursor.at(";", "{", "}", END):
                cursor.take()
            head = cursor.taken_since(start)
            if cursor.at("{"):
                self._block(head, owner, depth)
            else:
                cursor.accept(";")
                self._statement(head, owner)

    def _statement(self, head: Sequence[Token], owner: str) -> None:
        words = [token.text for token in head]
        match words:
            case []:
                pass
            case ["isA", *_]:
                self._inherit(owner, head[1:])
            case [*_, _, "as", _]:
                *_, name, _, definition = head
                declaration = MachineDeclaration(name, definition, None, "pooled" in words)
                self.outline.classes.setdefault(owner, []).append(declaration)
                self.outline.with_transitions.add(owner)
            case ["use", second, *_] if second != "=":
                message = "'use' is not supported within a class"
                raise self.cursor.source.invalid("unsupported", message, head[0].span)
            case _:
                self._add(owner, Member(head, None))

    def _add(self, owner: str, member: Member) -> None:
        self.outline.members.setdefault(owner, []).append(member)

    def _inherit(self, owner: str, names: Sequence[Token]) -> None:
        depth = 0
        for token in names:
            if token.text == "<":
                depth += 1
            elif token.text == ">":
                depth -= 1
            if depth:
                self.outline.trait_operators.setdefault(owner, token)
            elif token.is_name:
                self.outline.parents.setdefault(owner, []).append(token)

    def _block(self, head: Sequence[Token], owner: str, depth: int) -> None:
        cursor = self.cursor
        words = [token.text for token in head[:-1] if token.text not in _MODES]
        keyword = words[-1] if words else None
        if not head:
            cursor.group()
        elif keyword in _CLASSES and head[-1].is_name:
            self._class(head[-1], owner, depth)
        elif any(word in _CLASSES for word in words) and "=" not in words:
            message = "only its name may stand between a class's or trait's keyword and its '{'"
            hint = "write 'isA Parent;' inside it; parameters are not supported"
            raise cursor.source.invalid("unsupported", message, head[-1].span, hint)
        elif keyword == "statemachine":
            self.outline.definitions.setdefault(head[-1].text, []).append(
                self._machine(head, owner)
            )
        elif head[-1].is_name and (keyword == "as" or self._opens_machine(words, head[-1].text)):
            self.outline.classes.setdefault(owner, []).append(self._machine(head, owner))
        else:
            self._add(owner, Member(head, cursor.group()))

    def _class(self, name: Token, outer: str, depth: int) -> None:
        """A class that is written within another inherits from it."""
        if outer:
            self._inherit(name.text, [name._replace(text=outer)])
        opener = self.cursor.take()
        self.members(name.text, depth + 1)
        if not self.cursor.accept("}"):
            raise self.cursor.unclosed(opener, _BRACE_HINT)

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
        if words:
            return peek(ahead).text == ARROW
        return name not in _NOT_MACHINES and peek(ahead).text != "}"

    def _machine(self, head: Sequence[Token], owner: str) -> MachineDeclaration:
        """machine = [ "queued" | "pooled" ] name [ "as" name ] body"""
        cursor, body = self.cursor, self.cursor.position
        reuses = len(head) > 2 and head[-2].text == "as"
        *before, name = head[:-2] if reuses else head
        # What stands before the name may be a statement that lacks its ';'.
        self._statement([each for each in before if each.text not in _MODES], owner)
        inside = cursor.group(_BRACE_HINT)
        if reuses or any(token.text in (ARROW, "/") for token in inside):
            self.outline.with_transitions.add(owner)
        pooled = any(token.text == "pooled" for token in before)
        return MachineDeclaration(name, head[-1] if reuses else None, body, pooled)
