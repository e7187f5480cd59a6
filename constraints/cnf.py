"""A model as CNF, with graphs left to lazy cuts."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import islice
from operator import neg
from typing import NamedTuple

from constraints.cages import Cages
from constraints.flat import FlatModel
from constraints.kinds import (
    AllDifferent,
    AnyOf,
    Cardinality,
    Circuit,
    Clause,
    Constraint,
    DisjointPaths,
    Graph,
)
from constraints.lowering.integers import IntegerFormula
from constraints.lowering.sums import Sum
from constraints.terms import Span, Total


class Cut(NamedTuple):
    """A witness, as `kinds.graph` defines it. `circuit` is an index into the model's graph constraints."""

    circuit: int
    inside: tuple[int, ...]
    outside: int


class Lowering:
    """The model's variables keep their numbers in `formula`.

    `switches` gives some constraints, by index, a literal without which they need not hold.
    A search that has none may ask to `simplify`: what the unit clauses settle is then left out.
    """

    def __init__(
        self, model: FlatModel, switches: Mapping[int, int] | None = None, *, simplify: bool = False
    ) -> None:
        self.model = model
        self.formula = IntegerFormula(model.variable_count)
        self.graphs: list[tuple[Graph, int]] = []
        self._switches = switches or {}
        self._cages = Cages()
        self._cost = model.cost or Total()
        self._cost_of_literals = Sum(self.formula, self._cost.literals)
        self._spans = self._constraints = 0
        if simplify and not switches:
            self.formula.simplify()
        self.catch_up()

    def catch_up(self) -> None:
        """Lower what has been added to the model. Its new variables must come after the formula's."""
        model, formula = self.model, self.formula
        formula.variable_count = max(formula.variable_count, model.variable_count)
        spans = list(islice(model.spans.values(), self._spans, None))
        added = model.constraints[self._constraints :]
        if formula.facts:
            self._lower_simplified(spans, added)
        else:
            self._lower_in_order(spans, added)
        self._spans, self._constraints = len(model.spans), len(model.constraints)

    def _lower_in_order(self, spans: Sequence[Span], added: Sequence[Constraint]) -> None:
        for span in spans:
            self.formula.declare(span)
        for index, constraint in enumerate(added, self._constraints):
            if type(constraint) is AllDifferent:
                self._cages.note(constraint, self._switches.get(index, 0))
        for index, constraint in enumerate(added, self._constraints):
            # Nearly all are plain clauses, and this is where large models spend their time.
            if type(constraint) is Clause and not self._switches:
                self.formula.clauses.append(constraint.literals)
            else:
                self._lower(constraint, self._switches.get(index, 0))

    def _lower_simplified(self, spans: Sequence[Span], added: Sequence[Constraint]) -> None:
        """What may settle literals goes first. Open integers and the other clauses gain by waiting."""
        formula, facts = self.formula, self.formula.facts
        clauses = [each.literals for each in added if type(each) is Clause]
        others = [each for each in added if type(each) is not Clause]
        formula.add_facts(clause[0] for clause in clauses if len(clause) == 1)
        waiting = []
        for span in spans:
            if facts.isdisjoint(span.variables):
                waiting.append(span)
            else:
                formula.declare(span)
        for constraint in others:
            if type(constraint) is AllDifferent:
                self._cages.note(constraint)
        for constraint in others:
            if type(constraint) in (AnyOf, Cardinality):
                constraint.lower(formula)
            else:
                self._lower(constraint, 0)
        for span in waiting:
            formula.declare(span)
        formula.clauses += filter(facts.isdisjoint, clauses)

    def _lower(self, constraint: Constraint, switch: int) -> None:
        formula = self.formula
        first = len(self.formula.clauses)
        if not self._cages.lower(constraint, formula, switch):
            constraint.lower(formula)
        if switch:
            for place in range(first, len(formula.clauses)):
                if place not in formula.definitions:
                    formula.clauses[place] = (*formula.clauses[place], -switch)
        if isinstance(constraint, Graph):
            self.graphs.append((constraint, switch))

    def cost_within(self, low: int | None, high: int | None) -> list[int]:
        """Literals that all hold just when the cost is in range. Defining them may add to the formula."""
        capped = [] if high is None else [-self._costs_at_least(high + 1)]
        return capped if low is None else [*capped, self._costs_at_least(low)]

    def _costs_at_least(self, bound: int) -> int:
        if self._cost.integers:
            return -self.formula.at_most(self._cost, [bound - 1])[0]
        return self._cost_of_literals.at_least(bound)

    def cuts(self, holding: Set[int]) -> list[Cut]:
        """Cuts that a solution of the formula breaks, given its literals; none if it obeys the model."""
        return [
            Cut(index, *witness)
            for index, (graph, switch) in enumerate(self.graphs)
            if not switch or switch in holding
            for witness in graph.cuts(holding)
        ]

    def cut_clause(self, cut: Cut) -> list[int]:
        """A clause that every solution obeys. Raises ValueError if the witness does not show that."""
        if not 0 <= cut.circuit < len(self.graphs):
            raise ValueError("the cut names no circuit of the model")
        graph, switch = self.graphs[cut.circuit]
        if not cut.inside or min(cut.inside) < 0 or max(cut.inside) >= len(graph.present):
            raise ValueError("the cut does not part one node from another")
        clause = graph.clause(cut.inside, cut.outside)
        if switch:
            clause.append(-switch)
        return list(dict.fromkeys(clause))

    def blocking_clause(self, answer: Iterable[int]) -> list[int]:
        """A clause that shuts out just the solutions whose true answer variables are these.

        It leaves out each false variable that the true ones force by filling a constraint.
        """
        true = set(answer)
        unforced = set(self.model.answers) - true
        for literals, capacity in self._capacities:
            if len(true.intersection(literals)) >= capacity:
                unforced.difference_update(literals)
        return [*map(neg, sorted(true)), *sorted(unforced)]

    @cached_property
    def _capacities(self) -> list[tuple[tuple[int, ...], int]]:
        """Sets of literals, each with the most of them that can hold."""
        limits = [(each.literals, each.high) for each in self.model.constraints if type(each) is Cardinality]
        routes = (graph for graph, _ in self.graphs if isinstance(graph, Circuit | DisjointPaths))
        return limits + [(counted, 2) for route in routes for counted in route.degree_counts()]
