"""This subject's own limits."""

from soapwort.base.budget import Limit

GRAMMAR_CHARS = Limit(
    "grammarChars",
    1_000_000,
    "the grammar's text has more than {} characters",
    "Comments and actions count.",
)
GRAMMAR_SYMBOLS = Limit(
    "grammarSymbols", 50_000, "the grammar's rules have more than {} symbols in all"
)
LR_STATES = Limit("lrStates", 20_000, "the LR automaton has more than {} states")
LOOKAHEAD = Limit("lookahead", 16, "LL(k) is asked to look more than {} tokens ahead")
