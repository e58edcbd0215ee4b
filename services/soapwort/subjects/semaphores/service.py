"""The Semaphores service."""

from soapwort.contract.service import service
from soapwort.subjects.semaphores.operations import checking

SERVICE = service(
    "Semaphores", "Checks tasks for deadlock and for mutual exclusion.", checking.check
)
