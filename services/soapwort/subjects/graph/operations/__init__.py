"""The operations of the Graph service."""
