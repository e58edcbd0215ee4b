"""Petri nets."""
