"""Reading and writing regexes, transition tables and JFLAP's finite automata."""
