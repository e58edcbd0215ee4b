"""The operations of the Automata service."""
