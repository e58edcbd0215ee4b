"""The WSGI application. It passes compiler work to the pool, and answers everything else itself.

So the registry, the WSDLs and the health check stay quick while every worker is busy.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request as HttpRequest
from werkzeug import Response

from soapwort.api.catalogue import all_services
from soapwort.api.uddi import PORTS
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import Busy, LimitExceeded, invalid
from soapwort.registry.builtin import ANY_REPLICA
from soapwort.registry.caller import Caller
from soapwort.registry.database import Database
from soapwort.registry.presence import Presence
from soapwort.server.pool import Pool
from soapwort.server.settings import Settings
from soapwort.server.workbench import is_workbench, workbench_file
from soapwort.soap import envelope
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.envelope import Reply, Request
from soapwort.soap.faults import Fault
from soapwort.soap.wsdl import XML_XSD, XML_XSD_NAME

# The registry is answered here, with no deadline or memory cap behind it.
REGISTRY_REQUEST_BYTES = 512 * 1024
DRAIN_SECONDS = 5
CHUNK = 1 << 16


class Front:
    def __init__(
        self, settings: Settings, address: str, pool: Pool, database: Database, presence: Presence
    ) -> None:
        self.settings = settings
        self.address = address
        self.pool = pool
        self.database = database
        self.presence = presence
        self.endpoints = {each.path: Endpoint(each) for each in (*all_services(), *PORTS)}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        http = HttpRequest(environ)
        response = self.route(http)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.call_on_close(lambda: _drain(http))
        return response(environ, start_response)

    def route(self, http: HttpRequest) -> Response:
        endpoint = self.endpoints.get(http.path.rstrip("/"))
        reading = http.method in ("GET", "HEAD")
        if reading and http.path == "/healthz":
            return Response("ok\n")
        if reading and is_workbench(http.path):
            return workbench_file(http)
        if reading and http.path.endswith(f"/{XML_XSD_NAME}"):
            return Response(XML_XSD, mimetype="text/xml")
        if endpoint is None:
            paths = one_of(list(self.endpoints))
            fault = Fault("Client", f"there is no service at {quoted(http.path)}: try {paths}")
            return _response(envelope.fault_reply(envelope.likely_version(_head(http)), fault), 404)
        if reading and "wsdl" in map(str.lower, http.args):
            return Response(endpoint.wsdl(self.base_url(http)), mimetype="text/xml")
        if http.method != "POST":
            error = invalid("http", "POST a SOAP envelope here, or GET ?wsdl")
            response = _response(endpoint.refuse(_head(http), error), 405)
            response.allow.update(["GET", "HEAD", "POST"])
            return response
        return self.post(http, endpoint)

    def base_url(self, http: HttpRequest) -> str:
        if self.settings.public_url or not (http.headers.get("Host") and http.host):
            return self.address
        return f"{http.scheme}://{http.host}"

    def post(self, http: HttpRequest, endpoint: Endpoint) -> Response:
        limit = self.settings.request_bytes
        if endpoint.service in PORTS:
            limit = min(limit, REGISTRY_REQUEST_BYTES)
        declared_too_large = (http.content_length or 0) > limit
        try:
            body = b"" if declared_too_large else http.environ["wsgi.input"].read(limit + 1)
        except Exception:  # gunicorn has many errors for a body that is cut short or ill-chunked.
            error = invalid("http", "the request's body is incomplete, or its chunks are malformed")
            return _response(endpoint.refuse(_head(http), error), 400)
        request = _head(http)._replace(body=body)
        if declared_too_large or len(body) > limit:
            return _response(endpoint.refuse(request, LimitExceeded("requestBytes", limit)), 413)
        try:
            return _response(self.answer(http, endpoint, request))
        except Exception as error:
            response = _response(endpoint.refuse(request, error))
            if isinstance(error, Busy):
                response.headers["Retry-After"] = str(error.retry_after_seconds)
            return response

    def answer(self, http: HttpRequest, endpoint: Endpoint, request: Request) -> Reply:
        if endpoint.service not in PORTS:
            return self.pool.call(endpoint.service.path, request)
        self.presence.catch_up()
        # The registry holds the address that this server listens on, which may be 0.0.0.0 or lie
        # behind a forwarded port. As in the WSDL, a caller is given the address that it used.
        addresses = tuple((stored, self.base_url(http)) for stored in (self.address, ANY_REPLICA))
        return endpoint.answer(request, Caller(self.database, self.peer(http), addresses))

    def peer(self, http: HttpRequest) -> str:
        """Each proxy appends the address that it saw. A caller can forge those before that."""
        forwarded = http.headers.get("X-Forwarded-For", "").split(",")
        hops = [*filter(None, map(str.strip, forwarded)), http.remote_addr or ""]
        return hops[-1 - self.settings.proxies :][0]


def _head(http: HttpRequest) -> Request:
    """The request without its body."""
    return Request(b"", http.mimetype, http.mimetype_params.get("charset"))


def _response(reply: Reply, status: int | None = None) -> Response:
    return Response(reply.body, status or reply.status, content_type=reply.content_type)


def _drain(http: HttpRequest) -> None:
    """Most clients read no reply until they have sent everything, and would see a broken pipe."""
    stop = time.monotonic() + DRAIN_SECONDS
    with suppress(Exception):
        while time.monotonic() < stop and http.environ["wsgi.input"].read(CHUNK):
            pass
