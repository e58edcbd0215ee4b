import json

from tests.soap.test_wsdl import CALLS as SOAP_CALLS

CALLS = [call for call in SOAP_CALLS if call[0] != "Inquiry"]


def post(server, route, body, content_type="application/json"):
    """The status and the parsed reply. A text or bytes are sent as they are."""
    sent = body if isinstance(body, str | bytes) else json.dumps(body)
    answer = server.post(sent, content_type, f"/json/{route}")
    assert answer.headers["Content-Type"] == "application/json"
    return answer.status, json.loads(answer.body)
