"""Turn an MTOM reply into the plain envelope that it stands for, with its parts in base64."""

import base64
import re
from email.message import Message
from email.parser import BytesParser
from email.utils import collapse_rfc2231_value
from urllib.parse import unquote

from lxml import etree

from soapwort_client.codec.decoder import parse
from soapwort_client.codec.misfits import Misfit
from soapwort_client.codec.places import AnyXml

_INCLUDE = "{http://www.w3.org/2004/08/xop/include}Include"
_ENCODING = "Content-Transfer-Encoding"
_ENCODINGS = ("binary", "8bit", "7bit", "base64", "quoted-printable")
# A small reply could otherwise fill the memory, by naming one part again and again.
_MAX_GROWTH = 100


def unpacked(body: bytes, content_type: str) -> bytes:
    """Raises ValueError or Misfit if the parts and the envelope do not agree."""
    header = Message()
    header["Content-Type"] = content_type
    if header.get_content_type() != "multipart/related":
        return body
    parts = _parts(body, header.get_boundary(""))
    start = _bare(collapse_rfc2231_value(header.get_param("start", "")))
    root = parts.pop(start if start in parts else next(iter(parts)))
    try:
        envelope = parse(root)
    except etree.XMLSyntaxError:
        return root
    _put_in_place(parts, envelope, room=_MAX_GROWTH * len(body))
    return etree.tostring(envelope.getroottree(), encoding="utf-8")


def _parts(body: bytes, boundary: str) -> dict[str, bytes]:
    """By their ids. The email package would take an attached mail apart, and not give it back."""
    line = rb"(?:\A|\r?\n)--" + re.escape(boundary.encode())
    content, *after = re.split(line + b"--", body, maxsplit=1)
    _, *texts = re.split(line + rb"[ \t]*\r?\n", content)
    if not (after and texts):
        raise ValueError("its MIME parts are cut short, or lack their boundary")
    parts = {}
    for number, text in enumerate(texts, 1):
        part = BytesParser().parsebytes(text, headersonly=True)
        name = _bare(str(part.get("Content-ID", number)))
        if name in parts:
            raise ValueError(f"two of its attachments have the id {name!r}")
        parts[name] = _content(part, name)
    return parts


def _content(part: Message, name: str) -> bytes:
    """The email package hands back whatever it cannot decode, as if it were the content."""
    encoding = str(part.get(_ENCODING, "binary")).strip().lower()
    del part[_ENCODING]
    part[_ENCODING] = encoding
    part.defects.clear()
    content = part.get_payload(decode=True)
    if encoding not in _ENCODINGS or part.defects or not isinstance(content, bytes):
        raise ValueError(f"its attachment {name!r} cannot be read as {encoding}")
    return content


def _put_in_place(parts: dict[str, bytes], envelope: AnyXml, room: int) -> None:
    unused = dict.fromkeys(parts)
    for link in list(envelope.iterfind(".//*[@href]")):
        reference, parent = link.get("href", ""), link.getparent()
        if parent is None or link.tag != _INCLUDE:
            continue
        name = reference.removeprefix("cid:")
        name = name if name in parts else unquote(name)
        if name not in parts:
            raise Misfit(parent, f"refers to the attachment {reference}, which did not come")
        room -= len(parts[name])
        if room < 0:
            raise Misfit(parent, "refers to an attachment too many times")
        parent.remove(link)
        parent.text = base64.b64encode(parts[name]).decode()
        unused.pop(name, None)
    for name in unused:
        raise ValueError(f"no element includes its attachment {name!r}, which would be lost")


def _bare(content_id: str) -> str:
    return content_id.strip().removeprefix("<").removesuffix(">")
