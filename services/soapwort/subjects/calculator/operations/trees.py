"""An expression's syntax tree, and the text that it is printed as."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from soapwort.base.budget import Budget, Meter
from soapwort.base.diagnostics import Diagnostic
from soapwort.base.source import Source
from soapwort.base.trees import preorder
from soapwort.base.wire import Attribute, Help
from soapwort.drawing import diagrams
from soapwort.drawing.limits import DRAWN_NODES
from soapwort.drawing.writers import Picture, PictureFormat, drawn
from soapwort.reports.outlines import outline_lines
from soapwort.reports.report import Report
from soapwort.subjects.calculator.readers.printer import write_program
from soapwort.subjects.calculator.readers.reader import read_program
from soapwort.subjects.parser.algorithms.syntax_trees import Node
from soapwort.text.tidied import tidied

_LABELS = {"program": ";", "assignment": "{} =", "call": "{}( )"}

Expression = Annotated[
    str,
    Help(
        "An expression with + - * / % ^, sqrt, length and scale. It may be several expressions and"
        " assignments such as x = 2, separated by semicolons or line breaks."
    ),
]
TreeExport = Annotated[PictureFormat | None, Help("Also draw the syntax tree.")]


class SyntaxNode(NamedTuple):
    """A node of a syntax tree. Its line and column are those of its `text`."""

    id: Annotated[Attribute[int], Help("Its number in preorder, from 0.")]
    kind: Annotated[
        Attribute[str],
        Help(
            "number, name, operator, negation, call or assignment, or program at the root of"
            " several statements."
        ),
    ]
    text: Annotated[Attribute[str], Help("The number, the name or the operator.")]
    line: Attribute[int]
    column: Attribute[int]
    parent: Annotated[Attribute[int | None], Help("Its parent's `id`. The root has none.")] = None


@dataclass(frozen=True, slots=True)
class ParseResult:
    """A syntax tree. Parentheses leave no node."""

    node_count: int
    nodes: Annotated[tuple[SyntaxNode, ...], Help("The nodes, in preorder.")] = ()
    picture: Picture = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report(list(self._outline()), document=self.picture)

    def _outline(self) -> Iterator[str]:
        return outline_lines((node.parent, _label(node)) for node in self.nodes)


@dataclass(frozen=True, slots=True)
class FormatResult:
    """The expression on one line, with ASCII operators and only the parentheses that it needs."""

    text: str
    picture: Picture = None
    diagnostics: tuple[Diagnostic, ...] = ()

    def report(self) -> Report:
        return Report([self.text], document=self.picture)


def parse(budget: Budget, expression: Expression, export: TreeExport = None) -> ParseResult:
    """Give the syntax tree of an expression.

    Nothing is computed, so names need no values.

    Example: soapwort calculator parse 'a * b + c'
    """
    source = tidied(Source(expression, "expression"))
    root, warnings = read_program(source, Meter(budget))
    nodes = tuple(
        SyntaxNode(number, node.kind, node.text, *source.locate(node.span.start), parent)
        for number, node, parent in preorder(root, lambda node: node.children)
    )
    return ParseResult(len(nodes), nodes, tree_picture(root, export, budget), warnings)


def format(budget: Budget, expression: Expression, export: TreeExport = None) -> FormatResult:
    """Write an expression with the fewest parentheses that keep its tree.

    Those of a + (b + c) stay, since removing them would change the tree.

    Example: soapwort calculator format '((a*b))+(c-(d-e))'
    """
    root, warnings = read_program(tidied(Source(expression, "expression")), Meter(budget))
    return FormatResult(write_program(root), tree_picture(root, export, budget), warnings)


def tree_picture(root: Node, export: PictureFormat | None, budget: Budget) -> str | None:
    if export is None:
        return None
    nodes, arrows = [], []
    for number, node, parent in preorder(root, lambda node: node.children):
        budget.check(DRAWN_NODES, number + 1)
        shape = diagrams.Shape.CIRCLE if node.children else diagrams.Shape.BARE
        nodes.append(diagrams.Node((_label(node),), shape))
        if parent is not None:
            arrows.append(diagrams.Arrow(parent, number))
    return drawn(diagrams.Diagram(nodes, arrows, tree=True, directed=False), export, budget)


def _label(node: Node | SyntaxNode) -> str:
    return _LABELS.get(node.kind, "{}").format(node.text)
