"""The heuristic that needs no tables: for easy boards, and those too large for any."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from solvers.boards import manhattan_kernel
from solvers.boards.heuristic import LONG_PLAN, NODES_A_SLICE, TRAILS_A_SLICE, Slice
from solvers.boards.position import Frame, Position, beside
from solvers.runtime.budget import Budget


class Manhattan:
    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._places = np.stack(np.divmod(np.arange(frame.cells, dtype=np.int64), frame.columns), axis=1)

    def lower_bound(self, position: Position) -> int:
        tiles = np.array(position.tiles, np.int64)
        return manhattan_kernel.lower_bound(tiles, self._places, self._frame.blank_home, np.empty_like(tiles))

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        if length > LONG_PLAN:
            budget.reserve(8 * TRAILS_A_SLICE * length, f"plans of {length:,} moves")
        tiles = np.array(position.tiles, np.int64)
        board = (tiles, self._places, beside(self._frame.rows, self._frame.columns), np.empty_like(tiles))
        stack = np.empty((length + 1, 4), np.int64)
        stack[0] = position.blank, position.barred, 0, self.lower_bound(position)
        depth, wanted = 0, 1
        while depth >= 0:
            budget.check()
            trails = np.empty((wanted, length), np.uint32)
            depth, nodes, found = manhattan_kernel.walk(*board, stack, depth, NODES_A_SLICE, trails)
            wanted = min(wanted + found, TRAILS_A_SLICE)
            yield Slice(nodes, trails[:found])
