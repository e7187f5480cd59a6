"""A model in CP-SAT's terms."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ortools.sat.python import cp_model

from constraints import Model
from constraints.parts import LARGEST_EXACT, Cardinality, Circuit, Clause, Linear, sum_range
from puzzles.errors import Unsupported
from solvers.engines.search import Costs


def require_exact_sums(model: Model) -> None:
    if model.heaviest_sum > LARGEST_EXACT:
        raise Unsupported("CP-SAT would round weights this large; use --engine sat, or export to wcnf")


class Translation:
    """Variable v of the model is variable v - 1 of `cp`. Arcs' variables follow."""

    def __init__(self, model: Model, costs: Costs, minimise: bool = False) -> None:
        self.cp = cp_model.CpModel()
        self._variables = [self.cp.new_bool_var("") for _ in range(model.variable_count)]
        for variable, name in model.names.items():
            self._variables[variable - 1].name = name
        for constraint in model.constraints:
            match constraint:
                case Clause(literals):
                    self.add_clause(literals)
                case Cardinality(literals, low, high):
                    self._add_count(literals, low, high)
                case Linear(terms, low, high):
                    self._add_sum(terms, low, high)
                case Circuit():
                    self._add_circuit(constraint)
        if model.objective is not None:
            least, most = sum_range(model.objective)
            low, high = least if costs.low is None else costs.low, most if costs.high is None else costs.high
            if low > least or high < most:
                self._add_sum(model.objective, max(low, least), min(high, most))
            if minimise:
                self.cp.minimize(self._sum(model.objective))

    def add_clause(self, literals: Iterable[int]) -> None:
        self.cp.add_bool_or([self._literal(literal) for literal in literals])

    def _literal(self, literal: int) -> Any:
        variable = self._variables[abs(literal) - 1]
        return variable if literal > 0 else ~variable

    def _sum(self, terms: tuple[tuple[int, int], ...]) -> Any:
        literals = [self._literal(literal) for _, literal in terms]
        return cp_model.LinearExpr.weighted_sum(literals, [weight for weight, _ in terms])

    def _add_sum(self, terms: tuple[tuple[int, int], ...], low: int, high: int) -> None:
        if low > high:
            self.add_clause([])
        elif terms:
            self.cp.add_linear_constraint(self._sum(terms), low, high)

    def _add_count(self, literals: tuple[int, ...], low: int, high: int) -> None:
        if high == 1 >= low and len(set(map(abs, literals))) == len(literals):
            add = self.cp.add_exactly_one if low else self.cp.add_at_most_one
            add([self._literal(literal) for literal in literals])
        else:
            self._add_sum(tuple((1, literal) for literal in literals), low, high)

    def _add_circuit(self, circuit: Circuit) -> None:
        # CP-SAT allows a circuit to skip every node. A loop on a node means that it is skipped.
        self.add_clause(set(circuit.present))
        arcs = [(node, node, self._literal(-here)) for node, here in enumerate(circuit.present)]
        for index, (node, other, literal) in enumerate(circuit.edges):
            if index < circuit.one_way:
                arcs.append((node, other, self._literal(literal)))
            else:
                forth, back = self.cp.new_bool_var(""), self.cp.new_bool_var("")
                self.cp.add_exactly_one([forth, back, self._literal(-literal)])
                arcs += [(node, other, forth), (other, node, back)]
        if arcs:
            self.cp.add_circuit(arcs)
