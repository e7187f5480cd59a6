"""The edges whose literals hold form one loop, through just the nodes whose literals hold."""

from collections.abc import Container
from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.cardinality import Cardinality
from constraints.kinds.constraint import NameOf
from constraints.kinds.graph import Graph
from constraints.lowering.acyclic import Arc, forbid_cycles
from constraints.lowering.formula import Formula
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_two_or_none


@dataclass(frozen=True)
class Circuit(Graph):
    """The first `one_way` edges need only be tried from their first node to their second."""

    KEY = "circuit"

    one_way: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.one_way <= len(self.edges):
            raise ValueError("one_way must be a number of edges")

    def degree_counts(self) -> list[tuple[int, ...]]:
        """For each node, literals of which exactly two hold: its edges, and its absence counted twice."""
        ways = zip(self.present, self.ways_out, strict=True)
        return [(-here, -here, *[literal for _, _, literal in out]) for here, out in ways]

    def satisfied(self, values: Assignment) -> bool:
        for here, ways in zip(self.present, self.ways_out, strict=True):
            if sum(values.holds(literal) for _, _, literal in ways) != (2 if values.holds(here) else 0):
                return False
        return len(self.components(values)) == 1

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "the edges do not form one path or circuit through the nodes"

    def lower(self, formula: IntegerFormula) -> None:
        formula.add(dict.fromkeys(self.present))
        for here, ways in zip(self.present, self.ways_out, strict=True):
            require_two_or_none(formula, [literal for _, _, literal in ways], here)

    def lower_whole(self, formula: IntegerFormula) -> None:
        counts, arcs = self.oriented(formula)
        for count in counts:
            count.lower(formula)
        forbid_cycles(formula, arcs)

    def oriented(self, formula: Formula, facts: Container[int] = ()) -> tuple[list[Cardinality], list[Arc]]:
        """Counts that give each present node one step in and one step out, and arcs that may form no cycle.

        The steps form loops. There is just one if every loop passes through a root, which is to say that the
        steps that do not enter the root form no cycle. `facts` are literals that are known to hold.
        """
        counts, steps = [], []
        for index, (node, other, chosen) in enumerate(self.edges):
            if index < self.one_way:
                steps.append(Arc(node, other, chosen))
            else:
                forth, back = formula.variable(), formula.variable()
                counts.append(Cardinality((-chosen, forth, back), 1, 1))
                steps += [Arc(node, other, forth), Arc(other, node, back)]
        leaving = [[-here] for here in self.present]
        entering = [[-here] for here in self.present]
        for step in steps:
            leaving[step.tail].append(step.literal)
            entering[step.head].append(step.literal)
        counts += [Cardinality(tuple(choices), 1, 1) for choices in leaving + entering]
        if certain := [node for node, here in enumerate(self.present) if here in facts]:
            return counts, [step for step in steps if step.head != certain[-1]]
        is_root = self._first_present(formula)
        return counts, [
            Arc(tail, head, formula.all_of([taken, -is_root[head]])) for tail, head, taken in steps
        ]

    def _first_present(self, formula: Formula) -> list[int]:
        """Require some node to be present, and say of each whether it is the first that is."""
        formula.add(self.present)
        firsts = []
        seen = -formula.true
        for here in self.present:
            firsts.append(formula.all_of([here, -seen]))
            seen = formula.any_of([here, seen])
        return firsts
