"""The operations of the Petri service."""
