"""One thread's search of a matrix, in whichever form of state."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from solvers.covers.explore_kernel import FINISHED, FRAME, State, explore
from solvers.covers.matrix import Ints, Residue
from solvers.covers.thinning import Thinning, new_thinning
from solvers.runtime.budget import Budget

Purpose = Literal["list", "count", "sample"]

# Slices are measured in work, about a nanosecond a unit, not by the clock: so a run can be repeated.
_FIRST_SLICE, _LONGEST_SLICE = 500_000, 20_000_000
_BATCH_ENTRIES = 2**16


class Slice(NamedTuple):
    """What a moment's work found. Each row of `solutions` has a solution's options, and -1 as padding."""

    solutions: Ints
    nodes: int
    seconds: float


class Tally(NamedTuple):
    """A count, the nodes that it met, and those that remembered counts spared it."""

    solutions: int = 0
    nodes: int = 0
    spared: int = 0


class GaveUp(Exception):
    """A search met no solution in the nodes that it was allowed."""


class Walker(ABC):
    """`options` has the option of each of the state's rows, or -1."""

    state: State

    def __init__(self, options: Ints, depth: int) -> None:
        self._depth = depth
        self._options = np.append(options, np.int32(-1))
        self._frames = np.zeros((depth + 1, len(FRAME)), np.int64)
        self._batch = np.empty((_BATCH_ENTRIES // (depth + 1) + 1, depth), np.int32)
        self._whole = self.thinning(trips=0, seed=0)

    @abstractmethod
    def load(self, residue: Residue, purpose: Purpose) -> None:
        """Make depth 0."""

    def tend(self, budget: Budget) -> None:  # noqa: B027
        """Called between slices."""

    def tally(self, met: int, nodes: int) -> Tally:
        """The count since `load`, given the solutions and nodes that the search itself met."""
        return Tally(met, nodes)

    def thinning(self, trips: int, seed: int) -> Thinning:
        return new_thinning(self._depth + 1, len(self._batch), trips, seed)

    def solutions(
        self, budget: Budget, thinning: Thinning | None = None, patience: float = math.inf
    ) -> Iterator[Slice]:
        for nodes, spent, found, finished in self._slices(self._batch, thinning or self._whole, budget):
            yield Slice(self._options[self._batch[:found]], nodes, spent / 1e9)
            patience = math.inf if found else patience - nodes
            if patience <= 0 and not finished:
                raise GaveUp

    def count(self, budget: Budget, limit: float) -> Tally:
        met = all_nodes = 0
        for nodes, _, found, _ in self._slices(self._batch[:0], self._whole, budget):
            met, all_nodes = met + found, all_nodes + nodes
            if all_nodes > limit:
                break
        return self.tally(met, all_nodes)

    def _slices(
        self, batch: Ints, thinning: Thinning, budget: Budget
    ) -> Iterator[tuple[int, int, int, bool]]:
        """They begin short, for the sake of a caller who wants only the first solution."""
        depth, effort = 0, _FIRST_SLICE
        while depth != FINISHED:
            budget.check()
            depth, nodes, spent, found = explore(self.state, self._frames, thinning, depth, effort, batch)
            yield nodes, spent, found, depth == FINISHED
            self.tend(budget)
            effort = min(effort * 3 // 2, _LONGEST_SLICE)
