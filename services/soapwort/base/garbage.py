"""Tuning the garbage collector, for a process that does compiler work."""

import gc


def collect_rarely() -> None:
    """A call builds up to millions of objects with few cycles among them.

    By default the collector would walk them, and all that was imported, again and again.
    """
    gc.freeze()
    gc.set_threshold(100_000)
