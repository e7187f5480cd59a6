"""What a model hands back: a route's literals, and the values of a solution."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, SupportsIndex, TypeVar

from constraints.literal import Literal
from constraints.parts import holds

Node = TypeVar("Node", bound=Hashable)


@dataclass(frozen=True)
class Assignment:
    """Values for all of a model's variables: `values[literal]`. Two are equal if their answers are."""

    answer: frozenset[int]
    true: frozenset[int] = field(compare=False, repr=False)
    cost: int | None = field(default=None, compare=False)

    # Otherwise Python would iterate by indexing, without end.
    __iter__ = None

    def __getitem__(self, literal: SupportsIndex) -> bool:
        return literal if isinstance(literal, bool) else holds(literal.__index__(), self.true)

    def to_json(self) -> dict[str, Any]:
        return {"true": sorted(self.answer), "auxiliary": sorted(self.true - self.answer)}


@dataclass(frozen=True)
class Route(Generic[Node]):
    """The literals of a path or a circuit: one for each edge, each node, and each possible end of a path."""

    edges: Mapping[tuple[Node, Node], Literal]
    visits: Mapping[Node, Literal]
    starts: Mapping[Node, Literal]
    ends: Mapping[Node, Literal]
    directed: bool

    def edge(self, node: Node, other: Node) -> Literal | None:
        """The literal for stepping from `node` to `other`, if there is such an edge."""
        return self.edges.get((node, other)) or (None if self.directed else self.edges.get((other, node)))

    def nodes(self, values: Assignment) -> list[Node]:
        """The visited nodes, in order."""
        onward: dict[Node, list[Node]] = {node: [] for node, here in self.visits.items() if values[here]}
        for (node, other), literal in self.edges.items():
            if values[literal]:
                onward[node].append(other)
                if not self.directed:
                    onward[other].append(node)
        walk = [node for node, first in self.starts.items() if values[first]] or list(onward)[:1]
        for node in walk:
            steps = onward.pop(node)
            walk += [other for other in steps if other in onward][:1]
        return walk
