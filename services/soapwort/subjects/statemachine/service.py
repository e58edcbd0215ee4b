"""The StateMachine service."""

from soapwort.soap.service import wrapped_service
from soapwort.subjects.statemachine.operations import checking, exporting, simulating

SERVICE = wrapped_service(
    "StateMachine",
    "Simulates, checks and draws UML state machines that are written in Umple.",
    simulating.simulate,
    checking.check,
    exporting.export,
)
