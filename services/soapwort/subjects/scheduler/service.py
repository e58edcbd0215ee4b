"""The Scheduler service."""

from soapwort.contract.service import service
from soapwort.subjects.scheduler.operations import scheduling

SERVICE = service(
    "Scheduler", "Schedules processes on one processor, and draws the chart.", scheduling.schedule
)
