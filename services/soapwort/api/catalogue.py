"""The compiler services. Routes, WSDLs, stubs and registry entries all follow from this list."""

from soapwort.api import automata, lexer, minijaja, parser

SERVICES = (
    automata.SERVICE,
    lexer.SERVICE,
    minijaja.SERVICE,
    parser.SERVICE,
)
