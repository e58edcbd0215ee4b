"""The operations of the Pushdown service."""
