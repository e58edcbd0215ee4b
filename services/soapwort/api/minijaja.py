"""The MiniJaJa service."""

from soapwort.operations import minijaja
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "MiniJaJa",
    "Checks and runs programs in MiniJaJa, a small teaching language like Java.",
    minijaja.check,
    minijaja.run,
)
