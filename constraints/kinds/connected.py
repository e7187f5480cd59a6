"""The present nodes of a graph are one component, or there are none."""

from dataclasses import dataclass

from constraints.assignment import Assignment
from constraints.kinds.constraint import NameOf
from constraints.kinds.graph import Graph
from constraints.lowering.closure import Closure
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import require_count


@dataclass(frozen=True)
class Connected(Graph):
    """An edge whose literal is 0 joins its ends if both are present. Any other may hold only if both are."""

    KEY = "connected"

    def satisfied(self, values: Assignment) -> bool:
        for node, other, literal in self.edges:
            is_chosen = literal != 0 and values.holds(literal)
            if is_chosen and not (values.holds(self.present[node]) and values.holds(self.present[other])):
                return False
        return len(self.components(values)) < 2

    def cause(self, values: Assignment, name_of: NameOf) -> str:
        return "the nodes are not connected"

    def lower(self, formula: IntegerFormula) -> None:
        for node, other, literal in self.edges:
            if literal:
                formula.clauses += [[-literal, self.present[node]], [-literal, self.present[other]]]

    def lower_whole(self, formula: IntegerFormula) -> None:
        self.lower(formula)
        # Only the last node of a component has no link to a later one.
        lasts = [
            formula.all_of([self.present[node], *(-link for link in links.values())])
            for node, links in Closure(self.present, self.edges, formula).later.items()
        ]
        require_count(formula, lasts, 0, 1)

    def mentioned(self) -> list[int]:
        return [*self.present, *(literal for _, _, literal in self.edges if literal)]
