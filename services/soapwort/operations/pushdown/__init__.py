"""The Pushdown service's operations."""
