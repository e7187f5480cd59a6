"""A model in CP-SAT's terms, with its own form of each constraint that it has one for."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, assert_never

from ortools.sat.python import cp_model

from constraints import Model
from constraints.arithmetic import IntegerFormula, Total
from constraints.closure import complete
from constraints.expressions import Span
from constraints.graphs import Circuit, Connected, Partition
from constraints.integers import AllDifferent, Automaton, Computed, Element, Table, Within
from constraints.parts import LARGEST_EXACT, Cardinality, Clause, Linear
from constraints.store import Constraint
from puzzles.errors import Unsupported
from solvers.core.search import Costs


def require_exact_sums(model: Model) -> None:
    if model.heaviest_sum > LARGEST_EXACT:
        raise Unsupported("CP-SAT would round weights this large; use --engine sat, or export to wcnf")


class Translation:
    """The model's Boolean variables are the first of `cp`, in order, and its integers follow."""

    def __init__(self, model: Model, costs: Costs, minimise: bool = False) -> None:
        self.cp, self._model = cp_model.CpModel(), model
        starts = [1, *(span.variables.stop for span in model.spans.values())]
        gaps = zip(starts, [*model.spans, model.variable_count + 1], strict=True)
        self._booleans = [variable for start, stop in gaps for variable in range(start, stop)]
        self._literals = {
            variable: self.cp.new_bool_var(model.names.get(variable, "")) for variable in self._booleans
        }
        self._integers = {
            first: self.cp.new_int_var(span.low, span.high, "") for first, span in model.spans.items()
        }
        self._formula = IntegerFormula(model.variable_count)
        for constraint in model.constraints:
            self._add(constraint)
        for clause in self._formula.clauses:
            self.add_clause(clause)
        if model.objective is not None:
            least, most = model.cost.bounds
            low, high = least if costs.low is None else costs.low, most if costs.high is None else costs.high
            if low > least or high < most:
                self._add_sum(model.cost, low, high)
            if minimise:
                self.cp.minimize(self._sum(model.cost))

    def true_variables(self, solution: Sequence[int]) -> list[int]:
        values = zip(self._model.spans.values(), solution[len(self._booleans) :], strict=False)
        return [*compress(self._booleans, solution), *(span.equals(value) for span, value in values)]

    def add_clause(self, literals: Iterable[int]) -> None:
        self.cp.add_bool_or([self._literal(literal) for literal in literals])

    def _add(self, constraint: Constraint) -> None:
        cp, integer = self.cp, self._integer
        match constraint:
            case Clause(literals):
                self.add_clause(literals)
            case Cardinality(literals, low, high):
                self._add_count(literals, low, high)
            case Linear(terms, low, high):
                self._add_sum(Total((), terms), low, high)
            case Within(total, low, high, when):
                self._add_sum(total, low, high, when)
            case AllDifferent(spans):
                cp.add_all_different(list(map(integer, spans)))
            case Table(spans, rows):
                rows = tuple(row for row in rows if all(map(Span.equals, spans, row)))
                if spans and rows:
                    cp.add_allowed_assignments(list(map(integer, spans)), rows)
                elif not rows:
                    self.add_clause([])
            case Element(index, entries, result):
                self._add_element(index, entries, result)
            case Automaton(spans, transitions, accepting):
                arcs = [arc for arc in transitions if any(span.equals(arc[1]) for span in spans)]
                if arcs and accepting:
                    cp.add_automaton(list(map(integer, spans)), 0, accepting, arcs)
                elif spans or 0 not in accepting:
                    self.add_clause([])
            case Computed(operands, result):
                if len(operands) == 1:
                    cp.add_abs_equality(integer(result), integer(operands[0]))
                else:
                    cp.add_multiplication_equality(integer(result), list(map(integer, operands)))
            case Circuit():
                self._add_circuit(constraint)
            case Connected() | Partition():
                complete(constraint, self._formula)
            case _:
                assert_never(constraint)

    def _literal(self, literal: int) -> Any:
        """That of an integer's value, or of a gate in a complete form, is made when it is first used."""
        if (variable := self._literals.get(abs(literal))) is None:
            variable = self._literals[abs(literal)] = self.cp.new_bool_var("")
            if span := self._model.span_with(abs(literal)):
                integer, value = self._integers[span.first], span.low + abs(literal) - span.first
                self.cp.add(integer == value).only_enforce_if(variable)
                self.cp.add(integer != value).only_enforce_if(~variable)
        return variable if literal > 0 else ~variable

    def _integer(self, span: Span) -> Any:
        shift = span.low - self._model.spans[span.first].low
        return self._integers[span.first] + shift if shift else self._integers[span.first]

    def _sum(self, total: Total) -> Any:
        parts = [
            *(self._integer(span) for _, span in total.integers),
            *(self._literal(each) for _, each in total.literals),
        ]
        return cp_model.LinearExpr.weighted_sum(
            parts, [weight for weight, _ in total.integers + total.literals]
        )

    def _add_sum(self, total: Total, low: int, high: int, when: int | bool = True) -> None:
        least, most = total.bounds
        low, high = max(low, least), min(high, most)
        inside, expression = (
            cp_model.Domain(low, high) if low <= high else cp_model.Domain(1, 0),
            self._sum(total),
        )
        for truth in [when] if isinstance(when, bool) else [True, False]:
            allowed = inside if truth else inside.complement().intersection_with(cp_model.Domain(least, most))
            added = (
                self.cp.add_bool_or([])
                if allowed.is_empty()
                else self.cp.add_linear_expression_in_domain(expression, allowed)
            )
            if not isinstance(when, bool):
                added.only_enforce_if(self._literal(when if truth else -when))

    def _add_count(self, literals: tuple[int, ...], low: int, high: int) -> None:
        if high == 1 >= low and len(set(map(abs, literals))) == len(literals):
            add = self.cp.add_exactly_one if low else self.cp.add_at_most_one
            add([self._literal(literal) for literal in literals])
        else:
            self._add_sum(Total((), tuple((1, literal) for literal in literals)), low, high)

    def _add_element(self, index: Span, entries: Sequence[Span], result: Span) -> None:
        """Not by `add_element`, whose presolve miscounts or aborts where the result depends on an entry."""
        reachable = {place: entry for place, entry in enumerate(entries) if place in index.values}
        if all(entry.low == entry.high for entry in reachable.values()):
            rows = tuple((place, entry.low) for place, entry in reachable.items())
            self._add(Table((index, result), rows))
            return
        self.cp.add_linear_constraint(self._integer(index), 0, len(entries) - 1)
        for place, entry in reachable.items():
            is_chosen = self._literal(index.equals(place))
            self.cp.add(self._integer(result) == self._integer(entry)).only_enforce_if(is_chosen)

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
