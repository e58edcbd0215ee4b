"""This subject's own limits."""

from soapwort.base.budget import Limit

PUSHDOWN_MOVES = Limit("pushdownMoves", 50_000, "the pushdown automaton has more than {} moves")
BUS_TRACE = Limit("busTrace", 200_000, "the bus traces have more than {} millicommands")
