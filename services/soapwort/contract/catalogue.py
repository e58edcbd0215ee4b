"""The compiler services. Routes, schemas, commands and registry entries follow from this list.

It names them without importing them, so that a command loads only the service that it uses.
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from soapwort.contract.service import Service


class Subject(NamedTuple):
    summary: str  # Its line in `--help`.
    # Those of its files, separated by spaces, so that a mistyped file name is not read as a text.
    suffixes: str = ""


# By the folder in `subjects`, which is the service's name in lower case, and its command.
SUBJECTS = {
    "automata": Subject(
        "Convert, compare and grade regexes, finite automata and transducers.",
        "fa mealy moore re regex rg",
    ),
    "calculator": Subject("Compute with big numbers; parse and print expressions.", "bc"),
    "exercises": Subject("Mark tables, derivations, traces and proofs that were done by hand."),
    "graph": Subject(
        "Search and order a graph; find components and paths; test planarity.",
        "dot graph graphml gv",
    ),
    "lexer": Subject("Cut a text into tokens; compare and grade lexers.", "flex l lex"),
    "minijaja": Subject("Check, run, compile, debug and grade MiniJaJa programs.", "jjc mjj"),
    "parser": Subject("Analyse grammars, build LL and LR tables, and parse.", "bnf ebnf y"),
    "petri": Subject("Fire, analyse and draw Petri nets.", "net petri pnml"),
    "pushdown": Subject("Run, convert, compare and grade pushdown automata.", "oa pda"),
    "quilt": Subject("Run a Quilt program, and draw its quilt.", "quilt"),
    "scheduler": Subject("Schedule processes, and draw the Gantt chart."),
    "semaphores": Subject("Check tasks for deadlock and mutual exclusion.", "sem"),
    "statemachine": Subject("Simulate, check and draw UML state machines.", "ump"),
    "turing": Subject("Run, trace, compare and grade Turing machines.", "tm words"),
}
# It is no subject, but builds on all of them.
ASSIGNMENT = "assignment"
ASSIGNMENTS_VARIABLE = "SOAPWORT_ASSIGNMENTS"  # The folder of the sheets that it offers.
SERVICES = SUBJECTS | {ASSIGNMENT: Subject("Check, serve, grade and export a sheet of questions.")}

_GENERAL_SUFFIXES = "csv|jff|json|md|out|tsv|txt|xml"
_OWN_SUFFIXES = [suffix for subject in SUBJECTS.values() for suffix in subject.suffixes.split()]
_SUFFIXES = "|".join([_GENERAL_SUFFIXES, *_OWN_SUFFIXES])
DRIVE = r"(?:[A-Za-z]:/)?"
# No sign that is special in a regex, but for the dot and the "(1)" that browsers add to a copy.
FILE_NAME = re.compile(rf"{DRIVE}[\w./~ -]*(\w|\w \(\d+\))\.({_SUFFIXES})", re.IGNORECASE)


def load_service(name: str) -> "Service":
    package = "assignments" if name == ASSIGNMENT else f"subjects.{name}"
    service: Service = import_module(f"soapwort.{package}.service").SERVICE
    if service.name.lower() != name:
        raise ValueError(f"the folder of {service.name} must be called {service.name.lower()}")
    return service


def all_services() -> tuple["Service", ...]:
    return tuple(map(load_service, SERVICES))
