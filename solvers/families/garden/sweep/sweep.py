"""The sweeps that answer each question about one garden.

A small garden is swept once, with every state. A crowded one is swept under a ceiling on turns: a state is
dropped if its turns so far and a lower bound on those to come exceed the ceiling. Raising the ceiling until a
raking survives finds par, as in iterative deepening. A beam search first gives an upper bound.
"""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from puzzles.garden import Raking
from solvers.core.search import ANY_COST, Costs
from solvers.families.garden.sweep import shards
from solvers.families.garden.sweep.counting import tally
from solvers.families.garden.sweep.diagram import diagram, rakings
from solvers.families.garden.sweep.frontier import DEAD
from solvers.families.garden.sweep.layers import START, Frontier, Layer, layers, with_turns
from solvers.families.garden.sweep.layout import SweepLayout
from solvers.families.garden.sweep.steps import Array
from solvers.families.garden.sweep.turn_bounds import (
    HOPELESS,
    NO_BOUNDS,
    TurnBounds,
    has_turn_bounds,
    turn_bounds,
)
from solvers.runtime.budget import Budget
from solvers.runtime.run import Run
from solvers.runtime.threads import Stream

# A sweep is crowded if one layer has over _CROWD states, or all together have _CROWDS_IN_ALL times that.
_CROWD = 2**13
_CROWDS_IN_ALL = 2**9
_NEVER_CROWDED = 2**23
_MOST_TO_PROBE = 2**25
# The states that a beam keeps in each layer, and in all of them.
_BEAM = 2**12
_BEAM_IN_ALL = 2**22


class Sweep:
    """One garden's sweeps, and what they have shown about its par."""

    def __init__(self, layout: SweepLayout, budget: Budget) -> None:
        self.layout = layout
        self.visited = 0
        self.par: int | None = None
        self._budget = budget
        self._lower_bound = 0 if len(layout.steps) else HOPELESS
        self._cheapest_dropped = HOPELESS

    @cached_property
    def crowded(self) -> bool:
        """Whether an unpruned sweep would be slow. This finds out by starting one."""
        if len(self.layout.steps) * 3**self.layout.width <= _NEVER_CROWDED:
            return False
        # The turn bounds double with each cell of width, so a wide garden must have more to gain.
        crowd = _CROWD << min(max(self.layout.width - 17, 0), 6)
        visited = 0
        for layer in layers(self.layout, self._budget):
            visited += len(layer.states)
            if len(layer.states) > crowd or visited > min(_CROWDS_IN_ALL * crowd, _MOST_TO_PROBE):
                return True
        return False

    @property
    def prunes(self) -> bool:
        return has_turn_bounds(self.layout) and self.crowded

    @cached_property
    def promising(self) -> list[Raking]:
        """Up to two cheap rakings, from a sweep that keeps only the states with the best forecasts."""
        if not self.prunes:
            return []
        return list(islice(self._rakings(self._beam(), range(1)), 2))

    def lower_bounds(self, costs: Costs) -> Iterator[int]:
        """Rising bounds on par. At the end `par` is set, unless no raking is as cheap as `costs` asks."""
        high = self._high(costs)
        if self.par is not None or self._lower_bound > high:
            return
        self._lower_bound = max(self._lower_bound, self.turn_bounds.turns)
        if self._lower_bound > high:
            return
        yield self._lower_bound
        known = self.promising[0].cost if self.promising else HOPELESS
        high = min(high, known - 1)
        for ceiling in self._ceilings(self._lower_bound, high):
            if self._lower_bound > high:
                break
            yield self._lower_bound
            if self._lower_bound <= ceiling:
                (last,) = deque(self._layers_under(ceiling), maxlen=1)
                if len(last.states) and last.states[0] != DEAD:
                    self.par = int(last.turns[0])
                    return
                self._lower_bound = self._cheapest_dropped
        if self.promising and self._lower_bound >= known:
            self.par = known

    def rakings(self, costs: Costs) -> Stream[Raking]:
        if costs == ANY_COST and len(self.layout.steps) and not self.prunes:
            yield from self._rakings(self._layers(), range(1))
        elif (par := self._par_within(costs)) is not None:
            low = max(par, costs.low or 0)
            if low <= self._high(costs):
                for ceiling in self._ceilings(low, self._high(costs)):
                    yield from self._rakings(self._layers_under(ceiling), range(low - par, ceiling - par + 1))
                    low = ceiling + 1

    def frontiers(self, costs: Costs | None, run: Run, start: Frontier = START) -> Iterator[Frontier]:
        """A count's frontiers: by turns up to the top of `costs`, or ignoring turns if that is None."""
        if costs is None or costs.high is None:
            return shards.frontiers(self.layout, costs is not None, start, run)
        if (par := self._par_within(costs)) is None:
            return iter(())
        high = self._high(costs)
        return tally(self._layers_under(high, start), high - par + 1, self._budget, start)

    @cached_property
    def turn_bounds(self) -> TurnBounds:
        return turn_bounds(self.layout, self._budget) if self.prunes else NO_BOUNDS

    def _high(self, costs: Costs) -> int:
        return len(self.layout.cells) if costs.high is None else min(costs.high, len(self.layout.cells))

    def _par_within(self, costs: Costs) -> int | None:
        """Par, or None if no raking is as cheap as `costs` asks."""
        for _ in self.lower_bounds(costs):
            pass
        return self.par if self.par is not None and self.par <= self._high(costs) else None

    def _ceilings(self, ceiling: int, high: int) -> Iterator[int]:
        """Ceilings up to `high`, spaced so that each sweep is a few times the work of the last."""
        stride, last_effort = 1, 0
        while ceiling < high and self.prunes:
            visited = self.visited
            yield ceiling
            effort = self.visited - visited
            if effort > 4 * last_effort:
                stride = max(1, stride // 2)
            elif 2 * effort < 3 * last_effort:
                stride *= 2
            ceiling += stride
            last_effort = effort or last_effort
        yield high

    def _layers(self, start: Frontier = START) -> Iterator[Layer]:
        for layer in layers(self.layout, self._budget, start):
            self.visited += len(layer.states)
            self._budget.report("sweeping the garden", layer.swept, len(self.layout.steps))
            yield layer

    def _layers_under(self, ceiling: int, start: Frontier = START) -> Iterator[Layer]:
        self._cheapest_dropped = HOPELESS
        for layer in with_turns(self._layers(start), self._budget, start):
            totals = self._forecast(layer)
            if totals.max(initial=0) > ceiling:
                over = totals > ceiling
                np.putmask(layer.states, over, DEAD)
                self._cheapest_dropped = int(totals.min(initial=self._cheapest_dropped, where=over))
            yield layer

    def _beam(self) -> Iterator[Layer]:
        most = min(_BEAM, _BEAM_IN_ALL // len(self.layout.cells))
        for layer in with_turns(self._layers(), self._budget):
            if len(layer.states) > most and layer.swept in self.turn_bounds.tables:
                layer.states[np.argsort(self._forecast(layer), kind="stable")[most:]] = DEAD
            yield layer

    def _forecast(self, layer: Layer) -> Array:
        """The fewest turns that a raking through each state can have."""
        return layer.turns + self.turn_bounds.turns_to_come(layer)

    def _rakings(self, layers: Iterator[Layer], slacks: range) -> Iterator[Raking]:
        if found := diagram(layers, slacks, self._budget):
            yield from rakings(self.layout, found, self._budget)
