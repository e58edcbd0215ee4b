"""SOAP 1.1 and 1.2 envelopes: wrapping a request, and finding the reply or fault in one."""

import re
from collections.abc import Mapping
from contextlib import suppress

from lxml import etree

from soapwort_client.codec.decoder import DECODING_ERRORS, decode, parse
from soapwort_client.codec.encoder import encode
from soapwort_client.codec.places import XSI, AnyXml, Element, tag_of
from soapwort_client.codec.plans import plan_of
from soapwort_client.errors import Fault

_SOAP11 = "{http://schemas.xmlsoap.org/soap/envelope/}"
_SOAP12 = "{http://www.w3.org/2003/05/soap-envelope}"
_ENCODING11 = "http://schemas.xmlsoap.org/soap/encoding/"
_ENCODING12 = "http://www.w3.org/2003/05/soap-encoding"
_RPC12_RESULT = "{http://www.w3.org/2003/05/soap-rpc}result"
# Some servers of the encoded style know types only by these prefixes.
_USUAL_PREFIXES = {"xsi": XSI, "xsd": "http://www.w3.org/2001/XMLSchema"}


def wrap(
    request: object, cls: type, element: Element | None, *, soap12: bool, encoded: bool
) -> AnyXml:
    """With no `element`, the request's fields go straight into the Body."""
    soap = _SOAP12 if soap12 else _SOAP11
    prefixes = {"soap": soap.strip("{}")} | (_USUAL_PREFIXES if encoded else {})
    envelope = etree.Element(f"{soap}Envelope", nsmap=prefixes)
    body = etree.SubElement(envelope, f"{soap}Body")
    payload = etree.SubElement(body, tag_of(element)) if element else body
    if encoded:
        payload.set(f"{soap}encodingStyle", _ENCODING12 if soap12 else _ENCODING11)
    encode(request, cls, payload)
    return envelope


def add_header(envelope: AnyXml, blocks: object) -> None:
    header = etree.SubElement(envelope, etree.QName(etree.QName(envelope).namespace, "Header"))
    envelope.insert(0, header)
    encode(blocks, type(blocks), header)


def find_body(data: bytes) -> AnyXml | None:
    try:
        root = parse(data)
    except etree.XMLSyntaxError:
        return None
    if root.getroottree().docinfo.internalDTD is not None:
        return None
    return next(root.iterchildren(f"{_SOAP11}Body", f"{_SOAP12}Body"), None)


def find_fault(body: AnyXml, declared: Mapping[Element, type[Fault]]) -> Fault | None:
    element = next(body.iterchildren(f"{_SOAP11}Fault", f"{_SOAP12}Fault"), None)
    if element is None:
        return None
    fault, classes = Fault(), {tag_of(name): cls for name, cls in declared.items()}
    for detail in [*element.iterfind("detail/*"), *element.iterfind(f"{_SOAP12}Detail/*")]:
        if typed := classes.get(str(detail.tag)):
            with suppress(*DECODING_ERRORS):  # A detail that does not fit must not hide the reason.
                fault = decode(typed, detail)
    code = element.findtext("faultcode") or element.findtext(f"{_SOAP12}Code/{_SOAP12}Value")
    reason = element.findtext("faultstring") or element.findtext(f"{_SOAP12}Reason/{_SOAP12}Text")
    fault.fault_code, fault.fault_string = (code or "").strip().rpartition(":")[2], reason or ""
    if marked := re.search(r" \[request (\w+)\]$", fault.fault_string):
        fault.fault_string, fault.request_id = fault.fault_string[: marked.start()], marked[1]
    return fault


def make_literal(reply: AnyXml, cls: type) -> None:
    """Rewrite an encoded reply as the literal one that has the same simple parts.

    A part may refer to a value elsewhere in the Body. The name of the return value, which comes
    first, is the server's to choose.
    """
    tags = [field.tag for field in plan_of(cls).fields]
    parts = [part for part in reply if part.tag != _RPC12_RESULT]
    values = _values_by_id(reply)
    for part in parts:
        part.tag = etree.QName(part).localname
        if reference := part.get("href") or part.get(f"{{{_ENCODING12}}}ref"):
            if (value := values.get(reference.removeprefix("#"))) is None:
                raise ValueError(f"nothing in it has the id {reference}")
            part.text = value.text
            part.attrib.update(dict(value.attrib))
    if parts and tags and reply.find(tags[0]) is None and parts[0].tag not in tags:
        parts[0].tag = tags[0]


def _values_by_id(reply: AnyXml) -> dict[str | None, AnyXml]:
    elements = reply.getroottree().iter(etree.Element)
    return {each.get("id") or each.get(f"{{{_ENCODING12}}}id"): each for each in elements}
