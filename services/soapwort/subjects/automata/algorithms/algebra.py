"""Build regexes that are simplified as they are made, by laws such as rr* = r+ and ab|ac = a(b|c).

Invariant: equal regexes from one `Algebra` are the same object, so comparing two takes no time.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from soapwort.base.budget import NESTING, Budget, Meter
from soapwort.subjects.automata.algorithms.regex import (
    EMPTY_WORD,
    Concatenation,
    Regex,
    Repetition,
    Union,
)
from soapwort.subjects.automata.limits import LONG_RESULT, NFA_STATES
from soapwort.text.charset import CharSet

_WORK_PER_FACTOR = 8
_WORK_PER_CHOICE = 4
_WORK_PER_NODE = 30
_WORK_PER_CHILD = 4
_TOO_DEEP = "the resulting regex would be nested more than {} levels deep"


class Measure(NamedTuple):
    size: int  # About its number of characters.
    depth: int
    nullable: bool


class Algebra:
    def __init__(self, budget: Budget) -> None:
        self.meter = Meter(budget)
        self._known: dict[Hashable, Regex] = {}
        self._measures = {id(EMPTY_WORD): Measure(0, 0, True)}

    def measure(self, regex: Regex) -> Measure:
        return self._measures[id(regex)]

    def characters(self, chars: CharSet) -> Regex:
        if len(chars) == 2:  # Books write a|b rather than [ab].
            return self._choice([self.characters(CharSet.of(char)) for char in chars.in_order()])
        return self._interned(chars, chars, Measure(len(chars.ranges), 0, False))

    def star(self, body: Regex) -> Regex:
        return self._repeated(body, 0)

    def sequence(self, regexes: Iterable[Regex]) -> Regex:
        parts: list[Regex] = []
        for regex in regexes:
            for part in _factors(regex):
                self._append(parts, part)
        if len(parts) <= 1:
            return parts[0] if parts else EMPTY_WORD
        nullable = all(self.measure(part).nullable for part in parts)
        return self._node(Concatenation(tuple(parts)), parts, nullable)

    def _append(self, parts: list[Regex], part: Regex) -> None:
        """r r* and r* r are r+, and r* r* is r*."""
        self.meter.spend(_WORK_PER_FACTOR)
        before = parts[-1] if parts else None
        if isinstance(part, Repetition) and part.maximum is None:
            body = _factors(part.body)
            if isinstance(before, Repetition) and before.body is part.body:
                if not (before.minimum and part.minimum):
                    parts[-1] = self._repeated(part.body, before.minimum + part.minimum)
                    return
            elif not part.minimum and _same(parts[-len(body) :], body):
                parts[-len(body) :] = [self._repeated(part.body, 1)]
                return
        elif before is not None and _is_star(before) and _body(before) is part:
            parts[-1] = self._repeated(part, 1)
            return
        parts.append(part)

    def either(self, one: Regex, other: Regex) -> Regex:
        choices = _choices(one)
        for choice in _choices(other):
            self._add(choices, choice)
        return self._choice(choices)

    def _add(self, choices: list[Regex], new: Regex) -> None:
        """Join a choice with the first one that it has something in common with."""
        self.meter.spend(_WORK_PER_CHOICE * len(choices))
        for place, old in enumerate(choices):
            if joined := self._joined(old, new):
                choices[place] = joined
                return
        choices.append(new)

    def _joined(self, old: Regex, new: Regex) -> Regex | None:
        if old is new or (_is_loop(old) and _body(old) is new):
            return old
        if _is_loop(new) and _body(new) is old:
            return new
        left, right = _factors(old), _factors(new)
        if left and right and left[0] is right[0]:
            shared = _common_prefix(left, right)
            rest = self.either(self.sequence(left[shared:]), self.sequence(right[shared:]))
            return self.sequence([*left[:shared], rest])
        if left and right and left[-1] is right[-1]:
            shared = _common_prefix(left[::-1], right[::-1])
            rest = self.either(self.sequence(left[:-shared]), self.sequence(right[:-shared]))
            return self.sequence([rest, *left[-shared:]])
        return None

    def _choice(self, choices: Sequence[Regex]) -> Regex:
        others = list({id(each): each for each in choices if each is not EMPTY_WORD}.values())
        classes = [each for each in others if isinstance(each, CharSet)]
        if len(classes) > 1 and len(merged := CharSet.union(classes)) > 2:
            others = [self.characters(merged), *(o for o in others if not isinstance(o, CharSet))]
        if len(others) > 1:
            nullable = any(self.measure(each).nullable for each in others)
            regex = self._node(Union(tuple(others)), others, nullable)
        else:
            regex = others[0] if others else EMPTY_WORD
        if self.measure(regex).nullable or not any(each is EMPTY_WORD for each in choices):
            return regex
        if _is_loop(regex):
            return self.star(regex)
        return self._node(Repetition(regex, 0, 1), [regex], True)

    def _repeated(self, body: Regex, minimum: int) -> Regex:
        """Inside a loop, another loop adds nothing: (a*|b)* is (a|b)*."""
        if self.measure(body).nullable:
            minimum = 0
        inner = [each for choice in _choices(body) for each in _choices(_body(choice))]
        body = self._choice([each for each in inner if each is not EMPTY_WORD])
        if body is EMPTY_WORD:
            return body
        return self._node(Repetition(body, minimum, None), [body], minimum == 0)

    def _node(self, regex: Regex, children: Sequence[Regex], nullable: bool) -> Regex:
        measures = [self.measure(child) for child in children]
        size = sum(each.size for each in measures)
        if not isinstance(regex, Concatenation):
            size += 1  # For the operator.
        depth = max(each.depth for each in measures) + 1
        self.meter.spend(_WORK_PER_NODE + _WORK_PER_CHILD * len(children))
        # Past these, the regex could not be read back.
        self.meter.budget.check(NFA_STATES, size, LONG_RESULT)
        self.meter.budget.check(NESTING, depth, _TOO_DEEP)
        kind: object = (
            (regex.minimum, regex.maximum) if isinstance(regex, Repetition) else type(regex)
        )
        return self._interned((kind, *map(id, children)), regex, Measure(size, depth, nullable))

    def _interned(self, key: Hashable, regex: Regex, measure: Measure) -> Regex:
        regex = self._known.setdefault(key, regex)
        self._measures[id(regex)] = measure
        return regex


def _factors(regex: Regex) -> Sequence[Regex]:
    return regex.parts if isinstance(regex, Concatenation) else (regex,)


def _choices(regex: Regex) -> list[Regex]:
    if isinstance(regex, Repetition) and regex.maximum == 1:
        return [*_choices(regex.body), EMPTY_WORD]
    return list(regex.choices) if isinstance(regex, Union) else [regex]


def _body(regex: Regex) -> Regex:
    return regex.body if isinstance(regex, Repetition) else regex


def _is_loop(regex: Regex) -> bool:
    return isinstance(regex, Repetition) and regex.maximum is None


def _is_star(regex: Regex) -> bool:
    return isinstance(regex, Repetition) and (regex.minimum, regex.maximum) == (0, None)


def _common_prefix(left: Sequence[Regex], right: Sequence[Regex]) -> int:
    """The length of the longest common prefix."""
    differing = (n for n, (a, b) in enumerate(zip(left, right, strict=False)) if a is not b)
    return next(differing, min(len(left), len(right)))


def _same(left: Sequence[Regex], right: Sequence[Regex]) -> bool:
    return len(left) == len(right) == _common_prefix(left, right)
