"""The Scheduler service."""

from soapwort.operations.scheduler import scheduling
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Scheduler", "Schedules processes on one processor, and draws the chart.", scheduling.schedule
)
