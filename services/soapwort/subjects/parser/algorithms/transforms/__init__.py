"""Rewritings of a grammar that keep its language, ε included. Each changes a `Draft`."""
