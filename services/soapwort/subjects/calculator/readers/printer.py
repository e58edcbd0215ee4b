"""Write a tree with the fewest parentheses that read back to the same tree.

The levels are the grammar's nonterminals. Each operand has a lowest level that its place admits,
and is put in parentheses only if it is below that. Cost: linear in the text.
"""

from soapwort.subjects.parser.algorithms.syntax_trees import Node

_SUM, _TERM, _FACTOR, _ATOM = range(4)

# An operator's level, and the lowest that its left and its right operand may have.
_LEVELS = {
    **dict.fromkeys("+-", (_SUM, _SUM, _TERM)),
    **dict.fromkeys("*/%", (_TERM, _TERM, _FACTOR)),
    "^": (_FACTOR, _ATOM, _FACTOR),
}


def write_program(root: Node) -> str:
    written: list[str] = []
    pending: list[Node | str] = [root]
    while pending:
        piece = pending.pop()
        if isinstance(piece, str):
            written.append(piece)
        else:
            pending += reversed(_pieces(piece))
    return "".join(written)


def _pieces(node: Node) -> list[Node | str]:
    match node.kind, node.children:
        case "program", statements:
            pieces: list[Node | str] = [statements[0]]
            for statement in statements[1:]:
                pieces += ("; ", statement)
            return pieces
        case "assignment", [value]:
            return [f"{node.text} = ", value]
        case "call", [argument]:
            return [f"{node.text}(", argument, ")"]
        case "negation", [operand]:
            # Written together, two signs would look like a decrement.
            return ["- " if operand.kind == "negation" else "-", *_operand(operand, _FACTOR)]
        case "operator", [left, right]:
            _, on_left, on_right = _LEVELS[node.text]
            operator = "^" if node.text == "^" else f" {node.text} "
            return [*_operand(left, on_left), operator, *_operand(right, on_right)]
        case _:
            return [node.text]


def _operand(node: Node, lowest: int) -> list[Node | str]:
    return ["(", node, ")"] if _level(node) < lowest else [node]


def _level(node: Node) -> int:
    if node.kind == "operator":
        return _LEVELS[node.text][0]
    return _FACTOR if node.kind == "negation" else _ATOM
