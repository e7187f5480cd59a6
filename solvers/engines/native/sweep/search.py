"""The sweep's answers to the questions of a search."""

from constraints import Assignment
from solvers.core.search import ANY_COST, Bounds, Costs, Search
from solvers.engines.native.network import Network
from solvers.engines.native.sweep.counting import tallies
from solvers.engines.native.sweep.diagram import Diagram
from solvers.engines.native.sweep.ordering import best_order
from solvers.engines.native.sweep.problem import Problem
from solvers.engines.native.sweep.program import Program, compiled
from solvers.runtime.garbage import collected_rarely
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class SweepSearch(Search[Assignment]):
    """Making one only finds the order. Its methods, too, may raise `Unsuited`, but before any result."""

    engine = "native"

    @collected_rarely()
    def __init__(self, network: Network, run: Run) -> None:
        self._network, self._run = network, run
        self._problem = Problem.of(network, run.budget)
        self.order = best_order(self._problem.ties(), self._problem.domains, run.budget)

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Assignment]:
        network = self._network
        for values in Diagram(self._program(costs), network.cost_terms, self._run).solutions(network.free):
            solution = network.assignment(self._problem.labelled(values))
            if costs.allows(solution.cost):
                yield solution

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Assignment]]:
        network = self._network
        if costs.low is not None and network.helpers_have_a_cost:
            if found := self.histogram(costs):
                yield Bounds(self.first(Costs(min(found), min(found))), min(found))
            return
        # An upper bound alone would only keep apart states that differ in cost.
        program = self._program(ANY_COST if costs.low is None else costs)
        diagram = Diagram(program, network.cost_terms, self._run)
        if not diagram.is_empty:
            best = network.assignment(self._problem.labelled(diagram.cheapest()))
            if costs.allows(best.cost):
                yield Bounds(best, best.cost)

    def count(self, costs: Costs = ANY_COST) -> int:
        if costs.low is not None and self._network.helpers_have_a_cost:
            return sum(self.histogram(costs).values())
        return sum(tallies(self._program(costs), self._network.free, self._run).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        network = self._network
        program = compiled(self._problem, self.order, self._run.budget, network.cost_rule(costs), tally=True)
        found = tallies(program, network.free, self._run)
        by_cost = {total + network.cost_constant: count for total, count in found.items()}
        return {cost: count for cost, count in by_cost.items() if costs.allows(cost)}

    def _program(self, costs: Costs) -> Program:
        bound = None if costs == ANY_COST else self._network.cost_rule(costs)
        return compiled(self._problem, self.order, self._run.budget, bound)
