"""The analyser of the OA language: a pushdown automaton whose arcs are lines of List units.

docs/subjects/pushdown.md gives the grammar. The stack holds the open braces. What a name is used as
shows only at the next lexeme, so Lex keeps the name until then, and a List for that use checks it
against the identifier table. After a syntax error only braces are followed, up to the next line
that starts outside every capsule.

Cost: a bounded number of millicommands for each lexeme, however deep the capsules nest.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Bus, Program
from soapwort.subjects.pushdown.algorithms.dataflow.bus import Millicommand as Mk
from soapwort.subjects.pushdown.algorithms.dataflow.lists import (
    BranchList,
    Lexeme,
    StackList,
    TableList,
)
from soapwort.subjects.pushdown.algorithms.dataflow.log import Log
from soapwort.subjects.pushdown.algorithms.dataflow.scanning import Lex, StrGen

# The table turns the kind `name` into one of these once the name is declared.
_DECLARED = ("attribute", "unit", "variable", "capsule")
_NAMES = ("name", *_DECLARED)
# An invalid lexeme is reported already, and is most often a mistyped constant.
_NUMBERS = ("integer", "real", "invalid")
_CONSTANTS = (*_NUMBERS, "string", "boolean")
_JOINS = ("=", "#")

_KEEP = Mk("Lex", "Keep")
_AGAIN = Mk("Lex", "LastLexemaToReceiver")


@dataclass(frozen=True, slots=True)
class Analysis:
    valid: bool
    lexemes: tuple[Lexeme, ...]
    identifiers: tuple[Lexeme, ...]
    diagnostics: tuple[Diagnostic, ...]


def analyze(source: Source, bus: Bus) -> Analysis:
    """Check an OA program on `bus`."""
    lex, table, log = Lex(), TableList("MnemoTable"), Log(source)
    at_end = (Mk("Lex", "End"), Mk("Stack", "EachOutMk", Mk("Log", "Unclosed")))
    bus.connect(StrGen(source.text, at_end), lex, table, StackList("Stack"), log)
    bus.connect(*_statements(), *_capsules(), *_loads(), *_uses(), _skipping())
    bus.run((_go("Top"), Mk("StrGen", "Next")))
    identifiers = tuple(table.lines.values())
    return Analysis(not log.errors, tuple(lex.lexemes), identifiers, log.diagnostics())


def _statements() -> Iterator[BranchList]:
    """The states outside every capsule."""
    yield _state(
        "Top",
        "a name or '{'",
        {
            _NAMES: (_KEEP, _go("TopName")),
            "{": _open("Top"),
            "}": (_report("Top", "Unmatched"),),
            "end": (),
        },
    )
    yield _state(
        "TopName",
        "'=', '#', '*', '.' or '{'",
        {
            "=": (_go("Initial"),),
            "#": (_use("AsAttribute"), _go("TopLoad")),
            "*": (_use("NewAttribute"), _go("Number")),
            ".": (_use("AsUnit"), _go("TopDot")),
            "{": (_use("NewCapsule"), *_open("TopName")),
        },
    )
    yield _state("Number", "a number", {_NUMBERS: (_go("Top"),)})
    as_variable = (_use("NewVariable"), _go("TopLoad"), _AGAIN)
    yield BranchList("Initial", {"{": (_use("NewCapsule"), *_open("Initial"))}, as_variable)
    yield _state("TopDot", "a millicommand's name", {_NAMES: (_go("TopCommand"),)})
    yield BranchList("TopCommand", dict.fromkeys(_JOINS, (_go("TopLoad"),)), (_go("Top"), _AGAIN))


def _capsules() -> Iterator[BranchList]:
    """The states between braces."""
    yield _state("Opened", "a name", {_NAMES: (_KEEP, _go("PairName"))})
    yield _state(
        "PairName",
        "'=', '#' or '.'",
        {_JOINS: (_use("AsAttribute"), _go("PairLoad")), ".": (_use("AsUnit"), _go("Dot"))},
    )
    yield _state("Dot", "a millicommand's name", {_NAMES: (_go("Command"),)})
    yield BranchList("Command", dict.fromkeys(_JOINS, (_go("Load"),)), (_go("Inside"), _AGAIN))
    yield _state(
        "Inside",
        "a name or '}'",
        {
            _NAMES: (_KEEP, _go("PairName")),
            "#": (_go("Load"),),
            "}": (Mk("Stack", "LastPop", 1), Mk("Stack", "EmptyProgExec", (_go("Top"),))),
            "end": (),  # The stack is not empty, and that is the error.
        },
    )


def _loads() -> Iterator[BranchList]:
    """Two states for each place where a load may stand: before it, and after an undeclared name.

    After a declared name, a brace starts a new statement, which it cannot do inside a capsule.
    """
    named_again = {"{": (_use("NewCapsule"), *_open("KnownLoad"))}
    yield BranchList("KnownLoad", named_again, (_go("Inside"), _AGAIN))
    for state, after, after_declared, complaint in (
        ("TopLoad", "Top", "Top", "Undeclared"),
        ("Load", "Inside", "KnownLoad", "Undeclared"),
        ("PairLoad", "Inside", "KnownLoad", "BareWord"),
    ):
        named = f"{state}Name"
        wrong_kind = (_expect("a variable or a capsule"), _report(state, "WrongKind"), _go(after))
        yield _state(
            state,
            "a constant, a name or '{'",
            {
                _CONSTANTS: (_go(after),),
                ("variable", "capsule"): (_KEEP, _go(after_declared)),
                ("attribute", "unit"): wrong_kind,
                "name": (_KEEP, _go(named)),
                "{": _open(state),
            },
        )
        unknown = (Mk("Lex", "KeptOutMk", Mk("Log", complaint)), _go(after), _AGAIN)
        yield BranchList(named, {"{": (_use("NewCapsule"), *_open(named))}, unknown)


def _uses() -> Iterator[BranchList]:
    """The Lists that check a name. Attributes and units are declared by their first use."""
    for kind in ("attribute", "variable", "capsule"):
        new = f"New{kind.title()}"
        yield BranchList(new, {"name": _declare(new, kind)}, (_report(new, "Redeclared"),))
    for kind, expected in (("attribute", "an attribute"), ("unit", "a unit")):
        use = f"As{kind.title()}"
        wrong_kind = (_expect(expected), _report(use, "WrongKind"))
        yield BranchList(use, {"name": _declare(use, kind), kind: ()}, wrong_kind)


def _skipping() -> BranchList:
    close = (
        Mk("Stack", "EmptyProgExec", (_report("Skip", "Unmatched"),)),
        Mk("Stack", "FilledProgExec", (Mk("Stack", "LastPop", 1),)),
    )
    return BranchList("Skip", {"{": (_push("Skip"),), "}": close}, ())


def _state(name: str, expected: str, arcs: Mapping[str | tuple[str, ...], Program]) -> BranchList:
    """A state in which a lexeme that has no arc is a syntax error."""
    resume = (_go("Top"), Mk("StrGen", "LineProgSet"))
    skip = (Mk("StrGen", "LineProgSet", (Mk("Stack", "EmptyProgExec", resume),)), _go("Skip"))
    early_end = (_expect(expected), _report(name, "EarlyEnd"))
    lines: dict[str, Program] = {"invalid": skip, "end": early_end}
    for kinds, program in arcs.items():
        lines |= dict.fromkeys([kinds] if isinstance(kinds, str) else kinds, program)
    return BranchList(name, lines, (_expect(expected), _report(name, "Unexpected"), *skip, _AGAIN))


def _go(state: str) -> Mk:
    return Mk("Lex", "ReceiverMkSet", Mk(state, "Find"))


def _open(state: str) -> Program:
    return (_push(state), _go("Opened"))


def _push(state: str) -> Mk:
    return Mk(state, "BackOutMk", Mk("Stack", "LineAdd"))


def _use(checker: str) -> Mk:
    return Mk("Lex", "KeptFindMk", Mk(checker, "Find"))


def _declare(checker: str, kind: str) -> Program:
    return (Mk("MnemoTable", "AtrSet", kind), Mk(checker, "BackOutMk", Mk("MnemoTable", "LineAdd")))


def _expect(expected: str) -> Mk:
    return Mk("Log", "ExpectedSet", expected)


def _report(state: str, error: str) -> Mk:
    """Report the lexeme that `state` was given."""
    return Mk(state, "BackOutMk", Mk("Log", error))
