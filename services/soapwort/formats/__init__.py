"""Readers and writers of the files that people keep their machines and grammars in."""
