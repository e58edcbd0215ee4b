"""The Semaphores service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.semaphores.operations import checking

SERVICE = wrapped_service(
    "Semaphores", "Checks tasks for deadlock and for mutual exclusion.", checking.check
)
