"""Numbering the named states of a machine of any kind, as a text or a request gives them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from soapwort.base.budget import Budget, Limit
from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.base.graphs import reachable
from soapwort.base.source import Source, Span
from soapwort.text.machine_text import Field, read_name

SPELLING_HINT = "check its spelling"


class States:
    """The states of a text, numbered from 0 in the order in which they are first added."""

    def __init__(self, source: Source, budget: Budget, limit: Limit) -> None:
        self._source = source
        self._budget = budget
        self._limit = limit
        self.numbers: dict[str, int] = {}
        self.spans: list[Span] = []  # Where each is first named.
        self.mentions: Counter[int] = Counter()
        self.are_listed = False

    def add(self, field: Field) -> int:
        """The state's number, which is a new one if its name is new."""
        number = self.numbers.setdefault(read_name(self._source, field), len(self.numbers))
        if number == len(self.spans):
            self._budget.check(self._limit, number + 1, "the text names more than {} states")
            self.spans.append(field.span)
        self.mentions[number] += 1
        return number

    def existing(self, field: Field, complaint: str) -> int:
        """The number of a state that must have been added. `complaint` ends the error if not."""
        name = read_name(self._source, field)
        if name not in self.numbers:
            alike = (each for each in self.numbers if each.casefold() == name.casefold())
            hint = next((f"did you mean {quoted(each)}?" for each in alike), None)
            message = f"the state {quoted(name)} {complaint}"
            raise self._source.invalid("unknown-state", message, field.span, hint)
        return self.add(field)

    def add_listed(self, fields: Iterable[Field]) -> None:
        """Add the states of the `states` lines. If there are any, `number` accepts no others."""
        for field in fields:
            self.add(field)
            self.are_listed = True

    def number(self, field: Field) -> int:
        """The number of a state that a move, or a `start` or `accept` line, names."""
        if self.are_listed:
            return self.existing(field, "is not among 'states'")
        return self.add(field)


def number_names(names: Iterable[str], code: str, field: str) -> dict[str, int]:
    """Number the states that a request lists. `code` and `field` are for the error."""
    numbers: dict[str, int] = {}
    for name in names:
        if name in numbers:
            raise invalid(code, f"two states are named {quoted(name)}", field)
        numbers[name] = len(numbers)
    return numbers


def number_of(name: str, numbers: Mapping[str, int], code: str, field: str) -> int:
    """The number of a state that a request refers to. `code` and `field` are for the error."""
    if name not in numbers:
        raise invalid(code, f"no state is named {quoted(name)}", field)
    return numbers[name]


def unreachable_states(
    names: Sequence[str], starts: Iterable[int], moves: Iterable[tuple[int, int]]
) -> Iterator[tuple[int, str]]:
    """Each state that no path of moves leads to, with a message that says so."""
    successors: list[list[int]] = [[] for _ in names]
    for source, target in moves:
        successors[source].append(target)
    reached = reachable(successors, starts)
    for state, name in enumerate(names):
        if state not in reached:
            yield state, f"the state {quoted(name)} cannot be reached from the start"
