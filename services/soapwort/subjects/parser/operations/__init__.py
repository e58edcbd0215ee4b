"""The operations of the Parser service."""
