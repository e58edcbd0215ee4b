"""The operations of the Calculator service."""
