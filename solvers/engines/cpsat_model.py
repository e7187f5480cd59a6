"""A model in CP-SAT's terms, with its own form of each constraint that it has one for."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any

from ortools.sat.python import cp_model

from constraints import kinds
from constraints.flat import FlatModel
from constraints.lowering.integers import IntegerFormula
from constraints.operators import result_range
from constraints.terms import LARGEST_EXACT, Span, Total
from puzzles.errors import Unsupported
from solvers.core.search import Costs


def require_exact_sums(model: FlatModel) -> None:
    _require_exact(model.heaviest_sum)


def _require_exact(number: int) -> None:
    if abs(number) > LARGEST_EXACT:
        raise Unsupported("CP-SAT would round weights this large; use --engine sat, or export to wcnf")


class Translation:
    """The model's Boolean variables are the first of `cp`, in order, and its integers follow."""

    def __init__(self, model: FlatModel, costs: Costs, minimise: bool = False) -> None:
        self.cp = cp_model.CpModel()
        self._model = model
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
        if model.cost is not None:
            self._add_cost(model.cost, costs, minimise)

    def true_variables(self, solution: Sequence[int]) -> list[int]:
        values = zip(self._model.spans.values(), solution[len(self._booleans) :], strict=False)
        return [*compress(self._booleans, solution), *(span.equals(value) for span, value in values)]

    def add_clause(self, literals: Iterable[int]) -> None:
        self.cp.add_bool_or([self._literal(literal) for literal in literals])

    def _add(self, constraint: kinds.Constraint) -> None:
        cp, integer = self.cp, self._integer
        match constraint:
            case kinds.Clause(literals):
                self.add_clause(literals)
            case kinds.Cardinality(literals, low, high):
                self._add_count(literals, low, high)
            case kinds.Linear(terms, low, high):
                self._add_sum(Total((), terms), low, high)
            case kinds.Within(total, low, high, when):
                self._add_sum(total, low, high, when)
            case kinds.AllDifferent(spans):
                cp.add_all_different(list(map(integer, spans)))
            case kinds.Table(spans, rows):
                self._add_table(spans, rows)
            case kinds.Element(index, entries, result):
                self._add_element(index, entries, result)
            case kinds.Automaton(spans, transitions, accepting):
                arcs = [arc for arc in transitions if any(span.equals(arc[1]) for span in spans)]
                if arcs and accepting:
                    cp.add_automaton(list(map(integer, spans)), 0, accepting, arcs)
                elif spans or 0 not in accepting:
                    self.add_clause([])
            case kinds.Computed((operand,), "abs", result):
                cp.add_abs_equality(integer(result), integer(operand))
            case kinds.Computed(operands, "*", result):
                cp.add_multiplication_equality(integer(result), list(map(integer, operands)))
            case kinds.Computed((dividend, divisor), "//" | "%" as function, result):
                self._add_division(dividend, divisor, function, result)
            case kinds.Extreme(spans, function, result):
                add = cp.add_max_equality if function == "max" else cp.add_min_equality
                add(integer(result), list(map(integer, spans)))
            case kinds.Circuit():
                self._add_circuit(constraint)
            case _:
                constraint.lower_whole(self._formula)

    def _literal(self, literal: int) -> Any:
        """That of an integer's value, or of a gate in a complete form, is made when it is first used."""
        if (variable := self._literals.get(abs(literal))) is None:
            variable = self._literals[abs(literal)] = self.cp.new_bool_var("")
            if span := self._model.span_with(abs(literal)):
                integer = self._integers[span.first]
                value = span.value_of(abs(literal))
                self.cp.add(integer == value).only_enforce_if(variable)
                self.cp.add(integer != value).only_enforce_if(~variable)
        return variable if literal > 0 else ~variable

    def _integer(self, span: Span) -> Any:
        shift = span.low - self._model.spans[span.first].low
        _require_exact(shift)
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
        inside = cp_model.Domain(low, high) if low <= high else cp_model.Domain(1, 0)
        outside = inside.complement().intersection_with(cp_model.Domain(least, most))
        expression = self._sum(total)

        def add(allowed: Any) -> Any:
            if allowed.is_empty():
                return self.cp.add_bool_or([])
            return self.cp.add_linear_expression_in_domain(expression, allowed)

        if isinstance(when, bool):
            add(inside if when else outside)
        else:
            add(inside).only_enforce_if(self._literal(when))
            add(outside).only_enforce_if(self._literal(-when))

    def _add_cost(self, cost: Total, costs: Costs, minimise: bool) -> None:
        least, most = cost.bounds
        low = least if costs.low is None else costs.low
        high = most if costs.high is None else costs.high
        if low > least or high < most:
            self._add_sum(cost, low, high)
        if minimise:
            self.cp.minimize(self._sum(cost))

    def _add_table(self, spans: Sequence[Span], rows: Iterable[Sequence[int]]) -> None:
        possible = [row for row in rows if all(map(Span.equals, spans, row))]
        if not possible:
            self.add_clause([])
        elif spans:
            self.cp.add_allowed_assignments(list(map(self._integer, spans)), possible)

    def _add_division(self, dividend: Span, divisor: Span, function: str, result: Span) -> None:
        """By Python's definition, since CP-SAT's own division rounds towards zero."""
        cp = self.cp
        ranges = ((dividend.low, dividend.high), (divisor.low, divisor.high))
        quotient = cp.new_int_var(*result_range("//", ranges), "")
        remainder = cp.new_int_var(*result_range("%", ranges), "")
        cp.add(self._integer(result) == (quotient if function == "//" else remainder))
        whole_part = self._integer(dividend) - remainder
        if divisor.low == divisor.high:
            cp.add(whole_part == divisor.low * quotient)
            return
        by = self._integer(divisor)
        product = cp.new_int_var(*result_range("-", (ranges[0], result_range("%", ranges))), "")
        cp.add_multiplication_equality(product, [quotient, by])
        cp.add(whole_part == product)
        cp.add(remainder < by if divisor.low > 0 else remainder > by)

    def _add_count(self, literals: tuple[int, ...], low: int, high: int) -> None:
        if low <= 1 and high == 1 and len(set(map(abs, literals))) == len(literals):
            add = self.cp.add_exactly_one if low == 1 else self.cp.add_at_most_one
            add([self._literal(literal) for literal in literals])
        else:
            self._add_sum(Total((), tuple((1, literal) for literal in literals)), low, high)

    def _add_element(self, index: Span, entries: Sequence[Span], result: Span) -> None:
        """Not by `add_element`, whose presolve miscounts or aborts where the result depends on an entry."""
        reachable = {place: entry for place, entry in enumerate(entries) if place in index.values}
        if all(entry.low == entry.high for entry in reachable.values()):
            rows = tuple((place, entry.low) for place, entry in reachable.items())
            self._add_table((index, result), rows)
            return
        self.cp.add_linear_constraint(self._integer(index), 0, len(entries) - 1)
        for place, entry in reachable.items():
            is_chosen = self._literal(index.equals(place))
            self.cp.add(self._integer(result) == self._integer(entry)).only_enforce_if(is_chosen)

    def _add_circuit(self, circuit: kinds.Circuit) -> None:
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
