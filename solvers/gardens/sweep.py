"""Every question about a garden, answered by sweeping it."""

from __future__ import annotations

from collections.abc import Iterator

from puzzles.garden import Garden, Raking
from solvers.engines.search import ANY_COST, Bounds, Costs, Search
from solvers.gardens.diagram import diagram, rakings
from solvers.gardens.layers import costed_layers, layers
from solvers.gardens.plan import plan
from solvers.gardens.tally import tally
from solvers.runtime.run import Run


class Sweep(Search[Raking]):
    engine = "native"

    def __init__(self, garden: Garden, given: Raking | None, run: Run) -> None:
        self._plan = plan(garden, given)
        self._budget = run.budget

    def _par(self) -> int | None:
        turns = []
        for layer in costed_layers(self._plan, len(self._plan.steps), self._budget):
            turns = layer.turns[:1].tolist()
        return turns[0] if turns else None

    def _high(self, costs: Costs) -> int:
        return len(self._plan.steps) if costs.high is None else min(costs.high, len(self._plan.steps))

    def solutions(self, costs: Costs = ANY_COST) -> Iterator[Raking]:
        found = None
        if costs == ANY_COST and len(self._plan.steps):
            found = diagram(layers(self._plan, self._budget), range(1), self._budget)
        elif (par := self._par()) is not None:
            high = self._high(costs)
            if wanted := range(max(0, (costs.low or 0) - par), high - par + 1):
                found = diagram(costed_layers(self._plan, high, self._budget), wanted, self._budget)
        if found:
            yield from rakings(self._plan, found, self._budget)

    def improve(self, costs: Costs = ANY_COST) -> Iterator[Bounds[Raking]]:
        if (par := self._par()) is not None:
            for cost in range(max(par, costs.low or 0), self._high(costs) + 1):
                if best := self.first(Costs(cost, cost)):
                    yield Bounds(best, cost)
                    return

    def count(self, costs: Costs = ANY_COST) -> int:
        if costs == ANY_COST and len(self._plan.steps):
            return sum(tally(layers(self._plan, self._budget), 1, self._budget))
        return sum(self.histogram(costs).values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        par, high = self._par(), self._high(costs)
        if par is None or par > high:
            return {}
        counts = tally(costed_layers(self._plan, high, self._budget), high - par + 1, self._budget)
        return {cost: count for cost, count in enumerate(counts, par) if count and costs.allows(cost)}
