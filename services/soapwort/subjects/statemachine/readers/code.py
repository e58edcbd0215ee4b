"""What a class's code does to its machines: first values, assignments, and what guards mean.

Only plain expressions and straight-line assignments are computed. Any other code that may set a
variable makes it unknown, and code that may drive the machine itself is refused.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.statemachine.algorithms.variables import (
    Assignment,
    Attributes,
    Condition,
    Expression,
    Operation,
    Value,
    Variable,
    evaluate,
    variables_in,
)
from soapwort.subjects.statemachine.readers.expressions import (
    Words,
    read_comparison,
    read_expression,
    words_of,
)
from soapwort.subjects.statemachine.readers.outline import Member
from soapwort.subjects.statemachine.readers.tokens import Token, as_written

_PRIVATE = {"const", "immutable", "internal", "private", "final"}
_INTEGER_TYPES = {"Integer", "int", "long", "Long", "short"}
_LAZY_DEFAULTS: dict[str, Value] = {"Boolean": False, "Integer": 0.0, "Double": 0.0, "Float": 0.0}
_INJECTIONS = {"before", "after", "around", "active"}
_BRANCHES = {"{", "if", "else", "for", "while", "do", "switch", "return", "throw", "?"}
_ACCESSOR = re.compile(r"(get|is|set)([A-Z])(\w*)")
# In words that are joined by blanks: n = …, n += …, n := …, n++ and ++n.
_WRITE = re.compile(
    r"(?<!\. )(?<!\S)(\w++) (?:(?:[-+*/%&|^:] )?=(?!=)|\+ \+|- -)|(?:\+ \+|- -) (\w++)"
)
_MAX_CALL_DEPTH = 20

# Costs in the units of the limit `work`: that of a body of code, and those of each of its words.
_WORK_PER_BODY = 10
_WORK_PER_READ_WORD = 4
_WORK_PER_SEARCH_WORD = 8
_WORK_PER_PARSE_WORD = 40


class Code:
    def __init__(self, source: Source, members: Iterable[Member], meter: Meter) -> None:
        self.initial: dict[str, Value | None] = {}
        self._source = source
        self._meter = meter
        # The words before each attribute's name: its type and modifiers.
        self._declared: dict[str, set[str]] = {}
        self._methods: dict[str, list[Member]] = defaultdict(list)
        self._formulas: dict[str, Words] = {}
        self._constrained: set[str] = set()
        self._injections: list[Member] = []
        self._actions: list[tuple[Sequence[Token], Container[str]]] = []
        self._assigned: dict[str, list[Expression]] = defaultdict(list)
        for member in members:
            meter.spend(_WORK_PER_READ_WORD * (len(member.head) + len(member.body or ())))
            self._add(member)

    def _add(self, member: Member) -> None:
        head = words_of(member.head) or [""]
        if head[0] == "[":
            self._constrained.update(self._variable(word) for word in head)
        elif member.body is None:
            self._add_attribute(head, None)
        elif head[-1] == "=":
            self._add_attribute(head, words_of(member.body))
        elif head[0] in _INJECTIONS:
            self._injections.append(member)
        elif "(" in head[1:]:
            self._add_method(head[head.index("(") - 1], member)

    def _add_attribute(self, head: Words, derivation: Words | None) -> None:
        """attribute = { modifier } [ type ] name [ "=" ( value | "{" derivation "}" ) ]"""
        at = head.index("=") if "=" in head else len(head)
        *modifiers, name = head[:at] or [""]
        self._declared[name] = set(modifiers)
        if derivation is not None:
            self._add_formula(name, derivation)
        elif "=" in head:
            value = head[at + 1 :]
            self.initial[name] = evaluate(self._expression(value), self.initial, self._meter)
            self.initial.update(dict.fromkeys(self._written(value)))
        elif "lazy" in modifiers:
            self.initial[name] = _LAZY_DEFAULTS.get(modifiers[-1].title())

    def _add_method(self, name: str, member: Member) -> None:
        self._methods[name].append(member)
        self._forget(name)
        body = words_of(member.body or ())
        if self._plain_body(name) is not None:
            match body:
                case ["return", *formula, ";"]:
                    self._add_formula(name, formula)

    def add_state_method(self, head: Sequence[Token], body: Sequence[Token]) -> None:
        """A method within a state. Its result depends on the state, so it is not computed."""
        words = words_of(head)
        self._forget(words[words.index("(") - 1])
        self._injections.append(Member(head, body))

    def _forget(self, name: str) -> None:
        self._formulas.pop(name, None)
        self.initial[name] = None

    def _add_formula(self, name: str, words: Words) -> None:
        """A constant formula, such as a stub's `return true;`, is an attribute's first value."""
        self.initial[name] = evaluate(read_expression(words, Variable), {}, self._meter)
        if self.initial[name] is None:
            self._formulas[name] = words

    def _plain_body(self, name: str) -> Sequence[Token] | None:
        """The body of a method, if it has no parameters and is not overloaded."""
        methods = self._methods.get(name, [])
        if len(methods) != 1:
            return None
        head = words_of(methods[0].head)
        self._meter.spend(len(head))
        inside = head.index("(") + 1
        return methods[0].body if inside < len(head) and head[inside] == ")" else None

    def _variable(self, name: str) -> str:
        """Umple gives an attribute `ready` the methods getReady, isReady and setReady."""
        found = _ACCESSOR.fullmatch(name)
        if not found or name in self._declared or name in self._methods:
            return name
        usual, capital = found[2].lower() + found[3], found[2] + found[3]
        for spelling in (usual, capital):
            if spelling in self._declared:
                return spelling
        return usual if found[1] == "set" else name

    def _expression(self, words: Words) -> Expression:
        def plain(name: str) -> Expression:
            return Variable(self._variable(name))

        def meaning(name: str) -> Expression:
            formula = self._formulas.get(self._variable(name))
            self._meter.spend(_WORK_PER_PARSE_WORD * len(formula or ()))
            return plain(name) if formula is None else read_expression(formula, plain)

        self._meter.spend(_WORK_PER_PARSE_WORD * len(words))
        return read_expression(words, meaning)

    def assignments(
        self,
        action: Sequence[Token],
        triggers: Container[str] = (),
        parameters: Collection[str] = (),
    ) -> tuple[Assignment, ...]:
        self._actions.append((action, triggers))
        found = tuple(self._assignments(words_of(action), set(parameters), 0))
        for name, value in found:
            self._assigned[name].append(value)
        return found

    def _assignments(self, words: Words, parameters: set[str], depth: int) -> Iterator[Assignment]:
        self._meter.spend(_WORK_PER_BODY + _WORK_PER_READ_WORD * len(words))
        is_straight = depth < _MAX_CALL_DEPTH
        for statement in _statements(words):
            is_straight = is_straight and _BRANCHES.isdisjoint(statement)
            is_plain = is_straight and parameters.isdisjoint(statement)
            first, *rest = statement
            body = self._plain_body(first) if rest in ([], ["(", ")"]) else None
            if is_plain and body is not None:
                yield from self._assignments(words_of(body), set(), depth + 1)
            elif is_plain and (assignment := self._assignment(statement)):
                yield assignment
            else:
                yield from (Assignment(name, None) for name in self._writes(statement))

    def _assignment(self, statement: Words) -> Assignment | None:
        match statement:
            case [name, "=", *rest] | [name, ":", "=", *rest]:
                value = self._expression(rest)
            case [name, "+" | "-" | "*" as sign, "=", *rest]:
                operand = self._expression(rest)
                value = None if operand is None else Operation(sign, Variable(name), operand)
            case [name, "+", "+"] | ["+", "+", name]:
                value = Operation("+", Variable(name), 1.0)
            case [name, "-", "-"] | ["-", "-", name]:
                value = Operation("-", Variable(name), 1.0)
            case [setter, "(", *rest, ")"] if self._is_setter(setter):
                name, value = self._variable(setter), self._expression(rest)
            case _:
                return None
        # A setter refuses a value that breaks a constraint, and a method may do anything.
        if value is None or name in self._constrained or any(map(self._has_effects, statement)):
            return None
        return Assignment(name, value)

    def _is_setter(self, name: str) -> bool:
        return name.startswith("set") and self._variable(name) != name

    def _has_effects(self, name: str) -> bool:
        return name in self._methods and bool(self._writes([name, "("]))

    def _writes(self, words: Words) -> list[str]:
        return [name for body in self._with_callees(words) for name in self._written(body)]

    def _written(self, words: Words) -> Iterator[str]:
        yield from (before or after for before, after in _WRITE.findall(" ".join(words)))
        yield from (self._variable(name) for name in _calls(words) if self._is_setter(name))

    def _with_callees(self, words: Words) -> list[Words]:
        bodies, seen = [words], set()
        for body in bodies:
            self._meter.spend(_WORK_PER_BODY + _WORK_PER_SEARCH_WORD * len(body))
            for name in _calls(body):
                if name not in seen:
                    seen.add(name)
                    bodies += (words_of(each.body or ()) for each in self._methods.get(name, ()))
        return bodies

    def delay(self, tokens: Sequence[Token]) -> Decimal | None:
        """Seconds, if they depend only on attributes that no action changes."""
        expression = self._expression(words_of(tokens))
        seconds = evaluate(expression, self.initial, self._meter)
        if not isinstance(seconds, float) or self._assigned.keys() & variables_in(expression):
            return None
        return Decimal(f"{seconds:.15g}") if seconds >= 0 else None

    def attributes(
        self, guards: Mapping[str, Sequence[Token]], machines: Iterable[str]
    ) -> Attributes:
        """Call this last. A guard that asks for a machine's state is not computed."""
        for name in machines:
            self._declared[name], self.initial[name] = set(), None
        symbols: dict[str, float] = {}
        conditions = {name: self._condition(words_of(guards[name]), symbols) for name in guards}
        pending = [name for each in conditions.values() for name in each.reads]
        tracked: set[str] = set()
        for name in pending:
            if name not in tracked and (name in self.initial or name in self._assigned):
                tracked.add(name)
                for value in self._assigned.get(name, ()):
                    pending += variables_in(value)
        return Attributes(
            conditions,
            {name: value for name, value in self.initial.items() if name in tracked},
            frozenset(tracked),
            frozenset(name for name in tracked if "settable" in self._declared.get(name, ())),
            frozenset(filter(self._may_be_settable, tracked)),
        )

    def _condition(self, words: Words, symbols: dict[str, float]) -> Condition:
        expression = self._expression(words)
        names = (word for before, word in pairwise(["", *words]) if before != ".")
        reads = {self._variable(name) for name in names if name.isidentifier()}
        comparison = read_comparison(words, symbols)
        if comparison:
            subject = self._variable(comparison.subject)
            is_whole = not _INTEGER_TYPES.isdisjoint(self._declared.get(subject, ()))
            comparison = comparison._replace(subject=subject, whole=is_whole)
        return Condition(expression, frozenset(reads | variables_in(expression)), comparison)

    def _may_be_settable(self, name: str) -> bool:
        if self._declared.get(name, set()) & {*_PRIVATE, "settable"}:
            return False
        values = set(self._assigned.get(name, ()))
        if name in self.initial:
            values.add(self.initial[name])
        return len(values) == 1 and isinstance(values.pop(), Value)

    def refuse_outside_control(
        self, events: set[str], machines: set[str], attributes: Attributes
    ) -> None:
        """Refuse the code that would move a machine other than by its transitions."""
        for tokens, triggers in self._actions:
            self._refuse_calls(tokens, events, triggers, machines)
        tested = attributes.tracked.union(*(each.reads for each in attributes.conditions.values()))
        for head, body in self._injections:
            self._refuse_calls(body or (), events, (), machines)
            words, kind = words_of(body or ()), f"the code of {quoted(as_written(head))}"
            if written := tested.intersection(self._writes(words)):
                what = f"{kind}, which sets {quoted(min(written))},"
                raise self._unsupported(what, head[0], "set it in an action, or with its type")
            targets = {self._variable(word) for word in words_of(head[1:])}
            matters = "*" in targets or targets & events or targets & tested
            may_stop = head[0].text in ("before", "around") and {"return", "throw"} & set(words)
            if matters and may_stop:
                raise self._unsupported(f"{kind}, which may stop a call,", head[0], "use a guard")

    def _refuse_calls(
        self, code: Sequence[Token], events: set[str], triggers: Container[str], machines: set[str]
    ) -> None:
        for body in self._with_callees(words_of(code)):
            for name in _calls(body):
                # An effect that is named after its own event would never end if it sent it.
                if name in events and name not in triggers:
                    hint = "use a transition with no event or, if this is a method, rename it"
                    what = f"code that sends the event {quoted(name)}"
                    raise self._unsupported(what, code[0], hint)
                if self._is_setter(name) and self._variable(name) in machines:
                    what = f"code that sets the state with {quoted(name)}"
                    raise self._unsupported(what, code[0], "use a transition")

    def _unsupported(self, what: str, at: Token, hint: str) -> InvalidInput:
        return self._source.invalid("unsupported", f"{what} is not supported", at.span, hint)


def _statements(words: Words) -> Iterator[Words]:
    for is_semicolon, run in groupby(words, lambda word: word == ";"):
        if not is_semicolon:
            yield list(run)


def _calls(words: Words) -> Iterator[str]:
    """The class's own methods that are called, and not those of other objects."""
    for before, name, after in zip(["", *words], words, words[1:], strict=False):
        if after == "(" and before != ".":
            yield name
