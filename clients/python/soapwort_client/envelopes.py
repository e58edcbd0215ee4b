"""SOAP 1.1 and 1.2 envelopes: wrapping a request, and finding the reply or fault in one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from lxml import etree

from soapwort_client.codec.decoder import decode, parse
from soapwort_client.codec.encoder import encode
from soapwort_client.codec.misfits import Misfit, local_name, wrong_namespace
from soapwort_client.codec.places import ENCODING11, ENCODING12, XSI, AnyXml, Element, tag_of
from soapwort_client.codec.plans import plan_of
from soapwort_client.errors import Fault

_SOAP11 = "{http://schemas.xmlsoap.org/soap/envelope/}"
_SOAP12 = "{http://www.w3.org/2003/05/soap-envelope}"
_RPC12_RESULT = "{http://www.w3.org/2003/05/soap-rpc}result"
_TROUBLE = re.compile("error|fault|fail|exception", re.IGNORECASE)
# Some servers of the encoded style know types only by these prefixes.
_USUAL_PREFIXES = {"xsi": XSI, "xsd": "http://www.w3.org/2001/XMLSchema"}


def wrap(
    request: object,
    cls: type,
    element: Element | None,
    header: object,
    *,
    soap12: bool,
    encoded: bool,
) -> AnyXml:
    """With no `element`, the request's fields go straight into the Body."""
    soap = _SOAP12 if soap12 else _SOAP11
    prefixes = {"soap": soap.strip("{}")} | (_USUAL_PREFIXES if encoded else {})
    envelope = etree.Element(f"{soap}Envelope", nsmap=prefixes)
    encoding = None
    if encoded:
        encoding = ENCODING12 if soap12 else ENCODING11
    if header is not None:
        encode(header, type(header), etree.SubElement(envelope, f"{soap}Header"), encoding)
    body = etree.SubElement(envelope, f"{soap}Body")
    payload = etree.SubElement(body, tag_of(element)) if element else body
    if encoding:
        payload.set(f"{soap}encodingStyle", encoding)
    encode(request, cls, payload, encoding)
    return envelope


def find_body(data: bytes) -> AnyXml | None:
    try:
        root = parse(data)
    except etree.XMLSyntaxError:
        return None
    if root.getroottree().docinfo.internalDTD is not None:
        return None
    return next(root.iterchildren(f"{_SOAP11}Body", f"{_SOAP12}Body"), None)


def find_fault(
    body: AnyXml, declared: Mapping[Element, type[Fault]], encoded: bool
) -> Fault | None:
    element = next(body.iterchildren(f"{_SOAP11}Fault", f"{_SOAP12}Fault"), None)
    if element is None:
        return None
    fault, classes = Fault(), {tag_of(name): cls for name, cls in declared.items()}
    for detail in [*element.iterfind("detail/*"), *element.iterfind(f"{_SOAP12}Detail/*")]:
        if typed := classes.get(str(detail.tag)):
            with suppress(Misfit):  # A detail that does not fit must not hide the reason.
                fault = decode(typed, detail, encoded=encoded)
    code = element.findtext("faultcode") or element.findtext(f"{_SOAP12}Code/{_SOAP12}Value")
    reason = element.findtext("faultstring") or element.findtext(f"{_SOAP12}Reason/{_SOAP12}Text")
    fault.fault_code, fault.fault_string = (code or "").strip().rpartition(":")[2], reason or ""
    if marked := re.search(r" \[request (\w+)\]$", fault.fault_string):
        fault.fault_string, fault.request_id = fault.fault_string[: marked.start()], marked[1]
    return fault


def find_reply(body: AnyXml, expected: Element | None) -> AnyXml:
    if expected is None:
        return _only(body[:1], body, "a reply")
    found = body.findall(tag_of(expected))
    if not found and len(body) and local_name(body[0].tag) == expected.name:
        raise wrong_namespace(body[0], tag_of(expected))
    return _only(found, body, f"<{expected.name}>")


def find_rpc_reply(body: AnyXml, request: Element) -> AnyXml:
    """The rpc style lets the server choose the namespace and, within reason, the name."""
    found = [each for each in body if _answers(each, request) or _is_named_as(each, request)]
    # .NET names a value that is referred to after its type, which may well be Result.
    roots = [each for each in found if "id" not in each.attrib]
    return _only(roots or found[:1], body, f"<{request.name}Response>")


def _only(found: Sequence[AnyXml], body: AnyXml, title: str) -> AnyXml:
    if len(found) > 1:
        raise Misfit(found[1], "comes more often than the schema allows")
    if found:
        return found[0]
    if len(body) == 0:
        raise Misfit(body, f"lacks {title}")
    raise Misfit(body[0], f"came in place of {title}")


def check_void(body: AnyXml, request: Element | None) -> None:
    """A call that has no result may be acknowledged by an element that is named after it."""
    for element in body:
        if request and (_answers(element, request) or _is_named_as(element, request)):
            continue
        name = local_name(element.tag)
        # In the document style, the request's element need not have the operation's name.
        if len(element) or element.text or not name.endswith("Response") or _TROUBLE.search(name):
            raise Misfit(element, "came, where the WSDL has no reply")


def name_result(reply: AnyXml, cls: type, request: Element) -> None:
    """In an encoded reply the return value comes first, and its name is the server's to choose."""
    etree.strip_elements(reply, _RPC12_RESULT)
    tags = [field.tag for field in plan_of(cls).fields]
    names = [local_name(part.tag) for part in reply]
    if not (_answers(reply, request) and tags and names):
        return
    if local_name(tags[0]) not in names and names[0] not in map(local_name, tags):
        for part in reply.findall(str(reply[0].tag)):
            part.tag = tags[0]


def _answers(reply: AnyXml, request: Element) -> bool:
    operation = re.escape(request.name.removesuffix("Request"))
    pattern = rf"({operation}(Request)?[_.-]?)?(Response|Resp|Result|Reply|Return|Output|Out)"
    return bool(re.fullmatch(pattern, local_name(reply.tag), re.IGNORECASE))


def _is_named_as(reply: AnyXml, request: Element) -> bool:
    """Some servers answer so. But it may be an echo, so its first part is not taken on trust."""
    return local_name(reply.tag) == request.name
