"""Graphs: searches, orders, components, shortest paths and planarity."""
