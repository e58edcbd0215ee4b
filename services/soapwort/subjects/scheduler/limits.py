"""This subject's own limits."""

from soapwort.base.budget import Limit

SCHEDULE_SLICES = Limit("scheduleSlices", 200_000, "the schedule has more than {} slices")
