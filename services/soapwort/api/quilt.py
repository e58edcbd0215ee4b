"""The Quilt service."""

from soapwort.operations.quilt import evaluating
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "Quilt",
    "Runs programs in Quilt, a small functional language, and draws their quilts.",
    evaluating.evaluate,
)
