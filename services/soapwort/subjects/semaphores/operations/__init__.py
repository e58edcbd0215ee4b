"""The operations of the Semaphores service."""
