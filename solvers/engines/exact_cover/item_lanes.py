"""Search state for items that have few rows: each item's live rows are the bits of one lane of a vector.

A row has a bit in each of its items' lanes. So one AND takes a row, and one count of bits chooses an item.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from solvers.engines.exact_cover import bits
from solvers.engines.exact_cover.matrix import Ints, Matrix, Subproblem
from solvers.engines.exact_cover.walker import SOLVED, Purpose, Walker
from solvers.runtime import lanes
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import method, trailing_zeros
from solvers.runtime.lanes import QUADS

INTERPRETABLE = True

Lines = NDArray[np.uint32]

# A lane's top bit stays set until its item is covered.
_BITS = 32
_ROWS = 2 ** (_BITS - 1) - 1
_MOST_ITEMS = 8 * QUADS
_ALL_COVERED = 255 * QUADS


def lanes_suit(matrix: Matrix) -> bool:
    """Every row must cover some item that is covered exactly once, and no item may be covered more often."""
    return bool(
        0 < np.count_nonzero(matrix.exact) <= _MOST_ITEMS
        and matrix.sizes[matrix.exact].max() < _BITS
        and matrix.most.max() <= 1
        and (matrix.fewest <= matrix.most).all()
        and matrix.rows_with(matrix.exact).all()
    )


class LaneTables:
    """What every thread's search shares. `rows[lane, bit]` is a row, or one past the last."""

    def __init__(self, matrix: Matrix, budget: Budget) -> None:
        self.matrix, self.items, size = matrix, np.flatnonzero(matrix.exact), len(matrix)
        self.rows = np.full((-(-len(self.items) // QUADS) * QUADS, _BITS), size, np.int32)
        covers = np.zeros((size, len(self.rows)), np.bool_)
        for lane, item in enumerate(self.items.tolist()):
            rows = matrix.rows_of(item)
            self.rows[lane, : len(rows)], covers[rows, lane] = rows, True
        agreeing = bits.agreeing_rows(matrix, bits.masks(matrix, np.arange(size), size // 64 + 1), budget)
        self.leaves = bits.aligned(size, len(self.rows), np.uint32)
        self.leaves[:] = self.lines(bits.unpacked(agreeing, size + 1), ~covers)

    def lines(self, live: NDArray[np.bool_], uncovered: NDArray[np.bool_]) -> Lines:
        flags = live[..., self.rows] & (self.rows < len(self.matrix))
        flags[..., -1] = uncovered
        return np.ascontiguousarray(np.packbits(flags, -1, "little")).view("<u4")[..., 0]

    def walker(self, budget: Budget) -> Walker:
        return _LaneWalker(self)


class _LaneWalker(Walker):
    state: "ItemLanes"

    def __init__(self, tables: LaneTables) -> None:
        super().__init__(tables.matrix.options, tables.matrix.depth)
        self._tables = tables
        lines = bits.aligned(tables.matrix.depth + 1, len(tables.rows), np.uint32)
        self.state = ItemLanes(tables.rows.ravel(), tables.leaves, lines)

    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        tables = self._tables
        uncovered = np.zeros(len(tables.rows), np.bool_)
        uncovered[: len(tables.items)] = subproblem.uses[tables.items] == 0
        self.state.lines[0] = tables.lines(np.append(subproblem.live, False), uncovered)


class ItemLanes(NamedTuple):
    rows: Ints  # [lane * _BITS + bit]
    leaves: Lines  # [row]: the line that it leaves live and uncovered
    lines: Lines  # [depth]

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        width, best = self.lines.shape[1], _ALL_COVERED * _MOST_ITEMS
        block = 0
        while block < width:
            score = lanes.sparsest(lanes.load(self.lines, depth * width + block))
            best = min(best, (score & -QUADS) * _MOST_ITEMS + block + (score & QUADS - 1))
            block += QUADS
        if best == _ALL_COVERED * _MOST_ITEMS:
            return SOLVED, 0
        return best & _MOST_ITEMS - 1, int(uint64(best) // uint64(QUADS * _MOST_ITEMS))

    @method
    def pick(self, depth: int, lane: int, cursor: int) -> tuple[int, int]:
        """The cursor holds the bits that are still to be tried."""
        left = cursor or self.lines[uint64(depth), uint64(lane)] & _ROWS
        return int(self.rows[uint64(lane * _BITS + trailing_zeros(left))]), left & left - 1

    @method
    def take(self, depth: int, row: int) -> None:
        width, block = self.lines.shape[1], 0
        while block < width:
            line = lanes.load(self.lines, depth * width + block)
            lanes.store(
                self.lines,
                (depth + 1) * width + block,
                lanes.both(line, lanes.load(self.leaves, row * width + block)),
            )
            block += QUADS

    @method
    def undo(self, depth: int, row: int, last: bool) -> None:
        """Each depth has its own line, so there is nothing to put back."""

    @method
    def rewind(self) -> None:
        """Nothing at depth 0 has changed."""

    @method
    def effort(self, depth: int) -> int:
        return int(16 + self.lines.shape[1] // 4)
