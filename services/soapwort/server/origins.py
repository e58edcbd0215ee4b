"""Let the pages of some other sites call the compiler services, and frame the workbench.

The browser enforces this: the server only names the origins in its headers. The registry and the
metrics never get those headers.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.datastructures import Headers

from soapwort.base.diagnostics import quoted
from soapwort.server.workbench import POLICY_HEADER, is_workbench, policy

_CALLABLE = re.compile(r"/soap/|/json/|/openapi\.json\Z")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST",
    "Access-Control-Allow-Headers": "Content-Type, SOAPAction",
    "Access-Control-Max-Age": "600",
}
_EXPOSED = "Retry-After, X-Request-Id"

_DEFAULT_PORTS = {"http": 80, "https": 443}
_MAX_PORT = 65_535
# Only such a host can stand in a Content-Security-Policy.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<rest>[/?#].*)?"
)
_EXAMPLE = "https://course.example.org"


class AllowedOrigins:
    """WSGI middleware."""

    def __init__(self, app: WSGIApplication, origins: Sequence[str]) -> None:
        self.app = app
        self.origins = origins

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        http = Request(environ)
        added = self.headers_for(http)

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            merged = Headers(headers)
            merged.update(added)
            return start_response(status, merged.to_wsgi_list(), *error)

        if http.method == "OPTIONS" and "Access-Control-Allow-Origin" in added:
            return Response(status=204, headers=_PREFLIGHT)(environ, start)
        return self.app(environ, start)

    def headers_for(self, http: Request) -> dict[str, str]:
        if is_workbench(http.path):
            return {POLICY_HEADER: policy(self.origins)}
        if not _CALLABLE.match(http.path):
            return {}
        # Even without an Origin, or a cache could give this reply to a page that needs the others.
        headers = {"Vary": "Origin"}
        if http.origin in self.origins:
            headers["Access-Control-Allow-Origin"] = http.origin
            headers["Access-Control-Expose-Headers"] = _EXPOSED
        return headers


def read_origins(written: Iterable[str]) -> list[str]:
    """Each as a browser spells it. Raises ValueError with the cause."""
    words = (word for each in written for word in each.replace(",", " ").split())
    return list(dict.fromkeys(map(_origin, words)))


def _origin(text: str) -> str:
    found = _URL.fullmatch(text.lower())
    if not found or "@" in text:
        raise ValueError(_why_no_origin(text))
    scheme, host = found["scheme"], found["host"]
    port = int(found["port"] or _DEFAULT_PORTS[scheme])
    if not 1 <= port <= _MAX_PORT:
        raise ValueError(f"the port of {quoted(text)} is not from 1 to {_MAX_PORT}")
    origin = f"{scheme}://{host}" + ("" if port == _DEFAULT_PORTS[scheme] else f":{port}")
    if found["rest"] not in (None, "/"):
        raise ValueError(
            f"{quoted(text)} has a path, but browsers allow a whole site or none of it: "
            f"write {origin} to allow all its pages"
        )
    return origin


def _why_no_origin(text: str) -> str:
    if "@" in text:
        return f"an origin has no USER:PASSWORD@: write it as {_EXAMPLE}"
    if "*" in text:
        return f"{quoted(text)} has a wildcard: name each site, such as {_EXAMPLE}"
    if text.lower() == "null" or text.lower().startswith("file:"):
        return (
            "a page that is opened from a file has the origin null, which any site can take: "
            "serve it, and give an origin such as http://localhost:8080"
        )
    if not text.lower().startswith(("http://", "https://")):
        return f"{quoted(text)} must begin with https:// or http://, as in {_EXAMPLE}"
    return (
        f"{quoted(text)} needs a host's name in ASCII letters, digits and hyphens (its xn-- form, "
        "if it has others) or an IPv4 address, and then perhaps a port"
    )
