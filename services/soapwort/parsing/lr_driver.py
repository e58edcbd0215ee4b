"""The shift-reduce parser. Cost: linear in the tree that it builds."""

from collections.abc import Sequence
from typing import NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.grammar.model import END
from soapwort.parsing.loops import EndlessParse, LoopGuard
from soapwort.parsing.lr0 import ACCEPT
from soapwort.parsing.lr_table import LrTable
from soapwort.parsing.outcome import Rejection, Tree
from soapwort.parsing.tokens import UNKNOWN, Token


class _Stack(NamedTuple):
    """Linked, so that trying a terminal leaves the stack as it was."""

    state: int
    tree: Tree
    height: int
    below: "_Stack | None"


def parse_lr(table: LrTable, tokens: Sequence[Token], budget: Budget) -> Tree | Rejection:
    driver = _Driver(table, Meter(budget))
    stack = _Stack(0, Tree(END, None, ()), 0, None)
    for token in tokens:
        ready = None if token.terminal == UNKNOWN else driver.reduce_before(token.terminal, stack)
        if ready is None:
            return Rejection(token, driver.expected(stack))
        if token.terminal == END:
            return ready.tree
        state = table.automaton.goto[ready.state][token.terminal]
        stack = _Stack(state, Tree(token.terminal, None, (), token), ready.height + 1, ready)
    raise AssertionError("the tokens stop before the end of input")


class _Driver:
    def __init__(self, table: LrTable, meter: Meter) -> None:
        self.table = table
        self.meter = meter
        self.guard = LoopGuard()

    def reduce_before(self, terminal: int, stack: _Stack) -> _Stack | None:
        """Reduce until the terminal can be shifted or accepted. None if it never can."""
        self.guard.token_read()
        while terminal not in self.table.automaton.goto[stack.state]:
            for production, lookahead in self.table.reductions[stack.state]:
                if lookahead >> terminal & 1:
                    if production == ACCEPT:
                        return stack
                    stack = self.reduce(production, stack)
                    break
            else:
                return None
        return stack

    def reduce(self, production: int, stack: _Stack) -> _Stack:
        self.meter.spend(20)
        head, body = self.table.automaton.grammar.productions[production]
        children = []
        for _ in body:
            assert stack.below
            children.append(stack.tree)
            stack = stack.below
        self.guard.note((stack.state, head), stack.height, production)
        state = self.table.automaton.goto[stack.state][head]
        return _Stack(state, Tree(head, production, children[::-1]), stack.height + 1, stack)

    def expected(self, stack: _Stack) -> int:
        """Try each terminal, because a merged state's lookaheads hold some that fail later."""
        terminals = range(self.table.automaton.grammar.first_nonterminal)
        return sum(1 << terminal for terminal in terminals if self.leads_on(terminal, stack))

    def leads_on(self, terminal: int, stack: _Stack) -> bool:
        try:
            return self.reduce_before(terminal, stack) is not None
        except EndlessParse:
            return False
