"""The Lexer service: scanners made from rules."""
