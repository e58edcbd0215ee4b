"""The semaphores that a program declares, with their initial values."""

import re
from collections.abc import Iterator

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import did_you_mean, quoted
from soapwort.base.errors import InvalidInput
from soapwort.base.source import Source
from soapwort.subjects.petri.limits import NET_NODES
from soapwort.subjects.petri.readers.names import count_fault
from soapwort.subjects.semaphores.algorithms.model import Semaphore
from soapwort.subjects.semaphores.readers.phrases import Phrase
from soapwort.text.sheets import name_fault

# Java's second argument asks for a fair queue, which changes neither answer.
_ENTRY = re.compile(
    r"(?P<name>\w++) ?(?:= ?PTHREAD_MUTEX_INITIALIZER"
    r"|(?::?= ?(?:new )?\w++ ?)?\( ?(?P<argument>[^(),\s]++) ?(?:, ?(?:true|false) ?)?\)"
    r"|:?= ?(?P<value>[^,\s]++))? ?(?:, ?|$)"
)
_BINARY = re.compile("binary|binaire|mutex|двоичный")


class Declarations:
    def __init__(self, source: Source, budget: Budget) -> None:
        self.semaphores: list[Semaphore] = []
        self.numbers: dict[str, int] = {}
        self._initialised: set[str] = set()
        self._source = source
        self._budget = budget

    def declare(self, phrase: Phrase) -> None:
        for name, value in self._entries(phrase):
            if fault := name_fault(name):
                raise self._invalid(fault, phrase)
            if name in self.numbers:
                raise self._invalid(f"the semaphore {quoted(name)} is declared twice", phrase)
            self.numbers[name] = len(self.semaphores)
            self.semaphores.append(Semaphore(name, 1, bool(_BINARY.search(phrase.word))))
            excess = "the program declares more than {} semaphores"
            self._budget.check(NET_NODES, len(self.semaphores), excess)
            if value:
                self.initialise(phrase._replace(name=name, value=value))

    def initialise(self, phrase: Phrase) -> None:
        number, value, name = self.number_of(phrase), phrase.value or "", quoted(phrase.name)
        if fault := count_fault(value, "value"):
            raise self._invalid(fault, phrase)
        if phrase.name in self._initialised:
            raise self._invalid(f"{name} is given an initial value twice", phrase)
        if self.semaphores[number].binary and int(value) > 1:
            raise self._invalid(f"{name} is binary, so it starts at 0 or 1", phrase)
        self._initialised.add(phrase.name)
        self.semaphores[number] = self.semaphores[number]._replace(value=int(value))

    def number_of(self, phrase: Phrase) -> int:
        if phrase.name not in self.numbers:
            declare = f"declare it, as 'Semaphore {phrase.name} = 1'"
            message = f"no semaphore is named {quoted(phrase.name)}"
            hint = did_you_mean(phrase.name, self.numbers) or declare
            raise self._source.invalid("unknown-semaphore", message, phrase.span, hint)
        return self.numbers[phrase.name]

    def _entries(self, phrase: Phrase) -> Iterator[tuple[str, str | None]]:
        if phrase.kind == "declaration":
            yield from ((name.strip(), phrase.value) for name in phrase.name.split(","))
            return
        at, without_value = 0, None
        while at < len(phrase.name):
            entry = _ENTRY.match(phrase.name, at)
            if not entry:
                hint = "write 'Semaphore a = 1, b = 0', with a name for each and no arrays"
                raise self._invalid("this declaration cannot be read", phrase, hint)
            name, value, at = entry["name"], entry["argument"] or entry["value"], entry.end()
            if without_value and value not in (None, "1"):
                message = f"{quoted(without_value)} may start at 1, or as {quoted(name)} does"
                raise self._invalid(message, phrase, "give each semaphore its own value")
            without_value = None if value else name
            yield name, value

    def _invalid(self, message: str, phrase: Phrase, hint: str | None = None) -> InvalidInput:
        return self._source.invalid("task-syntax", message, phrase.span, hint)
