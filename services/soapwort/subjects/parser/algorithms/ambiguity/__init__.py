"""Sentences with two derivations: the shortest of a grammar, and one for each conflict."""
