"""Autograders for other sites. Each site's module exports one, and is the program that it runs."""
