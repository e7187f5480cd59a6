"""The arrays of a search that keeps lists of live rows."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from solvers.covers import bits
from solvers.covers.lanes import LANES
from solvers.covers.matrix import Matrix, Residue
from solvers.covers.shortlists import EXACT, EXTENTS, SIZE, Shortlists
from solvers.covers.walker import Purpose, Walker
from solvers.runtime.budget import Budget

_MOST_ROWS = 2**16 - 1
_MOST_BYTES = 2**28
_CACHE_BYTES = 2**26
# Vector steps at the top of the tree up to which lists are taken anyway.
_CHEAP_STEPS = 30_000


def lists_suit(matrix: Matrix) -> bool:
    """Lists recount every item at each node, which is quickest until the matrix is large and sparse."""
    steps = len(matrix) * (int(np.count_nonzero(_needs_counting(matrix))) // LANES + 1)
    entries_a_node = len(matrix.items) // (matrix.depth + 1)
    return (
        len(matrix) <= _MOST_ROWS
        and _bytes(matrix) <= _MOST_BYTES
        and steps <= max(_CHEAP_STEPS, 12 * entries_a_node)
    )


class ListTables:
    """What every thread's search shares."""

    def __init__(self, matrix: Matrix, budget: Budget) -> None:
        budget.reserve(_bytes(matrix), "the search's tables")
        self.matrix, rows = matrix, len(matrix)
        masks = bits.masks(matrix, np.arange(rows), rows // 64 + 1)
        self.multiples = np.flatnonzero(matrix.most > 1)
        singles = np.flatnonzero((matrix.fewest > 0) & (matrix.most <= 1))
        self.columns = np.append(self.multiples, _unlike(matrix, masks.spared, singles))
        self.marks = bits.aligned(rows, -(-len(self.columns) // LANES) * LANES, np.uint8)
        self.marks[:, : len(self.columns)] = bits.unpacked(~masks.spared[self.columns], rows).T
        order = np.append(self.multiples, np.setdiff1d(np.arange(len(masks.spared)), self.multiples))
        self.spared = masks.spared[order]
        waits = matrix.most[matrix.items] > 1
        entries = np.argsort(2 * matrix.rows + waits, kind="stable")
        self.clashes = np.argsort(order).astype(np.int32)[masks.of_entry[entries]]
        at_once = np.bincount(matrix.rows[~waits], minlength=rows + 1).astype(np.int32)
        self.clash_starts = np.stack([matrix.starts, matrix.starts + at_once], axis=1)

    def walker(self, budget: Budget) -> Walker:
        return _ListWalker(self, budget)


class _ListWalker(Walker):
    state: Shortlists

    def __init__(self, tables: ListTables, budget: Budget) -> None:
        matrix, (rows, width) = tables.matrix, tables.marks.shape
        super().__init__(matrix.options, matrix.depth)
        levels, words = matrix.depth + 1, tables.spared.shape[1] + 1
        lines = 1 << min(rows.bit_length(), (_CACHE_BYTES // (16 * words)).bit_length())
        budget.reserve(levels * (4 * rows + width) + 8 * lines * words, "the search")
        self._tables = tables
        self.state = Shortlists(
            marks=tables.marks,
            spared=tables.spared,
            clash_starts=tables.clash_starts,
            clashes=tables.clashes,
            multiples=(matrix.fewest - matrix.most)[tables.multiples],
            live=np.zeros((levels, rows + 1), np.uint16),
            tries=np.zeros((levels, rows + 1), np.uint16),
            extents=np.zeros((levels, len(EXTENTS)), np.int64),
            owed=bits.aligned(levels, width, np.uint8),
            needs=np.zeros((levels, len(tables.multiples)), np.int32),
            agreeing=np.zeros((lines, words), np.int64),
        )

    def load(self, residue: Residue, purpose: Purpose) -> None:
        state, tables = self.state, self._tables
        rows, needs = np.flatnonzero(residue.live), tables.matrix.fewest - residue.uses
        state.live[0, : len(rows)] = rows
        state.extents[0] = 0
        state.extents[0, SIZE] = len(rows)
        state.owed[0, : len(tables.columns)] = needs[tables.columns].clip(0, EXACT)
        state.needs[0] = needs[tables.multiples]


def _needs_counting(matrix: Matrix) -> NDArray[np.bool_]:
    return (matrix.fewest > 0) | (matrix.most > 1)


def _bytes(matrix: Matrix) -> int:
    masks = len(matrix.most) + len(np.unique(matrix.paints))
    columns = int(np.count_nonzero(_needs_counting(matrix)))
    return len(matrix) * (2 * columns + LANES + masks // 2 + 4 * matrix.depth)


def _unlike(matrix: Matrix, spared: bits.Longs, items: NDArray[np.intp]) -> NDArray[np.intp]:
    """One of each set of items that have the same rows, as the cells along a burr's stick have."""
    firsts: dict[tuple[bytes, int], int] = {}
    for item in items.tolist():
        firsts.setdefault((spared[item].tobytes(), matrix.fewest[item]), item)
    return np.fromiter(firsts.values(), np.intp)
