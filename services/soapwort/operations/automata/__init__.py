"""The Automata service: regular languages, given as regexes, automata or files."""
