"""Regexes in the syntax of programs and of textbooks, read and written."""
