"""A parse tree as a list of nodes, a derivation, a picture and an outline."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from soapwort.base.budget import REPLY_CHARS, REPLY_ITEMS, Budget
from soapwort.base.source import Source
from soapwort.base.trees import preorder
from soapwort.base.wire import Attribute, Help
from soapwort.drawing.diagrams import Arrow, Diagram, Node, Shape
from soapwort.reports.outlines import outline_lines
from soapwort.subjects.parser.algorithms.grammars.model import EPSILON_NAME, Grammar
from soapwort.subjects.parser.algorithms.parsing.outcome import Tree


class TreeNode(NamedTuple):
    """A node of a parse tree. Nodes come in preorder. A leaf has its text, line and column."""

    id: Annotated[Attribute[int], Help("Its place in preorder, from 0.")]
    symbol: Attribute[str]
    parent: Annotated[Attribute[int | None], Help("The parent's `id`. The root has none.")] = None
    production: Annotated[
        Attribute[int | None],
        Help("The number of an inner node's production. If that is empty, it has no children."),
    ] = None
    text: Attribute[str | None] = None
    line: Attribute[int | None] = None
    column: Attribute[int | None] = None


def tree_nodes(
    grammar: Grammar, root: Tree, budget: Budget, source: Source | None = None
) -> tuple[TreeNode, ...]:
    nodes = []
    for number, tree, parent in preorder(root, lambda tree: tree.children):
        budget.check(REPLY_ITEMS, number + 1, "the tree has more than {} nodes")
        name = grammar.names[tree.symbol]
        if tree.production is not None:
            nodes.append(TreeNode(number, name, parent, tree.production + 1))
        elif tree.token and source:
            _, start, end = tree.token
            place = source.locate(start)
            nodes.append(TreeNode(number, name, parent, None, source.text[start:end], *place))
        else:
            nodes.append(TreeNode(number, name, parent))
    return tuple(nodes)


def sentential_forms(
    grammar: Grammar, root: Tree, budget: Budget, *, rightmost: bool = False
) -> tuple[str, ...]:
    """The leftmost or rightmost derivation, from the root's symbol to the sentence."""
    # A rightmost derivation is worked out as the leftmost one of the tree's mirror image.
    done: list[str] = []
    pending, forms, size = [root], [grammar.names[root.symbol]], 0
    while pending:
        tree = pending.pop()
        if tree.production is None:
            done.append(grammar.names[tree.symbol])
            continue
        pending += tree.children if rightmost else reversed(tree.children)
        form = [*done, *(grammar.names[each.symbol] for each in reversed(pending))]
        if rightmost:
            form.reverse()
        forms.append(" ".join(form) or EPSILON_NAME)
        size += len(forms[-1])
        budget.check(REPLY_CHARS, size, "the derivation would have more than {} characters")
    return tuple(forms)


def tree_diagram(nodes: Sequence[TreeNode]) -> Diagram:
    drawn = [Node(_lines(node), Shape.BARE) for node in nodes]
    arrows = [Arrow(node.parent, node.id) for node in nodes if node.parent is not None]
    for node in _empty_nodes(nodes):
        arrows.append(Arrow(node, len(drawn)))
        drawn.append(Node((EPSILON_NAME,), Shape.BARE))
    return Diagram(drawn, arrows, tree=True, directed=False)


def outline(nodes: Sequence[TreeNode]) -> Iterator[str]:
    """A line for each node, indented below its parent."""
    empty = set(_empty_nodes(nodes))

    def label(node: TreeNode) -> str:
        text = " ".join(_lines(node))
        return f"{text} → {EPSILON_NAME}" if node.id in empty else text

    return outline_lines((node.parent, label(node)) for node in nodes)


def _lines(node: TreeNode) -> tuple[str, ...]:
    return (node.symbol,) if node.text in (None, node.symbol) else (node.symbol, f"“{node.text}”")


def _empty_nodes(nodes: Sequence[TreeNode]) -> list[int]:
    """The inner nodes whose production is empty."""
    parents = {node.parent for node in nodes}
    return [node.id for node in nodes if node.production and node.id not in parents]
