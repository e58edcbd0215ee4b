"""Where an operation runs: in this process, or on a server. A command cannot tell which."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from soapwort.base.budget import Budget
from soapwort.base.process import deep_recursion
from soapwort.contract.limits import read_limits


class Call(Protocol):
    def __call__(self, function: Callable[..., Any], /, **request: Any) -> Any:
        """The operation's result. Its refusals are raised, as in `soapwort.base.errors`."""


@contextmanager
def calling(service: str, server: str | None) -> Iterator[Call]:
    if server is None:
        yield _call_locally
        return
    from soapwort.cli.remote import connected

    with connected(service, server) as call:
        yield call


def _call_locally(function: Callable[..., Any], /, **request: Any) -> Any:
    with locally() as budget:
        return function(budget, **request)


@contextmanager
def locally() -> Iterator[Budget]:
    limits = read_limits(os.environ.get("SOAPWORT_LIMIT", "").split())
    with deep_recursion():
        yield Budget(limits)
