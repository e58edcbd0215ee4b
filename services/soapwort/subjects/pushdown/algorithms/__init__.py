"""Running a pushdown automaton, and converting it to and from a grammar."""
