"""Knuth's Algorithm X for one thread, over any kind of search state.

A `State` chooses an item and gives that item's rows one by one. `explore` backtracks over it with an explicit
stack, so that it can return to Python after each slice of work and carry on later.
"""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from solvers.engines.exact_cover.matrix import Ints, Subproblem
from solvers.engines.exact_cover.sampling import Sampler, new_sampler
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import lean_kernel

INTERPRETABLE = True

Purpose = Literal["list", "count", "sample"]

# Slices are measured in units of work (about a nanosecond each), not by the clock, so that runs repeat.
_FIRST_SLICE = 500_000
_LONGEST_SLICE = 20_000_000
_BATCH_ENTRIES = 2**16
FINISHED = -1
# What `choose` returns instead of an item: the rows taken are a solution, or the memo had this node's count.
SOLVED, RECALLED = -1, -2
# A frame for each depth: the item, its branches left, where to look for the next, and the row taken.
ITEM, LEFT, CURSOR, ROW = FRAME = range(4)


class Slice(NamedTuple):
    """What one slice of work found. Each row of `solutions` holds a solution's options, padded with -1."""

    solutions: Ints
    nodes: int
    seconds: float


class Tally(NamedTuple):
    """A count, the nodes that it visited, and the nodes that the memo saved."""

    solutions: int = 0
    nodes: int = 0
    spared: int = 0


class GaveUp(Exception):
    """A search met no solution in the nodes that it was allowed."""


class Walker(ABC):
    """Drives one thread's search. `options` maps each of the state's rows to its option, or to -1."""

    state: State

    def __init__(self, options: Ints, depth: int) -> None:
        self._depth = depth
        self._options = np.append(options, np.int32(-1))
        self._frames = np.zeros((depth + 1, len(FRAME)), np.int64)
        self._batch = np.empty((_BATCH_ENTRIES // (depth + 1) + 1, depth), np.int32)
        self._whole = self.sampler(trips=0, seed=0)

    @abstractmethod
    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        """Set up the state at depth 0."""

    def tend(self, budget: Budget) -> None:  # noqa: B027
        """Do any upkeep between slices."""

    def tally(self, met: int, nodes: int) -> Tally:
        """The count since `load`, given the solutions and nodes that the search itself met."""
        return Tally(met, nodes)

    def advance(self, sampler: Sampler, depth: int, effort: int, batch: Ints) -> tuple[int, int, int, int]:
        """One slice, as `explore` defines it."""
        return explore(self.state, self._frames, sampler, depth, effort, batch)

    def sampler(self, trips: int, seed: int) -> Sampler:
        return new_sampler(self._depth + 1, len(self._batch), trips, seed)

    def solutions(
        self, budget: Budget, sampler: Sampler | None = None, patience: float = math.inf
    ) -> Iterator[Slice]:
        for nodes, spent, found, finished in self._slices(self._batch, sampler or self._whole, budget):
            yield Slice(self._options[self._batch[:found]], nodes, spent / 1e9)
            patience = math.inf if found else patience - nodes
            if patience <= 0 and not finished:
                raise GaveUp

    def count(self, budget: Budget, limit: float) -> Tally:
        met = all_nodes = 0
        for nodes, _, found, _ in self._slices(self._batch[:0], self._whole, budget):
            met += found
            all_nodes += nodes
            if all_nodes > limit:
                break
        return self.tally(met, all_nodes)

    def _slices(self, batch: Ints, sampler: Sampler, budget: Budget) -> Iterator[tuple[int, int, int, bool]]:
        """Run the search in slices. They start short, for a caller who wants only the first solution."""
        depth = 0
        effort = _FIRST_SLICE
        while depth != FINISHED:
            budget.check()
            depth, nodes, spent, found = self.advance(sampler, depth, effort, batch)
            yield nodes, spent, found, depth == FINISHED
            self.tend(budget)
            effort = min(effort * 3 // 2, _LONGEST_SLICE)


class State(Protocol):
    def choose(self, depth: int) -> tuple[int, int]:
        """The item to branch on, and its number of branches."""

    def pick(self, depth: int, item: int, cursor: int) -> tuple[int, int]:
        """The item's next row, and the cursor for the one after. The first cursor is 0."""

    def take(self, depth: int, row: int) -> None:
        """Add a row to the solution, which sets up the next depth."""

    def undo(self, depth: int, row: int, last: bool) -> None:
        """Backtrack from the next depth. `last` says that this node has no more branches."""

    def rewind(self) -> None:
        """Restore depth 0 for another trip of sampling."""

    def effort(self, depth: int) -> int:
        """About how many nanoseconds this node took."""


@lean_kernel
def explore(
    state: State, frames: NDArray[np.int64], sampler: Sampler, depth: int, effort: int, solutions: Ints
) -> tuple[int, int, int, int]:
    """Search on from the unopened node at `depth`, until the effort is spent or `solutions` is full.

    If `solutions` has no rows, solutions are only counted. Returns the depth to resume at (or FINISHED), the
    nodes visited, the effort spent and the solutions found.
    """
    sampling = sampler.is_on()
    nodes = spent = found = 0
    while spent < effort:
        item, left = state.choose(depth)
        cursor = depth - depth  # A literal zero would make numba compile `pick` twice.
        nodes += 1
        spent += state.effort(depth)
        if sampling:
            sampler.visit(depth, left, state.effort(depth), found)
        if item == SOLVED:
            if len(solutions):
                for level in range(solutions.shape[1]):
                    solutions[found, level] = frames[level, ROW] if level < depth else -1
            found += 1
            if found == len(solutions):
                effort = spent  # End the slice after the next step.
        # Step to the next node, backtracking as far as needed. The `else` runs if there is none.
        while left > 0 or depth > 0:
            if left <= 0:
                depth -= 1
                frame = frames[np.uint64(depth)]
                item, left, cursor = frame[ITEM], frame[LEFT], frame[CURSOR]
                state.undo(depth, frame[ROW], left == 0)
                continue
            row, cursor = state.pick(depth, item, cursor)
            left -= 1
            if not sampling or sampler.follows(depth):
                frame = frames[np.uint64(depth)]
                frame[ITEM] = item
                frame[LEFT] = left
                frame[CURSOR] = cursor
                frame[ROW] = row
                state.take(depth, row)
                depth += 1
                break
        else:
            if not sampling or not sampler.starts_again():
                return FINISHED, nodes, spent, found
            state.rewind()
    return depth, nodes, spent, found
