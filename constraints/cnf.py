"""A model as CNF, with loops left to lazy cuts. Certificates depend on this lowering, clause for clause."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, assert_never

from constraints.formula import Formula
from constraints.model import Model
from constraints.parts import Cardinality, Circuit, Clause, Linear
from constraints.sums import Sum, require_count, require_sum
from constraints.values import Assignment


class Cut(NamedTuple):
    """The witness for a loop cut: a circuit through `inside[0]` and `outside` must leave `inside`.

    `circuit` is an index into the model's circuits.
    """

    circuit: int
    inside: tuple[int, ...]
    outside: int


class Lowering:
    """The model's variables keep their numbers in `formula`. A circuit gives only its degrees there."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.formula = formula = Formula(model.variable_count)
        self.circuits = [each for each in model.constraints if isinstance(each, Circuit)]
        self._cost = Sum(formula, model.objective or ())
        for constraint in model.constraints:
            match constraint:
                case Clause(literals):
                    formula.add(literals)
                case Cardinality(literals, low, high):
                    require_count(formula, literals, low, high)
                case Linear(terms, low, high):
                    require_sum(formula, terms, low, high)
                case Circuit():
                    formula.add(dict.fromkeys(constraint.present))
                    for counted in constraint.degree_counts():
                        require_count(formula, counted, 2, 2)
                case _:
                    assert_never(constraint)

    def cost_within(self, low: int | None, high: int | None) -> list[int]:
        """Literals that all hold just when the cost is in range. Defining them may add to the formula."""
        capped = [] if high is None else [-self._cost.at_least(high + 1)]
        return capped if low is None else [*capped, self._cost.at_least(low)]

    def cuts(self, values: Assignment) -> list[Cut]:
        """Cuts that an assignment of the formula breaks; none if each circuit is one loop."""
        found = []
        for index, circuit in enumerate(self.circuits):
            loops = sorted(circuit.loops(values.true), key=len)
            found += [Cut(index, tuple(loop), loops[-1][0]) for loop in loops[:-1]]
        return found

    def cut_clause(self, cut: Cut) -> list[int]:
        """A clause that every solution obeys. Raises ValueError if the witness does not show that."""
        inside = set(cut.inside)
        if not 0 <= cut.circuit < len(self.circuits):
            raise ValueError("the cut names no circuit of the model")
        circuit = self.circuits[cut.circuit]
        nodes = range(len(circuit.present))
        if not inside or cut.outside in inside or not all(node in nodes for node in (*inside, cut.outside)):
            raise ValueError("the cut does not part one node of the circuit from another")
        crossings = (
            way for node in inside for way in self._ways_out[cut.circuit][node] if way[1] not in inside
        )
        leaving = [circuit.edges[edge][2] for edge, _ in sorted(crossings)]
        return list(dict.fromkeys([-circuit.present[cut.inside[0]], -circuit.present[cut.outside], *leaving]))

    def blocking_clause(self, answer: Iterable[int]) -> list[int]:
        """A clause that shuts out just the solutions whose true answer variables are these.

        It leaves out each false variable that the true ones force by filling a constraint.
        """
        true = set(answer)
        filling: dict[int, int] = {}
        for variable in true:
            for index in self._capacities_of.get(variable, ()):
                filling[index] = filling.get(index, 0) + 1
        unforced = set(self.model.answers) - true
        for index, filled in filling.items():
            literals, capacity = self._capacities[index]
            if filled >= capacity:
                unforced.difference_update(literals)
        return [*(-variable for variable in sorted(true)), *sorted(unforced)]

    @cached_property
    def _ways_out(self) -> list[list[list[tuple[int, int]]]]:
        """For each circuit and node, the index of each of its edges, and the node at the other end."""
        ways: list[list[list[tuple[int, int]]]] = [[[] for _ in each.present] for each in self.circuits]
        for at_node, circuit in zip(ways, self.circuits, strict=True):
            for edge, (node, other, _) in enumerate(circuit.edges):
                at_node[node].append((edge, other))
                at_node[other].append((edge, node))
        return ways

    @cached_property
    def _capacities(self) -> list[tuple[tuple[int, ...], int]]:
        """Sets of literals, each with the most of them that can hold."""
        limits = [
            (each.literals, each.high) for each in self.model.constraints if isinstance(each, Cardinality)
        ]
        return limits + [(counted, 2) for circuit in self.circuits for counted in circuit.degree_counts()]

    @cached_property
    def _capacities_of(self) -> dict[int, list[int]]:
        containing: dict[int, list[int]] = {}
        for index, (literals, _) in enumerate(self._capacities):
            for literal in literals:
                containing.setdefault(literal, []).append(index)
        return containing
