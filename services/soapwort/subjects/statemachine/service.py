"""The StateMachine service."""

from soapwort.contract.service import service
from soapwort.subjects.statemachine.operations import checking, exporting, simulating

SERVICE = service(
    "StateMachine",
    "Simulates, checks and draws UML state machines that are written in Umple.",
    simulating.simulate,
    checking.check,
    exporting.export,
)
