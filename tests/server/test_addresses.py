import re

import psutil
import pytest
from lxml import etree

from soapwort.contract.catalogue import all_services
from soapwort_client import connect
from tests.support import Server, envelope, soapwort

pytestmark = pytest.mark.slow

ANOTHER_MACHINE = "127.0.0.2"
FIND_LEXER = envelope(
    '<find_binding xmlns="urn:uddi-org:api_v3" serviceKey="uddi:soapwort.invalid:lexer:service"/>'
)


def access_points(server, **headers):
    answer = server.request("POST", "/uddi/inquiry", FIND_LEXER, headers)
    return [each.text for each in answer.payload.iterfind(".//{*}accessPoint")]


def test_a_restart_leaves_no_duplicate_and_no_stale_address(tmp_path):
    public = "https://example.org/a&b"
    with Server(tmp_path, "--workers", "1", "--public-url", public + "/") as first:
        assert access_points(first) == [f"{public}/soap/lexer"]
        wsdl = first.request("GET", "/soap/lexer?wsdl").body
        assert b'"https://example.org/a&amp;b/soap/lexer"' in wsdl
    with Server(tmp_path, "--workers", "1") as second, connect(second.url) as platform:
        assert access_points(second) == [f"{second.url}/soap/lexer"]
        found = platform.registry.find_service(business_key="uddi:soapwort.invalid:platform")
        names = [info.name[0].value for info in found.service_infos.service_info]
        assert names == sorted(each.name for each in all_services())


def test_the_registry_gives_a_caller_the_address_that_it_used(server):
    assert access_points(server, Host="lab:9000") == ["http://lab:9000/soap/lexer"]


def test_a_port_in_use_is_a_plain_error(server, tmp_path):
    result = soapwort("serve", "--bind", f"127.0.0.1:{server.port}", "--data", tmp_path, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith(f"error: cannot listen on 127.0.0.1:{server.port}")


def advertised(server, **headers):
    """Where the WSDL and the registry send a caller who comes from another machine."""
    headers = {"Host": "lab.example.org"} | {k.replace("_", "-"): v for k, v in headers.items()}
    wsdl = server.request("GET", "/uddi/security?wsdl", None, headers, source=ANOTHER_MACHINE)
    found = server.request("POST", "/uddi/inquiry", FIND_LEXER, headers, source=ANOTHER_MACHINE)
    addresses = etree.fromstring(wsdl.body).xpath("//@location")
    addresses += [each.text for each in found.payload.iterfind(".//{*}accessPoint")]
    return {each.removesuffix("/uddi/security").removesuffix("/soap/lexer") for each in addresses}


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux has more than one loopback address")
def test_the_proxies_say_whether_callers_use_tls(tmp_path, server):
    plain, secure = {"http://lab.example.org"}, {"https://lab.example.org"}
    assert advertised(server, X_Forwarded_Proto="https") == plain
    with Server(tmp_path, "--workers", "1", "--proxies", "2") as behind:
        for said in ("https", "HTTPS", "https, http", "http, https, http"):
            assert advertised(behind, X_Forwarded_Proto=said) == secure
        for said in ("", "http", "https, http, http", "javascript"):
            assert advertised(behind, X_Forwarded_Proto=said) == plain
        assert advertised(behind, X_Forwarded_Proto="https", Host="lab.example.org:443") == secure
        assert advertised(behind, X_Forwarded_Proto="https", Host="lab.example.org:80") == {
            "https://lab.example.org:80"
        }


def test_a_caller_is_the_address_that_the_proxy_added_however_it_is_written(tmp_path):
    peers = {
        "192.0.2.1": "192.0.2.1",
        "192.0.2.2:5555": "192.0.2.2",
        "2001:db8::1": "2001:db8::1",
        "[2001:db8::2]": "2001:db8::2",
        "[2001:db8::3]:5555": "2001:db8::3",
        "::ffff:192.0.2.3": "::ffff:192.0.2.3",
        "unknown": "127.0.0.1",
    }
    with Server(tmp_path, "--workers", "1", "--proxies", "1") as server:
        for added in peers:
            access_points(server, **{"X-Forwarded-For": f"198.51.100.1, {added}"})
    assert re.findall(r"peer=(\S+)", server.log.read_text()) == list(peers.values())
