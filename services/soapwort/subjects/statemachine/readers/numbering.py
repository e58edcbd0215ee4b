"""From trees of states and their links to the model's numbered states, regions and transitions."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import quoted
from soapwort.base.source import Source
from soapwort.subjects.statemachine.algorithms.model import (
    COMPLETION,
    Kind,
    Region,
    State,
    Transition,
)
from soapwort.subjects.statemachine.readers.naming import Link, Node

_WORK_PER_LEVEL = 2  # The `work` of looking one level further out.


class Numbering:
    def __init__(
        self, roots: Sequence[Node], links: Sequence[Link], source: Source, meter: Meter
    ) -> None:
        self._source = source
        self._meter = meter
        self._outgoing: dict[Node, list[Link]] = defaultdict(list)
        for link in links:
            self._outgoing[link.source].append(link)
        nodes = list(roots)
        for node in nodes:
            nodes += (child for region in node.regions.values() for child in region.values())
        self._uses = Counter(node.name.text for node in nodes if node.parent)
        self._has_several_machines = len(roots) > 1
        self._numbers: dict[Node, int] = {}
        self._states: dict[int, State] = {}
        self._regions: dict[int, Region] = {}
        self._region_count = 0
        self.top = [number for root in roots for number in self._regions_of(root, root.name.text)]
        self.states = [state for _, state in sorted(self._states.items())]
        self.regions = [region for _, region in sorted(self._regions.items())]
        self.transitions = list(map(self._transition, links))

    def _regions_of(self, owner: Node, name: str) -> tuple[int, ...]:
        numbers = []
        for _, children in sorted(owner.regions.items()):
            region, first = self._region_count, len(self._numbers)
            self._region_count += 1
            states = [self._state(child, owner, name, region) for child in children.values()]
            members = range(first, len(self._numbers))
            self._regions[region] = Region(tuple(states), members, None if owner.parent else name)
            numbers.append(region)
        return tuple(numbers)

    def _state(self, node: Node, parent: Node, parent_name: str, region: int) -> int:
        number = self._numbers[node] = len(self._numbers)
        name = label = node.name.text
        if self._uses[label] > 1:
            # A machine may have the name of one of its states, so it is left out if it can be.
            path = [parent_name] if parent.parent or self._has_several_machines else []
            if len(parent.children[label]) > 1:
                path.append(str(node.region_index + 1))
            name = ".".join((*path, label))
        self._meter.spend(len(name))
        regions = self._regions_of(node, name)
        entry, activities, exit = (
            tuple(action for when, action in node.actions if when == keyword)
            for keyword in ("entry", "do", "exit")
        )
        self._states[number] = State(
            name,
            label,
            self._kind(node),
            self._numbers.get(parent),
            region,
            regions,
            range(number, len(self._numbers)),
            entry,
            activities,
            exit,
            node.name.span,
        )
        return number

    def _kind(self, node: Node) -> Kind:
        links = self._outgoing[node]
        if node.final:
            if links or node.regions or any(when != "entry" for when, _ in node.actions):
                message = f"{quoted(node.name.text)} is final, so it can hold only entry actions"
                raise self._source.invalid("final-state", message, node.name.span)
            return Kind.FINAL
        # Umple has no word for a choice: it is a state that does nothing but branch.
        branches = len(links) > 1 and all(link.arc.trigger == COMPLETION for link in links)
        return Kind.CHOICE if branches and not (node.regions or node.actions) else Kind.ORDINARY

    def _transition(self, link: Link) -> Transition:
        arc, source = link.arc, self._numbers[link.source]
        target = self._numbers[link.target] if link.target else None
        leaves = None if target is None else self._leaves(link, source, target)
        return Transition(
            source,
            arc.trigger,
            arc.guard,
            arc.effect,
            target,
            link.history,
            leaves,
            arc.span,
            arc.assignments,
        )

    def _leaves(self, link: Link, source: int, target: int) -> int:
        """The state around the source, in the innermost region that also holds the target."""
        leaves = source
        while target not in self.regions[self.states[leaves].region].members:
            self._meter.spend(_WORK_PER_LEVEL)
            parent = self.states[leaves].parent
            if parent == target and link.history:
                break  # A history lies inside its state.
            if parent is None:
                message = "this transition goes from one region of the machine into another"
                raise self._source.invalid("crosses-regions", message, link.arc.span)
            if parent != target and target in self.states[parent].members:
                name = quoted(self.states[parent].name)
                message = f"this transition goes from one region of {name} into another"
                hint = f"UML forbids that; to start all its regions again, make {name} the target"
                raise self._source.invalid("crosses-regions", message, link.arc.span, hint)
            leaves = parent
        return leaves
