"""A bar that shows how far the grading is, where standard error is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from soapwort.cli.terminal import console


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """It gives a function to tell how many are done, and of how many."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console(stderr=True), transient=True) as progress:
        progress.console.show_cursor()  # After Ctrl-C, nothing would be left to bring it back.
        task = progress.add_task("", total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
