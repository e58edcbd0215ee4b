"""The compiler services. Routes, WSDLs, stubs, commands and registry entries follow from this list.

It names them without importing them, so that a command loads only the service that it uses.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from soapwort.contract.service import Service

# Each service's folder in `subjects`, which is also its command, and its line in `--help`.
SUMMARIES = {
    "automata": "Convert, compare and grade regexes and finite automata.",
    "calculator": "Compute with big numbers; parse and print expressions.",
    "graph": "Search and order a graph; find components and paths; test planarity.",
    "lexer": "Cut a text into tokens.",
    "minijaja": "Check, run, compile, debug and grade MiniJaJa programs.",
    "parser": "Analyse grammars, build LL and LR tables, and parse.",
    "petri": "Fire, analyse and draw Petri nets.",
    "pushdown": "Run, convert and draw pushdown automata.",
    "quilt": "Run a Quilt program, and draw its quilt.",
    "scheduler": "Schedule processes, and draw the Gantt chart.",
    "semaphores": "Check tasks for deadlock and mutual exclusion.",
    "statemachine": "Simulate, check and draw UML state machines.",
}


def load_service(name: str) -> "Service":
    service: Service = import_module(f"soapwort.subjects.{name}.service").SERVICE
    return service


def all_services() -> tuple["Service", ...]:
    return tuple(map(load_service, SUMMARIES))
