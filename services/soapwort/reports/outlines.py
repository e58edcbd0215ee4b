"""A tree as indented lines."""

from collections.abc import Iterable, Iterator

# A line is indented no further than this, or a deep tree would take quadratic room.
_MAX_INDENT = 40


def outline_lines(nodes: Iterable[tuple[int | None, str]], indent: str = "· ") -> Iterator[str]:
    """Nodes come in preorder, each as its parent's number and its label."""
    depths: list[int] = []
    for parent, label in nodes:
        depth = 0 if parent is None else depths[parent] + 1
        depths.append(depth)
        if depth > _MAX_INDENT:
            yield f"{indent * _MAX_INDENT}({depth}) {label}"
        else:
            yield indent * depth + label
