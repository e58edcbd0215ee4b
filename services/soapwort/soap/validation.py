"""Check messages against the schemas in a WSDL."""

from typing import Any

from lxml import etree
from lxml.etree import _Element

from soapwort.base.errors import invalid
from soapwort.soap.envelope import shortened
from soapwort.soap.labels import remove_labels
from soapwort.soap.wsdl import XML, XML_XSD, XS, schemas

_LONG_TEXT = 20_000
_PLAIN = bytes.maketrans(b"<>&\r", b"???\n")


class Validator:
    def __init__(self, wsdl: _Element) -> None:
        self._schema = _compile(wsdl)

    def check(self, payload: _Element) -> None:
        if self._problem(payload) is None:
            return
        remove_labels(payload)
        if problem := self._problem(payload):
            raise invalid("schema", f"the request does not fit the WSDL: {shortened(problem)}")

    def _problem(self, payload: _Element) -> str | None:
        """Validate by parsing again, with a parser of this call's own.

        `XMLSchema.validate` takes time quadratic in the number of errors, and it has one log for
        all threads, from which a caller could be quoted another's text.
        """
        parser = etree.XMLParser(schema=self._schema, huge_tree=True)
        try:
            etree.fromstring(_written(payload), parser)
        except etree.XMLSyntaxError as error:
            return error.msg
        return None


def _written(payload: _Element) -> bytes:
    """The payload, with a plain stand-in for each long text.

    The validator gets a text in pieces, cut at each `&lt;`, `&#13;` or letter beyond ASCII, and
    joins them in quadratic time. The stand-in has the same length and blanks, so it fits the same
    types.
    """
    data = etree.tostring(payload, encoding="utf-8", with_tail=False)
    if len(data) < _LONG_TEXT or (data.isascii() and b"&" not in data):
        return data
    long = payload.xpath(f".//*[string-length(text()) >= {_LONG_TEXT}]")
    texts = [element.text or "" for element in long]
    for element, text in zip(long, texts, strict=True):
        element.text = text.encode("ascii", "replace").translate(_PLAIN)
    data = etree.tostring(payload, encoding="utf-8", with_tail=False)
    for element, text in zip(long, texts, strict=True):
        element.text = text
    return data


class _InlineSchemas(etree.Resolver):
    def __init__(self, texts: dict[str, bytes]) -> None:
        super().__init__()
        self.texts = texts

    def resolve(self, url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string(self.texts[url or ""], context)


def _compile(wsdl: _Element) -> etree.XMLSchema:
    """libxml2 finds an import only by its location, so each is given one that we resolve."""
    texts = {f"inline:{XML}": XML_XSD}
    for inline in schemas(wsdl):
        schema = etree.fromstring(etree.tostring(inline))
        for imported in schema.iterfind(f"{{{XS}}}import"):
            imported.set("schemaLocation", f"inline:{imported.get('namespace')}")
        texts[f"inline:{schema.get('targetNamespace')}"] = etree.tostring(schema)
    parser = etree.XMLParser(no_network=True)
    parser.resolvers.add(_InlineSchemas(texts))
    return etree.XMLSchema(etree.fromstring(texts[f"inline:{wsdl.get('targetNamespace')}"], parser))
