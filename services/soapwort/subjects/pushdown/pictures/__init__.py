"""State diagrams of pushdown automata."""
