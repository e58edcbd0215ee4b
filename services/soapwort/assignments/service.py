"""The Assignment service."""

from soapwort.assignments import practice
from soapwort.contract.service import service

SERVICE = service(
    "Assignment",
    "Offers a teacher's sheets for practice, and marks answers without giving the models away.",
    practice.list_sheets,
    practice.show,
    practice.answer,
)
