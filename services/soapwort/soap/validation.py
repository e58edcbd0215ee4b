"""Check messages against the schemas in a WSDL."""

from typing import Any

from lxml import etree
from lxml.etree import _Element

from soapwort.base.errors import invalid
from soapwort.soap.envelope import shortened
from soapwort.soap.labels import remove_labels
from soapwort.soap.wsdl import XML, XML_XSD, XS, schemas

_LONG_TEXT = 20_000  # Far above any length that a schema of ours sets.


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
    """A long text becomes CDATA, which the validator takes in one piece.

    Otherwise each `&lt;` or `&#13;` starts a piece, and it joins them in quadratic time.
    """
    data = etree.tostring(payload, encoding="utf-8", with_tail=False)
    if len(data) < _LONG_TEXT:
        return data
    for element in payload.xpath(f".//*[string-length(text()) >= {_LONG_TEXT}]"):
        if element.text and not element.text.isspace():
            element.text = etree.CDATA(element.text)
    return etree.tostring(payload, encoding="utf-8", with_tail=False)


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
