"""Reading and writing pushdown automata, as plain text and as JFLAP files."""
