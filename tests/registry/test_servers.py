"""The registry in real servers: on the wire, in their logs, and when they are stopped or killed."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests
import zeep

from soapwort.registry.accounts import add_account
from soapwort.registry.database import open_database
from tests.postgres import Postgres
from tests.registry.support import LEXER, endpoints
from tests.support import Server, envelope, run_request, wait_until

pytestmark = pytest.mark.slow

PASSWORD = "hunter2-hunter2"
LEXERS = LEXER.key("service")
SHOP = "<businessEntity><name>Shop</name>{}</businessEntity>"


def start(folder, url, *options):
    folder.mkdir(exist_ok=True)
    return Server(folder, "--workers", "1", "--database", url, *options)


def with_account(folder, url):
    with closing(open_database(folder, url)) as database:
        add_account(database, "ada", PASSWORD)
    return url


def call(server, port, operation, content="", attributes="", headers=None):
    body = f'<{operation} xmlns="urn:uddi-org:api_v3" {attributes}>{content}</{operation}>'
    headers = {"Content-Type": "text/xml"} | (headers or {})
    return server.request("POST", f"/uddi/{port}", envelope(body).encode(), headers)


def log_in(server, name="ada", password=PASSWORD, through=None):
    headers = through and {"X-Forwarded-For": through}
    credentials = f'userID="{name}" cred="{password}"'
    return call(server, "security", "get_authToken", "", credentials, headers)


def auth_info(server):
    return f"<authInfo>{log_in(server).payload[0].text}</authInfo>"


def error_of(answer):
    return answer.detail[0][0].get("errCode")


def shops(server):
    answer = call(server, "inquiry", "find_business", "<name>Shop</name>")
    return int(answer.payload.findtext("{*}listDescription/{*}actualCount"))


@pytest.fixture(scope="module")
def registry(new_url, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with start(folder, with_account(folder, new_url()), "--proxies", "1") as running:
        yield running
    assert [line for line in running.log.read_text().splitlines() if " request=" not in line] == []


def test_a_stock_client_publishes_and_deletes(registry):
    transport = zeep.Transport()
    transport.session.trust_env = False
    with transport.session:
        security, publication, inquiry = (
            zeep.Client(f"{registry.url}/uddi/{port}?wsdl", transport=transport).service
            for port in ("security", "publication", "inquiry")
        )
        token = security.get_authToken(userID="ada", cred=PASSWORD)
        entity = {"name": [{"_value_1": " Café\n <&> ", "lang": "fr"}]}
        (saved,) = publication.save_business(token, [entity]).businessEntity
        keys = [saved.businessKey]
        (name,) = inquiry.get_businessDetail(businessKey=keys).businessEntity[0].name
        assert (name._value_1, name.lang) == ("Café <&>", "fr")
        assert publication.delete_business(token, keys) is None
        assert security.discard_authToken(token) is None
        with pytest.raises(zeep.exceptions.Fault, match="names no business"):
            inquiry.get_businessDetail(businessKey=keys)


def test_a_class_logs_in_at_once_from_one_address(registry):
    transport = zeep.Transport()
    transport.session.trust_env = False
    transport.session.mount("http://", requests.adapters.HTTPAdapter(pool_maxsize=100))
    with transport.session, ThreadPoolExecutor(100) as students:
        security = zeep.Client(f"{registry.url}/uddi/security?wsdl", transport=transport).service
        logins = [students.submit(security.get_authToken, "ada", PASSWORD) for _ in range(100)]
        assert len({each.result() for each in logins}) == 100


def test_what_is_not_supported_says_so(registry):
    token = auth_info(registry)
    group = '<categoryBag><keyedReferenceGroup tModelKey="uddi:a"/></categoryBag>'
    signature = '<Signature xmlns="http://www.w3.org/2000/09/xmldsig#"/>'
    redirected = '<bindingTemplate><hostingRedirector bindingKey="uddi:a"/></bindingTemplate>'
    projected = '<businessServices><businessService businessKey="uddi:a"/></businessServices>'
    for port, operation, content in [
        ("publication", "add_publisherAssertions", token),
        ("publication", "set_publisherAssertions", token),
        ("publication", "get_publisherAssertions", token),
        ("publication", "delete_publisherAssertions", token),
        ("publication", "get_assertionStatusReport", token),
        ("publication", "save_business", token + SHOP.format(group)),
        ("publication", "save_business", token + SHOP.format(signature)),
        ("publication", "save_business", token + SHOP.format(projected)),
        ("publication", "save_binding", token + redirected),
        ("inquiry", "find_service", group),
        ("inquiry", "save_business", token + SHOP.format("")),
    ]:
        assert error_of(call(registry, port, operation, content)) == "E_unsupported", content
    assert shops(registry) == 0


def test_no_secret_reaches_a_reply_or_the_log(registry):
    token = log_in(registry).payload[0].text
    answers = [
        log_in(registry, "nobody"),
        log_in(registry, PASSWORD, "ada"),
        log_in(registry, password=f"a&{PASSWORD};"),
        log_in(registry, password=f'a"{PASSWORD}'),
        call(registry, "security", "get_authToken", attributes=f'cred="{PASSWORD}"'),
        call(registry, "security", "get_authToken", f"<cred>{PASSWORD}</cred>"),
        call(registry, "security", "discard_authToken", token),
        call(registry, "publication", "save_business", f"<authInfo>{token}</authInfo>"),
        call(registry, "publication", "save_business", f"<authInfo>{token}<"),
        call(registry, "publication", "save_business", attributes=f'authInfo="{token}"'),
        registry.request("GET", f"/uddi/security?cred={PASSWORD}"),
    ]
    assert all(error_of(each) for each in answers)
    seen = registry.log.read_text() + "".join(each.body.decode() for each in answers)
    assert PASSWORD not in seen
    assert token[:16] not in seen


def test_behind_a_proxy_logins_are_slowed_by_the_address_that_it_saw(registry):
    def is_slowed(claimed):
        answer = log_in(registry, password="wrong", through=f"198.51.100.{claimed}, 192.0.2.1")
        return error_of(answer) == "E_busy"

    assert any(map(is_slowed, range(12)))
    assert log_in(registry, through="192.0.2.2").status == 200


def test_an_acknowledged_save_survives_a_kill(url, tmp_path):
    with start(tmp_path, with_account(tmp_path, url)) as server:
        save = auth_info(server) + SHOP.format("")
        assert call(server, "publication", "save_business", save).status == 200
        server.crash()
    with start(tmp_path, url) as server:
        assert shops(server) == 1
        assert call(server, "publication", "save_business", save).status == 200


def test_a_replica_is_listed_while_it_lives_and_no_longer(url, database, tmp_path):
    def listed():
        return {each.removesuffix("/soap/lexer") for each in endpoints(database, LEXERS)}

    with start(tmp_path / "a", url, "--lease-seconds", "600") as stopped:
        with start(tmp_path / "b", url, "--lease-seconds", "2") as killed:
            time.sleep(2.1)  # Its first lease is over.
            wait_until(lambda: listed() == {stopped.url, killed.url})
            killed.crash()
        wait_until(lambda: listed() == {stopped.url})
    assert listed() == set()


@pytest.mark.postgres
def test_a_server_outlasts_a_crash_of_postgresql(tmp_path):
    with Postgres() as cluster:
        url = with_account(tmp_path, cluster.new_database())
        with start(tmp_path, url, "--lease-seconds", "1") as server:
            save = auth_info(server) + SHOP.format("")
            assert call(server, "publication", "save_business", save).status == 200
            cluster.stop()
            refusal = call(server, "publication", "save_business", save)
            assert (refusal.code, error_of(refusal)) == ("Server", "E_busy")
            assert str(cluster.port) not in refusal.reason
            assert server.post(envelope(run_request())).output == "hello\n"
            time.sleep(1)  # The server's lease is over.
            cluster.start()
            listing = call(server, "inquiry", "find_binding", attributes=f'serviceKey="{LEXERS}"')
            assert listing.payload.findtext(".//{*}accessPoint") == f"{server.url}/soap/lexer"
            assert call(server, "publication", "save_business", save).status == 200
            assert shops(server) == 2
    assert "Traceback" not in server.log.read_text()
