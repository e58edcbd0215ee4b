import pickle
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from soapwort_client import (
    InvalidInput,
    LimitExceeded,
    ServiceNotFound,
    TransportError,
    connect,
    transport,
)
from soapwort_client.stubs import Grammar, Language, LexerSpec, MiniJaJa
from tests.support import HELLO


def test_each_service_is_found_and_called(platform):
    assert platform.minijaja.run(source=HELLO).output == "hello\n"
    assert platform.lexer.tokenize(LexerSpec(builtin="minijaja"), "x++").tokens[1].column == 2
    assert platform.parser.parse(Grammar(text="S -> aSb | ε"), "ll1", "aabb").accepted is True
    assert platform.automata.convert({"regex": "a*"}, "minimal").state_count == 1


def test_a_returned_automaton_can_be_sent_back_and_any_word_survives(platform):
    automaton = platform.automata.convert(Language(regex=r"\s*"), "dfa", explain=True).automaton
    words = ["", " ", "\r\n\t", "<é😀&amp;>"]
    result = platform.automata.match_words(Language(automaton=automaton), words=words)
    assert [(each.word, each.accepted) for each in result.verdicts] == [
        (word, not word.strip()) for word in words
    ]
    assert result.diagnostics == []


def test_faults_are_typed_exceptions_that_all_services_share(platform):
    with pytest.raises(InvalidInput, match="never closed") as invalid:
        platform.automata.match_words(Language(regex="a("))
    assert (invalid.value.fault_code, invalid.value.diagnostics[0].column) == ("Client", 2)
    with pytest.raises(LimitExceeded) as exceeded:
        platform.minijaja.check("class C { main { write(" + "(" * 2000)
    assert (exceeded.value.limit, exceeded.value.allowed) == ("nesting", 1000)
    copy = pickle.loads(pickle.dumps(exceeded.value))
    assert (type(copy), copy.limit, str(copy)) == (LimitExceeded, "nesting", str(exceeded.value))


def test_soap_12(server):
    stub = type("Stub", (MiniJaJa,), {"soap12": True})(f"{server.url}/soap/minijaja")
    assert stub.run(HELLO).output == "hello\n"
    with pytest.raises(InvalidInput) as raised:
        stub.run(HELLO, engine="steam")
    assert raised.value.fault_code == "Sender"
    stub.transport.close()


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"language": "a*"}, TypeError, "language takes Language, not str"),
        ({"language": None}, TypeError, "language is required"),
        ({"language": Language(regex="a"), "words": "abc"}, TypeError, "words takes a list"),
        ({"language": Language(regex="a\n\x00")}, ValueError, r"regex holds U\+0000 on line 2"),
    ],
)
def test_a_wrong_argument_is_named_before_anything_is_sent(platform, arguments, error, message):
    with pytest.raises(error, match=message):
        platform.automata.match_words(**arguments)


def test_an_unknown_business_is_not_found(server):
    with pytest.raises(ServiceNotFound, match="uddi:none"):
        connect(server.url, business="uddi:none")


def test_a_silent_or_absent_server_is_a_transport_error():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(TransportError, match="timed out"):
            connect(url, timeout=0.1, patience=0)
    with pytest.raises(TransportError, match="refused"):
        connect(url, patience=0)


def test_patience_ends_the_wait_for_a_silent_registry(monkeypatch):
    monkeypatch.setattr(transport, "LEAST_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as silent, ThreadPoolExecutor(1) as thread:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        connecting = thread.submit(connect, url, timeout=60, patience=0.2)
        with pytest.raises(TransportError, match="timed out"):
            connecting.result(timeout=30)


def test_patience_does_not_cut_a_later_call_short(server, monkeypatch):
    with connect(server.url, patience=0.1) as platform:
        monkeypatch.setattr(transport, "LEAST_SECONDS", 0.1)
        front = server.family()[0]
        front.suspend()
        threading.Timer(1, front.resume).start()
        assert platform.minijaja.run(HELLO).output == "hello\n"
