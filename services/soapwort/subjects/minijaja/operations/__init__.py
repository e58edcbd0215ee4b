"""The operations of the MiniJaJa service."""
