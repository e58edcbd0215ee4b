"""Graph algorithms on vertices numbered from 0. None of them recurses."""

from collections.abc import Iterable, Iterator, Sequence

Graph = Sequence[Iterable[int]]


def reachable(graph: Graph, roots: Iterable[int]) -> set[int]:
    seen = set(roots)
    pending = list(seen)
    for vertex in pending:
        for successor in graph[vertex]:
            if successor not in seen:
                seen.add(successor)
                pending.append(successor)
    return seen


def reverse(graph: Graph) -> list[list[int]]:
    predecessors: list[list[int]] = [[] for _ in graph]
    for vertex, successors in enumerate(graph):
        for successor in successors:
            predecessors[successor].append(vertex)
    return predecessors


def strong_components(graph: Graph) -> Iterator[list[int]]:
    """Tarjan's algorithm. A component comes after every component that it can reach."""
    unseen, done = 0, len(graph) + 1
    low = [unseen] * len(graph)
    stack: list[int] = []
    for root in range(len(graph)):
        if low[root] != unseen:
            continue
        stack.append(root)
        low[root] = len(stack)
        path = [(root, len(stack), iter(graph[root]))]
        while path:
            vertex, height, successors = path[-1]
            for successor in successors:
                if low[successor] == unseen:
                    stack.append(successor)
                    low[successor] = len(stack)
                    path.append((successor, len(stack), iter(graph[successor])))
                    break
                low[vertex] = min(low[vertex], low[successor])
            else:
                path.pop()
                if low[vertex] < height:
                    parent = path[-1][0]
                    low[parent] = min(low[parent], low[vertex])
                    continue
                component = stack[height - 1 :]
                del stack[height - 1 :]
                for member in component:
                    low[member] = done
                yield component


def propagate(graph: Graph, initial: Sequence[int]) -> list[int]:
    """The least bitsets in which a vertex holds its own bits and those of its successors.

    This is DeRemer and Pennello's "digraph". It takes one union an edge.
    """
    sets = list(initial)
    for component in strong_components(graph):
        union = 0
        for vertex in component:
            union |= sets[vertex]
            for successor in graph[vertex]:
                union |= sets[successor]
        for vertex in component:
            sets[vertex] = union
    return sets


def bits(bitset: int) -> Iterator[int]:
    """The members of a bitset, in rising order."""
    while bitset:
        lowest = bitset & -bitset
        yield lowest.bit_length() - 1
        bitset ^= lowest
