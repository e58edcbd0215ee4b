"""Context-free grammars, and their parsers."""
