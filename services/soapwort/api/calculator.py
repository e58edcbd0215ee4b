"""The Calculator service."""

from soapwort.operations.calculator import evaluating, trees
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Calculator",
    "Computes with numbers of any length, and parses and prints arithmetic expressions.",
    evaluating.evaluate,
    trees.parse,
    trees.format,
)
