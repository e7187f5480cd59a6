"""What the constraints over graphs share. Their nodes are numbered from 0.

SAT gets only their local part, and then cuts. A cut has a witness: some nodes `inside`, and a number.
`clause` gives a true clause for any witness that it accepts, so a certificate's cuts need no trust.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint

Witness = tuple[tuple[int, ...], int]


@dataclass(frozen=True)
class Graph(Constraint):
    """`present` has a literal for each node. An edge is (node, other node, literal), and may be doubled."""

    present: tuple[int, ...]
    edges: tuple[tuple[int, int, int], ...]

    def __post_init__(self) -> None:
        size = len(self.present)
        for node, other, _ in self.edges:
            if node == other or not (0 <= node < size and 0 <= other < size):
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
        literals = chain(self.present, (literal for _, _, literal in self.edges))
        return self._components(set(filter(values.holds, literals)))

    def _components(self, holding: Set[int]) -> list[list[int]]:
        ways_out = self.ways_out
        groups = []
        unseen = [here in holding for here in self.present]
        for seed in compress(range(len(unseen)), unseen):
            unseen[seed] = False
            group = [seed]
            for node in group:
                for _, other, literal in ways_out[node]:
                    if unseen[other] and (not literal or literal in holding):
                        unseen[other] = False
                        group.append(other)
            groups.append(group)
        return groups

    def cuts(self, holding: Set[int]) -> Iterator[Witness]:
        """For the assignment in which just these literals hold, negative ones included."""
        groups = sorted(self._components(holding), key=len)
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
