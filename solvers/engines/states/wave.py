"""Dijkstra's search, a layer of equal cost at a time. With equal moves it is breadth-first search."""

import heapq
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.engines.states.programs import Indices
from solvers.engines.states.space import Direction
from solvers.engines.states.system import States
from solvers.engines.states.table import Table
from solvers.runtime.budget import Budget

# How many states a search expands between looks at its limits.
SLICE = 4096

# Which of some states, all reached at one cost, are worth keeping.
Pruning = Callable[[States, int], NDArray[np.integer]]


class _Due(NamedTuple):
    """States whose moves of cost `step` are still to be made, and lead to `cost`."""

    cost: int
    first: int
    last: int
    step: int


class Wave:
    """A state enters the table only at its least cost, so the table is in order of cost."""

    def __init__(self, direction: Direction, sources: States, budget: Budget) -> None:
        self.direction = direction
        self.table = Table(direction.canonical(sources), budget)
        self._budget = budget
        self._due: list[_Due] = []
        # The layers that are whole, and then the one that is being filled, by first index and cost.
        self._firsts, self._costs = [0], [0]
        self._layers = np.zeros((2, 0), np.int64)
        self._close_layer()

    @property
    def radius(self) -> float:
        """Every state within this cost is in the table."""
        return self._due[0].cost - 1 if self._due else math.inf

    @property
    def width(self) -> int:
        """The size of the last whole layer: what it takes to go on."""
        return self._width

    def advance(self, pruning: Pruning | None = None) -> tuple[int, range]:
        """Expand a slice of states. Returns the cost of the new states, and their indices."""
        self._budget.check()
        table, size = self.table, self.table.size
        cost, first, last, step = self._due[0]
        if cost != self._costs[-1]:
            self._firsts.append(size)
            self._costs.append(cost)
        end = min(first + SLICE, last)
        for made in self.direction.canonical_successors(table.states[first:end], step):
            table.add(made.only(pruning(made.states, cost)) if pruning else made, first)
        heapq.heappop(self._due)
        if end < last:
            heapq.heappush(self._due, _Due(cost, end, last, step))
        if self.radius >= cost:
            self._close_layer()
        return cost, range(size, table.size)

    def costs_of(self, indices: Indices) -> NDArray[np.int64]:
        if self._layers.shape[1] != len(self._costs):
            self._layers = np.array([self._firsts, self._costs], np.int64)
        firsts, costs = self._layers
        found: NDArray[np.int64] = costs[np.searchsorted(firsts, indices, side="right") - 1]
        return found

    def slices(self) -> Iterator[Indices]:
        """The indices of all the states, a few at a time."""
        for first in range(0, self.table.size, SLICE):
            self._budget.check()
            yield np.arange(first, min(first + SLICE, self.table.size), dtype=np.int32)

    def _close_layer(self) -> None:
        first, last = self._firsts[-1], self.table.size
        self._width = last - first
        if first < last:
            for step in self.direction.costs:
                heapq.heappush(self._due, _Due(self._costs[-1] + step, first, last, step))
