"""The sweep as an engine."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from puzzles.errors import Unsupported
from puzzles.garden import Raking
from solvers.core.search import ANY_COST, Bounds, Costs, Estimate, Search
from solvers.families.garden.stitch_first import each_once
from solvers.families.garden.sweep.counting import totals
from solvers.families.garden.sweep.estimating import estimates
from solvers.families.garden.sweep.layers import START, Frontier
from solvers.families.garden.sweep.resume import last_frontier
from solvers.families.garden.sweep.sweep import Sweep
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream


class SweepSearch(Search[Raking]):
    engine = "native"

    def __init__(self, sweep: Sweep, run: Run) -> None:
        self._sweep = sweep
        self._run = run
        run.stats["frontier_width"] = sweep.layout.width

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Raking]:
        with self._counting_states():
            yield from each_once(self._sweep.promising, self._sweep.rakings(costs), costs)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Raking]]:
        with self._counting_states():
            for bound in self._sweep.lower_bounds(costs):
                yield Bounds(None, max(bound, costs.low or 0))
                early = [raking for raking in self._sweep.promising if costs.allows(raking.cost)]
                if early:
                    yield Bounds(early[0], max(bound, costs.low or 0))
        if (par := self._sweep.par) is None:
            return
        if costs.allows(par):
            yield Bounds(None, par)
            yield Bounds(self.first(Costs(par, par)), par)
        elif costs.low == costs.high:
            yield Bounds(self.first(costs), costs.low)
        elif cheapest := min(self.histogram(costs), default=None):
            yield Bounds(self.first(Costs(cheapest, cheapest)), cheapest)

    def count(self, costs: Costs = ANY_COST) -> int:
        counts = self._tally(None) if costs == ANY_COST else self.histogram(costs)
        return sum(counts.values())

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return {cost: count for cost, count in self._tally(costs).items() if costs.allows(cost)}

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        if costs != ANY_COST:
            raise Unsupported(
                "--estimate takes no bound on a garden's turns; with one, count is much quicker"
            )
        return estimates(self._sweep.layout, self._sweep.turn_bounds, self._run)

    def _tally(self, costs: Costs | None) -> dict[int, int]:
        run = self._run
        label = "counting rakings" if costs is None else f"counting rakings by turns, up to {costs.high}"
        with self._counting_states():
            if run.options.checkpoint is not None:
                return _by_turns(last_frontier(self._sweep, costs, f"the frontier for {label}", run))
            last = deque(self._sweep.frontiers(costs, run), maxlen=1)
            return _by_turns(last[0] if last else START)

    @contextmanager
    def _counting_states(self) -> Iterator[None]:
        try:
            yield
        finally:
            self._run.add("nodes", self._sweep.visited)
            self._sweep.visited = 0


def _by_turns(frontier: Frontier) -> dict[int, int]:
    """The counts by turns, from a sweep's last frontier. If it ignored turns, all are under the key 0."""
    if frontier.swept == 0:
        return {}
    par = int(frontier.turns[0]) if len(frontier.turns) else 0
    return {cost: count for cost, count in enumerate(totals(frontier), par) if count}
