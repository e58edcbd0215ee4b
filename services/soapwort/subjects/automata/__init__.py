"""Regular languages: regexes and finite automata."""
