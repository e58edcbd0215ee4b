"""A program in other forms: its abstract syntax tree, and its JajaCode."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.errors import LimitExceeded
from soapwort.base.source import Source
from soapwort.base.trees import preorder
from soapwort.base.wire import Attribute, Help
from soapwort.reports.outlines import outline_lines
from soapwort.reports.report import Report
from soapwort.subjects.minijaja.algorithms.asa import abstract_tree
from soapwort.subjects.minijaja.algorithms.jajacode.compiler import compile_program
from soapwort.subjects.minijaja.operations.fields import (
    ProgramText,
)
from soapwort.subjects.minijaja.operations.programs import (
    Status,
    analyze,
    limit_diagnostics,
    lines_and_columns,
)
from soapwort.subjects.minijaja.readers import parser


class SyntaxNode(NamedTuple):
    """A node of the abstract syntax.

    Lists, types and other nodes that have no text of their own have no line or column.
    """

    id: Annotated[Attribute[int], Help("Its number in preorder, from 0.")]
    kind: Annotated[
        Attribute[str], Help("The course's name for it: classe, decls, affectation, ….")
    ]
    parent: Annotated[Attribute[int | None], Help("Its parent's `id`. The root has none.")] = None
    value: Annotated[Attribute[str | None], Help("The text of an ident, nbre or chaine.")] = None
    line: Attribute[int | None] = None
    column: Attribute[int | None] = None
    end_line: Attribute[int | None] = None
    end_column: Attribute[int | None] = None


@dataclass(frozen=True, slots=True)
class ParseResult:
    """A program's abstract syntax tree."""

    status: Annotated[Status, Help("ok, syntaxError or limitExceeded.")]
    nodes: Annotated[tuple[SyntaxNode, ...], Help("The nodes, in preorder.")] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        """The tree as an outline. Lists nest to the right, so past a point a number gives depth."""
        labelled = (
            (node.parent, node.kind if node.value is None else f"{node.kind} {node.value}")
            for node in self.nodes
        )
        return Report(list(outline_lines(labelled, indent="  ")), yes=self.status == "ok")


class CompiledInstruction(NamedTuple):
    """A JajaCode instruction, and the place in the source that it comes from."""

    address: Attribute[int]
    text: Attribute[str]
    line: Attribute[int]
    column: Attribute[int]
    end_line: Attribute[int]
    end_column: Attribute[int]


@dataclass(frozen=True, slots=True)
class CompileResult:
    """A program's JajaCode."""

    status: Annotated[Status, Help("ok, syntaxError, typeError or limitExceeded.")]
    code: Annotated[str | None, Help("The numbered listing, one instruction a line.")] = None
    instructions: tuple[CompiledInstruction, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(yes=self.status == "ok", document=self.code or "")


def parse(budget: Budget, source: ProgramText) -> ParseResult:
    """Give a program's abstract syntax tree. Its types are not checked.

    Example: soapwort minijaja parse 'class C { main { writeln(6 * 7); } }'
    """
    text = Source(source, "source")
    try:
        program, diagnostics = parser.parse(text, budget)
    except LimitExceeded as exceeded:
        return ParseResult("limitExceeded", (), limit_diagnostics(exceeded, text))
    if program is None:
        return ParseResult("syntaxError", (), diagnostics)
    nodes = []
    for number, term, parent in preorder(abstract_tree(program), lambda term: term.children):
        position = lines_and_columns(text, term.span) if term.span else ()
        nodes.append(SyntaxNode(number, term.kind, parent, term.value, *position))
    return ParseResult("ok", tuple(nodes), diagnostics)


def compile(budget: Budget, source: ProgramText) -> CompileResult:
    """Check a program and compile it to JajaCode, by the course's rules.

    Example: soapwort minijaja compile examples/fib.mjj
    """
    text = Source(source, "source")
    try:
        status, checked, diagnostics = analyze(text, budget)
    except LimitExceeded as exceeded:
        return CompileResult("limitExceeded", diagnostics=limit_diagnostics(exceeded, text))
    if checked is None:
        return CompileResult(status, diagnostics=diagnostics)
    code = compile_program(checked)
    instructions = (
        CompiledInstruction(address, str(instruction), *lines_and_columns(text, instruction.span))
        for address, instruction in enumerate(code.instructions, 1)
    )
    return CompileResult(status, str(code), tuple(instructions), diagnostics)
