"""The guards on what zeep is given to read: how many documents, how large, and from where."""

from pathlib import Path, PurePosixPath
from urllib.parse import urljoin, urlsplit

from lxml import etree
from zeep import Settings
from zeep.exceptions import XMLSyntaxError
from zeep.loader import parse_xml

from soapwort_client.fetching import Fetcher, beside, is_url
from soapwort_client.generator.description import GenerationError
from soapwort_client.generator.nodes import SOAP_ENCODINGS, WSDL, XML, XS, Node

MAX_DOCUMENTS = 500

# zeep itself fetches nothing. It expands no entity either, so a document may declare some.
SETTINGS = Settings(forbid_external=True, forbid_entities=False)

# The generator knows what these define, so it does not fetch them.
_BUILT_IN = (XML, XS, WSDL, *SOAP_ENCODINGS)
_DEFINITIONS = f"{{{WSDL}}}definitions"
_SCHEMA = f"{{{XS}}}schema"
_WSDL2 = "{http://www.w3.org/ns/wsdl}description"


class Loader:
    """Each document is read once, however it is reached."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._documents: dict[str, Node] = {}
        self._fetcher = fetcher

    def wsdl(self, location: str) -> Node:
        try:
            location = self._fetcher.admit(location)
        except ValueError as error:
            raise GenerationError(str(error)) from None
        lacks_query = is_url(location) and "?" not in location and not location.endswith("wsdl")
        hint = " (is ?wsdl missing?)" if lacks_query else ""
        try:
            root = self._document(location)
        except GenerationError as error:
            raise GenerationError(f"{error}{hint}") from error
        if root.element.tag == _WSDL2:
            raise root.unsupported("WSDL 2.0")
        if root.element.tag != _DEFINITIONS:
            raise GenerationError(f"{location} is not a WSDL: it starts with <{root.kind}>{hint}")
        return root

    def follow(self, link: Node) -> Node | None:
        """The document that an import or an include names, if there is one to read."""
        target = link.get("schemaLocation") or link.get("location")
        if not target or link.get("namespace") in _BUILT_IN:
            return None
        wanted = link.namespace if link.kind == "include" else link.get("namespace")
        try:
            if is_url(link.location):
                target = urljoin(link.location, target)
            if not target.startswith("file:"):
                target = self._fetcher.admit(target)
            found = self._local_copy(link, target, wanted) or self._document(_resolve(link, target))
        except (GenerationError, ValueError) as error:
            hint = ""
            if is_url(target) and not is_url(link.location):
                hint = " (a copy under the same file name, beside this file, would be used instead)"
            raise link.error(f"{error}{hint}") from error
        if found.element.tag not in (_DEFINITIONS, _SCHEMA):
            raise link.error(f"{found.location} is neither a WSDL nor a schema")
        if link.kind == "include":
            return Node(found.element, found.location, found.namespace or wanted)
        return found

    def _local_copy(self, link: Node, target: str, namespace: str) -> Node | None:
        """The file beside the importer that has the URL's file name and the right namespace."""
        if is_url(link.location) or not is_url(target):
            return None
        path = Path(link.location).parent / PurePosixPath(urlsplit(target).path).name
        if not path.is_file() or path.samefile(link.location):
            return None
        copy = self._document(str(path))
        adopted = link.kind == "include" and not copy.namespace
        return copy if copy.namespace == namespace or adopted else None

    def _document(self, location: str) -> Node:
        key = location if is_url(location) else str(Path(location).resolve())
        if key not in self._documents:
            if len(self._documents) == MAX_DOCUMENTS:
                raise GenerationError(f"there are more than {MAX_DOCUMENTS} documents to read")
            self._documents[key] = self._read(location)
        return self._documents[key]

    def _read(self, location: str) -> Node:
        try:
            data, location = self._fetcher.read(location)
            root = parse_xml(data, transport=None, settings=SETTINGS)  # type: ignore[arg-type]
        except XMLSyntaxError as error:
            raise GenerationError(f"cannot read {location} as XML: {error.__context__}") from error
        except ValueError as error:
            raise GenerationError(str(error)) from error
        # zeep takes every child for an element.
        etree.strip_elements(root, etree.ProcessingInstruction, etree.Entity, with_tail=False)
        return Node(root, location, root.get("targetNamespace", "").strip())


def _resolve(link: Node, target: str) -> str:
    if is_url(target):
        return target
    if is_url(link.location):
        raise GenerationError(f"a document from the network may not import the file {target}")
    return beside(link.location, target)
