"""The StateMachine service."""

from soapwort.operations.statemachine import checking, exporting, simulating
from soapwort.soap.service import wrapped_service

SERVICE = wrapped_service(
    "StateMachine",
    "Simulates, checks and draws UML state machines that are written in Umple.",
    simulating.simulate,
    checking.check,
    exporting.export,
)
