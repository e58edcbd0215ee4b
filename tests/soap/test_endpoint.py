"""A service of the tests' own, for what no real operation should ever do."""

from dataclasses import dataclass

import pytest

from soapwort.contract.messages import Request
from soapwort.contract.service import service
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.ports import port_of
from tests.support import Answer, envelope


@dataclass
class MisbehaveResult:
    """Some text."""

    text: str


def misbehave(_: object, how: str) -> MisbehaveResult:
    """Go wrong as asked."""
    return MisbehaveResult({"omit": None, "control": "a\x00\ud800b"}[how])


def answer(how):
    endpoint = Endpoint(port_of(service("Probe", "For tests.", misbehave)))
    body = envelope(f'<Misbehave xmlns="urn:soapwort:probe:v1"><how>{how}</how></Misbehave>')
    reply = endpoint.answer(Request(body.encode()), None)
    return Answer(reply.status, {}, reply.body)


@pytest.mark.parametrize("how", ["omit", "secret"])
def test_a_bug_is_a_server_fault_that_tells_nothing(how, caplog):
    fault = answer(how)
    assert (fault.status, fault.code, fault.reason) == (500, "Server", "internal error")
    assert "internal error" in caplog.text
    assert "secret" not in caplog.text


def test_what_xml_cannot_carry_still_gives_a_well_formed_reply():
    assert answer("control").payload[0][0].text == "a\ufffd\ufffdb"
