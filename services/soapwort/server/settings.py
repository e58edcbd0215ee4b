"""A server's settings. The command line fills them in, from its options or the environment."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from soapwort.base.budget import DEADLINE_SECONDS, Limit

# The server keeps these two itself, so they are in no budget and a caller cannot lower them.
MEMORY_MB = Limit("memoryMb", 2048, "the call needs more than {} MB of memory")
REQUEST_BYTES = Limit("requestBytes", 8 * 1024 * 1024, "the request has more than {} bytes")


@dataclass(frozen=True)
class Settings:
    bind: str = "127.0.0.1:8000"
    workers: int = min(os.cpu_count() or 1, 8)
    data: Path = Path("soapwort-data")
    database: str | None = field(default=None, repr=False)  # A URL may hold a password.
    public_url: str | None = None
    proxies: int = 0
    allow_origin: Sequence[str] | None = None
    assignments: Path | None = None
    lease_seconds: int = 15
    queue: int = 320
    queue_seconds: int = 10
    deadline_seconds: int = DEADLINE_SECONDS.default
    memory_mb: int = MEMORY_MB.default
    request_bytes: int = REQUEST_BYTES.default
    limit: Sequence[str] | None = None

    @property
    def places(self) -> int:
        """For long calls. One caller may have half, which is enough to keep every worker busy."""
        return 2 * (self.workers + 1)

    @property
    def paused_seconds(self) -> int:
        """How long a call that has begun may wait to go on."""
        return self.queue_seconds + self.limits[DEADLINE_SECONDS]

    @property
    def answer_seconds(self) -> int:
        """About the longest that a call takes: a pause, then its deadline at a third of a core."""
        return self.paused_seconds + 3 * self.limits[DEADLINE_SECONDS]

    @cached_property
    def limits(self) -> dict[Limit, int]:
        """The limits of each call's budget that are not the defaults."""
        from soapwort.contract.limits import read_limits

        return {DEADLINE_SECONDS: self.deadline_seconds} | read_limits(self.limit or ())
