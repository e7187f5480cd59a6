"""The heuristic that sums the pattern tables in each view of the board, and takes the larger sum."""

from collections.abc import Iterator

import numpy as np

from puzzles.board.values import cells_of
from solvers.families.board.heuristic import LONG_PLAN, NODES_A_SLICE, TRAILS_A_SLICE, Slice
from solvers.families.board.patterns import search_kernel
from solvers.families.board.patterns.orders import orders
from solvers.families.board.patterns.records import NODE, PART, Tree
from solvers.families.board.patterns.search_kernel import BATCH
from solvers.families.board.patterns.tables import Tables
from solvers.families.board.position import Position
from solvers.runtime.budget import Budget


class Database:
    def __init__(self, tables: Tables, budget: Budget) -> None:
        self._tables = tables
        self.lookup = tables.load(budget)

    def lower_bound(self, position: Position) -> int:
        return int(self.tree(position, 1, 0).nodes[0]["totals"].max())

    def walk(self, position: Position, length: int, budget: Budget) -> Iterator[Slice]:
        # The root may have four children, and any other node three.
        capacity = 3 * BATCH * length + 1
        if length > LONG_PLAN:
            node_bytes = NODE.itemsize + PART.itemsize * len(self._tables.patterns)
            budget.reserve(capacity * node_bytes, f"plans of {length:,} moves")
        tree = self.tree(position, capacity, BATCH)
        spans = np.empty((length + 1, 2), np.int64)
        spans[0] = 0, 1
        depth, wanted = 0, 1
        while depth >= 0:
            budget.check()
            trails = np.empty((wanted, length), np.uint32)
            depth, made, found = search_kernel.walk(self.lookup, tree, spans, depth, NODES_A_SLICE, trails)
            wanted = min(wanted + found, TRAILS_A_SLICE)
            yield Slice(made, trails[:found])

    def tree(self, position: Position, capacity: int, batch: int) -> Tree:
        """Room for a search, with the position as its first node."""
        views = self._tables.views
        places = cells_of(position.tiles)
        seen = [[cells[places[tile]] for tile in cells] for cells in views]
        count = len(self._tables.patterns) // len(views)
        tree = Tree.empty(capacity, count * len(views), batch)
        tree.parts[0] = [self._part(index, seen[index // count]) for index in range(count * len(views))]
        totals = tree.parts[0]["distance"].reshape(len(views), count).sum(axis=1)
        tree.nodes[0] = 0, position.blank, position.barred, totals
        return tree

    def _part(self, index: int, places: list[int]) -> tuple[int, int, int, int]:
        """The PART record of one pattern, given the cell of each tile."""
        pattern = self._tables.patterns[index]
        cells = [places[home] for home in pattern.homes]
        covered = sum(1 << cell for cell in cells)
        footprint = self._tables.footprints[len(cells)].number(covered, places[pattern.frame.blank_home])
        order = orders(len(cells)).number(cells_of(cells))
        parity = sum(map(pattern.frame.distance, cells, pattern.homes)) % 2
        distance = search_kernel.distance_home(
            self.lookup, index, np.uint32(footprint), np.uint32(order), parity
        )
        return covered, footprint, order, distance
