"""--allow-origin, as its headers show it. tests/workbench/test_course_pages.py has a browser."""

import pytest
import urllib3
from typer.testing import CliRunner

from soapwort.cli.main import app
from soapwort.server.origins import read_origins
from tests.deployment.topology import free_port, nginx
from tests.support import Server, envelope, run_request

COURSE, OTHER = "https://course.example.org", "http://localhost:8080"
ALLOWED = "Access-Control-Allow-Origin"
RUN = envelope(run_request())
ASKING = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "soapaction"}


@pytest.mark.parametrize(
    ("written", "origins"),
    [
        (["HTTPS://Course.Example.org/"], [COURSE]),
        ([f"{COURSE}:443", COURSE], [COURSE]),
        (["http://127.0.0.1:80/", f"{COURSE}:80"], ["http://127.0.0.1", f"{COURSE}:80"]),
        ([f" {COURSE}, {OTHER}", ""], [COURSE, OTHER]),
    ],
)
def test_an_origin_is_spelt_as_a_browser_sends_it(written, origins):
    assert read_origins(written) == origins


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (f"{COURSE}/compilers/", f"write {COURSE} to allow all its pages"),
        ("course.example.org", "must begin with https:// or http://"),
        ("localhost:8080", "must begin with https:// or http://"),
        ("*", "wildcard"),
        ("https://*.example.org", "wildcard"),
        ("null", "any site can take"),
        ("file:///home/ada/page.html", "opened from a file"),
        ("https://ada:secret@example.org", "has no USER:PASSWORD@"),
        (f"{COURSE}:99999", "is not from 1 to 65535"),
        ("https://université.example", "xn--"),
        ("http://[::1]:8080", "an IPv4 address"),
        (f"{COURSE};script-src", "needs a host's name"),
    ],
)
def test_what_is_no_origin_stops_the_server_with_the_cause(written, cause):
    # The address is refused next, so no server starts even if the origin is let through.
    done = CliRunner().invoke(app, ["serve", "--bind", "none", "--allow-origin", written])
    assert done.exit_code == 2
    assert cause in " ".join(done.stderr.split())
    assert "secret" not in done.stderr


def test_by_default_no_origin_is_allowed(server):
    headers = {"Origin": COURSE}
    assert ALLOWED not in server.request("POST", "/soap/minijaja", RUN, headers).headers
    assert ALLOWED not in server.request("OPTIONS", "/soap/minijaja", None, headers).headers
    policy = server.request("GET", "/").headers["Content-Security-Policy"]
    assert policy.endswith("; frame-ancestors 'none'")


@pytest.fixture(scope="module")
def allowing(tmp_path_factory):
    env = {"SOAPWORT_ALLOW_ORIGIN": f"{COURSE}/ {OTHER}"}
    options = "--workers", "1", "--request-bytes", "2000"
    with Server(tmp_path_factory.mktemp("allowing"), *options, env=env) as running:
        yield running


@pytest.mark.slow
class TestAllowing:
    @pytest.mark.parametrize("path", ["/soap/lexer", "/json/lexer/Tokenize", "/openapi.json"])
    @pytest.mark.parametrize("origin", [COURSE, OTHER])
    def test_a_preflight_is_answered(self, allowing, path, origin):
        answer = allowing.request("OPTIONS", path, None, ASKING | {"Origin": origin})
        assert (answer.status, answer.headers.get_all(ALLOWED)) == (204, [origin])
        assert answer.headers["Access-Control-Allow-Headers"] == "Content-Type, SOAPAction"

    @pytest.mark.parametrize(
        ("method", "path", "body", "status"),
        [
            ("POST", "/soap/minijaja", RUN, 200),
            ("GET", "/soap/minijaja?wsdl", None, 200),
            ("POST", "/soap/minijaja", "<", 500),
            ("POST", "/soap/minijaja", RUN * 20, 413),
            ("POST", "/soap/none", RUN, 404),
        ],
        ids=range(5),
    )
    def test_replies_and_refusals_can_be_read(self, allowing, method, path, body, status):
        answer = allowing.request(method, path, body, {"Origin": COURSE})
        assert (answer.status, answer.headers[ALLOWED]) == (status, COURSE)
        assert answer.headers["Access-Control-Expose-Headers"] == "Retry-After, X-Request-Id"
        assert answer.headers["Vary"] == "Origin"

    @pytest.mark.parametrize(
        "origin", [None, "null", "http://course.example.org", f"{COURSE}.example", f"{COURSE}:8443"]
    )
    @pytest.mark.parametrize("method", ["OPTIONS", "POST"])
    def test_another_origin_is_not_named(self, allowing, origin, method):
        headers = {"Origin": origin} if origin else {}
        answer = allowing.request(method, "/soap/minijaja", RUN, headers)
        assert (answer.headers[ALLOWED], answer.headers["Vary"]) == (None, "Origin")

    @pytest.mark.parametrize(
        "path", ["/uddi/publication", "/uddi/security", "/uddi/inquiry?wsdl", "/metrics"]
    )
    @pytest.mark.parametrize("method", ["OPTIONS", "GET", "POST"])
    def test_the_registry_and_the_metrics_stay_closed(self, allowing, path, method):
        assert ALLOWED not in allowing.request(method, path, None, {"Origin": COURSE}).headers

    def test_a_cached_workbench_learns_who_may_frame_it(self, allowing):
        first = allowing.request("GET", "/?frame")
        again = allowing.request("GET", "/?frame", None, {"If-None-Match": first.headers["ETag"]})
        assert again.status == 304
        for answer in (first, again):
            (policy,) = answer.headers.get_all("Content-Security-Policy")
            assert policy.startswith("default-src 'none'; ")
            assert policy.endswith(f"; frame-ancestors {COURSE} {OTHER}")


@pytest.mark.deployment
def test_behind_nginx_even_what_it_finds_too_large_can_be_read(allowing):
    huge = b" " * 34_000_000
    with nginx(free_port(), [allowing, allowing]) as url:
        for method, body, status in [
            ("OPTIONS", None, 204),
            ("POST", huge, 413),
            ("POST", iter([huge]), 413),
            ("POST", RUN, 200),
        ]:
            headers = {"Origin": COURSE}
            answer = urllib3.request(method, f"{url}/soap/minijaja", body=body, headers=headers)
            assert (answer.status, answer.headers.getlist(ALLOWED)) == (status, [COURSE])
            assert (b"requestBytes" in answer.data) == (status == 413)
