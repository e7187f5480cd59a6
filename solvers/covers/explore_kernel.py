"""Depth-first search over any form of state. It stops after some work, and can go on from there.

A state chooses an item, and offers the item's rows one by one; a row that has been offered is not met again.
Where no item is needy the rows taken are a solution, and any live row may still be added to it.
"""

from __future__ import annotations

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from solvers.covers.matrix import Ints
from solvers.covers.thinning import Thinning
from solvers.runtime.kernel import lean_kernel

FINISHED = -1
# In place of an item: the rows taken are a solution, or the solutions below have been counted from memory.
SOLVED, RECALLED = -1, -2
# A frame for each depth: the item, its branches left, where to look for the next, and the row taken.
ITEM, LEFT, CURSOR, ROW = FRAME = range(4)


class State(Protocol):
    def choose(self, depth: int) -> tuple[int, int]:
        """The item to branch on, and its number of branches."""

    def pick(self, depth: int, item: int, cursor: int) -> tuple[int, int]:
        """The item's next row, and the cursor for the one after. The first cursor is 0."""

    def take(self, depth: int, row: int) -> None:
        """Make the next depth."""

    def undo(self, depth: int, row: int, last: bool) -> None:
        """Come back from the next depth, perhaps for the last time."""

    def rewind(self) -> None:
        """Offer the rows at depth 0 afresh."""

    def effort(self, depth: int) -> int:
        """About how many nanoseconds this node took."""


@lean_kernel
def explore(
    state: State, frames: NDArray[np.int64], thinning: Thinning, depth: int, effort: int, solutions: Ints
) -> tuple[int, int, int, int]:
    """Go on from the unopened node at `depth`, until the effort is spent or `solutions` is full.

    If it has no room at all, they are only counted. Returns depth (or FINISHED), nodes, effort and solutions.
    """
    sampling = thinning.is_on()
    nodes = spent = found = 0
    while spent < effort:
        item, left = state.choose(depth)
        cursor = depth - depth  # A literal zero would make numba compile `pick` twice.
        nodes += 1
        spent += state.effort(depth)
        if sampling:
            thinning.visit(depth, left, state.effort(depth), found)
        if item == SOLVED:
            if len(solutions):
                for level in range(solutions.shape[1]):
                    solutions[found, level] = frames[level, ROW] if level < depth else -1
            found += 1
            effort = spent if found == len(solutions) else effort
        while left > 0 or depth > 0:
            if left <= 0:
                depth -= 1
                frame = frames[np.uint64(depth)]
                item, left, cursor = frame[ITEM], frame[LEFT], frame[CURSOR]
                state.undo(depth, frame[ROW], left == 0)
                continue
            row, cursor = state.pick(depth, item, cursor)
            left -= 1
            if not sampling or thinning.follows(depth):
                frame = frames[np.uint64(depth)]
                frame[ITEM], frame[LEFT], frame[CURSOR], frame[ROW] = item, left, cursor, row
                state.take(depth, row)
                depth += 1
                break
        else:
            if not sampling or not thinning.starts_again():
                return FINISHED, nodes, spent, found
            state.rewind()
    return depth, nodes, spent, found
