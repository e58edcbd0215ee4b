"""What tools add to PNML. Whatever is not known to leave the firing rule alone is refused by name.

Rates alone are harmless: an enabled transition with any rate above 0 may be the next to fire.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from lxml.etree import _Element

from soapwort.base.diagnostics import quoted
from soapwort.base.errors import InvalidInput
from soapwort.text.xml_files import XmlFile

_REMARKS = {"name", "graphics", "toolspecific", "description", "documentation", "comment", "label"}
_CONTENTS = {"place", "transition", "arc", "page", "referencePlace", "referenceTransition"}
# PIPE's colours, notes, constants and groups of states, and ProM's goals.
_HARMLESS = {"token", "tokenclass", "labels", "note", "definition", "stategroup", "finalmarkings"}
_CHILDREN = {
    "net": _CONTENTS | _HARMLESS,
    "page": _CONTENTS | _HARMLESS,
    "place": {"initialMarking", "capacity", "finalMarking"},
    "transition": {"orientation", "rate", "timed", "infiniteServer", "priority"},
    "arc": {"inscription", "type", "arctype", "arcpath", "tagged"},
    "referencePlace": set(),
    "referenceTransition": set(),
}
_ATTRIBUTES = {"id", "name", "label", "ref", "source", "target", "x", "y", "invisible"}
_FEATURES = {
    "hlinitialMarking": "a coloured net",
    "hlinscription": "a coloured net",
    "declaration": "a coloured net",
    "condition": "a transition's guard",
    "delay": "a time Petri net",
    "net": "a subprocess",
}
_CHANGES_FIRING = re.compile(r"inhibit|reset|capacity|guard|arctype", re.IGNORECASE)
_PLAIN = {"", "normal", "regular"}
_OFF = {"0", "false", "normal", "regular"}
_MAY_BE_ZERO = re.compile(r"^[0.]++$|^-|#")
_HINT = "only place/transition nets are read: remove it to ask about the net without it"


def tag_of(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]


def value_of(element: _Element) -> str:
    inner = element.findtext(".//{*}text") or element.findtext(".//{*}value")
    return " ".join((inner or element.get("value") or element.text or "").split())


def refuse_extensions(file: XmlFile, elements: Sequence[_Element]) -> None:
    """`elements` are a net and its contents."""
    for element in elements:
        if tag_of(element) in _CHILDREN:
            for what, at in _extensions(element):
                raise _unsupported(file, f"{what} is not supported", at)
    transitions = [each for each in elements if tag_of(each) == "transition"]
    ranks = [(each, _is_timed(each), _priority(each)) for each in transitions]
    for (_, was_timed, last_priority), (each, timed, priority) in pairwise(ranks):
        if timed != was_timed:
            message = "a mix of timed and immediate transitions is not supported"
            raise _unsupported(file, message, each, "make all of them timed, or all immediate")
        if priority != last_priority:
            message = "transitions with unequal priorities are not supported"
            raise _unsupported(file, message, each, "give all of them one priority")


def _extensions(element: _Element) -> Iterator[tuple[str, _Element]]:
    kind = tag_of(element)
    for name, value in element.items():
        if (kind, name) == ("arc", "type"):
            if value.lower() not in _PLAIN:
                yield f"an arc of the type {quoted(value)}", element
        elif kind not in ("net", "page") and name not in _ATTRIBUTES:
            yield f"the attribute {quoted(name)} of <{kind}>", element
    for child in element:
        tag = tag_of(child)
        if tag not in _CHILDREN[kind] and tag not in _REMARKS:
            yield _FEATURES.get(tag, f"the element {quoted(tag)} in <{kind}>"), child
        elif tag in ("type", "arctype") and value_of(child).lower() not in _PLAIN:
            yield f"an arc of the type {quoted(value_of(child))}", element
        elif tag == "rate" and _MAY_BE_ZERO.search(value_of(child)):
            yield f"the rate {quoted(value_of(child))}, which may stop its transition,", child
        elif tag == "toolspecific":
            yield from _tool_extensions(child)


def _tool_extensions(toolspecific: _Element) -> Iterator[tuple[str, _Element]]:
    for each in toolspecific.iterdescendants():
        tag = tag_of(each)
        if _CHANGES_FIRING.search(tag) and value_of(each).lower() not in _OFF:
            yield f"a tool's own {quoted(tag)}", each
        elif each.get("key") == "distributionType" and each.text in ("DETERMINISTIC", "UNIFORM"):
            yield "a delay with bounds", each


def _is_timed(transition: _Element) -> bool:
    """As PIPE says it, or ProM."""
    timed = transition.find("{*}timed")
    if timed is not None:
        return value_of(timed).lower() == "true"
    return transition.findtext(".//*[@key='distributionType']") not in (None, "IMMEDIATE")


def _priority(transition: _Element) -> str:
    for path in (".//{*}priority", ".//*[@key='priority']"):
        if (priority := transition.find(path)) is not None:
            return value_of(priority)
    return "1"


def _unsupported(file: XmlFile, message: str, at: _Element, hint: str = _HINT) -> InvalidInput:
    return file.invalid("pnml-unsupported", message, at, hint)
