"""Search state with a running count of each item's live rows, for large and sparse matrices.

Rows that die are pushed on a trail, and revived from it on backtracking. To find the best item quickly, the
items are split into blocks, and a block's best score is recomputed only after one of its items has changed.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from solvers.engines.exact_cover.matrix import Ints, Mask, Matrix, Subproblem
from solvers.engines.exact_cover.walker import SOLVED, Purpose, Walker
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, method

_BLOCK_BITS = 10
_NO_SCORE = np.int32(2**31 - 1)
# Indices into `counters`: the trail's height, the live rows when it was empty, and whether to update `ease`.
HEIGHT, LIVE_AT_FIRST, LEARNING = range(3)


class CountTables:
    """What every thread's search shares."""

    def __init__(self, matrix: Matrix, learning: bool, budget: Budget) -> None:
        budget.reserve(20 * len(matrix.items), "the search's tables")
        self.matrix = matrix
        self.learning = learning
        self.item_starts, entries = matrix.by_item
        self.item_rows = matrix.rows[entries]
        self.item_colours = matrix.colours[entries]

    def walker(self, budget: Budget) -> Walker:
        return _CountWalker(self, budget)


class _CountWalker(Walker):
    state: RowCounts

    def __init__(self, tables: CountTables, budget: Budget) -> None:
        self._matrix = matrix = tables.matrix
        super().__init__(matrix.options, matrix.depth)
        budget.reserve(5 * len(matrix) + 16 * len(matrix.most), "the search")
        blocks = (len(matrix.most) >> _BLOCK_BITS) + 1
        self.state = RowCounts(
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
            scores=np.zeros(blocks, np.int32),
            stale=np.ones(blocks, np.bool_),
            counters=np.array([0, 0, tables.learning], np.int64),
            marks=np.zeros(matrix.depth + 1, np.int64),
        )

    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        state = self.state
        state.live[:] = subproblem.live
        state.stale[:] = True
        state.sizes[:] = self._matrix.sizes_among(np.flatnonzero(subproblem.live))
        state.need[:] = self._matrix.fewest - subproblem.uses
        state.counters[[HEIGHT, LIVE_AT_FIRST]] = 0, np.count_nonzero(subproblem.live)


class RowCounts(NamedTuple):
    """The `State` that the kernel works on.

    One copy serves every depth, so `undo` must follow each `take`.
    """

    starts: Ints
    items: Ints
    colours: Ints
    item_starts: Ints
    item_rows: Ints
    item_colours: Ints
    full: Ints  # [item]: its need when it has no room left
    live: Mask
    sizes: Ints  # [item]: its live rows
    need: Ints  # [item]: how many more rows must cover it
    ease: NDArray[np.float32]  # [item]: 1 / (1 + the dead ends met at it)
    scores: Ints  # [block of items]: its least score, unless the block is stale
    stale: Mask
    trail: Ints  # the rows that are not live, in the order in which they died
    counters: NDArray[np.int64]
    marks: NDArray[np.int64]  # [depth]: the height to come back to

    @method
    def ban(self, row: int) -> None:
        if self.live[row]:
            self.live[row] = False
            self.trail[self.counters[HEIGHT]] = row
            self.counters[HEIGHT] += 1
            for entry in range(self.starts[row], self.starts[row + 1]):
                item = np.uint32(self.items[np.uint64(entry)])
                self.sizes[item] -= 1
                self.stale[item >> _BLOCK_BITS] = True

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        """The uncovered item with the fewest rows to spare, weighted by past dead ends."""
        least = _NO_SCORE
        for block in range(len(self.stale)):
            if self.stale[block]:
                self.stale[block] = False
                best = _NO_SCORE
                first = block << _BLOCK_BITS
                end = min((block + 1) << _BLOCK_BITS, len(self.need))
                for item in range(uint64(first), uint64(end)):
                    best = min(best, _score(self.sizes[item], self.need[item], self.ease[item]))
                self.scores[block] = best
            least = min(least, self.scores[block])
        if least != _NO_SCORE:
            block = 0
            while self.scores[block] != least:
                block += 1
            for item in range(block << _BLOCK_BITS, len(self.need)):
                if _score(self.sizes[item], self.need[item], self.ease[item]) == least:
                    branches = self.sizes[item] - self.need[item] + 1
                    if branches <= 0 and self.counters[LEARNING]:
                        self.ease[item] /= 1 + self.ease[item]
                        self.stale[block] = True
                    return item, branches
        return SOLVED, self.counters[LIVE_AT_FIRST] - self.counters[HEIGHT]

    @method
    def pick(self, depth: int, item: int, cursor: int) -> tuple[int, int]:
        while True:
            row = self.item_rows[self.item_starts[item] + cursor] if item >= 0 else cursor
            if self.live[row]:
                self.ban(row)
                return row, cursor
            cursor += 1

    @method
    def take(self, depth: int, row: int) -> None:
        self.marks[depth] = self.counters[HEIGHT]
        for entry in range(self.starts[row], self.starts[row + 1]):
            item, colour = self.items[entry], self.colours[entry]
            if colour == 0:
                self.need[item] -= 1
            self.stale[item >> _BLOCK_BITS] = True
            if colour or self.need[item] == self.full[item]:
                for other in range(self.item_starts[item], self.item_starts[item + 1]):
                    if not colour or self.item_colours[other] != colour:
                        self.ban(self.item_rows[np.uint64(other)])

    @method
    def undo(self, depth: int, row: int, last: bool) -> None:
        self.revive(self.marks[depth])
        for entry in range(self.starts[row], self.starts[row + 1]):
            item = self.items[entry]
            if self.colours[entry] == 0:
                self.need[item] += 1
            self.stale[item >> _BLOCK_BITS] = True

    @method
    def rewind(self) -> None:
        self.revive(np.int64(0))

    @method
    def effort(self, depth: int) -> int:
        banned = self.counters[HEIGHT] - self.marks[depth - 1] if depth else 0
        choosing = min(len(self.need), 2 << _BLOCK_BITS) // 3 + len(self.stale)
        per_ban = 10 + 2 * len(self.items) // (len(self.live) + 1)
        return int(80 + choosing + banned * per_ban)

    @method
    def revive(self, height: np.int64) -> None:
        for step in range(height, self.counters[HEIGHT]):
            row = self.trail[step]
            self.live[row] = True
            for entry in range(self.starts[row], self.starts[row + 1]):
                item = np.uint32(self.items[np.uint64(entry)])
                self.sizes[item] += 1
                self.stale[item >> _BLOCK_BITS] = True
        self.counters[HEIGHT] = height


@inlined
def _score(size: int, need: int, ease: float) -> np.int32:
    """An item's score, lower being better, as the bits of a float.

    Those order as the float does unless it is negative, and LLVM vectorises only minima of integers.
    """
    score = np.float32(np.float32(np.int32(size - need)) * ease).view(np.int32)
    return score if need > 0 else _NO_SCORE
