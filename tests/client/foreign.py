"""What tests of other people's WSDLs share: generated packages, and a service that they control."""

import importlib
import ssl
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import trustme

from soapwort_client.generator import generate, write_package

WSDLS = Path(__file__).with_name("wsdls")
GREETER = (WSDLS / "greeter.wsdl").read_text(encoding="utf-8")
X = '<xs:element name="x" type="xs:double"/>'
Y = '<xs:element name="y" type="xs:double"/>'
POINT = GREETER[GREETER.index("<xs:complexType") : GREETER.index("</xs:schema>")]


def changed(folder, old, new):
    assert old in GREETER
    path = folder / "changed.wsdl"
    path.write_text(GREETER.replace(old, new), encoding="utf-8")
    return str(path)


def point(content):
    return f'<xs:complexType name="Point">{content}</xs:complexType>'


def derived(how, base, content=""):
    return point(
        f'<xs:complexContent><xs:{how} base="{base}">{content}</xs:{how}></xs:complexContent>'
    )


def package(folder, *wsdls):
    """Generate into the folder, whose name must be new to Python, and import it."""
    write_package(generate(list(map(str, wsdls))), folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder.parent)
        return importlib.import_module(folder.name)


def secure(server, ca_file):
    """Make a server speak TLS, with a certificate from a new CA whose own is written to a file."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.cert_pem.write_to_path(ca_file)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    server.socket = context.wrap_socket(server.socket, server_side=True)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers = self.headers
        path = self.server.folder / self.path.lstrip("/")
        self.reply(*((200, path.read_bytes()) if path.is_file() else (404, b"")))

    def do_POST(self):
        self.server.request = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.headers = self.headers
        status, body, *headers = self.server.answer
        body = self.server.request if body is None else body
        self.reply(status, body.encode() if isinstance(body, str) else body, *headers)

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in ({"Content-Type": "text/xml"} | dict(headers)).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def mock_service(folder=WSDLS):
    """Serves the folder's files. It keeps a call's `request`, and echoes it or gives `answer`.

    That is a status, a body and perhaps some headers.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.folder, server.request, server.answer = folder, None, (200, None)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
