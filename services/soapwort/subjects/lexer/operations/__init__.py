"""The operations of the Lexer service."""
