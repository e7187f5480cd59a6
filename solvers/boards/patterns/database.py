"""The heuristic that adds up pattern tables, in each view, and takes the larger sum."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from puzzles.board.values import cells_of
from solvers.boards.heuristic import LONG_PLAN, NODES_A_SLICE, TRAILS_A_SLICE, Slice
from solvers.boards.patterns import search_kernel
from solvers.boards.patterns.orders import orders
from solvers.boards.patterns.search_kernel import BATCH, BOUND, DISTANCE, HEADER, SCRATCH_ROWS, TOTAL
from solvers.boards.patterns.tables import Tables
from solvers.boards.position import Position
from solvers.runtime.budget import Budget


class Database:
    def __init__(self, tables: Tables, budget: Budget) -> None:
        self._tables = tables
        self.lookup = tables.load(budget)

    def lower_bound(self, position: Position) -> int:
        return int(self.root(position)[BOUND])

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        root = self.root(position)
        capacity = 3 * BATCH * length + 1
        if length > LONG_PLAN:
            budget.reserve(capacity * root.nbytes, f"plans of {length:,} moves")
        nodes = np.empty((capacity, len(root)), np.uint32)
        spans = np.empty((length + 1, 2), np.int64)
        nodes[0], spans[0] = root, (0, 1)
        state = (self.lookup, nodes, spans, scratch(BATCH))
        depth, wanted = 0, 1
        while depth >= 0:
            budget.check()
            trails = np.empty((wanted, length), np.uint32)
            depth, made, found = search_kernel.walk(*state, depth, NODES_A_SLICE, wanted, trails)
            wanted = min(wanted + found, TRAILS_A_SLICE)
            yield Slice(made, trails[:found])

    def root(self, position: Position) -> NDArray[np.uint32]:
        """The position as a node of the search."""
        views, places = self._tables.views, cells_of(position.tiles)
        seen = [[cells[places[tile]] for tile in cells] for cells in views]
        count = len(self._tables.patterns) // len(views)
        states = [self._state(index, seen[index // count]) for index in range(count * len(views))]
        totals = np.array(states)[:, DISTANCE].reshape(len(views), count).sum(axis=1)
        node = np.zeros(HEADER + 4 * len(states), np.uint32)
        node[:TOTAL] = position.blank, position.barred, 0, totals.max()
        node[TOTAL : TOTAL + len(views)] = totals
        node[HEADER:] = np.ravel(states)
        return node

    def _state(self, index: int, places: list[int]) -> tuple[int, int, int, int]:
        pattern = self._tables.patterns[index]
        cells = [places[home] for home in pattern.homes]
        covered = sum(1 << cell for cell in cells)
        footprint = self._tables.footprints[len(cells)].number(covered, places[pattern.frame.blank_home])
        order = orders(len(cells)).number(cells_of(cells))
        parity = sum(map(pattern.frame.distance, cells, pattern.homes)) % 2
        distance = search_kernel.distance_home(self.lookup, *map(np.int64, (index, footprint, order)), parity)
        return covered, footprint, order, distance


def scratch(nodes: int) -> NDArray[np.uint32]:
    """Room for `expand` to work on this many nodes."""
    return np.empty((SCRATCH_ROWS, 4 * nodes + 1), np.uint32)
