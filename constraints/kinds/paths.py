"""The edges whose literals hold form a path between each pair of nodes, through just the present nodes."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

from constraints.assignment import Assignment
from constraints.kinds.connected import Connected
from constraints.kinds.constraint import NameOf
from constraints.kinds.graph import Graph, Witness
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_count, require_two_or_none


@dataclass(frozen=True)
class DisjointPaths(Graph):
    """`labels` has the bits of the number of each node's pair, from 1, lowest first. 0 is for absence."""

    KEY = "paths"

    pairs: tuple[tuple[int, int], ...]
    labels: tuple[tuple[int, ...], ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.label_of) != 2 * len(self.pairs) or not self.label_of.keys() <= set(
            range(len(self.present))
        ):
            raise ValueError("each path needs two ends of its own")
        bits = len(self.pairs).bit_length() or 1
        if list(map(len, self.labels)) != [bits] * len(self.present):
            raise ValueError(f"each node needs a label of {bits} literals")

    @cached_property
    def label_of(self) -> dict[int, int]:
        """For each end of a path."""
        return {end: label for label, pair in enumerate(self.pairs, 1) for end in pair}

    def satisfied(self, values: Assignment) -> bool:
        labels = [0] * len(self.present)
        for group in self.components(values):
            ends = [self.label_of[node] for node in group if node in self.label_of]
            if len(ends) != 2 or ends[0] != ends[1]:
                return False
            for node in group:
                labels[node] = ends[0]
        for node, ways in enumerate(self.ways_out):
            degree = 2 if labels[node] else 0
            if node in self.label_of:
                degree = 1
            written = sum(values.holds(bit) << place for place, bit in enumerate(self.labels[node]))
            if sum(values.holds(literal) for _, _, literal in ways) != degree or written != labels[node]:
                return False
        return all(labels[end] for end in self.label_of)

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "the edges do not form a path between each pair, through the nodes"

    def degree_counts(self) -> list[tuple[int, ...]]:
        """For each node, literals of which exactly two hold. An end counts as one, and absence as two."""
        counts = []
        for node, (here, ways) in enumerate(zip(self.present, self.ways_out, strict=True)):
            rest = (here,) if node in self.label_of else (-here, -here)
            counts.append((*(literal for _, _, literal in ways), *rest))
        return counts

    def lower(self, formula: IntegerFormula) -> None:
        self._lower_locally(formula)
        self.linked.lower(formula)

    def lower_whole(self, formula: IntegerFormula) -> None:
        self._lower_locally(formula)
        self.linked.lower_whole(formula)

    def cuts(self, holding: Set[int]) -> Iterator[Witness]:
        return self.linked.cuts(holding)

    def clause(self, inside: Sequence[int], outside: int) -> list[int]:
        return self.linked.clause(inside, outside)

    def mentioned(self) -> list[int]:
        return [*super().mentioned(), *chain.from_iterable(self.labels)]

    @cached_property
    def linked(self) -> Connected:
        """With the paths' starts linked, only a stray loop is apart from the rest."""
        links = tuple((one[0], other[0], 0) for one, other in pairwise(self.pairs))
        return Connected(self.present, self.edges + links)

    def _lower_locally(self, formula: IntegerFormula) -> None:
        for node, other, edge in self.edges:
            for bit, other_bit in zip(self.labels[node], self.labels[other], strict=True):
                formula.clauses += [[-edge, -bit, other_bit], [-edge, bit, -other_bit]]
        for node, (here, ways) in enumerate(zip(self.present, self.ways_out, strict=True)):
            for place, bit in enumerate(self.labels[node]):
                formula.add([-bit, here])
                if node in self.label_of:
                    formula.add([bit if self.label_of[node] >> place & 1 else -bit])
            if not self.pairs:
                formula.add([-here])
            edges = [literal for _, _, literal in ways]
            if node in self.label_of:
                require_count(formula, [*edges, here], 2, 2)
            else:
                require_two_or_none(formula, edges, here)
