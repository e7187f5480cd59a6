"""What the constraints over graphs share. Their nodes are numbered from 0.

SAT gets only their local part, and then cuts. A cut has a witness: some nodes `inside`, and a number.
`clause` gives a true clause for any witness that it accepts, so a certificate's cuts need no trust.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint

Witness = tuple[tuple[int, ...], int]


@dataclass(frozen=True)
class Graph(Constraint):
    """`present` has a literal for each node. An edge is (node, other node, literal), and may be doubled."""

    present: tuple[int, ...]
    edges: tuple[tuple[int, int, int], ...]

    def __post_init__(self) -> None:
        nodes = range(len(self.present))
        for node, other, _ in self.edges:
            if node == other or node not in nodes or other not in nodes:
                raise ValueError(f"the edge from {node} to {other} must join two of the nodes")

    @cached_property
    def ways_out(self) -> list[list[tuple[int, int, int]]]:
        """For each node, each edge's index, its other end and its literal."""
        ways: list[list[tuple[int, int, int]]] = [[] for _ in self.present]
        for edge, (node, other, literal) in enumerate(self.edges):
            ways[node].append((edge, other, literal))
            ways[other].append((edge, node, literal))
        return ways

    def components(self, values: Assignment) -> list[list[int]]:
        """The present nodes, grouped by the edges that hold, each group breadth first."""
        true = values.true
        neighbours = self._neighbours(true)
        groups = []
        unseen = [here in true if here > 0 else -here not in true for here in self.present]
        for seed in compress(range(len(unseen)), unseen):
            unseen[seed] = False
            group = [seed]
            for node in group:
                for other in neighbours[node]:
                    if unseen[other]:
                        unseen[other] = False
                        group.append(other)
            groups.append(group)
        return groups

    def _neighbours(self, true: Container[int]) -> Sequence[Sequence[int]]:
        """For each node, the other ends of its edges that hold."""
        if self._fixed_neighbours is not None:
            return self._fixed_neighbours
        neighbours: list[list[int]] = [[] for _ in self.present]
        for node, other, literal in self.edges:
            if literal in true if literal > 0 else -literal not in true:
                neighbours[node].append(other)
                neighbours[other].append(node)
        return neighbours

    @cached_property
    def _fixed_neighbours(self) -> list[list[int]] | None:
        """They are the same for every assignment if no edge has a literal."""
        if any(literal for _, _, literal in self.edges):
            return None
        return [[other for _, other, _ in ways] for ways in self.ways_out]

    def cuts(self, values: Assignment) -> Iterator[Witness]:
        groups = sorted(self.components(values), key=len)
        return ((tuple(group), groups[-1][0]) for group in groups[:-1])

    def clause(self, inside: Sequence[int], outside: int) -> list[int]:
        """If the first node inside and the one outside are both present, some edge leads out."""
        if outside in inside or not 0 <= outside < len(self.present):
            raise ValueError("the cut does not part one node from another")
        leaving = [literal or self.present[other] for _, other, literal in self._leaving(inside)]
        return [-self.present[inside[0]], -self.present[outside], *leaving]

    def _leaving(self, inside: Sequence[int]) -> list[tuple[int, int, int]]:
        members, ways_out = set(inside), self.ways_out
        return sorted([way for node in members for way in ways_out[node] if way[1] not in members])

    def mentioned(self) -> list[int]:
        return [*self.present, *(literal for _, _, literal in self.edges)]
