import pytest

from soapwort_client import InvalidInput, LimitExceeded, connect
from tests.support import Server, envelope, run_request, soapwort

pytestmark = pytest.mark.slow

EIGHT_STATES = {"regex": "(a|b)*a(a|b){2}"}


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    env = {"SOAPWORT_LIMIT": "dfaStates=7 nesting=2,000"}
    with Server(tmp_path_factory.mktemp("limits"), "--workers", "1", env=env) as server:
        yield server


def refusal(url, limits):
    with connect(url, limits=limits) as platform, pytest.raises(LimitExceeded) as caught:
        platform.automata.convert(EIGHT_STATES, "dfa")
    return caught.value.limit, caught.value.allowed


def test_a_server_lowers_and_raises_limits(changed, platform):
    assert refusal(changed.url, None) == ("dfaStates", 7)
    deep = {"regex": "(" * 1500 + "a" + ")" * 1500}
    with pytest.raises(LimitExceeded, match="nesting"):
        platform.automata.convert(deep, "dfa")
    with connect(changed.url) as raised:
        assert raised.automata.convert(deep, "dfa").state_count == 2


def test_a_caller_lowers_a_limit_but_does_not_raise_it(changed, server):
    assert refusal(changed.url, {"dfaStates": 3}) == ("dfaStates", 3)
    assert refusal(changed.url, {"dfaStates": 1000}) == ("dfaStates", 7)
    assert refusal(server.url, {"replyChars": 10}) == ("replyChars", 10)


@pytest.mark.parametrize(
    ("limits", "message"),
    [
        ({"dfaState": 5}, "there is no limit 'dfaState': try dfaStates"),
        ({"started": 5}, "there is no limit 'started'"),
        *(({"work": n}, "write the limit as work=N") for n in (0, -1, 1.5, "", "9" * 100)),
    ],
)
def test_a_mistyped_limit_is_refused(server, limits, message):
    with connect(server.url, limits=limits) as platform, pytest.raises(InvalidInput, match=message):
        platform.automata.convert(EIGHT_STATES, "dfa")


def test_a_call_to_the_wsdls_address_is_served(server):
    assert server.post(envelope(run_request()), path="/soap/minijaja?WSDL").output == "hello\n"


@pytest.mark.parametrize(
    ("setting", "message"),
    [("work=9,000 dfaStates=7", "dfaStates"), ("dfaState=7", "try dfaStates")],
)
def test_a_command_reads_the_same_setting(monkeypatch, setting, message):
    monkeypatch.setenv("SOAPWORT_LIMIT", setting)
    done = soapwort("automata", "convert", EIGHT_STATES["regex"], "--to", "dfa", text=True)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_a_server_does_not_start_with_an_unknown_limit(tmp_path):
    done = soapwort("serve", "--limit", "step=5", cwd=tmp_path, text=True, timeout=60)
    assert (done.returncode, "try steps" in done.stderr) == (2, True)
