"""The arrays of a search that keeps running tallies."""

from __future__ import annotations

import numpy as np

from solvers.covers.matrix import Matrix, Residue
from solvers.covers.tallies import HEIGHT, LIVE_AT_FIRST, Tallies
from solvers.covers.walker import Purpose, Walker
from solvers.runtime.budget import Budget


class TallyTables:
    """What every thread's search shares."""

    def __init__(self, matrix: Matrix, learning: bool, budget: Budget) -> None:
        budget.reserve(20 * len(matrix.items), "the search's tables")
        self.matrix = matrix
        self.learning = learning
        self.item_starts, entries = matrix.by_item
        self.item_rows, self.item_colours = matrix.rows[entries], matrix.colours[entries]

    def walker(self, budget: Budget) -> Walker:
        return _TallyWalker(self, budget)


class _TallyWalker(Walker):
    state: Tallies

    def __init__(self, tables: TallyTables, budget: Budget) -> None:
        self._matrix = matrix = tables.matrix
        super().__init__(matrix.options, matrix.depth)
        budget.reserve(5 * len(matrix) + 16 * len(matrix.most), "the search")
        self.state = Tallies(
            starts=matrix.starts,
            items=matrix.items,
            colours=matrix.colours,
            item_starts=tables.item_starts,
            item_rows=tables.item_rows,
            item_colours=tables.item_colours,
            full=matrix.fewest - matrix.most,
            live=np.ones(len(matrix), np.bool_),
            sizes=np.zeros_like(matrix.most),
            need=np.zeros_like(matrix.most),
            trail=np.zeros(len(matrix), np.int32),
            ease=np.ones(len(matrix.most), np.float32),
            counters=np.array([0, 0, tables.learning], np.int64),
            marks=np.zeros(matrix.depth + 1, np.int64),
        )

    def load(self, residue: Residue, purpose: Purpose) -> None:
        state = self.state
        state.live[:] = residue.live
        state.sizes[:] = self._matrix.sizes_among(np.flatnonzero(residue.live))
        state.need[:] = self._matrix.fewest - residue.uses
        state.counters[[HEIGHT, LIVE_AT_FIRST]] = 0, np.count_nonzero(residue.live)
