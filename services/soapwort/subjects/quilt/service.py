"""The Quilt service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.quilt.operations import evaluating

SERVICE = wrapped_service(
    "Quilt",
    "Runs programs in Quilt, a small functional language, and draws their quilts.",
    evaluating.evaluate,
)
