"""The Lexer service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.lexer.operations import scanning

SERVICE = wrapped_service(
    "Lexer",
    "Cuts a text into tokens, by your rules or a built-in language's.",
    scanning.tokenize,
    scanning.build_scanner,
)
