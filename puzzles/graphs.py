"""Connected regions of cells."""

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
