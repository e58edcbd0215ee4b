"""The error for XML that is not what a record's schema says."""

from itertools import islice

from soapwort_client.codec.places import AnyXml

_SHOWN_ANCESTORS = 2


class Misfit(Exception):
    def __init__(self, element: AnyXml, problem: str) -> None:
        ancestors = [each for each in element.iterancestors() if not _is_frame(each)]
        path = [element, *islice(ancestors, _SHOWN_ANCESTORS)]
        super().__init__(f"{' in '.join(f'<{local_name(each.tag)}>' for each in path)} {problem}")


def local_name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def namespace_of(tag: object) -> str:
    return str(tag).rpartition("}")[0].removeprefix("{")


def wrong_namespace(element: AnyXml, wanted: str) -> Misfit:
    found, expected = (namespace_of(tag) or "none" for tag in (element.tag, wanted))
    return Misfit(element, f"has the namespace {found}, where the WSDL has {expected}")


def _is_frame(element: AnyXml) -> bool:
    return local_name(element.tag) in ("Envelope", "Body")
