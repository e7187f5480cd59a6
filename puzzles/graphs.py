"""Connected regions of cells."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def components(nodes: Collection[Node], neighbours: Callable[[Node], Iterable[Node]]) -> list[set[Node]]:
    """The connected parts of `nodes`. Neighbours that are not among them are ignored."""
    unseen = set(nodes)
    parts = []
    for seed in nodes:
        if seed in unseen:
            unseen.remove(seed)
            part = [seed]
            for node in part:
                for other in neighbours(node):
                    if other in unseen:
                        unseen.remove(other)
                        part.append(other)
            parts.append(set(part))
    return parts


def groups_of(edges: Iterable[tuple[Node, Node]]) -> list[set[Node]]:
    """The nodes of each connected part that the edges make."""
    neighbours = defaultdict(list)
    for a, b in edges:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return components(neighbours, lambda node: neighbours[node])
