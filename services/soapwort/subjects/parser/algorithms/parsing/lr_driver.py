"""The shift-reduce parser.

It recovers as yacc does: it pops until it can shift the terminal `error`, drops the tokens that
cannot follow, and reports no new error until it has shifted three.

Where no tree or trace is wanted, `lr_kernel.wat` reads a long text up to its end or first error.
This module goes on from there, so it alone accepts, reports and recovers.

Cost: linear in the tree.
"""

from collections.abc import Iterator

from soapwort.base.budget import WORK, Budget, Meter
from soapwort.base.diagnostics import MAX_DIAGNOSTICS
from soapwort.subjects.parser.algorithms.grammars.model import END
from soapwort.subjects.parser.algorithms.parsing.augmented import ACCEPT
from soapwort.subjects.parser.algorithms.parsing.loops import EndlessParse, LoopGuard
from soapwort.subjects.parser.algorithms.parsing.lr_table import LrTable
from soapwort.subjects.parser.algorithms.parsing.outcome import (
    Action,
    Outcome,
    Rejection,
    Step,
    Trace,
    Tree,
)
from soapwort.subjects.parser.algorithms.parsing.tokens import UNKNOWN, Tokens

_QUIET_SHIFTS = 3
# Few tokens need this many reductions, so a loop is looked for only past them.
_UNGUARDED_REDUCTIONS = 16
# A reduction, and trying whether a terminal fits, in units of `work`.
_WORK_PER_REDUCTION, _WORK_PER_TRIAL = 8, 2
# The kernel takes as long to start as Python takes over so many tokens, and one more for every few
# cells of the table.
KERNEL_FROM, _CELLS_PER_TOKEN = 2_000, 4

# The top state, the rest of the stack, the height, and the symbol on top. For a terminal there
# follow its position and None; for a nonterminal, its production and the stack before it was
# reduced, whose top entries are its children. So the stack is also the tree, and since it is
# linked, trying a terminal leaves it as it was.
_Stack = tuple[int, "_Stack", int, int, int, "_Stack | None"]
_BOTTOM: _Stack = (0, None, 0, END, 0, None)  # type: ignore[assignment]  # Never popped.


def parse_lr(
    table: LrTable,
    tokens: Tokens,
    budget: Budget,
    trace: Trace | None = None,
    error: int | None = None,
    with_tree: bool = True,
) -> Outcome:
    """`error` is the terminal to recover with."""
    parser = _Parser(table, tokens, Meter(budget), trace, error)
    stack = _BOTTOM
    if not with_tree and not trace and _suits_kernel(table, tokens):
        stack = parser.skimmed()
    top = parser.run(stack)
    return Outcome(parser.tree(top) if top and with_tree else None, parser.errors)


def _suits_kernel(table: LrTable, tokens: Tokens) -> bool:
    cells = len(table.reductions) * len(table.automaton.grammar.names)
    return len(tokens.terminals) >= KERNEL_FROM + cells // _CELLS_PER_TOKEN


class _Parser:
    def __init__(
        self, table: LrTable, tokens: Tokens, meter: Meter, trace: Trace | None, error: int | None
    ) -> None:
        self.table, self.tokens, self.meter, self.trace = table, tokens, meter, trace
        self.grammar, self.goto = table.automaton.grammar, table.automaton.goto
        self.error = error
        self.errors: list[Rejection] = []
        self.position = 0

    def skimmed(self) -> _Stack:
        """The stack after the tokens that the kernel can shift. It has their states alone."""
        from soapwort.subjects.parser.algorithms.parsing import lr_kernel

        allowed = self.meter.budget.allowed(WORK) // _WORK_PER_REDUCTION
        states, self.position, reductions = lr_kernel.shift(self.table, self.tokens, allowed)
        self.meter.spend(_WORK_PER_REDUCTION * reductions)
        stack = _BOTTOM
        for height, state in enumerate(states, 1):
            stack = state, stack, height, END, 0, None
        return stack

    def run(self, stack: _Stack) -> _Stack | None:
        terminals, quiet = self.tokens.terminals, 0
        while True:
            terminal = terminals[self.position]
            ready, fits = self.reduced(stack, terminal, self.trace)
            if fits and terminal == END:
                self.note(ready, "accept")
                return ready
            if fits:
                stack, quiet = self.shifted(ready, terminal), quiet - 1
                self.position += 1
                continue
            if quiet <= 0:
                self.note(ready, "error")
                self.errors.append(Rejection(self.tokens[self.position], self.expected(stack)))
            stuck = quiet == _QUIET_SHIFTS and terminal == END
            if self.error is None or stuck or len(self.errors) > MAX_DIAGNOSTICS:
                return None
            if quiet == _QUIET_SHIFTS:
                self.note(ready, "skip")
                self.position += 1
            elif recovered := self.with_error(ready, self.error):
                stack, quiet = recovered, _QUIET_SHIFTS
            else:
                return None

    def reduced(self, stack: _Stack, terminal: int, trace: Trace | None) -> tuple[_Stack, bool]:
        """Reduce as far as the table says, and tell whether the terminal then fits."""
        goto, guard, count = self.goto, None, 0
        while terminal not in goto[stack[0]]:
            production = None if terminal == UNKNOWN else self.table.reduction(stack[0], terminal)
            if production is None or production == ACCEPT:
                return stack, production == ACCEPT
            if trace:
                self.note(stack, "reduce", production)
            self.meter.spend(_WORK_PER_REDUCTION)
            head, body = self.grammar.productions[production]
            below = stack
            for _ in body:
                below = below[1]
            if (count := count + 1) > _UNGUARDED_REDUCTIONS:
                guard = guard or LoopGuard()
                guard.note((below[0], head), below[2], production)
            stack = (goto[below[0]][head], below, below[2] + 1, head, production, stack)
        return stack, True

    def shifted(self, stack: _Stack, terminal: int) -> _Stack:
        state = self.goto[stack[0]][terminal]
        if self.trace:
            self.note(stack, "shift", state=state)
        return state, stack, stack[2] + 1, terminal, self.position, None

    def with_error(self, top: _Stack, error: int) -> _Stack | None:
        for stack in _entries(top):
            if self.fits(stack, error):
                return self.shifted(self.reduced(stack, error, self.trace)[0], error)
            self.note(stack, "pop")
        return None

    def expected(self, stack: _Stack) -> int:
        """Try each terminal, because a merged state's lookaheads hold some that fail later."""
        terminals = range(self.grammar.first_nonterminal)
        return sum(1 << terminal for terminal in terminals if self.fits(stack, terminal))

    def fits(self, stack: _Stack, terminal: int) -> bool:
        self.meter.spend(_WORK_PER_TRIAL)
        try:
            return self.reduced(stack, terminal, None)[1]
        except EndlessParse:
            return False

    def tree(self, top: _Stack) -> Tree:
        roots: list[Tree] = []
        pending = [(top, roots)]
        while pending:
            (_, _, _, symbol, number, before), siblings = pending.pop()
            if before is None:
                token = self.tokens[number]
                siblings.append(Tree(symbol, None, (), token if token.terminal == symbol else None))
                continue
            children: list[Tree] = []
            siblings.append(Tree(symbol, number, children))
            for _ in self.grammar.productions[number].body:
                pending.append((before, children))
                before = before[1]
        return roots[0]

    def note(
        self, stack: _Stack, action: Action, production: int | None = None, state: int | None = None
    ) -> None:
        if self.trace:
            names = self.grammar.names
            entries = self.trace.shown(
                f"{names[symbol]} {entered}" if height else str(entered)
                for entered, _, height, symbol, _, _ in _entries(stack)
            )
            self.trace.add(
                Step(" ".join(reversed(entries)), self.position, action, production, state)
            )


def _entries(stack: _Stack) -> Iterator[_Stack]:
    for _ in range(stack[2] + 1):
        yield stack
        stack = stack[1]
