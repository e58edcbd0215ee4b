"""The WSGI application. It passes compiler work to the pool, and answers everything else itself.

So the registry, the descriptions and the health check stay quick while every worker is busy.
"""

import re
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIEnvironment

from werkzeug import Request as HttpRequest
from werkzeug import Response
from werkzeug.sansio.utils import get_host

from soapwort.base.budget import Budget, Limit
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import Busy, invalid
from soapwort.contract.limits import read_limits
from soapwort.contract.messages import Reply, Request, Responder
from soapwort.json import endpoint as json
from soapwort.json.openapi import OPENAPI_PATH, openapi
from soapwort.registry.builtin import ANY_REPLICA
from soapwort.registry.caller import Caller
from soapwort.registry.database import Database
from soapwort.registry.logins import source_of
from soapwort.registry.presence import Presence
from soapwort.server.logs import new_request_id
from soapwort.server.monitor import MEDIA_TYPE, Answered, Monitor
from soapwort.server.pool import RETRY_AFTER_SECONDS, Pool
from soapwort.server.responders import service_responders
from soapwort.server.settings import REQUEST_BYTES, Settings
from soapwort.server.uploads import BrokenBody, Uploads
from soapwort.server.workbench import is_workbench, workbench_file
from soapwort.soap import envelope
from soapwort.soap.endpoint import Endpoint
from soapwort.soap.faults import Fault
from soapwort.soap.uddi import REGISTRY_PORTS
from soapwort.soap.wsdl import XML_XSD, XML_XSD_NAME

# The registry is answered here, with no deadline or memory cap behind it.
REGISTRY_REQUEST_BYTES = 512 * 1024
DRAIN_SECONDS = 5
CHUNK = 1 << 16
# Some proxies add the caller's port.
_ADDRESS = re.compile(
    r"(?P<ipv4>[0-9.]{7,15})(?::\d+)?|\[?(?P<ipv6>[0-9a-fA-F.:]{2,45})(?:\](?::\d+)?)?"
)


class Front:
    def __init__(
        self,
        settings: Settings,
        address: str,
        pool: Pool,
        monitor: Monitor,
        database: Database,
        presence: Presence,
    ) -> None:
        self.settings = settings
        self.address = address
        self.pool = pool
        self.database = database
        self.presence = presence
        self.monitor = monitor
        self.uploads = Uploads(settings)
        self.registry = {port.path: Endpoint(port) for port in REGISTRY_PORTS}
        self.endpoints = service_responders() | self.registry

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        http = HttpRequest(environ)
        response = self.route(http)
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.call_on_close(lambda: _drain(http))
        return response(environ, start_response)

    def route(self, http: HttpRequest) -> Response:
        endpoint = self.endpoints.get(_path(http))
        if http.method in ("GET", "HEAD") and (page := self.page(http, endpoint)):
            return page
        started = time.monotonic()
        head = Request(b"", http.mimetype, http.mimetype_params.get("charset"), new_request_id())
        reply = self.call(http, endpoint, head) if endpoint else self.no_service(http, head)
        self.monitor.record(
            Answered(
                request=head.id,
                peer=self.peer(http),
                service=endpoint.name if endpoint else "unknown",
                operation=reply.operation or "unknown",
                fault=reply.error,
                seconds=time.monotonic() - started,
                bytes_in=http.content_length or 0,
                bytes_out=len(reply.body),
            )
        )
        return _response(http, reply, head.id)

    def page(self, http: HttpRequest, endpoint: Responder | None) -> Response | None:
        if http.path == "/healthz":
            return Response("ok\n")
        if http.path == "/metrics":
            return Response(self.monitor.text(), content_type=MEDIA_TYPE)
        if http.path == OPENAPI_PATH:
            return Response(openapi(self.base_url(http)), content_type=json.MEDIA_TYPE)
        if is_workbench(http.path):
            return workbench_file(http)
        if http.path.endswith(f"/{XML_XSD_NAME}"):
            return Response(XML_XSD, mimetype="text/xml")
        if isinstance(endpoint, Endpoint) and "wsdl" in map(str.lower, http.args):
            return Response(endpoint.wsdl(self.base_url(http)), mimetype="text/xml")
        return None

    def no_service(self, http: HttpRequest, head: Request) -> Reply:
        if json.is_json(http.path):
            return json.no_operation(http.path)
        paths = one_of([path for path in self.endpoints if not json.is_json(path)])
        fault = Fault("Client", f"there is no service at {quoted(http.path)}: try {paths}")
        reply = envelope.fault_reply(envelope.likely_version(head), fault, request_id=head.id)
        return reply._replace(status=404, error=fault.code)

    def call(self, http: HttpRequest, endpoint: Responder, head: Request) -> Reply:
        if http.method != "POST":
            advice = "POST a SOAP envelope here, or GET ?wsdl"
            if json.is_json(http.path):
                advice = f"POST a JSON object here, or GET {OPENAPI_PATH}"
            return endpoint.refuse(head, invalid("http", advice))._replace(status=405)
        limit = self.settings.request_bytes
        if _path(http) in self.registry:
            limit = min(limit, REGISTRY_REQUEST_BYTES)
        too_large = REQUEST_BYTES.exceeded(limit)
        declared = http.content_length
        if declared and declared > limit:
            return endpoint.refuse(head, too_large)._replace(status=413)
        request, stream, source = head, http.environ["wsgi.input"], source_of(self.peer(http))
        try:
            with self.uploads.read(stream, declared or limit + 1, source) as body:
                request = head._replace(body=body)
                if len(body) > limit:
                    return endpoint.refuse(request, too_large)._replace(status=413)
                return self.answer(http, endpoint, request, source)
        except BrokenBody:
            error = invalid("http", "the request's body is incomplete, or its chunks are malformed")
            return endpoint.refuse(head, error)._replace(status=400)
        except Exception as error:
            return endpoint.refuse(request, error)

    def answer(
        self, http: HttpRequest, endpoint: Responder, request: Request, source: str
    ) -> Reply:
        if _path(http) not in self.registry:
            return self.pool.call(
                _path(http),
                request,
                self.limits(http),
                caller=source,
                caller_left=http.environ["gunicorn.socket"].has_hung_up,
                operation=f"{endpoint.name}.{endpoint.likely_operation(request)}",
            )
        # The registry holds the address that this server listens on, which may be 0.0.0.0 or lie
        # behind a forwarded port. As in the WSDL, a caller is given the address that it used.
        addresses = tuple((stored, self.base_url(http)) for stored in (self.address, ANY_REPLICA))
        caller = Caller(self.database, self.peer(http), addresses, self.presence.standby())
        return endpoint.answer(request, caller)

    def limits(self, http: HttpRequest) -> Mapping[Limit, int]:
        """The server's, lowered by any in the address. Some toolkits post to the WSDL's address."""
        ours = self.settings.limits
        if not http.query_string:
            return ours
        written = (f"{name}={value}" for name, value in http.args.items() if name.lower() != "wsdl")
        budget = Budget(ours)
        for limit, allowed in read_limits(written).items():
            budget = budget.at_most(limit, allowed)
        return budget.changed

    def base_url(self, http: HttpRequest) -> str:
        if self.settings.public_url or not (http.headers.get("Host") and http.host):
            return self.address
        scheme = self.scheme(http)
        return f"{scheme}://{get_host(scheme, http.headers['Host'])}"

    def scheme(self, http: HttpRequest) -> str:
        """As the outermost proxy says. gunicorn itself believes only one on this machine."""
        if not self.settings.proxies:
            return http.scheme
        forwarded = http.headers.get("X-Forwarded-Proto", "").lower().split(",")
        outermost = _from_the_end(forwarded, self.settings.proxies).strip()
        return outermost if outermost in ("http", "https") else http.scheme

    def peer(self, http: HttpRequest) -> str:
        """Each proxy appends the address that it saw. A caller can forge those before that."""
        forwarded = http.environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
        nearest = http.remote_addr or ""
        outermost = _from_the_end([*forwarded, nearest], self.settings.proxies + 1)
        found = _ADDRESS.fullmatch(outermost.strip())
        if found is None:
            return nearest
        return found["ipv4"] or found["ipv6"]


def _from_the_end(values: Sequence[str], count: int) -> str:
    """The last value for a `count` of 1. If there are too few, the first."""
    return values[max(0, len(values) - count)]


def _path(http: HttpRequest) -> str:
    return http.path.rstrip("/")


def _response(http: HttpRequest, reply: Reply, request_id: str) -> Response:
    headers = {"X-Request-Id": request_id}
    if reply.error == Busy.__name__:
        headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    if reply.status == 405:
        headers["Allow"] = "POST" if json.is_json(http.path) else "GET, HEAD, POST"
    return Response(reply.body, reply.status, headers, content_type=reply.content_type)


def _drain(http: HttpRequest) -> None:
    """Most clients read no reply until they have sent everything, and would see a broken pipe."""
    stop = time.monotonic() + DRAIN_SECONDS
    with suppress(Exception):
        while time.monotonic() < stop and http.environ["wsgi.input"].read(CHUNK):
            pass
