"""The operations of the Quilt service."""
