"""The Quilt service."""

from soapwort.contract.service import service
from soapwort.subjects.quilt.operations import evaluating

SERVICE = service(
    "Quilt",
    "Runs programs in Quilt, a small functional language, and draws their quilts.",
    evaluating.evaluate,
)
