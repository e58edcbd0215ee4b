"""Pushdown automata, and the dataflow machine that runs the deterministic ones."""
