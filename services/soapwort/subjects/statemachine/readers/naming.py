"""The tree of states: blocks of one name are merged, and each target is looked up in it."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from soapwort.base.budget import Meter
from soapwort.base.diagnostics import MAX_DIAGNOSTICS, Diagnostic, did_you_mean, quoted
from soapwort.base.source import Source
from soapwort.subjects.statemachine.algorithms.model import Action, History
from soapwort.subjects.statemachine.readers.states import WRAP_HINT, Arc, Block
from soapwort.subjects.statemachine.readers.tokens import Token
from soapwort.text.misspellings import Spellings

_HISTORIES = {"H": History.SHALLOW, "HStar": History.DEEP}
# The `work` of adding a state, a transition or an action, and of looking one level further out.
_WORK_PER_ELEMENT = 100
_WORK_PER_LEVEL = 2


@dataclass(eq=False, slots=True)
class Node:
    """A state, or with no parent a machine. `region_index` counts the parent's regions from 0."""

    name: Token
    parent: "Node | None" = None
    region_index: int = 0
    final: bool = False
    regions: dict[int, dict[str, "Node"]] = field(default_factory=dict)
    children: dict[str, list["Node"]] = field(default_factory=dict)
    actions: list[tuple[str, Action]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Link:
    source: Node
    arc: Arc
    target: Node | None
    history: History | None


class Tree:
    """One machine, from all the blocks that declare it."""

    def __init__(
        self, name: Token, source: Source, meter: Meter, warnings: list[Diagnostic]
    ) -> None:
        self.root = Node(name)
        self.arcs: list[tuple[Node, Arc]] = []
        self._named: dict[str, list[Node]] = defaultdict(list)
        self._source = source
        self._meter = meter
        self._warnings = warnings

    def merge(self, block: Block, node: Node) -> None:
        self._meter.spend(_WORK_PER_ELEMENT * (1 + len(block.arcs) + len(block.actions)))
        node.final |= block.final
        node.actions += block.actions
        self.arcs += ((node, arc) for arc in block.arcs)
        declared: set[str] = set()
        for region_index, region in enumerate(filter(None, block.regions)):
            for inner in region:
                name = inner.name.text
                child = node.regions.get(region_index, {}).get(name)
                if child and name in declared:
                    message = f"{quoted(name)} is declared twice here, and the two are merged"
                    self._warn("duplicate-state", message, inner.name)
                if not child and name not in declared and name in node.children:
                    child = node.children[name][0]  # A later block need not repeat the '||'.
                declared.add(name)
                self.merge(inner, child or self._add(inner.name, node, region_index))

    def refuse_ambiguous_initial_state(self, mixed_in: Container[Token]) -> None:
        for node in chain([self.root], *self._named.values()):
            for region in node.regions.values():
                first, *others = (each.name for each in region.values())
                if first in mixed_in and not all(each in mixed_in for each in others):
                    message = f"{quoted(first.text)}, from a mixset, may or may not be initial"
                    hint = "write the initial state first, outside the mixset"
                    raise self._source.invalid("ambiguous-state", message, first.span, hint)

    def links(self) -> Iterator[Link]:
        for holder, arc in self.arcs:
            source = self._source_of(arc, holder)
            target, history = self._target(arc.target, source) if arc.target else (None, None)
            yield Link(source, arc, target, history)

    def _source_of(self, arc: Arc, holder: Node) -> Node:
        source = self._find(arc.source, holder) if arc.source else holder
        if source is None and arc.source and (arc.trigger or holder.parent):
            name = quoted(arc.source.text)
            message = f"this transition starts from {name}, which is not a state"
            hint = did_you_mean(arc.source.text, self._named) or "an event's name is one word"
            raise self._source.invalid("unknown-state", message, arc.source.span, hint)
        if source is None or source is self.root:
            message = f"this transition is in no state: {quoted(holder.name.text)} is the machine"
            raise self._source.invalid("umple-syntax", message, arc.span, WRAP_HINT)
        return source

    def _target(self, path: Sequence[Token], source: Node) -> tuple[Node, History | None]:
        first, *rest = path
        node = self._find(first, source)
        if node is None and rest and first.text == self.root.name.text:
            node = self.root
        if node is None and not rest:
            return self._undeclared(first, source), None
        if node is None:
            hint = did_you_mean(first.text, self._named)
            message = f"no state is named {quoted(first.text)}"
            raise self._source.invalid("unknown-state", message, first.span, hint)
        for name in rest:
            if name.text in node.children:
                node = self._only(node.children[name.text], name)
            elif name is rest[-1] and name.text in _HISTORIES and node.parent and node.regions:
                return node, _HISTORIES[name.text]
            else:
                if name.text in _HISTORIES:
                    what = "history"
                    hint = "only a state with states in it has one"
                else:
                    what = f"state {quoted(name.text)}"
                    hint = did_you_mean(name.text, node.children)
                message = f"{quoted(node.name.text)} has no {what}"
                raise self._source.invalid("unknown-state", message, name.span, hint)
        return node, None

    def _find(self, name: Token, source: Node) -> Node | None:
        """The only state so named, or else the nearest: in the source, beside it, further out."""
        named = self._named.get(name.text)
        if not named:
            return None
        if len(named) > 1 and name.text in source.children:
            return self._only(source.children[name.text], name)
        while len(named) > 1 and source.parent:
            self._meter.spend(_WORK_PER_LEVEL)
            if beside := source.parent.regions[source.region_index].get(name.text):
                return beside
            source = source.parent
        return self._only(named, name)

    def _only(self, nodes: Sequence[Node], name: Token) -> Node:
        if len(nodes) > 1:
            message = f"{len(nodes)} states are named {quoted(name.text)}"
            hint = "rename one, or put its parent first, as in Parent.Child"
            raise self._source.invalid("ambiguous-state", message, name.span, hint)
        return nodes[0]

    def _undeclared(self, name: Token, source: Node) -> Node:
        """Add the state, as Umple does. `Final` is its name for the end of the whole machine."""
        assert source.parent
        if name.text in _HISTORIES:
            message = "a history needs the name of its state"
            hint = f"write it as Running.{name.text}"
            raise self._source.invalid("unknown-state", message, name.span, hint)
        if name.text == "Final":
            outermost = source
            while outermost.parent and outermost.parent.parent:
                outermost = outermost.parent
            node = self._add(name, self.root, outermost.region_index)
            node.final = True
            return node
        if other := self._spellings.like(name.text):
            message = f"{quoted(name.text)} may be a new state, or a misspelling of {quoted(other)}"
            hint = f"if it is a state of its own, declare it, as in {name.text} {{ }}"
            raise self._source.invalid("unknown-state", message, name.span, hint)
        if len(self._warnings) <= MAX_DIAGNOSTICS:
            message = f"no state is named {quoted(name.text)}, so an empty one is added"
            self._warn("undeclared-state", message, name)
        return self._add(name, source.parent, source.region_index)

    @cached_property
    def _spellings(self) -> Spellings:
        return Spellings(self._named)

    def _add(self, name: Token, parent: Node, region_index: int) -> Node:
        node = Node(name, parent, region_index)
        parent.regions.setdefault(region_index, {})[name.text] = node
        parent.children.setdefault(name.text, []).append(node)
        self._named[name.text].append(node)
        return node

    def _warn(self, code: str, message: str, name: Token) -> None:
        self._warnings.append(self._source.warning(code, message, name.span))
