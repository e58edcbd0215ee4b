"""Answer SOAP requests for one service: bytes in, bytes out, whatever the bytes."""

from dataclasses import dataclass
from typing import Any

from lxml import etree
from spyne import MethodContext
from spyne.protocol.soap import Soap11
from spyne.server import ServerBase

from soapwort.base.budget import DEFAULT_BUDGET, Budget
from soapwort.base.diagnostics import one_of, quoted
from soapwort.base.errors import invalid
from soapwort.contract.messages import Reply, Request
from soapwort.contract.shapes import record_of
from soapwort.soap import envelope
from soapwort.soap.envelope import Version
from soapwort.soap.model import application
from soapwort.soap.ports import Port
from soapwort.soap.reader import read
from soapwort.soap.validation import Validator
from soapwort.soap.writer import escape, write
from soapwort.soap.wsdl import PLACEHOLDER, build_wsdl


@dataclass(slots=True)
class _Call:
    """All that belongs to one call. The protocol objects are shared, so they hold none of it."""

    request: Request
    context: object
    version: Version | None = None
    operation: str = ""


class Endpoint:
    def __init__(self, port: Port) -> None:
        self.port = port
        protocol = _Protocol(port)
        self._server = _Transport(application(port, protocol, _Protocol(port)))
        wsdl = build_wsdl(port, self._server.app)
        protocol.checker = Validator(wsdl)
        self._wsdl = etree.tostring(wsdl, xml_declaration=True, encoding="UTF-8") + b"\n"

    @property
    def name(self) -> str:
        return self.port.name

    def likely_operation(self, request: Request) -> str:
        return envelope.likely_operation(request)

    def wsdl(self, base_url: str) -> bytes:
        address = escape(base_url + self.port.path)
        return self._wsdl.replace(PLACEHOLDER.encode(), address.encode())

    def answer(self, request: Request, context: object) -> Reply:
        server, call = self._server, _Call(request, context)
        try:
            ctx = MethodContext(server, MethodContext.SERVER)
            ctx.udc = call
            (ctx,) = server.generate_contexts(ctx)
            server.get_in_object(ctx)
            # Spyne's own wrapper around this call would hide which exception was raised.
            ctx.out_object = [server.app.call_wrapper(ctx)]
            server.get_out_string(ctx)
        except MemoryError:
            raise
        except Exception as error:
            reply = self.refuse(request, error, call.version)
        else:
            reply = ctx.out_string
        return reply._replace(operation=call.operation)

    def refuse(self, request: Request, error: Exception, version: Version | None = None) -> Reply:
        fault = self.port.fault_for(error)
        detail = ""
        if fault.detail is not None:
            record = record_of(type(fault.detail), self.port.namespace)
            detail = write(record, fault.detail, DEFAULT_BUDGET)
        version = version or envelope.likely_version(request)
        reply = envelope.fault_reply(version, fault, detail, request.id)
        name = envelope.likely_operation(request)
        return reply._replace(
            operation=name if any(name == each.name for each in self.port.operations) else "",
            error=type(fault.detail).__name__ if fault.detail else fault.code,
        )


class _Transport(ServerBase):  # type: ignore[misc]
    transport = "http://schemas.xmlsoap.org/soap/http"


class _Protocol(Soap11):  # type: ignore[misc]
    """SOAP 1.1 and 1.2, with our own reading and writing: Spyne's is slow, and loses data."""

    checker: Validator

    def __init__(self, port: Port) -> None:
        super().__init__()
        self.port = port
        self.operations = {f"{{{port.namespace}}}{o.name}": o for o in port.operations}
        self.unsupported = [f"{{*}}{name}" for name in sorted(port.unsupported)]

    def create_in_document(self, ctx: Any, charset: str | None = None) -> None:
        ctx.in_document = envelope.parse(ctx.udc.request)
        ctx.udc.version = envelope.version_of(ctx.in_document)

    def decompose_incoming_envelope(self, ctx: Any, message: object = None) -> None:
        payload = envelope.payload(ctx.in_document)
        if payload.tag not in self.operations:
            names = one_of([operation.name for operation in self.port.operations])
            reason = (
                f"unknown operation {envelope.shortened(str(payload.tag))}: "
                f"expected {names} in the namespace {self.port.namespace}"
            )
            raise invalid("unsupported", reason)
        ctx.udc.operation = self.operations[payload.tag].name
        for element in payload.iter(*self.unsupported) if self.unsupported else ():
            name = str(element.tag).rpartition("}")[2]
            raise invalid("unsupported", f"{quoted(name)} is not supported")
        self.checker.check(payload)
        ctx.in_body_doc, ctx.method_request_string = payload, payload.tag

    def deserialize(self, ctx: Any, message: object) -> None:
        ctx.in_object = [read(self.operations[ctx.in_body_doc.tag].request, ctx.in_body_doc)]

    def serialize(self, ctx: Any, message: object) -> None:
        operation, (result,) = self.operations[ctx.in_body_doc.tag], ctx.out_object
        budget = ctx.udc.context if isinstance(ctx.udc.context, Budget) else DEFAULT_BUDGET
        ctx.out_document = "" if operation.is_void else write(operation.response, result, budget)

    def create_out_string(self, ctx: Any, charset: str | None = None) -> None:
        ctx.out_string = envelope.reply(ctx.udc.version, ctx.out_document)
