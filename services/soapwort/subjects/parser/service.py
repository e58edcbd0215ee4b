"""The Parser service."""

from soapwort.contract.service import service
from soapwort.subjects.parser.operations import (
    ambiguity,
    analysing,
    checking,
    classifying,
    comparing,
    grading,
    parsing,
    tables,
    transforming,
)

SERVICE = service(
    "Parser",
    "Analyses context-free grammars, builds their LL and LR tables, and parses with them.",
    analysing.analyze,
    classifying.classify,
    transforming.transform,
    tables.build_table,
    parsing.parse,
    ambiguity.find_ambiguity,
    comparing.compare,
    grading.grade,
    checking.check_sets,
    checking.check_table,
)
