"""The members that a student gives each FIRST and FOLLOW set, gathered from the whole answer."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from soapwort.base.budget import NESTING
from soapwort.base.diagnostics import quoted
from soapwort.subjects.parser.algorithms.grammars.model import EPSILON_NAME, Grammar
from soapwort.subjects.parser.operations.marking import Sheet
from soapwort.subjects.parser.readers.answers.cells import (
    is_among,
    is_string_of,
    members,
    name_among,
    yes_or_no,
)
from soapwort.subjects.parser.readers.answers.parts import Entry, Role, Written
from soapwort.subjects.parser.readers.answers.reader import WORK_PER_PIECE, set_entries
from soapwort.subjects.parser.readers.answers.set_statements import (
    FIRST,
    NULLABLE,
    SetStatements,
    kind_of,
    with_brackets,
)

_Key = tuple[str, str]  # A nonterminal, and FIRST, FOLLOW or NULLABLE.

_UNCHECKED_COLUMN = re.compile(
    r"(productions?|rules?|règles?|правил[оа]|remarks?|notes?|comments?|reasons?|working)",
    re.IGNORECASE,
)


class StudentSets:
    def __init__(self, grammar: Grammar, sheet: Sheet) -> None:
        self._grammar, self._sheet = grammar, sheet
        self._rows = dict.fromkeys(grammar.named(grammar.nonterminals))
        self._terminals = dict.fromkeys((*grammar.names[: grammar.first_nonterminal], EPSILON_NAME))
        self._symbols = self._rows | self._terminals
        self._statements = SetStatements(self._terminals)
        self._records: dict[_Key, list[list[str]]] = defaultdict(list)
        self._entries: dict[_Key, list[Entry]] = defaultdict(list)
        # Steps and formulas, until a list of members comes to sum them up.
        self._working: dict[_Key, list[Entry]] = defaultdict(list)
        self._answers: dict[_Key, list[list[str]]] = {}
        self._depth = 0

    def add_record(self, nonterminal: str, kind: str, names: Collection[str]) -> None:
        if key := self._key(Entry(Written(nonterminal), Written(kind), Written(""))):
            self._records[key].append([self._terminal(Written(each)) for each in names])

    def read_text(self) -> None:
        sheet = self._sheet
        sheet.source = with_brackets(sheet.source, self._rows)
        pieces = set_entries(sheet.source, self._grammar, self._statements, sheet.meter)
        for entry in sheet.entries(pieces):
            if not (key := self._key(entry)):
                continue
            if entry.role is Role.STEP or self._statements.is_formula(entry.value):
                self._working[key].append(entry)
            else:
                self._entries[key].append(entry)
                if entry.value.text:
                    self._working.pop(key, None)

    def answers(self, row: str, kind: str) -> list[list[str]]:
        """Each answer to a set. Some books leave ε out of FIRST, and say what is nullable."""
        answers = self._listed((row, kind))
        if kind != FIRST:
            return answers
        nullable = set(self._nullable(row))
        with_empty = [[*each, EPSILON_NAME] for each in answers]
        without = [[name for name in each if name != EPSILON_NAME] for each in answers]
        if nullable == {True, False}:
            return answers + without + with_empty
        if False in nullable:
            return answers + without
        return with_empty if True in nullable else answers

    def _key(self, entry: Entry) -> _Key | None:
        """The set that an entry answers, if it is one that is marked."""
        kind, row = kind_of(entry.column.text), entry.row
        if kind is None and _UNCHECKED_COLUMN.fullmatch(entry.column.text):
            self._sheet.remark("note", "not-checked", "this column is not checked", entry.column)
        elif kind is None:
            message = f"{quoted(entry.column.text)} is not FIRST, FOLLOW or nullable"
            self._sheet.unknown(entry.column, message, ("FIRST", "FOLLOW", "nullable"))
        elif is_among(row.text, self._rows) or not is_string_of(row.text, self._symbols):
            name = self._sheet.name(row, self._rows, "a nonterminal")
            return (name, kind) if name in self._rows else None
        elif entry.role is Role.ANSWER:
            self._sheet.remark("note", "not-checked", "only a nonterminal's sets are checked", row)
        return None

    def _listed(self, key: _Key) -> list[list[str]]:
        """A chain answers only a set that has no answer of its own, but must agree with one."""
        if key in self._answers:
            return self._answers[key]
        own = self._records[key] + self._lists(key, Role.ANSWER)
        chained = self._lists(key, Role.CHAINED)
        # A formula that comes back to this set finds the members that were listed for it.
        self._answers[key] = own or chained
        own = own + self._formulas(key, Role.ANSWER, Role.STEP)
        chained = chained + self._formulas(key, Role.CHAINED)
        if _differ(own + chained):
            message = f"{key[1]} of {quoted(key[0])} is given twice, with different members"
            hint = "keep one answer, and start a line of working with //"
            entries = self._entries[key] + self._working[key]
            place = entries[-1].row if entries else Written("")
            self._sheet.remark("error", "answered-twice", message, place, hint)
        answers = own or chained
        # An empty cell is the empty set only if nothing else is said of that set.
        if not answers and self._entries[key]:
            answers = [[]]
        self._answers[key] = answers
        return answers

    def _lists(self, key: _Key, role: Role) -> list[list[str]]:
        values = (
            each.value for each in self._entries[key] if each.role is role and each.value.text
        )
        return [
            [self._member(each, key[1]) for each in members(v, self._terminals)] for v in values
        ]

    def _member(self, written: Written, kind: str) -> str:
        """In FIRST, a # is ε, as programs print it: the end of input starts nothing."""
        is_spare = "#" not in self._terminals and self._grammar.end_marker is None
        if written.text == "#" and kind == FIRST and is_spare:
            return EPSILON_NAME
        return self._terminal(written)

    def _terminal(self, written: Written) -> str:
        return self._sheet.name(written, self._terminals, "a terminal")

    def _formulas(self, key: _Key, *roles: Role) -> list[list[str]]:
        answers = []
        for entry in (each for each in self._working[key] if each.role in roles):
            found = self._statements.worked_out(entry.value, self._terminal, self._lookup)
            if found is None or entry.role is Role.STEP:
                message = f"this does not settle the members of {key[1]} of {quoted(key[0])}"
                hint = "end the working with the members, as in = {+, $}"
                self._sheet.remark("error", "answer-syntax", message, entry.value, hint)
            else:
                answers.append(found)
        return answers

    def _lookup(self, column: Written, row: Written) -> Collection[str] | None:
        """A set in a formula has the members that the student gave it, right or wrong."""
        name, kind = name_among(row.text, self._symbols), kind_of(column.text)
        if name not in self._rows or kind is None:
            return [name] if kind == FIRST and name in self._terminals else None
        self._depth += 1
        excess = "the answer's formulas refer to one another more than {} levels deep"
        self._sheet.meter.budget.check(NESTING, self._depth, excess)
        answers = self._listed((name, kind))
        self._depth -= 1
        self._sheet.meter.spend(WORK_PER_PIECE + sum(map(len, answers)))
        return answers[0] if answers and not _differ(answers) else None

    def _nullable(self, row: str) -> Iterator[bool]:
        for entry in self._entries[row, NULLABLE] + self._working[row, NULLABLE]:
            if (is_nullable := yes_or_no(entry.value.text)) is not None:
                yield is_nullable
            else:
                message = f"{quoted(entry.value.text)} is neither yes nor no"
                self._sheet.remark("error", "answer-syntax", message, entry.value)


def _differ(answers: list[list[str]]) -> bool:
    return len(set(map(frozenset, answers))) > 1
