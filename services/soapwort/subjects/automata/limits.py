"""This subject's own limits."""

from soapwort.base.budget import Limit

NFA_STATES = Limit(
    "nfaStates",
    300_000,
    "the automaton has more than {} states",
    "Counts such as {3} are written out. This also bounds a regex's characters.",
)
DFA_STATES = Limit("dfaStates", 150_000, "the DFA has more than {} states before it is minimised")
