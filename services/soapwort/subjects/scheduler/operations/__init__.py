"""The operations of the Scheduler service."""
