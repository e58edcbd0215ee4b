"""The Parser service."""

from soapwort.operations.parser import analysing, parsing, tables
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Parser",
    "Analyses context-free grammars, builds their LL and LR tables, and parses with them.",
    analysing.analyze,
    tables.build_table,
    parsing.parse,
)
