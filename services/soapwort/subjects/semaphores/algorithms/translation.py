"""A program as a Petri net, whose firing sequences are its interleavings.

A semaphore is a place, and the first places are theirs. A task is one token that moves along a
place for each statement. One more place for each critical section counts the tasks in it.

A semaphore's queue needs no place. Joining it changes nothing that another task can see, so a task
may as well join at the moment when it would be let through.

A task that has ended keeps a transition that does nothing. So a task is stuck for ever exactly when
all of its transitions are lost.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from soapwort.subjects.petri.algorithms.futures import bitset
from soapwort.subjects.petri.algorithms.model import Marking, Net, Place, Transition
from soapwort.subjects.semaphores.algorithms.model import Program, Statement, Task


class Translation:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._places = [Place(each.name, each.value) for each in program.semaphores]
        self._transitions: list[Transition] = []
        # A binary semaphore has a second place, which is marked when the first is not.
        self._zeros = {
            number: self._add(f"{each.name} is 0", 1 - each.value)
            for number, each in enumerate(program.semaphores)
            if each.binary
        }
        statements = [each for task in program.tasks for each in task.statements]
        starting = Counter(name for task in program.tasks for name in _sections(task, 0))
        names = dict.fromkeys(name for each in statements for name in each.sections)
        self.sections = {name: self._add(f"in {name}", starting[name]) for name in names}
        # For each transition, its task and its statement.
        self.origins: list[tuple[Task, Statement | None]] = []
        # For each task, its transitions as a bitset, and its places.
        self.task_transitions: list[int] = []
        self._tracks: list[range] = []
        for task in program.tasks:
            self._add_task(task)
        self.net = Net(self._places, self._transitions)

    def next_statements(self, marking: Marking) -> list[Statement | None]:
        """What each task is about to do. None if it has ended."""
        return [
            _statement(task, marking[track.start : track.stop].index(1))
            for task, track in zip(self.program.tasks, self._tracks, strict=True)
        ]

    def _add(self, name: str, tokens: int) -> int:
        self._places.append(Place(name, tokens))
        return len(self._places) - 1

    def _add_task(self, task: Task) -> None:
        length = len(task.statements)
        if task.loop is None:
            length += 1  # The place at which it has ended.
        track = range(len(self._places), len(self._places) + length)
        for position in range(length):
            self._add(f"{task.name} {position + 1}", 1 if position == 0 else 0)
        first = len(self._transitions)
        for position in range(length):
            following = position + 1
            if following == length:
                following = position if task.loop is None else task.loop
            statement = _statement(task, position)
            name = f"{task.name}: {statement.text if statement else 'ended'}"
            before = [track[position], *map(self.sections.__getitem__, _sections(task, position))]
            after = [track[following], *map(self.sections.__getitem__, _sections(task, following))]
            for taken, given in self._cases(statement):
                inputs, outputs = Counter([*before, *taken]), Counter([*after, *given])
                self._transitions.append(Transition(name, name, dict(inputs), dict(outputs)))
                self.origins.append((task, statement))
        self._tracks.append(track)
        self.task_transitions.append(bitset(range(first, len(self._transitions))))

    def _cases(self, statement: Statement | None) -> Iterator[tuple[list[int], list[int]]]:
        """For each way that a statement can go, the semaphores' places it takes and gives."""
        waited = statement.waits if statement else None
        released = statement.releases if statement else None
        if waited in self._zeros:
            yield [waited], [self._zeros[waited]]
        elif waited is not None:
            yield [waited], []
        elif released is None:
            yield [], []
        elif released in self._zeros:
            yield [self._zeros[released]], [released]
            yield [released], [released]
        else:
            yield [], [released]


def _statement(task: Task, position: int) -> Statement | None:
    return task.statements[position] if position < len(task.statements) else None


def _sections(task: Task, position: int) -> Sequence[str]:
    statement = _statement(task, position)
    return statement.sections if statement else ()
