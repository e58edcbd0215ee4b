"""Stock Spyne services all have a portType named Application, in namespaces of their own."""

import importlib
import json
import re
from contextlib import ExitStack, contextmanager

import pytest
from spyne import Application, ServiceBase, Unicode, rpc
from spyne.protocol.soap import Soap11
from spyne.server.wsgi import WsgiApplication

from soapwort.publishing.account import Account
from soapwort.registry.mapping import Offer, Port, QName
from soapwort_client import ServiceNotFound, connect
from soapwort_client.generator import generate, write_package
from soapwort_client.runtime import Stub
from tests.publishing.support import served
from tests.registry.support import binding, business, service
from tests.support import PASSWORD, Server, add_accounts, soapwort

pytestmark = pytest.mark.slow

BUSINESS = "uddi:lab.publisher.invalid:business"


@contextmanager
def spyne_service(colour):
    class Service(ServiceBase):
        @rpc(_returns=Unicode)
        def colour(self):
            return colour

    app = Application([Service], f"urn:{colour}", in_protocol=Soap11(), out_protocol=Soap11())
    with served(WsgiApplication(app)) as url:
        yield f"{url}?wsdl"


@pytest.fixture(scope="module")
def wsdls():
    with ExitStack() as stack:
        yield {each: stack.enter_context(spyne_service(each)) for each in ("red", "blue", "green")}


@pytest.fixture(scope="module")
def hub(tmp_path_factory, wsdls):
    """Red and blue are published, and green is not."""
    add_accounts(folder := tmp_path_factory.mktemp("hub"), "lab")
    with Server(folder, "--workers", "1") as running:
        options = "--server", running.url, "--user", "lab", "--password-stdin", "--json"
        running.published = [
            soapwort("registry", "publish", wsdls[each], *options, input=PASSWORD.encode()).stdout
            for each in ("red", "blue")
        ]
        yield running


@pytest.fixture
def account(hub):
    made = Account(hub.url, "lab", PASSWORD, None, 60)
    yield made
    made.close()


@pytest.fixture
def stub_for(wsdls, tmp_path, monkeypatch):
    """`without` matches the lines to leave out of the generated code."""
    monkeypatch.syspath_prepend(tmp_path)

    def make(colour, without="^$"):
        files = {n: re.sub(f"(?m){without}", "", t) for n, t in generate([wsdls[colour]]).items()}
        write_package(files, tmp_path / (name := f"{colour}_{tmp_path.name}"))
        importlib.invalidate_caches()
        return importlib.import_module(name).Application

    return make


def test_publishing_gives_them_no_key_in_common(hub):
    red, blue = (set(re.findall(r'"(uddi:lab[^"]+)"', each.decode())) for each in hub.published)
    assert (len(red), red & blue) == (4, {BUSINESS})
    found = soapwort("registry", "find", "Application", "--json", "--server", hub.url)
    assert len(json.loads(found.stdout)) == 2


def test_each_gets_its_own_calls_and_no_others(hub, stub_for):
    with connect(hub.url, business=BUSINESS) as platform:
        for colour in ("red", "blue"):
            bound = platform.bind(type("Subclass", (stub_for(colour),), {}))
            assert [bound.colour() for _ in range(4)] == [colour] * 4
        with pytest.raises(ServiceNotFound, match="no Application service in the namespace urn:gr"):
            platform.bind(stub_for("green"))


def test_a_stub_that_has_only_a_name_is_not_guessed_for(hub, stub_for):
    with (
        connect(hub.url, business=BUSINESS) as platform,
        pytest.raises(ServiceNotFound, match=r"several namespaces.*generate it again"),
    ):
        platform.bind(stub_for("red", without="^ +service_namespace = .*"))


def named(name, namespace=None):
    return type(name, (Stub,), {"service_name": name, "service_namespace": namespace})


def test_each_port_of_a_service_goes_by_its_own_port_type(hub, account):
    types = QName("urn:types", "Till"), QName("urn:types", "Stock")
    ports = tuple(Port(each.name, each, each, f"http://{each.name}.invalid") for each in types)
    account.publish([Offer(QName("urn:shop", "Shop"), ("Till", "Stock"), "", "shop.wsdl", ports)])
    with connect(hub.url, business=BUSINESS) as platform:
        for namespace in ("urn:types", None):
            assert platform.bind(named("Till", namespace)).address == "http://Till.invalid"


def test_entries_with_no_namespace_are_bound_only_if_there_is_no_doubt(hub, account):
    services = [service(name, binding(f"{name}{n}")) for n, name in enumerate("ABB")]
    saved = account.call(account.publication.save_business, [business("By hand", *services)])
    with connect(hub.url, business=saved.business_entity[0].business_key) as platform:
        assert platform.bind(named("A", "urn:a")).address == "http://service.invalid/A0"
        with pytest.raises(ServiceNotFound, match="no namespace to tell them apart"):
            platform.bind(named("B", "urn:b"))
