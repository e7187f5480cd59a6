"""Each present node of a graph is at most `steps` edges from the root, by way of present nodes."""

from dataclasses import dataclass
from functools import cached_property

from constraints.assignment import Assignment
from constraints.kinds.constraint import Constraint, NameOf
from constraints.lowering.integers import IntegerFormula


@dataclass(frozen=True)
class Reachable(Constraint):
    KEY = "reachable"

    present: tuple[int, ...]
    edges: tuple[tuple[int, int], ...]
    root: int
    steps: int

    def __post_init__(self) -> None:
        nodes = range(len(self.present))
        if self.root not in nodes or not all(a in nodes and b in nodes for a, b in self.edges):
            raise ValueError("the root and the ends of each edge must be among the nodes")

    @cached_property
    def neighbours(self) -> list[list[int]]:
        beside: list[list[int]] = [[] for _ in self.present]
        for node, other in self.edges:
            beside[node].append(other)
            beside[other].append(node)
        return beside

    def satisfied(self, values: Assignment) -> bool:
        unreached = {node for node, here in enumerate(self.present) if values.holds(here)}
        front = unreached & {self.root}
        for _ in range(min(self.steps, len(self.present))):
            unreached -= front
            front = {other for node in front for other in self.neighbours[node] if other in unreached}
        return unreached <= front

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return f"a node is not within {self.steps} steps of the root"

    def lower(self, formula: IntegerFormula) -> None:
        """Layer k has a variable for each node that a walk of k steps can end on.

        These are no gates: one may be false although such a walk exists. That halves the clauses.
        """
        earlier: dict[int, int] = {}
        last = {self.root: self.present[self.root]}
        for _ in range(min(self.steps, len(self.present) - 1)):
            earlier, last = last, self._next_layer(earlier, last, formula)
        for node, here in enumerate(self.present):
            if node != self.root:
                formula.add([-here, *(layer[node] for layer in (earlier, last) if node in layer)])

    def _next_layer(
        self, earlier: dict[int, int], last: dict[int, int], formula: IntegerFormula
    ) -> dict[int, int]:
        layer = {}
        for node in dict.fromkeys(other for each in last for other in self.neighbours[each]):
            if node == self.root:
                layer[node] = self.present[node]
                continue
            here = layer[node] = formula.variable()
            formula.add([-here, *(last[other] for other in self.neighbours[node] if other in last)])
            if node in earlier:  # A walk can always take two steps more, back and forth.
                formula.add([-earlier[node], here])
            formula.add([-here, self.present[node]])
        return layer

    def mentioned(self) -> tuple[int, ...]:
        return self.present
