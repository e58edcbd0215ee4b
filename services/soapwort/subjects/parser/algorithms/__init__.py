"""Analysing and transforming grammars, parsing, and the search for ambiguity."""
