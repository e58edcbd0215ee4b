import pytest

from soapwort_client import connect
from soapwort_client.uddi import DispositionReport, Inquiry, Name
from tests.deployment.topology import free_port
from tests.support import HELLO, PASSWORD, Server, add_accounts, soapwort, wait_until

pytestmark = pytest.mark.slow

BUSINESS = "uddi:lab.publisher.invalid:business"


def announced(folder, hub_url, password=PASSWORD):
    folder.mkdir()
    options = "--workers", "1", "--lease-seconds", "3", "--registry-user", "lab"
    env = {"SOAPWORT_REGISTRY_PASSWORD": password}
    return Server(folder, *options, "--registry", hub_url, env=env)


def listed(hub_url):
    """The servers at which the account's business offers MiniJaJa."""
    inquiry = Inquiry(f"{hub_url}/uddi/inquiry")
    try:
        found = inquiry.find_service(name=[Name(value="MiniJaJa")], business_key=BUSINESS)
    except DispositionReport:
        return set()
    return {
        binding.access_point.value.removesuffix("/soap/minijaja")
        for service in (found.service_infos.service_info if found.service_infos else ())
        for binding in inquiry.find_binding(service_key=service.service_key).binding_template
    }


def test_servers_join_leave_and_vanish_one_by_one(hub, tmp_path):
    with announced(tmp_path / "a", hub.url) as first:
        with announced(tmp_path / "b", hub.url) as second:
            wait_until(lambda: listed(hub.url) == {first.url, second.url})
            with connect(hub.url, business=BUSINESS) as platform:
                assert platform.minijaja.run(HELLO).output == "hello\n"
        assert second.url not in listed(hub.url)
        wait_until(lambda: listed(hub.url) == {first.url})
        first.crash()
        wait_until(lambda: not listed(hub.url))
    assert PASSWORD not in first.log.read_text() + hub.log.read_text()


def test_a_server_serves_without_the_registry_and_joins_when_it_comes(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    add_accounts(tmp_path, "lab")
    with announced(tmp_path / "a", url) as server, connect(server.url) as platform:
        assert platform.minijaja.run(HELLO).output == "hello\n"
        assert "cannot publish this server" in server.log.read_text()
        with Server(tmp_path, "--workers", "1", "--bind", f"127.0.0.1:{port}"):
            wait_until(lambda: listed(url) == {server.url})


@pytest.mark.parametrize("missing", ["--registry-user", "SOAPWORT_REGISTRY_PASSWORD"])
def test_what_is_missing_is_named(hub, tmp_path, monkeypatch, missing):
    given = ["--registry-user", "lab"]
    if missing in given:
        given.clear()
        monkeypatch.setenv("SOAPWORT_REGISTRY_PASSWORD", PASSWORD)
    done = soapwort("serve", "--registry", hub.url, *given, cwd=tmp_path, text=True, timeout=30)
    assert (done.returncode, missing in done.stderr) == (2, True)
