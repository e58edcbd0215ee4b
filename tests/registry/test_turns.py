from concurrent.futures import ThreadPoolExecutor

from soapwort.registry.errors import Code
from soapwort.registry.turns import Turns
from tests.registry.support import refused
from tests.support import wait_until


def test_one_address_neither_fills_the_queue_nor_holds_up_another():
    turns, served = Turns(at_once=1, waiting=5, waiting_per_source=3, seconds=60), []

    def log_in(source):
        with turns.take(source):
            served.append(source)

    def queue_up(source):
        before = sum(map(len, turns._queues.values()))
        threads.submit(log_in, source)
        wait_until(lambda: sum(map(len, turns._queues.values())) > before)

    with ThreadPoolExecutor(5) as threads, turns.take("a"):
        for source in "aaa":
            queue_up(source)
        with refused(Code.BUSY):
            log_in("a")
        for source in "bc":
            queue_up(source)
        with refused(Code.BUSY):
            log_in("d")
        assert served == []
    assert served == list("abcaa")


def test_a_login_that_gives_up_leaves_its_place_and_takes_no_turn():
    turns = Turns(at_once=1, waiting=1, waiting_per_source=1, seconds=0)
    for _ in range(2):
        with turns.take("a"), refused(Code.BUSY), turns.take("b"):
            pass
