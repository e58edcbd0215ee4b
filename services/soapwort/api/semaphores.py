"""The Semaphores service."""

from soapwort.operations.semaphores import checking
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Semaphores", "Checks tasks for deadlock and for mutual exclusion.", checking.check
)
