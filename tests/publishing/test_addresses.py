from unittest.mock import MagicMock

import pytest

from soapwort.publishing import addresses


def test_the_hosts_that_mean_the_callers_own_machine():
    local = ["127.0.0.1", "127.1", "0.0.0.0", "LocalHost.", "[::1]", "[::]", "[::ffff:127.0.0.1]"]
    others = ["192.0.2.7", "localhost.example.org", "notlocalhost", "[2001:db8::1]"]
    assert [host for host in local + others if addresses.is_local(f"http://{host}:9/")] == local


@pytest.mark.parametrize(("own", "expected"), [("192.0.2.7", "192.0.2.7"), ("192.0.2.1", None)])
def test_a_server_at_this_machines_own_address_is_not_elsewhere(monkeypatch, own, expected):
    network = MagicMock(inet_aton=addresses.socket.inet_aton)
    network.getaddrinfo.return_value = [(0, 0, 0, "", ("192.0.2.1", 80))]
    network.socket().__enter__().getsockname.return_value = own, 0
    monkeypatch.setattr(addresses, "socket", network)
    assert addresses.own_host_towards("http://a:b@lab.invalid") == expected
