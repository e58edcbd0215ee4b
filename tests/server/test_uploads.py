import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count

import pytest

from soapwort.base.errors import Busy
from soapwort.server.settings import Settings
from soapwort.server.uploads import ROOM_REQUESTS, SMALL_BYTES, BrokenBody, Uploads
from tests.support import Server, envelope, run_request, wait_until

pytestmark = pytest.mark.slow

LARGEST = 1 << 20


def hold(uploads, held, caller, size):
    return held.enter_context(uploads.read(io.BytesIO(bytes(size)), size, caller))


def fill(uploads, held, caller):
    """The number of the largest bodies that the caller gets room for."""
    with suppress(Busy):
        for taken in count():
            assert taken <= ROOM_REQUESTS
            hold(uploads, held, caller, LARGEST)
    return taken


@pytest.fixture
def uploads():
    return Uploads(Settings(request_bytes=LARGEST, queue_seconds=0))


def test_one_caller_leaves_room_for_others_and_for_its_own_smaller_bodies(uploads):
    with ExitStack() as held:
        assert fill(uploads, held, "script") == 7
        assert len(hold(uploads, held, "script", LARGEST // 4)) == LARGEST // 4
        assert len(hold(uploads, held, "teacher", LARGEST)) == LARGEST


def test_all_callers_together_stay_within_the_room_and_a_small_body_needs_none(uploads):
    with ExitStack() as held:
        assert sum(fill(uploads, held, str(n)) for n in range(50)) < ROOM_REQUESTS
        for _ in range(1000):
            hold(uploads, held, "0", SMALL_BYTES - 1)


def test_room_is_given_back_by_a_broken_body_and_by_a_short_chunked_one(uploads):
    class CutShort(io.BytesIO):
        def read(self, size):
            return super().read(size) or 1 / 0

    with ExitStack() as held:
        for _ in range(ROOM_REQUESTS):
            with pytest.raises(BrokenBody):
                held.enter_context(uploads.read(CutShort(bytes(SMALL_BYTES)), LARGEST, "a"))
            held.enter_context(uploads.read(io.BytesIO(bytes(SMALL_BYTES + 1)), LARGEST, "a"))
    with ExitStack() as held:
        assert fill(uploads, held, "a") == 7


def test_large_requests_wait_unread_and_are_all_answered(tmp_path):
    large = envelope(run_request() + f"<!--{' ' * 4_000_000}-->").encode()
    options = "--workers", "1", "--queue-seconds", "60"
    many_cores = {"MALLOC_ARENA_MAX": "128"}  # As many heaps as glibc makes on 16 cores.
    with Server(tmp_path, *options, env=many_cores) as server, ThreadPoolExecutor(80) as threads:
        front, workers = server.family()[0], server.workers()
        before = front.memory_info().rss
        for each in workers:
            each.suspend()
        calls = [threads.submit(server.post, large) for _ in range(80)]
        wait_until(lambda: front.num_threads() > 80 and server.metric("queue_depth") >= 12)
        most = 0
        for each in workers:
            each.resume()
        assert server.post(envelope(run_request())).output == "hello\n"
        for call in calls:
            most = max(most, front.memory_info().rss)
            assert call.result().output == "hello\n"
        assert most - before < 80 * len(large) / 2
