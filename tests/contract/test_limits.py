import subprocess
import sys

import pytest

from soapwort.base.budget import Budget
from soapwort.base.errors import LimitExceeded
from soapwort.contract.catalogue import SUBJECTS
from soapwort.contract.limits import all_limits, limits_of, shared_limits
from soapwort.subjects.minijaja.limits import STEPS


def test_no_two_limits_have_one_name():
    declared = {*shared_limits(), *(each for name in SUBJECTS for each in limits_of(name))}
    assert declared == set(all_limits().values())


def test_every_limits_sentence_has_its_number():
    assert [name for name, limit in all_limits().items() if limit.excess.count("{}") != 1] == []


def test_a_refusal_says_what_was_too_large():
    Budget().check(STEPS, STEPS.default)
    with pytest.raises(LimitExceeded) as raised:
        Budget().check(STEPS, STEPS.default + 1)
    assert (raised.value.limit, raised.value.allowed) == ("steps", 15_000_000_000)
    sentence = "the program runs for more than 15,000,000,000 steps (the limit 'steps')"
    assert str(raised.value) == sentence


def test_neither_loading_nor_a_call_leaves_the_recursion_limit_raised():
    program = """
import sys
from soapwort.cli.calls import calling
from soapwort.contract.catalogue import all_services
from soapwort.subjects.minijaja.operations.running import check

before = sys.getrecursionlimit()
all_services()
with calling("minijaja", None) as call:
    deep = "(" * 900 + "1" + ")" * 900
    print(call(check, source="class C { main { write(%s); } }" % deep).diagnostics)
print(before, sys.getrecursionlimit())
"""
    assert subprocess.check_output([sys.executable, "-c", program]) == b"()\n1000 1000\n"
