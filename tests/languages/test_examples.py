"""Each language's example is built and run as its Makefile does it."""

import socket
import threading
from copy import deepcopy

import pytest
from lxml import etree
from werkzeug import Request, Response
from werkzeug.serving import make_server

from tests.support import ROOT

pytestmark = pytest.mark.clients

# A language's tests share one process, so that its example is built once.
LANGUAGES = [
    pytest.param(name, marks=pytest.mark.xdist_group(name))
    for name in ("cpp", "csharp", "java", "node", "php")
]
BUILT_IN = b'businessKey="uddi:soapwort.invalid:platform"'
PRINTED = """\
ok: Grüße, 世界 🌼 42
InvalidInput: reference, line 1, column 26: unknown variable 'total'
"""


@pytest.fixture
def dead_address():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unheard.getsockname()[1]}/soap/minijaja"


@pytest.fixture
def crowded_registry(server, dead_address):
    """Relays to the server, but lists two bindings of no use before each real one.

    It refuses a search that could find a stranger's service.
    """

    @Request.application
    def relay(request):
        if b"find_service" in request.get_data() and BUILT_IN not in request.get_data():
            return Response("this search is not within the built-in business", 403)
        answer = server.request(
            request.method, request.full_path, request.get_data(), dict(request.headers)
        )
        document = etree.fromstring(answer.body)
        for binding in document.findall("{*}Body//{*}bindingTemplate"):
            for use, address in (("other", f"{dead_address}/other"), ("endPoint", dead_address)):
                useless = deepcopy(binding)
                point = useless.find("{*}accessPoint")
                point.text, point.attrib["useType"] = address, use
                binding.addprevious(useless)
        body = etree.tostring(document, encoding="utf-8")
        return Response(body, answer.status, content_type=answer.headers["Content-Type"])

    relaying = make_server("127.0.0.1", 0, relay, threaded=True)
    thread = threading.Thread(target=relaying.serve_forever, args=[0.02])
    thread.start()
    yield f"http://127.0.0.1:{relaying.port}"
    relaying.shutdown()
    thread.join()


@pytest.fixture
def example(run, examples):
    return lambda language, url: run(
        language, "make", "--silent", "--no-print-directory", f"URL={url}", cwd=examples / language
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_example_finds_minijaja_runs_a_program_and_catches_a_fault(example, server, language):
    assert example(language, server.url).stdout.endswith(PRINTED)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_example_passes_over_useless_bindings(example, crowded_registry, dead_address, language):
    done = example(language, crowded_registry)
    assert done.stdout.endswith(PRINTED)
    passed_over = [line for line in done.stderr.splitlines() if dead_address in line]
    assert passed_over == [f"no answer from {dead_address}"]


def test_the_manual_shows_what_the_examples_print():
    assert PRINTED in (ROOT / "docs/languages.md").read_text("utf-8")
