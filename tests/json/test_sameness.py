"""A request has one answer, whether it comes by JSON, by SOAP or from a command."""

from bisect import bisect_left
from functools import cache

import pytest
from lxml import etree
from zeep.exceptions import Fault
from zeep.helpers import serialize_object

from soapwort.contract.catalogue import all_services
from soapwort.contract.shapes import Record
from tests.json.calls import CALLS, post
from tests.support import soapwort


@pytest.fixture(scope="module")
def client(stock_client):
    return cache(lambda name: stock_client(f"/soap/{name.lower()}"))


def as_zeep_reads(value, by_soap):
    """zeep gives None for an empty element."""
    if isinstance(value, dict):
        return {name: as_zeep_reads(each, by_soap[name]) for name, each in value.items()}
    if isinstance(value, list):
        return [as_zeep_reads(*pair) for pair in zip(value, by_soap, strict=True)]
    return None if value == "" and by_soap is None else value


@pytest.mark.parametrize(("name", "operation", "fields"), CALLS, ids=[call[1] for call in CALLS])
def test_json_and_soap_give_the_same_answer(server, client, name, operation, fields):
    status, reply = post(server, f"{name.lower()}/{operation}", fields)
    try:
        by_soap = serialize_object(client(name).service[operation](**fields), dict)
    except Fault as fault:
        by_soap = etree.QName(fault.detail[0]).localname, fault.message.partition(" [request")[0]
        reply = {400: "InvalidInput", 422: "LimitExceeded"}[status], reply["error"]["message"]
    assert as_zeep_reads(reply, by_soap) == by_soap


@pytest.mark.parametrize(
    ("name", "operation", "fields"),
    [
        ("Automata", "MatchWords", {"language": {"regex": "a"}, "words": ["&<>\"'\t\r\n😀", ""]}),
        ("Scheduler", "Schedule", {"policy": "fcfs", "text": "arrival burst\n1 5\n2 1.5"}),
    ],
)
def test_a_reply_is_too_long_in_both_protocols_or_in_neither(
    server, client, name, operation, fields
):
    soap = client(name)
    envelope = etree.tostring(soap.create_message(soap.service, operation, **fields))

    def fits_by_soap(allowed):
        path = f"/soap/{name.lower()}?replyChars={allowed}"
        return server.post(envelope, path=path).status == 200

    needed = bisect_left(range(1024), True, lo=1, key=fits_by_soap)
    route = f"{name.lower()}/{operation}?replyChars="
    assert post(server, f"{route}{needed}", fields)[0] == 200
    assert post(server, f"{route}{needed - 1}", fields)[1]["error"]["limit"] == "replyChars"


@pytest.mark.slow
@pytest.mark.parametrize("regex", ["é|b", "(", "a{9999999}"])
def test_a_reply_is_what_the_command_prints(server, regex):
    body = f'{{"language": {{"regex": "{regex}"}}, "words": ["é"]}}'
    answer = server.post(body, path="/json/automata/MatchWords")
    assert answer.body == soapwort("automata", "match-words", regex, "é", "--json").stdout


def test_no_request_has_a_sized_string_which_only_soap_would_check():
    shapes = [each.request for service in all_services() for each in service.operations]
    for shape in shapes:
        if isinstance(shape, Record):
            shapes += [field.shape for field in shape.fields]
        else:
            assert shape.sized is None
