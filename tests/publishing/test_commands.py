import json
import shlex
import shutil
from itertools import cycle, repeat

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from soapwort.publishing.wsdl_services import read_offers
from soapwort_client import connect, patience
from tests.client.foreign import WSDLS
from tests.client.test_failover import Relay
from tests.support import PASSWORD, ROOT

pytestmark = pytest.mark.slow

HELLO = (ROOT / "examples/hello.wsdl").read_text()


@pytest.fixture
def registry(hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, user="student", password=PASSWORD):
        env = {
            "SOAPWORT_SERVER": hub.url,
            "SOAPWORT_REGISTRY_USER": user,
            "SOAPWORT_REGISTRY_PASSWORD": password,
        }
        return CliRunner().invoke(app, ["registry", *shlex.split(line)], env=env)

    return run


@pytest.fixture
def wsdl(tmp_path):
    """Writes a WSDL whose service has a name that no other test uses."""

    def write(name, text=HELLO, encoding="utf-8"):
        (tmp_path / "a.wsdl").write_text(text.replace("HelloService", name), encoding)
        return "a.wsdl"

    return write


def addresses(result):
    return sorted(
        binding["accessPoint"]["value"]
        for service in json.loads(result.stdout)
        for binding in service["bindingTemplates"]["bindingTemplate"]
    )


def test_publishing_again_replaces_and_removing_removes(registry, wsdl):
    assert registry(f"publish {wsdl('Greeter')}").exit_code == 0
    assert addresses(registry("find reeTE --json")) == ["http://127.0.0.1:9000/hello"]
    registry("publish a.wsdl --address http://127.0.0.1/a --address http://127.0.0.1/b")
    assert addresses(registry("show greeter --json")) == [
        "http://127.0.0.1/a",
        "http://127.0.0.1/b",
    ]
    assert registry("remove Greeter").exit_code == 0
    assert [registry(f"{each} Greeter").exit_code for each in ("find", "show", "remove")] == [1] * 3


def test_two_accounts_publish_one_wsdl_and_each_owns_its_copy(registry, wsdl):
    (theirs,) = json.loads(registry(f"publish {wsdl('Twice')} --json", "lab").stdout)
    registry("publish a.wsdl")
    assert "does not belong" in registry(f"remove {theirs['serviceKey']}").stderr
    (mine,) = json.loads(registry("remove Twice --json").stdout)
    assert mine["serviceKey"] != theirs["serviceKey"]
    assert json.loads(registry(f"show {mine['serviceKey']} --json").stdout) == []
    assert json.loads(registry("find Twice --json").stdout) == [theirs]


def test_a_service_published_from_its_url_can_be_called(registry, hub, server):
    (entry,) = json.loads(registry(f"publish {server.url}/soap/minijaja?wsdl --json").stdout)
    with connect(hub.url, business=entry["businessKey"]) as platform:
        assert platform.minijaja.address == f"{server.url}/soap/minijaja"
        assert platform.minijaja.run("class C { main { write(7); } }").output == "7"


def test_every_kind_of_entry_is_shown_by_its_key(registry, wsdl):
    (entry,) = json.loads(registry(f"publish {wsdl('Shown', encoding='utf-8-sig')} --json").stdout)
    (binding,) = entry["bindingTemplates"]["bindingTemplate"]
    tmodel = binding["tModelInstanceDetails"]["tModelInstanceInfo"][0]
    keys = entry["businessKey"], entry["serviceKey"], binding["bindingKey"], tmodel["tModelKey"]
    assert [registry(f"show {key}").stdout.splitlines()[0] for key in keys] == [
        "business student",
        "service Shown, Hello",
        "binding http://127.0.0.1:9000/hello",
        "tModel HelloBinding",
    ]


def test_find_takes_an_accounts_name(registry, wsdl):
    registry(f"publish {wsdl('Owned')}", "lab")
    found = json.loads(registry("find lab --json").stdout)
    assert "Owned" in [each["name"][0]["value"] for each in found]
    assert registry("find lab --business uddi:soapwort.invalid:platform").exit_code == 1


def test_a_wildcard_in_a_search_is_text(registry):
    assert [registry(f"find {name}").exit_code for name in ("Lexer", "L%r", "L_xer")] == [0, 1, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<definitions", "cannot read"),
        ("<html/>", "is not a WSDL: it starts with <html>"),
        (HELLO.replace("soap:address", "soap:other"), "has no wsdl:service with a SOAP port"),
        (HELLO.replace('binding="tns:Hello', 'binding="tns:Other'), "OtherBinding is not defined"),
        (HELLO.replace("http://127.0.0.1:9000/hello", "REPLACE_ME"), "give one with --address"),
    ],
)
def test_a_bad_wsdl_is_refused_and_nothing_is_published(registry, wsdl, text, message):
    result = registry(f"publish {wsdl('Broken', text)}")
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert registry("find Broken").exit_code == 1


def test_a_wrong_password_is_named(registry, wsdl):
    result = registry(f"publish {wsdl('Refused')}", user="nobody", password="a guess")
    assert (result.exit_code, result.stderr) == (2, "error: the name or the password is wrong\n")


@pytest.fixture
def pauses(monkeypatch):
    """The client's clock, which moves only when it sleeps."""
    slept = []
    clock = type("Clock", (), {"monotonic": lambda: sum(slept), "sleep": slept.append})
    monkeypatch.setattr(patience, "time", clock)
    return slept


@pytest.fixture
def crowded(hub):
    """The hub, behind a relay that answers E_busy to two calls in three."""

    def answer(body):
        port = "publication" if b"authInfo" in body else "inquiry"
        return hub.post(body, path="/uddi/" + ("security" if b"authToken" in body else port))[::2]

    yield (relay := Relay(answer, cycle(["E_busy", "E_busy", "answer"])))
    relay.stop()


def test_each_command_tries_a_busy_registry_again(registry, wsdl, crowded, pauses):
    for line in (f"publish {wsdl('Patient')}", "find Patient", "show Patient", "remove Patient"):
        assert registry(f"{line} --server {crowded.url}").exit_code == 0
    assert registry("find Patient").exit_code == 1


def test_a_wrong_password_is_checked_once(registry, wsdl, crowded, pauses):
    result = registry(f"publish {wsdl('Guessed')} --server {crowded.url}", "guesser", "a guess")
    assert "the name or the password is wrong" in result.stderr
    assert crowded.calls == ["E_busy", "E_busy", "answer"]


@pytest.mark.parametrize(("failure", "seconds"), [("E_busy", 30), ("drop", 0)])
def test_a_command_gives_up(registry, wsdl, crowded, pauses, failure, seconds):
    crowded.script = repeat(failure)
    assert registry(f"publish {wsdl('Late')} --server {crowded.url}").exit_code == 2
    assert sum(pauses) == pytest.approx(seconds)


@pytest.mark.parametrize("folder", ["C# work", "why?", "100%25"])
def test_an_import_is_read_beside_its_file_whatever_the_folder_is_called(tmp_path, folder):
    copy = shutil.copytree(WSDLS / "shop", tmp_path / folder)
    offers = read_offers(str(copy / "service.wsdl"))
    assert offers == read_offers(str(WSDLS / "shop/service.wsdl"))
