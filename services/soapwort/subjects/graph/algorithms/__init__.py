"""Algorithms on the graphs that users give. None of them recurses."""
