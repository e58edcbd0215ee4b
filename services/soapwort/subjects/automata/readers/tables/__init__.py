"""Finite automata in plain text: a list of moves, or a transition grid."""
