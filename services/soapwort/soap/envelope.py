"""SOAP 1.1 and 1.2 envelopes: opening a request's, and writing a reply's."""

import re
from contextlib import suppress
from dataclasses import dataclass

from lxml import etree
from lxml.etree import _Element

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import invalid
from soapwort.contract.messages import Reply, Request
from soapwort.soap.faults import Fault
from soapwort.soap.writer import escape
from soapwort.text.decoding import decode

LONGEST_REASON = 500
# The envelope's version and its operation are looked for in this many of a request's first bytes.
_HEAD_BYTES = 4096
_MAX_HEADERS_NAMED = 10

_NO_DOCTYPE = "a SOAP message may not have a DOCTYPE"
_DOCTYPE = re.compile(rb"[^<]*+(<\?[^<]*+)?<!DOCTYPE")
_OPERATION = re.compile(rb"[<:]Body[^<]*+<(?:[\w.-]++:)?(\w+)")


@dataclass(frozen=True, slots=True)
class Version:
    namespace: str
    media_type: str
    role_attribute: str
    our_roles: tuple[str, ...]

    def tag(self, name: str) -> str:
        return f"{{{self.namespace}}}{name}"


SOAP11 = Version(
    "http://schemas.xmlsoap.org/soap/envelope/",
    "text/xml",
    "actor",
    ("", "http://schemas.xmlsoap.org/soap/actor/next"),
)
SOAP12 = Version(
    "http://www.w3.org/2003/05/soap-envelope",
    "application/soap+xml",
    "role",
    (
        "",
        "http://www.w3.org/2003/05/soap-envelope/role/next",
        "http://www.w3.org/2003/05/soap-envelope/role/ultimateReceiver",
    ),
)
_VERSIONS: dict[object, Version] = {each.tag("Envelope"): each for each in (SOAP11, SOAP12)}


def parse(request: Request) -> _Element:
    if not request.body.strip():
        raise invalid("xml", "the request is empty: POST a SOAP envelope, or GET ?wsdl")
    try:
        root = _root(request)
    except LookupError:
        raise invalid("xml", f"unknown charset {quoted(request.charset or '')}") from None
    except UnicodeDecodeError as error:
        raise invalid("xml", f"the request is not well-formed XML: {error}") from None
    except etree.XMLSyntaxError as error:
        # The parser gives up on entities that swell before it has shown us their DOCTYPE.
        if _DOCTYPE.match(request.body):
            raise invalid("xml", _NO_DOCTYPE) from None
        raise invalid(
            "xml", f"the request is not well-formed XML: {shortened(error.msg)}"
        ) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise invalid("xml", _NO_DOCTYPE)
    return root


def _root(request: Request) -> _Element:
    """The header's charset outranks the declaration, unless it leaves the byte order open."""
    body, encoding = request.body, None
    if request.charset and request.charset.lower() not in ("utf-16", "utf-32"):
        body, encoding = decode(body, request.charset, "strict").encode(), "utf-8"
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    return etree.fromstring(body, parser)


def version_of(root: _Element) -> Version | None:
    return _VERSIONS.get(root.tag)


def likely_version(request: Request) -> Version:
    """The version in which to answer a request that has not been parsed, or cannot be."""
    parser = etree.XMLPullParser(["start"], resolve_entities=False, no_network=True)
    with suppress(etree.XMLSyntaxError):
        parser.feed(request.body[:_HEAD_BYTES])
    for _, root in parser.read_events():
        if version := version_of(root):
            return version
        break
    return SOAP12 if request.media_type == SOAP12.media_type else SOAP11


def likely_operation(request: Request) -> str:
    """The name in the Body of a request that has not been parsed."""
    found = _OPERATION.search(request.body, 0, _HEAD_BYTES)
    return found[1].decode() if found else ""


def payload(root: _Element) -> _Element:
    """The one element in the Body, once the envelope and its headers have been checked."""
    version = version_of(root)
    if version is None:
        if str(root.tag).rpartition("}")[2] == "Envelope":
            raise Fault("VersionMismatch", "the envelope is neither SOAP 1.1 nor SOAP 1.2")
        raise invalid("envelope", f"expected a SOAP Envelope, but found {quoted(str(root.tag))}")
    header, body = version.tag("Header"), version.tag("Body")
    if [child.tag for child in root] not in ([body], [header, body]):
        raise invalid("envelope", "the Envelope must hold an optional Header, then one Body")
    if len(root) == 2:
        _check_headers(root[0], version)
    if len(root[-1]) != 1:
        raise invalid("envelope", "the Body must hold exactly one element, the operation")
    return root[-1][0]


def _check_headers(header: _Element, version: Version) -> None:
    demanded = tuple(
        str(block.tag)
        for block in header
        if block.get(version.tag("mustUnderstand"), "").strip() in ("1", "true")
        and block.get(version.tag(version.role_attribute), "").strip() in version.our_roles
    )
    if demanded:
        reason = f"the header {shortened(demanded[0])} is not understood"
        raise Fault("MustUnderstand", reason, not_understood=demanded[:_MAX_HEADERS_NAMED])


def shortened(message: str) -> str:
    """libxml2 quotes the offending text in full."""
    return message if len(message) <= LONGEST_REASON else message[:LONGEST_REASON] + "…"


def reply(version: Version, body: str, status: int = 200, header: str = "") -> Reply:
    text = (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<soap:Envelope xmlns:soap="{version.namespace}">'
        f"{_unless_empty('soap:Header', header)}"
        f"<soap:Body>{body}</soap:Body></soap:Envelope>"
    )
    return Reply(status, f"{version.media_type}; charset=utf-8", text.encode())


def fault_reply(version: Version, fault: Fault, detail: str = "", request_id: str = "") -> Reply:
    """`detail` is the fault's record, already written."""
    # In the reason, because that is the part which every toolkit shows.
    reason = escape(fault.reason) + (f" [request {request_id}]" if request_id else "")
    if version is SOAP11:
        parts = f"<faultcode>soap:{fault.code}</faultcode><faultstring>{reason}</faultstring>"
        parts += _unless_empty("detail", detail)
        return reply(version, f"<soap:Fault>{parts}</soap:Fault>", 500, _fault_header(fault))
    code = {"Client": "Sender", "Server": "Receiver"}.get(fault.code, fault.code)
    parts = f"<soap:Code><soap:Value>soap:{code}</soap:Value></soap:Code>"
    parts += f'<soap:Reason><soap:Text xml:lang="en">{reason}</soap:Text></soap:Reason>'
    parts += _unless_empty("soap:Detail", detail)
    status = 400 if code == "Sender" else 500
    header = _fault_header(fault) + "".join(map(_not_understood, fault.not_understood))
    return reply(version, f"<soap:Fault>{parts}</soap:Fault>", status, header)


def _unless_empty(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>" if content else ""


def _fault_header(fault: Fault) -> str:
    if fault.code != "VersionMismatch":
        return ""
    supported = "".join(
        f'<SupportedEnvelope qname="v:Envelope" xmlns:v="{version.namespace}"/>'
        for version in (SOAP12, SOAP11)
    )
    return f'<Upgrade xmlns="{SOAP12.namespace}">{supported}</Upgrade>'


def _not_understood(tag: str) -> str:
    namespace, _, name = tag.removeprefix("{").rpartition("}")
    prefix = {"": "", "http://www.w3.org/XML/1998/namespace": "xml:"}.get(namespace, "h:")
    declaration = f' xmlns:h="{escape(namespace)}"' if prefix == "h:" else ""
    return f'<soap:NotUnderstood qname="{prefix}{name}"{declaration}/>'
