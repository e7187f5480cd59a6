"""Depth-first search over either form of state. Each kernel stops after some nodes, and can go on from there.

The search branches on the needy item with the fewest branches, and bans each row once it has been tried.
Where no item is needy the rows taken are a solution, and any live row may still be added to it.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solvers.covers.compiled import lean_kernel
from solvers.covers.layouts import State
from solvers.covers.matrix import Ints
from solvers.covers.memo import Memo
from solvers.runtime.kernel import inlined

Longs = NDArray[np.int64]
Floats = NDArray[np.float64]

FINISHED = -1
# A frame for each depth: the item, its branches left, where to look for one, the row taken, and the clock.
ITEM, LEFT, CURSOR, ROW, OPENED = FRAME = range(5)
# While sampling, also: how many nodes this one stands for, each branch's chance, and the chance saved up.
WEIGHT, CHANCE, SAVED = ODDS = range(3)


@lean_kernel
def enter(state: State, frames: Longs, chosen: Ints, banned: Ints) -> bool:
    """Go to the node that some choices lead to, unless they clash."""
    state.reset()
    for row in banned:
        state.ban(np.int64(0), np.int64(row))  # type: ignore[arg-type]
    for depth in range(len(chosen)):
        frames[depth, ROW] = chosen[depth]
        if not state.is_live(depth, frames[depth, ROW]):
            return False
        state.take(depth, frames[depth, ROW])
    return True


@lean_kernel
def branches(state: State, depth: int, rows: Ints) -> tuple[int, int]:
    """The item to branch on (-1 at a solution), and the number of its rows that were put in `rows`."""
    item, left = state.choose(depth)
    cursor = depth - depth
    for branch in range(left):
        row, cursor = state.pick(depth, item, cursor)
        state.ban(depth, row)
        rows[branch] = row
    return item, max(left, 0)


@inlined
def _record(frames: Longs, depth: int, solutions: Ints, index: int) -> None:
    for level in range(solutions.shape[1]):
        solutions[index, level] = frames[level, ROW] if level < depth else -1


@lean_kernel
def explore(
    state: State, frames: Longs, memo: Memo, base: int, depth: int, clock: int, until: int, solutions: Ints
) -> tuple[int, int, int]:
    """Search below depth `base`, from the unopened node at `depth`, until the clock of nodes says `until`.

    Solutions fill `solutions`, or if it has no room at all they are counted in `memo`.
    Returns the depth to go on from (or FINISHED), the clock, and how many solutions were written.
    """
    found = 0
    while clock < until:
        item, left = state.choose(depth)
        opened, cursor = clock, depth - depth
        clock += 1
        if item < 0 and len(solutions):
            _record(frames, depth, solutions, found)
            found += 1
            until = clock if found == len(solutions) else until
        elif left > 1 and memo.is_worthwhile(depth) and memo.recall(depth, state.describe(depth, memo.keys)):
            left = 0
        elif item < 0:
            memo.total[0] += 1
        while left <= 0:
            if depth == base:
                return FINISHED, clock, found
            depth -= 1
            frame = frames[np.uint64(depth)]
            item, left, cursor, opened = frame[ITEM], frame[LEFT], frame[CURSOR], frame[OPENED]
            state.undo(depth, frame[ROW])
            if left == 0:
                memo.close(depth, clock - opened)
        row, cursor = state.pick(depth, item, cursor)
        frame = frames[np.uint64(depth)]
        frame[ITEM], frame[LEFT], frame[CURSOR], frame[ROW], frame[OPENED] = (
            item,
            left - 1,
            cursor,
            row,
            opened,
        )
        state.take(depth, row)
        depth += 1
    return depth, clock, found


@inlined
def _uniform(seed: NDArray[np.uint64]) -> float:
    """The next number in [0, 1), by SplitMix64."""
    seed[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (seed[0] ^ seed[0] >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((mixed ^ mixed >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@lean_kernel
def sample(
    state: State,
    frames: Longs,
    odds: Floats,
    levels: Floats,
    seed: NDArray[np.uint64],
    chosen: Ints,
    banned: Ints,
    depth: int,
    trip: int,
    trips: int,
    steps: int,
    solutions: Ints,
    weights: Floats,
) -> tuple[int, int, int, int]:
    """Make random trips down the tree, numbered from 1 to `trips`, from the unopened node at `depth`.

    A node stands for as many as the inverse of its chance of a visit, and `levels` adds that up by depth.
    A trip follows at least one branch of each node, and more where it carries more weight than the next
    level holds on average. That makes up for the trips that die, so deep levels are reached too.
    Each solution's weight and trip go in `weights`. Returns depth (or FINISHED), trip, nodes and solutions.
    """
    found = nodes = 0
    while nodes < steps and found < len(solutions):
        item, left = state.choose(depth)
        nodes += 1
        weight = 1.0 if depth == len(chosen) else odds[depth - 1, WEIGHT] / odds[depth - 1, CHANCE]
        levels[depth] += weight
        if item < 0:
            _record(frames, depth, solutions, found)
            weights[found, 0], weights[found, 1] = weight, trip
            found += 1
        frames[depth, ITEM], frames[depth, LEFT], frames[depth, CURSOR] = item, left, 0
        if left > 0:
            wanted = weight * trip / (levels[depth + 1] + weight * left)
            odds[depth, CHANCE] = min(1.0, wanted) if wanted * left > 1 else 1 / left
            odds[depth, WEIGHT], odds[depth, SAVED] = weight, _uniform(seed)
        while depth >= len(chosen) and not _follow(state, frames[depth], odds[depth], depth):
            depth -= 1
            if depth >= len(chosen):
                state.undo(depth, frames[depth, ROW])
        depth += 1
        if depth == len(chosen):
            if trip == trips:
                return FINISHED, trip, nodes, found
            trip += 1
            enter(state, frames, chosen, banned)
    return depth, trip, nodes, found


@inlined
def _follow(state: State, frame: Longs, odds: Floats, depth: int) -> bool:
    """Take the next branch at which the chance saved up comes to one, if there is such a branch."""
    while frame[LEFT] > 0 and odds[SAVED] + frame[LEFT] * odds[CHANCE] >= 1:
        frame[ROW], frame[CURSOR] = state.pick(depth, frame[ITEM], frame[CURSOR])
        frame[LEFT] -= 1
        odds[SAVED] += odds[CHANCE]
        if odds[SAVED] >= 1:
            odds[SAVED] -= 1
            state.take(depth, frame[ROW])
            return True
        state.ban(depth, frame[ROW])
    return False
