"""The four kinds of constraint that a model holds. Each can judge an assignment by itself."""

from collections.abc import Container
from dataclasses import dataclass

# Solvers that work in floating point round a sum past this.
LARGEST_EXACT = 2**53


def holds(literal: int, true: Container[int]) -> bool:
    """Whether a literal holds when just the variables in `true` do."""
    return literal in true if literal > 0 else abs(literal) not in true


@dataclass(frozen=True)
class Clause:
    literals: tuple[int, ...]

    def satisfied(self, true: Container[int]) -> bool:
        return any(holds(literal, true) for literal in self.literals)


@dataclass(frozen=True)
class Cardinality:
    """From `low` to `high` of the literals hold. One that is listed twice counts twice."""

    literals: tuple[int, ...]
    low: int
    high: int

    def satisfied(self, true: Container[int]) -> bool:
        return self.low <= sum(holds(literal, true) for literal in self.literals) <= self.high


@dataclass(frozen=True)
class Linear:
    """The weights of the literals that hold, in (weight, literal) `terms`, sum to `low` to `high`."""

    terms: tuple[tuple[int, int], ...]
    low: int
    high: int

    def satisfied(self, true: Container[int]) -> bool:
        return self.low <= weighted_sum(self.terms, true) <= self.high


@dataclass(frozen=True)
class Circuit:
    """The edges whose literals hold form one loop, through just the nodes whose literals hold.

    Nodes are indices into `present`. An edge is (node, other node, literal); two may join the same nodes.
    The first `one_way` edges need only be tried from their first node to their second.
    """

    present: tuple[int, ...]
    edges: tuple[tuple[int, int, int], ...]
    one_way: int = 0

    def degree_counts(self) -> list[tuple[int, ...]]:
        """For each node, literals of which exactly two hold: its edges, and its absence counted twice."""
        counted = [[-here, -here] for here in self.present]
        for node, other, literal in self.edges:
            counted[node].append(literal)
            counted[other].append(literal)
        return [tuple(literals) for literals in counted]

    def loops(self, true: Container[int]) -> list[list[int]]:
        """The present nodes, grouped by the chosen edges."""
        linked = self._links(true)
        unseen = {node for node, literal in enumerate(self.present) if holds(literal, true)}
        groups = []
        for seed in sorted(unseen):
            if seed in unseen:
                unseen.remove(seed)
                group = [seed]
                for node in group:
                    group += (reached := sorted(unseen.intersection(linked[node])))
                    unseen.difference_update(reached)
                groups.append(group)
        return groups

    def satisfied(self, true: Container[int]) -> bool:
        degrees = zip(self._links(true), self.present, strict=True)
        return (
            all(len(links) == 2 * holds(here, true) for links, here in degrees) and len(self.loops(true)) == 1
        )

    def _links(self, true: Container[int]) -> list[list[int]]:
        linked: list[list[int]] = [[] for _ in self.present]
        for node, other, literal in self.edges:
            if holds(literal, true):
                linked[node].append(other)
                linked[other].append(node)
        return linked


Constraint = Clause | Cardinality | Linear | Circuit


def weighted_sum(terms: tuple[tuple[int, int], ...], true: Container[int]) -> int:
    return sum(weight for weight, literal in terms if holds(literal, true))


def sum_range(terms: tuple[tuple[int, int], ...]) -> tuple[int, int]:
    """Bounds on a weighted sum."""
    return sum(min(weight, 0) for weight, _ in terms), sum(max(weight, 0) for weight, _ in terms)
