"""The Scheduler service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.scheduler.operations import scheduling

SERVICE = wrapped_service(
    "Scheduler", "Schedules processes on one processor, and draws the chart.", scheduling.schedule
)
