"""State diagrams: figures within figures, laid out one region at a time."""
