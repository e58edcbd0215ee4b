"""A URL's user:password@ reaches its own origin, and no other origin or message."""

import threading
import traceback
from base64 import b64encode
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from typer.testing import CliRunner

from soapwort.cli.main import app
from soapwort_client import ClientError, Transport, connect
from soapwort_client.generator import generate
from soapwort_client.stubs import MiniJaJa
from soapwort_client.urls import split_credentials
from tests.client.foreign import WSDLS, secure
from tests.deployment.topology import free_port
from tests.support import HELLO, PASSWORD, ROOT, Server

pytestmark = pytest.mark.slow

SECRET = "hunter2"
WRITTEN = f"ada:{SECRET}%2F%C3%A9@:"
BASIC = "Basic " + b64encode(f"ada:{SECRET}/é@:".encode()).decode()
HELLO_WSDL = ROOT / "examples/hello.wsdl"


class Gate(BaseHTTPRequestHandler):
    """Notes each request's credentials. It redirects, serves a file, or asks a real server."""

    def do_GET(self):
        gate = self.server
        gate.seen.append(self.headers["Authorization"])
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if self.path.startswith("/to/"):
            self.reply(307, b"", Location=self.path.removeprefix("/to/"))
        elif self.path.startswith("/shop/"):
            self.reply(200, (WSDLS / self.path[1:]).read_bytes())
        else:
            headers = {"Content-Type": "text/xml", "Host": gate.listed or self.headers["Host"]}
            headers["X-Forwarded-Proto"] = gate.url.partition(":")[0]
            self.reply(*gate.behind.request(self.command, self.path, body, headers)[::2])

    def do_POST(self):
        self.do_GET()

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def gate_to(server, ca_file=None):
    """With a `ca_file` to write, it speaks TLS."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Gate) as gate:
        scheme = "https" if ca_file else "http"
        if ca_file:
            secure(gate, ca_file)
        gate.behind, gate.seen, gate.listed = server, [], None
        gate.host = f"127.0.0.1:{gate.server_port}"
        gate.url, gate.secret_url = f"{scheme}://{gate.host}", f"{scheme}://{WRITTEN}@{gate.host}"
        threading.Thread(target=gate.serve_forever, args=(0.01,)).start()
        try:
            yield gate
        finally:
            gate.shutdown()


@pytest.fixture
def gate(hub):
    with gate_to(hub) as made:
        yield made


@pytest.fixture
def other(hub):
    with gate_to(hub) as made:
        yield made


def command(*words, **env):
    env |= {"SOAPWORT_REGISTRY_USER": "lab", "SOAPWORT_REGISTRY_PASSWORD": PASSWORD}
    result = CliRunner().invoke(app, list(map(str, words)), env=env, catch_exceptions=False)
    assert SECRET not in result.output
    return result


def test_they_go_to_the_registry_and_to_its_addresses_at_that_origin_alone(gate, other):
    for listed in (gate, other):
        gate.listed = listed.host
        with connect(gate.secret_url) as platform:
            assert platform.minijaja.run(HELLO).output == "hello\n"
            assert SECRET not in repr([vars(platform.registry), vars(platform.minijaja)])
    assert (gate.seen, other.seen) == ([BASIC] * 3, [None])


def test_a_stub_keeps_them_from_a_redirection_and_from_a_later_address(gate, other):
    with closing(Transport()) as transport:
        stub = MiniJaJa(f"{gate.secret_url}/to/{other.url}/soap/minijaja", transport)
        with pytest.raises(ClientError, match=f"^{gate.url}/to/.* HTTP 307"):
            stub.run(HELLO)
        stub.address = f"{other.url}/soap/minijaja"
        assert stub.run(HELLO).output == "hello\n"
    assert (gate.seen, other.seen) == ([BASIC], [None])


def test_they_follow_imports_and_redirections_within_their_origin(gate, other):
    files = generate([f"{gate.secret_url}/to/{gate.url}/shop/service.wsdl"])
    assert SECRET not in str(files)
    assert generate([f"{gate.secret_url}/to/{other.url}/shop/service.wsdl"]) == files
    assert (gate.seen, other.seen) == ([BASIC] * 7, [None] * 5)


@pytest.mark.parametrize("password", [SECRET, f"a/{SECRET}"])
def test_a_wsdls_own_address_is_neither_generated_nor_published(hub, tmp_path, password):
    wsdl = tmp_path / "a.wsdl"
    wsdl.write_text(HELLO_WSDL.read_text().replace("//127.0.0.1", f"//ada:{password}@127.0.0.1"))
    assert SECRET not in str(generate([str(wsdl)]))
    assert "may not hold" in command("registry", "publish", wsdl, "--server", hub.url).stderr


def test_commands_send_them_and_publish_none(gate):
    at = "--server", gate.secret_url
    assert command("run", HELLO, *at).stdout == "hello\n"
    published = command("registry", "publish", f"{gate.secret_url}/soap/quilt?wsdl", "--json", *at)
    assert f'"{gate.url}/soap/quilt?wsdl"' in published.stdout
    assert command("registry", "remove", "QuiltService", *at).exit_code == 0
    assert command("registry", "find", *at).exit_code == 0
    assert set(gate.seen) == {BASIC}


@pytest.fixture
def announcing(gate, tmp_path):
    options = "--workers", "1", "--registry", gate.secret_url, "--registry-user", "lab"
    business = "--registry-business", "uddi:none"  # So that it has something to log.
    env = {"SOAPWORT_REGISTRY_PASSWORD": PASSWORD}
    with Server(tmp_path, *options, *business, env=env) as running:
        yield running


def test_a_server_sends_them_to_another_registry_and_does_not_show_them(gate, announcing):
    assert set(gate.seen) == {BASIC}
    assert "cannot publish" in announcing.log.read_text()
    assert SECRET not in announcing.log.read_text()


def test_a_servers_greeting_does_not_show_them(gate, announcing):
    assert f"in the registry at {gate.url} is" in announcing.process.stdout.readline()


@pytest.mark.parametrize(
    "pattern",
    [
        "http://ada:{}@{}",
        "HTTP://ada:{}@{}",
        "http://{}@{}",
        "http://ada:a@{}@{}",
        "http://ada:a/{}@{}",
        "http://ada:1/{}@{}",
        "http://ada:{}#a@{}",
        "http://ada:?{}@{}",
        "http://ada:a@b/{}@{}",
        "http://ada:[{}\u2100@{}",
        "http://ada:{}@{}x",
        "http:/ada:{}@{}",
        "htp://ada:{}@{}",
        " http://ada:{}@{}",
        "ada:{}@{}",
    ],
)
def test_no_error_shows_them(pattern, tmp_path, hub):
    url = pattern.format(SECRET, f"127.0.0.1:{free_port()}")
    for call in (
        lambda: connect(url, patience=0),
        lambda: MiniJaJa(url).run(HELLO),
        lambda: Transport().post(url, b"", {}),
        lambda: generate([url]),
    ):
        with pytest.raises((ValueError, ClientError)) as raised:
            call()
        assert SECRET not in "".join(traceback.format_exception(raised.value)) + repr(raised.value)
    publish = "registry", "publish", "--server", hub.url
    for words in (
        ("stubs", url, "--out", tmp_path),
        ("registry", "find", "--server", url),
        (*publish, url),
        (*publish, HELLO_WSDL, "--address", url),
        (*publish, HELLO_WSDL, "--wsdl-url", url),
    ):
        assert command(*words).exit_code == 2
    assert "may not hold" in command("serve", "--bind", "nowhere", "--public-url", url).stderr


@pytest.mark.parametrize(
    "words",
    [
        "{}",
        "run {}/a.mjj",
        "run {}/a.mjj --json",
        "registry find x {}",
        "registry find x {} --json",
        "serve --bind {}",
        "serve --workers {}",
        "user list --data {}",
        "automata grade a* {}",
    ],
)
def test_a_url_in_the_wrong_place_does_not_show_them(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    url = f"http://ada:{SECRET}@127.0.0.1:{free_port()}"
    result = CliRunner().invoke(app, words.format(url).split())
    assert (result.exit_code, SECRET in result.output) == (2, False)
    assert list(tmp_path.iterdir()) == []


def test_a_command_that_fails_on_a_server_does_not_show_them(gate):
    result = command("run", HELLO, "--json", "--server", f"{gate.secret_url}/elsewhere")
    assert result.stderr.startswith(f"error: {gate.url}/elsewhere answered")


def test_an_origin_is_a_scheme_a_host_and_a_port():
    _, credentials = split_credentials("https://a:b@Lab.invalid/x")
    assert credentials.headers_for("https://lab.invalid:443/y")
    for elsewhere in (
        "http://lab.invalid:443",
        "https://lab.invalid:444",
        "https://lab.invalid.other.invalid",
        "https://other.invalid\\@lab.invalid",
    ):
        assert credentials.headers_for(elsewhere) == {}
    assert split_credentials("https://lab.invalid/a@b") == ("https://lab.invalid/a@b", None)
