"""The Calculator service."""

from soapwort.contract.service import service
from soapwort.subjects.calculator.operations import evaluating, trees

SERVICE = service(
    "Calculator",
    "Computes with numbers of any length, and parses and prints arithmetic expressions.",
    evaluating.evaluate,
    trees.parse,
    trees.format,
)
