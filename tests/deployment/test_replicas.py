import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import pytest
import urllib3

from soapwort_client import LimitExceeded, connect
from tests.deployment.topology import free_port, nginx, replicas
from tests.support import ROOT, wait_until

pytestmark = pytest.mark.deployment

# Long enough that a killed replica is sure to have a call in hand.
SLOW = "class C { main { int i = 0; while (20000 > i) { i++; }; write(%d); } }"


@contextmanager
def steady_calls(platform):
    """Yields a function that waits for 20 more right answers. A failed call fails the test."""
    numbers, answered, stop = count(), [], threading.Event()

    def caller():
        while not stop.is_set():
            number = next(numbers)
            assert platform.minijaja.run(SLOW % number, engine="tree").output == str(number)
            answered.append(number)

    def go_on():
        goal = len(answered) + 20
        wait_until(lambda: len(answered) >= goal or any(each.done() for each in callers))

    with ThreadPoolExecutor(4) as threads:
        callers = [threads.submit(caller) for _ in range(4)]
        try:
            yield go_on
        finally:
            stop.set()
    for each in callers:
        each.result()


def addresses(platform):
    (business,) = platform.registry.get_business_detail(
        ["uddi:soapwort.invalid:platform"]
    ).business_entity
    (service,) = (
        each
        for each in business.business_services.business_service
        if each.name[0].value == "MiniJaJa"
    )
    bindings = service.binding_templates.binding_template
    return sorted(each.access_point.value.removesuffix("/soap/minijaja") for each in bindings)


def test_behind_nginx_no_call_fails_when_a_replica_is_killed(cluster, tmp_path):
    port = free_port()
    options = "--public-url", f"http://127.0.0.1:{port}"
    with (
        replicas(tmp_path, cluster.new_database(), *options) as servers,
        nginx(port, servers) as url,
        connect(url) as platform,
        steady_calls(platform) as go_on,
    ):
        go_on()
        servers[0].crash()
        go_on()
        assert set(addresses(platform)) == {url}
        assert f'location="{url}/soap/lexer"' in urllib3.request(
            "GET", f"{url}/soap/lexer?wsdl"
        ).data.decode("utf-8")
        with pytest.raises(LimitExceeded, match="requestBytes"):
            platform.minijaja.check(" " * 9_000_000)


def test_with_the_settings_of_compose_each_caller_gets_the_address_that_it_used(cluster, tmp_path):
    compose = (ROOT / "docker-compose.yml").read_text()
    (public_url,) = re.findall(r"SOAPWORT_PUBLIC_URL: \$\{SOAPWORT_PUBLIC_URL:-(.*)\}", compose)
    (proxies,) = re.findall(r"SOAPWORT_PROXIES: (.*)", compose)
    options = "--public-url", public_url, "--proxies", proxies
    with (
        replicas(tmp_path, cluster.new_database(), *options) as servers,
        nginx(free_port(), servers) as url,
        connect(url) as platform,
    ):
        assert set(addresses(platform)) == {url}
        headers = {"Host": "lab.example.org", "X-Forwarded-Proto": "https"}
        wsdl = urllib3.request("GET", f"{url}/uddi/security?wsdl", headers=headers)
        assert b'"https://lab.example.org/uddi/security"' in wsdl.data
        for path in (
            "/metrics",
            "//metrics",
            "/%6detrics",
            "/metrics?x",
            "/metrics/",
            "/%2fmetrics",
        ):
            assert urllib3.request("GET", url + path).status == 404
        assert servers[0].request("GET", "/metrics").status == 200


def test_without_a_proxy_the_client_finds_the_replica_that_is_left(cluster, tmp_path):
    with (
        replicas(tmp_path, cluster.new_database(), "--lease-seconds", "3") as (first, second),
        connect(first.url) as platform,
        connect(second.url) as witness,
        steady_calls(platform) as go_on,
    ):
        assert addresses(witness) == sorted([first.url, second.url])
        go_on()
        first.crash()  # It is also the registry that this client knows.
        go_on()
        wait_until(lambda: addresses(witness) == [second.url])
        go_on()
