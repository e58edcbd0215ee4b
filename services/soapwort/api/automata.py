"""The Automata service."""

from soapwort.operations import automata
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Automata",
    "Turns regexes into finite automata, and tells which words they accept.",
    automata.convert,
    automata.match_words,
)
