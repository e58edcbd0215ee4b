"""The Lexer service."""

from soapwort.contract.service import service
from soapwort.subjects.lexer.operations import scanning

SERVICE = service(
    "Lexer",
    "Cuts a text into tokens, by your rules or a built-in language's.",
    scanning.tokenize,
    scanning.build_scanner,
)
