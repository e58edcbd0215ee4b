"""The Parser service."""

from soapwort.operations import grammars, parser, tables
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Parser",
    "Analyses context-free grammars, builds their LL and LR tables, and parses with them.",
    grammars.analyze,
    tables.build_table,
    parser.parse,
)
