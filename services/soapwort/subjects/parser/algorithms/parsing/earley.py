"""Earley's parser (1970), for any grammar.

An item keeps the first way in which it was found, so its tree is finite even in a cyclic grammar.
The dot steps over a nullable symbol at once (Aycock and Horspool, 2002). A chain of completions
that leaves no choice is skipped, which makes right recursion linear (Leo, 1991); a trace does
without that, to show the textbook's sets.

Cost: cubic in the text, quadratic if the grammar is unambiguous, and linear on most LR grammars.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.subjects.parser.algorithms.grammars.model import END, Grammar
from soapwort.subjects.parser.algorithms.grammars.shortest import shortest
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT, augmented
from soapwort.subjects.parser.algorithms.parsing.outcome import (
    Action,
    Outcome,
    Rejection,
    Step,
    Trace,
    Tree,
)
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Token, Tokens

# Handling an item, and making a node of the tree, in units of `work`.
_WORK_PER_ITEM, _WORK_PER_NODE = 6, 10


@dataclass(eq=False, slots=True)
class _Item:
    """It was made from `before` by stepping over `child`, which is None for a nullable symbol."""

    production: int
    dot: int
    origin: int | None  # None for a prediction, which starts in whichever set holds it.
    before: "_Item | None" = None
    child: "Token | _Item | _Shortcut | None" = None
    found_twice: bool = False


class _Chain(NamedTuple):
    """An item that alone waits for its last symbol, and the chain that completing it sets off."""

    waiter: _Item
    origin: int
    above: "_Chain | None"
    top: tuple[_Item, int]


class _Shortcut(NamedTuple):
    bottom: _Item
    chain: _Chain


_Waiting = dict[int, list[_Item]]  # By the symbol after the dot.


def parse_earley(
    grammar: Grammar, tokens: Tokens, budget: Budget, trace: Trace | None = None
) -> Outcome:
    chart = _Chart(augmented(grammar), Meter(budget), trace)
    found = [_Item(ACCEPT, 0, 0)]
    for position, token in enumerate(tokens):
        whole = chart.add_set(found)
        if whole and token.terminal == END:
            chart.note(whole, "accept")
            return chart.outcome(whole)
        found = [_advanced(*each, token) for each in chart.waiters(position, token.terminal)]
        if not found:
            break
    expected = chart.expected()
    if whole:
        expected |= 1 << END
    return Outcome(None, [Rejection(token, expected)])


class Recognizer:
    """Says only whether a grammar derives a sentence. Many sentences share the preparation."""

    def __init__(self, grammar: Grammar, meter: Meter) -> None:
        self._chart = _Chart(augmented(grammar), meter, None)
        self._terminals = {grammar.names[terminal]: terminal for terminal in grammar.terminals}

    def derives(self, names: Iterable[str]) -> bool:
        chart = self._chart
        chart.sets.clear()
        chart.chains.clear()
        whole = chart.add_set([_Item(ACCEPT, 0, 0)])
        for position, name in enumerate(names):
            waiters = chart.waiters(position, self._terminals.get(name, UNKNOWN))
            whole = chart.add_set([_advanced(*each, None) for each in waiters])
        return whole is not None


def _advanced(item: _Item, origin: int, child: Token | _Item | _Shortcut | None) -> _Item:
    return _Item(item.production, item.dot + 1, origin, item, child)


class _Chart:
    def __init__(self, grammar: Grammar, meter: Meter, trace: Trace | None) -> None:
        self.grammar, self.meter, self.trace = grammar, meter, trace
        self.bodies = [body for _, body in grammar.productions]
        found = shortest(grammar)
        # For each nullable symbol, a production by which it vanishes.
        self.empty = {s: p for s, p in found.production.items() if not found.length[s]}
        self.sets: list[tuple[_Waiting, _Waiting]] = []
        self.predictions: dict[tuple[int, ...], tuple[list[_Item], _Waiting]] = {}
        self.chains: dict[tuple[int, int], _Chain | None] = {}

    def add_set(self, items: list[_Item]) -> _Item | None:
        """Close a set, and return its item for the whole text so far if it has one."""
        waiting: _Waiting = defaultdict(list)
        seen: dict[tuple[int, int, int | None], _Item] = {}
        for item in items:
            self.meter.spend(_WORK_PER_ITEM)
            first = seen.setdefault((item.production, item.dot, item.origin), item)
            if first is not item:
                first.found_twice = True
                continue
            self.note(item, "scan" if isinstance(item.child, Token) else "complete")
            body = self.bodies[item.production]
            if item.dot < len(body):
                waiting[body[item.dot]].append(item)
                if body[item.dot] in self.empty:
                    items.append(_Item(item.production, item.dot + 1, item.origin, item))
            elif item.production != ACCEPT:
                items += self.completions(item)
        predicted, by_symbol = self.predicted(tuple(waiting))
        if self.trace:
            for item in predicted:
                self.note(item, "complete")
        self.sets.append((waiting, by_symbol))
        return seen.get((ACCEPT, 1, 0))

    def predicted(self, symbols: tuple[int, ...]) -> tuple[list[_Item], _Waiting]:
        """Sets that wait for the same symbols share their predictions."""
        if symbols not in self.predictions:
            opened, waiting = set(symbols), defaultdict(list)
            items = [_Item(p, 0, None) for each in symbols for p in self.grammar.alternatives[each]]
            for item in items:
                self.meter.spend(_WORK_PER_ITEM)
                body = self.bodies[item.production]
                if item.dot < len(body):
                    symbol = body[item.dot]
                    waiting[symbol].append(item)
                    if symbol in self.empty:
                        items.append(_Item(item.production, item.dot + 1, None, item))
                    if symbol not in opened:
                        opened.add(symbol)
                        items += [_Item(p, 0, None) for p in self.grammar.alternatives[symbol]]
            self.predictions[symbols] = items, waiting
        return self.predictions[symbols]

    def waiters(self, position: int, symbol: int) -> list[tuple[_Item, int]]:
        """The items of a set that wait for a symbol, each with its origin."""
        return [
            (item, position if item.origin is None else item.origin)
            for waiting in self.sets[position]
            for item in waiting.get(symbol, ())
        ]

    def completions(self, item: _Item) -> list[_Item]:
        assert item.origin is not None
        head = self.grammar.productions[item.production].head
        waiters = self.waiters(item.origin, head)
        if len(waiters) == 1 and not self.trace:
            chain = self.chain(item.origin, head)
            if chain and chain.above:
                return [_advanced(*chain.top, _Shortcut(item, chain))]
        return [_advanced(*waiter, item) for waiter in waiters]

    def chain(self, position: int, symbol: int) -> _Chain | None:
        key, path = (position, symbol), []
        while key not in self.chains:
            self.meter.spend(_WORK_PER_ITEM)
            match self.waiters(*key):
                case [(waiter, origin)] if waiter.dot + 1 == len(self.bodies[waiter.production]):
                    path.append((key, waiter, origin))
                    key = origin, self.grammar.productions[waiter.production].head
                case _:
                    self.chains[key] = None
        chain = self.chains[key]
        for key, waiter, origin in reversed(path):
            top = chain.top if chain else (waiter, origin)
            chain = self.chains[key] = _Chain(waiter, origin, chain, top)
        return chain

    def expected(self) -> int:
        symbols = {symbol for waiting in self.sets[-1] for symbol in waiting}
        return sum(1 << symbol for symbol in symbols if self.grammar.is_terminal(symbol))

    def outcome(self, whole: _Item) -> Outcome:
        vanishing = [
            head for head, body in self.grammar.productions if self.empty.keys() >= {*body}
        ]
        roots: list[Tree] = []
        pending: list[tuple[int, Token | _Item | None, list[Tree]]] = [(END, whole, roots)]
        ambiguous, ways = False, Counter(vanishing)
        while pending:
            self.meter.spend(_WORK_PER_NODE)
            symbol, node, siblings = pending.pop()
            if isinstance(node, Token):
                siblings.append(Tree(symbol, None, (), node))
                continue
            children: list[Tree] = []
            production = node.production if node else self.empty[symbol]
            siblings.append(Tree(symbol, production, children))
            if node is None and ways[symbol] > 1:
                ambiguous = True
            for inner in reversed(self.bodies[production]):
                if node is None:  # The symbol vanishes, and so does each of its children.
                    pending.append((inner, None, children))
                    continue
                pending.append((inner, _last_child(node), children))
                ambiguous |= node.found_twice
                node = node.before
        return Outcome(roots[0].children[0], (), ambiguous)

    def note(self, item: _Item, action: Action) -> None:
        if self.trace:
            # The set that accepts is already closed. Any other item is of the set being built.
            position = len(self.sets) - 1 if action == "accept" else len(self.sets)
            origin = position if item.origin is None else item.origin
            text = f"{self.grammar.show(item.production, item.dot)}, {origin}"
            self.trace.add(Step(text, position, action if item.dot else "predict"))


def _last_child(item: _Item) -> Token | _Item | None:
    """Make the completions that a shortcut skipped."""
    if not isinstance(item.child, _Shortcut):
        return item.child
    completed, chain = item.child
    while chain.above:
        completed, chain = _advanced(chain.waiter, chain.origin, completed), chain.above
    return completed
