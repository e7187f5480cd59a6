"""Quick answers about a large garden, with a full search only for what they leave open."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cached_property
from itertools import islice

from puzzles.garden import Garden, Raking
from solvers.core.search import ANY_COST, Bounds, Costs, Estimate, Search
from solvers.families.garden.stitching import Stitcher
from solvers.runtime.threads import Stream


class StitchFirstSearch(Search[Raking]):
    """Stitches at most `most` rakings, and opens the full search only when more is asked."""

    engine = "native"

    def __init__(self, stitcher: Stitcher, most: int | None, open_full: Callable[[], Search[Raking]]) -> None:
        self._stitcher = stitcher
        self._most = most
        self._open_full = open_full

    @cached_property
    def _full(self) -> Search[Raking]:
        search = self._open_full()
        self.engine = search.engine
        return search

    def solutions(self, costs: Costs = ANY_COST) -> Stream[Raking]:
        def rest() -> Stream[Raking]:
            yield from self._full.solutions(costs)

        if not self._ruled_out(costs):
            stitcher = self._stitcher
            early = islice(stitcher.rakings(), self._most) if costs == ANY_COST else stitcher.straightest
            yield from each_once(early, rest(), costs)

    def improve(self, costs: Costs = ANY_COST) -> Stream[Bounds[Raking]]:
        if self._ruled_out(costs):
            return
        lower_bound = max(turns_needed(self._stitcher.garden), costs.low or 0)
        allowed = (raking for raking in self._stitcher.straightest if costs.allows(raking.cost))
        best = min(allowed, key=lambda raking: raking.cost, default=None)
        yield Bounds(best, lower_bound)
        if best and best.cost == lower_bound:
            return
        cheaper = Costs(costs.low, best.cost - 1) if best else costs
        with closing(self._full.improve(cheaper)) as steps:
            for bounds in steps:
                best = bounds.best or best
                lower_bound = max(lower_bound, bounds.lower_bound or 0)
                yield Bounds(best, min(lower_bound, best.cost) if best else lower_bound)
                if best and best.cost <= lower_bound:
                    return

    def count(self, costs: Costs = ANY_COST) -> int:
        return 0 if self._ruled_out(costs) else self._full.count(costs)

    def histogram(self, costs: Costs = ANY_COST) -> dict[int, int]:
        return {} if self._ruled_out(costs) else self._full.histogram(costs)

    def estimate(self, costs: Costs = ANY_COST) -> Iterator[Estimate]:
        return iter([Estimate(0, 0, 0, 0)]) if self._ruled_out(costs) else self._full.estimate(costs)

    def _ruled_out(self, costs: Costs) -> bool:
        too_few = costs.high is not None and costs.high < turns_needed(self._stitcher.garden)
        return too_few or self._stitcher.impossible


def each_once(early: Iterable[Raking], everything: Stream[Raking], costs: Costs) -> Iterator[Raking]:
    """Those of the `early` rakings that `costs` allows, and then the others from `everything`."""
    seen = set()
    with closing(everything):
        for raking in early:
            if costs.allows(raking.cost) and raking not in seen:
                seen.add(raking)
                yield raking
        for raking in everything:
            if seen and raking in seen:
                seen.remove(raking)
            else:
                yield raking


def turns_needed(garden: Garden) -> int:
    """A lower bound on par, from the rows and columns that have no stone.

    Take some rows and columns that cross only at sand. Either each of those rows holds a straight part of the
    stroke, or each of those columns does. Straight parts alternate between columns and rows, starting with a
    column at the gate.
    """
    stones = garden.stones | garden.ripples
    clear_rows = garden.rows - len({row for row, _ in stones})
    clear_columns = garden.columns - len({column for _, column in stones})
    crossings = ((clear_rows, garden.columns), (garden.rows, clear_columns))
    return max(0, *(min(2 * rows - 1, 2 * columns - 2) for rows, columns in crossings))
