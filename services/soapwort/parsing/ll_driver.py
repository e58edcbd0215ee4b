"""The predictive parser. Cost: linear in the tree that it builds."""

from collections.abc import Iterator, Sequence

from soapwort.base.budget import Budget
from soapwort.grammar.model import END
from soapwort.parsing.ll_table import LlTable
from soapwort.parsing.loops import LoopGuard
from soapwort.parsing.outcome import Rejection, Tree
from soapwort.parsing.tokens import Token

# A symbol, the list that its tree will join, the height, and the rest of the stack. A linked stack
# can be kept as it was at the last match, which is where the expected terminals are read from.
_Stack = tuple[int, list[Tree], int, "_Stack | None"]


def parse_ll(table: LlTable, tokens: Sequence[Token], budget: Budget) -> Tree | Rejection:
    grammar, guard = table.grammar, LoopGuard()
    roots: list[Tree] = []
    stack: _Stack | None = (grammar.start, roots, 1, (END, roots, 0, None))
    nodes = 0
    for token in tokens:
        before = stack
        guard.token_read()
        while stack and token.terminal in table.rows.get(stack[0], ()):
            symbol, siblings, height, stack = stack
            number = table.rows[symbol][token.terminal][0]
            guard.note(symbol, height, number)
            children: list[Tree] = []
            siblings.append(Tree(symbol, number, children))
            body = grammar.productions[number].body
            for offset, pushed in enumerate(reversed(body)):
                stack = (pushed, children, height + offset, stack)
            nodes += len(body)
            budget.check("reply_items", nodes)
        if not stack or stack[0] != token.terminal:
            return Rejection(token, table.sets.first_of(_symbols(before))[0])
        symbol, siblings, _, stack = stack
        siblings.append(Tree(symbol, None, (), token))
    return roots[0]


def _symbols(stack: _Stack | None) -> Iterator[int]:
    while stack:
        symbol, _, _, stack = stack
        yield symbol
