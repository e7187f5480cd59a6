"""Search state with a list of the live rows at each depth.

One bit says whether two rows agree, and one vector sum counts the live rows of 64 items at once.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from solvers.engines.exact_cover import bits
from solvers.engines.exact_cover.matrix import Ints, Matrix, Subproblem
from solvers.engines.exact_cover.walker import SOLVED, Purpose, Walker
from solvers.runtime import lanes
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, method, trailing_zeros
from solvers.runtime.lanes import FULL, LANES

INTERPRETABLE = True

_MOST_ROWS = 2**16 - 1
_MOST_BYTES = 2**28
_CACHE_BYTES = 2**26
# Lists are always chosen if the root node takes at most this many vector steps.
_CHEAP_STEPS = 30_000
Bytes = NDArray[np.uint8]
Rows = NDArray[np.uint16]
Words = NDArray[np.int64]

# Needs are capped at this, to fit a byte. A count of branches below it has not saturated, and so is exact.
EXACT = 120
# Indices into a depth's `extents`: the length of `live`, the range of `tries` that is still live, and the
# number of rows that were moved from `live` to `tries`.
SIZE, NEXT_TRY, END_OF_TRIES, MOVED = EXTENTS = range(4)
# Indices into a row's `clash_starts`: where the masks start that apply as soon as it is taken, and where
# those start that apply only once their item is full.
AT_ONCE, ONCE_FULL = range(2)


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
        self.matrix = matrix
        rows = len(matrix)
        masks = bits.masks(matrix, np.arange(rows), rows // 64 + 1)
        self.multiples = np.flatnonzero(matrix.most > 1)
        singles = np.flatnonzero((matrix.fewest > 0) & (matrix.most <= 1))
        self.columns = np.append(self.multiples, _distinct(matrix, masks.spared, singles))
        self.marks = bits.aligned(rows, bits.round_up(len(self.columns), LANES), np.uint8)
        self.marks[:, : len(self.columns)] = bits.unpacked(~masks.spared[self.columns], rows).T
        # Put the masks of the multiples first, so that each has the same index as its column.
        order = np.append(self.multiples, np.setdiff1d(np.arange(len(masks.spared)), self.multiples))
        self.spared = masks.spared[order]
        waits = matrix.most[matrix.items] > 1
        entries = np.argsort(2 * matrix.rows + waits, kind="stable")  # by row, and then by `waits`
        self.clashes = np.argsort(order).astype(np.int32)[masks.of_entry[entries]]
        at_once = np.bincount(matrix.rows[~waits], minlength=rows + 1).astype(np.int32)
        self.clash_starts = np.stack([matrix.starts, matrix.starts + at_once], axis=1)

    def walker(self, budget: Budget) -> Walker:
        return _ListWalker(self, budget)


class _ListWalker(Walker):
    state: RowLists

    def __init__(self, tables: ListTables, budget: Budget) -> None:
        matrix = tables.matrix
        rows, width = tables.marks.shape
        super().__init__(matrix.options, matrix.depth)
        levels = matrix.depth + 1
        words = tables.spared.shape[1] + 1
        lines = 1 << min(rows.bit_length(), (_CACHE_BYTES // (16 * words)).bit_length())
        budget.reserve(levels * (4 * rows + width) + 8 * lines * words, "the search")
        self._tables = tables
        self.state = RowLists(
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

    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        state, tables = self.state, self._tables
        rows = np.flatnonzero(subproblem.live)
        needs = tables.matrix.fewest - subproblem.uses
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


def _distinct(matrix: Matrix, spared: bits.Longs, items: NDArray[np.intp]) -> NDArray[np.intp]:
    """Keep one of each set of items that have the same rows, such as the cells along a burr's stick."""
    firsts: dict[tuple[bytes, int], int] = {}
    for item in items.tolist():
        firsts.setdefault((spared[item].tobytes(), matrix.fewest[item]), item)
    return np.fromiter(firsts.values(), np.intp)


class RowLists(NamedTuple):
    """The `State` that the kernel works on. The fields up to `multiples` are constant tables.

    A column is an item whose rows are counted. The multiples, which may be covered more than once, come
    first. Indices are unsigned in the inner loops, which avoids numba's test for negative ones.
    """

    marks: Bytes  # [row, column]: 1 if the row covers it
    spared: Words  # [mask, word]: the rows that stay live after an entry with this mask
    clash_starts: Ints  # [row]: where its masks start in `clashes`
    clashes: Ints  # indices into `spared`
    multiples: Ints  # [multiple]: its need when it has no room left

    live: Rows  # [depth]
    tries: Rows  # [depth]: the rows of the item that is branched on, taken out of `live`
    extents: NDArray[np.int64]  # [depth]
    owed: Bytes  # [depth, column]: its need, from 0 to EXACT
    needs: Ints  # [depth, multiple]
    agreeing: Words  # a cache: the rows that a row leaves live, and then which row that is, plus one

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        """The uncovered column with the fewest branches, and their number.

        If every need is met, it gives SOLVED and the number of live rows, any of which may still be added.
        """
        level = uint64(depth)
        width = self.marks.shape[1]
        size = self.extents[level, SIZE]
        column, fewest = SOLVED, FULL
        for block in range(0, width, LANES):
            owed = lanes.load(self.owed, depth * width + block)
            if lanes.equal_bits(owed, 0) == -1:
                continue
            # A column has (live rows + 1 - need) branches.
            offers = lanes.spread(1)
            for slot in range(size):
                offers = lanes.plus(offers, lanes.load(self.marks, self.live[level, slot] * width + block))
            branches = lanes.full_where_zero(lanes.minus(offers, owed), owed)
            least = lanes.least(branches)
            if least < fewest:
                column = block + trailing_zeros(lanes.equal_bits(branches, least))
                fewest = least
                if not fewest:
                    return column, 0
        if column < 0:
            return column, size
        if fewest >= EXACT or column < len(self.multiples):
            # The byte may have saturated, so count again exactly.
            fewest = 1 - self.needs[level, column] if column < len(self.multiples) else 0
            for slot in range(size):
                fewest += self.marks[self.live[level, slot], uint64(column)]
        return column, fewest

    @method
    def pick(self, depth: int, column: int, cursor: int) -> tuple[int, int]:
        """The column's next row, which no later branch will meet again, and the cursor for the one after."""
        level = uint64(depth)
        extents = self.extents[level]
        if cursor == 0:
            # Move the column's rows from `live` to `tries`, with no branch that could be mispredicted.
            kept = moved = uint64(0)
            for slot in range(extents[SIZE]):
                row = self.live[level, kept] = self.tries[level, moved] = self.live[level, slot]
                covers = uint64(self.marks[row, uint64(column)] if column >= 0 else 1)
                moved += covers
                kept += covers ^ uint64(1)
            extents[MOVED] = moved
            # The other rows of a column that is covered only once are dead in every branch.
            extents[SIZE] = kept
            extents[END_OF_TRIES] = int64(moved) if column < len(self.multiples) else 0
        extents[NEXT_TRY] = cursor + 1
        return int(self.tries[level, uint64(cursor)]), cursor + 1

    @method
    def take(self, depth: int, row: int) -> None:
        """Fill in the next depth: the needs less this row, and the live rows that agree with it."""
        level = uint64(depth)
        below = uint64(depth + 1)
        width = self.marks.shape[1]
        for block in range(0, width, LANES):
            owed = lanes.minus(
                lanes.load(self.owed, depth * width + block), lanes.load(self.marks, row * width + block)
            )
            lanes.store(self.owed, (depth + 1) * width + block, owed)
        agreeing = self.agreeing[uint64(row & (len(self.agreeing) - 1))]
        if agreeing[-1] != row + 1:
            starts = self.clash_starts
            masks = self.clashes[starts[row, AT_ONCE] : starts[row, ONCE_FULL]]
            _find_agreeing(self.spared, masks, row, agreeing)
        zero = depth - depth  # A literal zero would make numba compile `_keep` again.
        extents, live = self.extents[level], self.live[below]
        size = _keep(self.tries[level], extents[NEXT_TRY], extents[END_OF_TRIES], agreeing, live, zero)
        size = _keep(self.live[level], zero, extents[SIZE], agreeing, live, size)
        if len(self.multiples):
            for column in range(len(self.multiples)):
                self.needs[below, column] = self.needs[level, column]
            for entry in range(self.clash_starts[row, ONCE_FULL], self.clash_starts[row + 1, AT_ONCE]):
                multiple = uint64(self.clashes[uint64(entry)])
                self.needs[below, multiple] -= 1
                self.owed[below, multiple] = min(max(self.needs[below, multiple], 0), EXACT)
                if self.needs[below, multiple] == self.multiples[multiple]:
                    size = _keep(live, zero, size, self.spared[multiple], live, zero)
        self.extents[below, SIZE] = size
        self.extents[below, END_OF_TRIES] = 0
        self.extents[below, NEXT_TRY] = 0

    @method
    def undo(self, depth: int, row: int, last: bool) -> None:
        """Each depth has its own copy of the state, so there is nothing to put back."""

    @method
    def rewind(self) -> None:
        extents = self.extents[0]
        for slot in range(extents[MOVED]):
            self.live[0, extents[SIZE] + slot] = self.tries[0, slot]
        extents[SIZE] += extents[MOVED]
        extents[MOVED] = 0

    @method
    def effort(self, depth: int) -> int:
        return int(65 + self.extents[depth, SIZE] * (5 + self.marks.shape[1] // LANES))


@inlined
def _keep(rows: Rows, start: int, end: int, allowed: Words, kept: Rows, size: int) -> int:
    """Append the allowed rows of `rows[start:end]` to `kept[:size]`, and return the new size.

    It has no branch that could be mispredicted.
    """
    for slot in range(uint64(start), uint64(max(start, end))):
        row = kept[uint64(size)] = rows[slot]
        size += (allowed[row >> uint64(6)] >> (row & 63)) & 1
    return size


@inlined
def _find_agreeing(spared: Words, masks: Ints, row: int, agreeing: Words) -> None:
    """Fill a line of the cache with the rows that agree with `row`, and tag it with that row."""
    for word in range(spared.shape[1]):
        agreeing[word] = -1
    agreeing[row >> 6] ^= 1 << (row & 63)
    for mask in masks:
        for word in range(spared.shape[1]):
            agreeing[word] &= spared[uint64(mask), word]
    agreeing[-1] = row + 1
