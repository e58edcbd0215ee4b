"""The Calculator service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.calculator.operations import evaluating, trees

SERVICE = wrapped_service(
    "Calculator",
    "Computes with numbers of any length, and parses and prints arithmetic expressions.",
    evaluating.evaluate,
    trees.parse,
    trees.format,
)
