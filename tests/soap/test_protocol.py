import socket
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import pytest
from lxml import etree

from soapwort_client import LimitExceeded
from tests.support import MEDIA_TYPES, SOAP11, SOAP12, Answer, envelope, run_request

COMMON = "{urn:soapwort:common:v1}"
GOOD = envelope(run_request())
ACCENTED = envelope(run_request('class C { main { write("é"); } }'))
XSI = 'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'


def with_field(field):
    return envelope(run_request().replace("</Run>", f"{field}</Run>"))


@pytest.mark.parametrize("version", [SOAP11, SOAP12])
@pytest.mark.parametrize("content_type", ["text/xml", "application/soap+xml", ""])
def test_the_reply_has_the_version_of_the_envelope(server, version, content_type):
    answer = server.post(envelope(run_request(), version), content_type)
    assert (answer.status, answer.output) == (200, "hello\n")
    assert answer.headers.get_content_type() == MEDIA_TYPES[version]
    assert etree.fromstring(answer.body).tag == f"{{{version}}}Envelope"


@pytest.mark.parametrize(
    ("version", "status", "code"), [(SOAP11, 500, "Client"), (SOAP12, 400, "Sender")]
)
def test_a_typed_fault_is_in_the_detail(server, version, status, code):
    language = "<language><regex>a(</regex></language>"
    body = f'<MatchWords xmlns="urn:soapwort:automata:v1">{language}</MatchWords>'
    answer = server.post(envelope(body, version), path="/soap/automata")
    assert (answer.status, answer.code, answer.detail.tag) == (
        status,
        code,
        f"{COMMON}InvalidInput",
    )
    assert answer.detail.findtext(f"{COMMON}diagnostics/{COMMON}column") == "2"


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>{ACCENTED}'


@pytest.mark.parametrize(
    ("body", "charset"),
    [
        (ACCENTED.encode(), ""),
        (ACCENTED.encode("utf-8-sig"), "; charset=iso-8859-1"),
        (ACCENTED.encode("latin-1"), '; charset="ISO-8859-1"'),
        (ACCENTED.encode("utf-16"), "; charset=utf-8"),
        (ACCENTED.encode("utf-16-be"), "; charset=utf-16be"),
        (declared("UTF-16").encode("utf-16"), "; charset=utf-16"),
        (declared("UTF-16").encode("utf-16-be"), "; charset=utf-16"),
        (declared("UTF-16LE").encode("utf-16-le"), ""),
        (declared("UTF-32").encode("utf-32"), ""),
        (declared("windows-1252").encode("cp1252"), ""),
        (declared("ISO-8859-1").encode(), "; charset=UTF-8"),
    ],
    ids=range(11),
)
def test_encodings(server, body, charset):
    assert server.post(body, f"text/xml{charset}").output == "é"


def test_a_chunked_body(server):
    pieces = (GOOD[at : at + 7].encode() for at in range(0, len(GOOD), 7))
    assert server.request("POST", "/soap/minijaja", pieces).output == "hello\n"


@pytest.mark.parametrize(
    "body",
    [
        envelope(run_request('class C { <!-- x -->main { <?y?><![CDATA[writeln("hello");]]> } }')),
        with_field(f'<limits {XSI} xsi:nil="true"/>'),
        with_field(f'<engine {XSI} xsi:nil="false">native</engine>'),
        with_field(f"<limits><steps> +{'0' * 5000}100000 </steps></limits>"),
        envelope(run_request(), header='<h xmlns="urn:x" s:mustUnderstand="0"/>'),
        envelope(
            run_request(), header='<h xmlns="urn:x" s:mustUnderstand="1" s:actor="urn:other"/>'
        ),
    ],
    ids=range(6),
)
def test_unusual_but_clear_requests_are_answered(server, body):
    assert server.post(body).output == "hello\n"


def test_a_long_text_is_read_whole_and_is_still_checked(server, platform):
    text = "a<b && c]]>é\r\n" * 5_000
    lexer = {"rules": [{"name": "all", "pattern": r"(.|\s)+"}]}
    assert platform.lexer.tokenize(lexer, text).tokens[0].text == text
    assert server.post(with_field(f"<limits>{' ' * 30_000}</limits>")).output == "hello\n"
    assert "does not fit" in server.post(with_field(f"<engine>{'&lt;' * 30_000}</engine>")).reason


@pytest.mark.parametrize("block", ['h xmlns="urn:x"', "h", "xml:h"])
@pytest.mark.parametrize(("version", "flag"), [(SOAP11, "1"), (SOAP12, "true")])
def test_must_understand(server, version, flag, block):
    header = f'<{block} s:mustUnderstand="{flag}"/>'
    answer = server.post(envelope(run_request(), version, header))
    assert (answer.status, answer.code) == (500, "MustUnderstand")
    assert (b"NotUnderstood" in answer.body) == (version == SOAP12)


def test_version_mismatch(server):
    answer = server.post(envelope(run_request(), "urn:soap:3"))
    assert (answer.status, answer.code) == (500, "VersionMismatch")
    assert len(etree.fromstring(answer.body).findall(".//{*}SupportedEnvelope")) == 2


BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BROKEN = {
    "empty": (b"", "empty"),
    "not XML": (b'{"a": 1}', "well-formed"),
    "cut short": (GOOD[:-9], "well-formed"),
    "bad UTF-8": (ACCENTED.encode("latin-1"), "well-formed"),
    "control character": (envelope(run_request("&#1;")), "well-formed"),
    "too deep": (envelope("<a>" * 5000 + "</a>" * 5000), "well-formed"),
    "doctype": (f"<!DOCTYPE x>{GOOD}", "DOCTYPE"),
    "entity": (f'<!DOCTYPE x [<!ENTITY e "v">]>{envelope(run_request("&e;"))}', "DOCTYPE"),
    "entity bomb": (f'<!DOCTYPE x [<!ENTITY e0 "v">{BOMB}]>{envelope("&e9;")}', "DOCTYPE"),
    "no envelope": (run_request(), "Envelope"),
    "no body": (f'<Envelope xmlns="{SOAP11}"/>', "one Body"),
    "empty body": (envelope(""), "exactly one"),
    "two operations": (envelope(run_request() * 2), "exactly one"),
    "a fault": (envelope("<s:Fault/>"), "unknown operation"),
    "no namespace": (
        envelope("<Run/>"),
        "or GeneratePrograms in the namespace urn:soapwort:minijaja:v1",
    ),
    "missing field": (envelope('<Run xmlns="urn:soapwort:minijaja:v1"/>'), "source"),
    "unknown field": (with_field("<speed/>"), "speed"),
    "unknown choice": (with_field("<engine>steam</engine>"), "native"),
    "huge number": (with_field(f"<limits><steps>{'9' * 5000}</steps></limits>"), "steps"),
}


@pytest.mark.parametrize(("body", "reason"), BROKEN.values(), ids=BROKEN)
def test_a_broken_request_gets_a_short_client_fault(server, body, reason):
    answer = server.post(body)
    assert (answer.status, answer.code) == (500, "Client")
    assert reason in answer.reason
    assert len(answer.body) < 3000


def test_an_unreadable_request_is_answered_in_the_version_of_its_content_type(server):
    assert server.post("<", "application/soap+xml").code == "Sender"
    assert "unknown charset" in server.post(GOOD, "text/xml; charset=klingon").reason


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/soap/lexer", 405), ("PUT", "/soap/lexer", 405), ("POST", "/soap/<b>", 404)],
)
def test_a_wrong_route_gets_a_fault(server, method, path, status):
    answer = server.request(method, path)
    assert (answer.status, answer.code) == (status, "Client")


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: many\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nnot hex\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nff\r\nshort",
        b"Content-Length: 99\r\n\r\n<short",
    ],
)
def test_broken_http_gets_a_fault(server, rest):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(b"POST /soap/minijaja HTTP/1.1\r\nHost: x\r\n" + rest)
        connection.shutdown(socket.SHUT_WR)
        with HTTPResponse(connection) as response:
            response.begin()
            assert Answer(response.status, response.headers, response.read()).code == "Client"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_request_over_the_size_limit_gets_a_fault_that_names_it(server, chunked):
    body = envelope(run_request(" " * 30_000_000)).encode()
    answer = server.request("POST", "/soap/minijaja", iter([body]) if chunked else body)
    assert (answer.status, answer.detail.tag) == (413, f"{COMMON}LimitExceeded")
    assert [child.text for child in answer.detail] == ["requestBytes", "8388608"]


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("/soap/minijaja", with_field("<engine>MARK</engine>")),
        ("/uddi/inquiry", envelope('<find_service xmlns="urn:uddi-org:api_v3" maxRows="MARK"/>')),
    ],
    ids=["pool", "front"],
)
def test_a_fault_quotes_only_its_own_request(server, path, template):
    def call(number):
        return server.post(template.replace("MARK", f"secret-{number}!"), path=path).reason

    with ThreadPoolExecutor(16) as threads:
        reasons = list(threads.map(call, range(400)))
    assert all(f"secret-{number}!" in reason for number, reason in enumerate(reasons))
    assert "secret" not in server.log.read_text()


def test_a_small_request_cannot_make_an_enormous_reply(platform):
    with pytest.raises(LimitExceeded, match="replyChars"):
        platform.lexer.tokenize({"rules": [{"name": "n" * 50_000, "pattern": "a"}]}, "a" * 3_000)
