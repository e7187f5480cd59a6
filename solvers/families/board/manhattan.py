"""IDA* under Manhattan distance with linear conflicts: for easy boards, and those too large for tables.

Two tiles are in linear conflict if both are in their home row (or column) but in the wrong order. One of them
must leave that line and come back, which adds two moves to the Manhattan distance.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from solvers.families.board.heuristic import LONG_PLAN, NODES_A_SLICE, TRAILS_A_SLICE, Slice
from solvers.families.board.position import Frame, Position, beside
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, lean_kernel

INTERPRETABLE = True

Numbers = NDArray[np.int64]

_FIRST_NODES = 4096
# For each depth, the stack holds the blank's cell, the cell that it came from, the next of the four
# directions to try, and the lower bound.
BLANK, BARRED, WAY, BOUND = range(4)


class Manhattan:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._places = np.stack(np.divmod(np.arange(frame.cells, dtype=np.int64), frame.columns), axis=1)

    def lower_bound(self, position: Position) -> int:
        tiles = np.array(position.tiles, np.int64)
        return lower_bound(tiles, self._places, self._frame.blank_home, np.empty_like(tiles))

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        if length > LONG_PLAN:
            budget.reserve(8 * TRAILS_A_SLICE * length, f"plans of {length:,} moves")
        tiles = np.array(position.tiles, np.int64)
        board = (tiles, self._places, beside(self._frame.rows, self._frame.columns), np.empty_like(tiles))
        stack = np.empty((length + 1, 4), np.int64)
        stack[0] = position.blank, position.barred, 0, self.lower_bound(position)
        depth = 0
        wanted = 1
        quota = _FIRST_NODES
        while depth >= 0:
            budget.check()
            trails = np.empty((wanted, length), np.uint32)
            depth, nodes, found = walk(*board, stack, depth, quota, trails)
            quota = min(quota + nodes, NODES_A_SLICE)
            wanted = min(wanted + found, TRAILS_A_SLICE)
            yield Slice(nodes, trails[:found])


@inlined
def _conflicts(tiles: Numbers, places: Numbers, axis: int, line: int, blank_home: int, piles: Numbers) -> int:
    """The fewest tiles that must leave their home line so that the rest of it is in order.

    Those that stay are a longest increasing subsequence, found by patience sorting in the scratch `piles`.
    """
    width = places[-1, 1] + 1
    start, stride = (line * width, 1) if axis == 0 else (line, width)
    at_home = in_order = 0
    for step in range(places[-1, 1 - axis] + 1):
        tile = tiles[start + step * stride]
        if tile != blank_home and places[tile, axis] == line:
            pile = in_order
            while pile > 0 and piles[pile - 1] > tile:
                pile -= 1
            piles[pile] = tile
            in_order = max(in_order, pile + 1)
            at_home += 1
    return at_home - in_order


@lean_kernel
def lower_bound(tiles: Numbers, places: Numbers, blank_home: int, piles: Numbers) -> int:
    bound = 0
    for axis in range(2):
        for line in range(places[-1, axis] + 1):
            bound += 2 * _conflicts(tiles, places, axis, line, blank_home, piles)
        for cell in range(len(tiles)):
            if tiles[cell] != blank_home:
                bound += abs(places[cell, axis] - places[tiles[cell], axis])
    return bound


@inlined
def _slide(tiles: Numbers, places: Numbers, cell: int, blank: int, piles: Numbers) -> int:
    """Slide the tile in `cell`, and return how that changes the bound."""
    tile, blank_home = tiles[cell], tiles[blank]
    axis = 1 if places[cell, 0] == places[blank, 0] else 0
    line = places[tile, axis]
    before = abs(places[cell, axis] - line)
    after = abs(places[blank, axis] - line)
    change: int = after - before
    if before == 0 or after == 0:
        change -= 2 * _conflicts(tiles, places, axis, line, blank_home, piles)
    tiles[blank], tiles[cell] = tile, blank_home
    if before == 0 or after == 0:
        change += 2 * _conflicts(tiles, places, axis, line, blank_home, piles)
    return change


@lean_kernel
def walk(
    tiles: Numbers,
    places: Numbers,
    beside: NDArray[np.uint32],
    piles: Numbers,
    stack: Numbers,
    depth: int,
    quota: int,
    trails: NDArray[np.uint32],
) -> tuple[int, int, int]:
    """Search on for `quota` nodes, or until `trails` is full.

    Returns the depth to resume at (-1 at the end), the nodes generated and the trails found.
    """
    length = trails.shape[1]
    nodes = found = 0
    while depth >= 0 and nodes < quota and found < len(trails):
        blank, way = stack[depth, BLANK], stack[depth, WAY]
        if way == 4:
            depth -= 1
            if depth >= 0:
                tiles[blank], tiles[stack[depth, BLANK]] = tiles[stack[depth, BLANK]], tiles[blank]
            continue
        stack[depth, WAY] = way + 1
        cell = int(np.int64(beside[blank, way]))
        if cell == len(tiles) or cell == stack[depth, BARRED]:
            continue
        nodes += 1
        bound = stack[depth, BOUND] + _slide(tiles, places, cell, blank, piles)
        depth += 1
        stack[depth, BLANK] = cell
        stack[depth, BARRED] = blank
        stack[depth, BOUND] = bound
        stack[depth, WAY] = 0 if 0 < bound <= length - depth else 4  # With 4, no direction is left to try.
        if bound == 0 and depth == length:
            for move in range(length):
                trails[found, move] = stack[move + 1, BLANK]
            found += 1
    return depth, nodes, found
