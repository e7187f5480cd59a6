"""A search's state as bit sets: which rows are live at each depth, and vector counts of every item's."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.covers import lanes
from solvers.covers.compiled import method
from solvers.covers.lanes import LANES
from solvers.covers.matrix import Ints
from solvers.runtime.kernel import popcount, trailing_zeros

Words = NDArray[np.uint32]

WORD = 32
# An item's rank holds its number of branches, and below that its column.
COLUMN_BITS = 12
MOST_COLUMNS = 2**COLUMN_BITS - 1
MOST_ROWS = 2 ** (30 - COLUMN_BITS)
_SATISFIED = 2**31 - 1
# Indices are unsigned in the inner loops, which spares numba's test for negative ones.
_ONE = np.uint64(1)


class BitTables(NamedTuple):
    """What never changes. A column is an item that needs counting; column `free` holds every row."""

    free: int
    columns: Words  # [word, column]: the rows of the column
    fewest: Ints  # [column]
    full: Ints  # [column]: its need once it has no room left
    multiples: Ints  # the columns that may be covered more than once
    spared: Words  # [mask, word]: the rows that an entry leaves live
    clash_starts: Ints
    clash_masks: Ints  # the masks that apply as soon as a row is taken
    shared_starts: Ints
    shared_masks: Ints  # the masks that apply once their column is full
    shared_columns: Ints
    everything: Words


class Bitsets(NamedTuple):
    """At each depth, `live` is meaningful only in the first `size` words that `active` lists."""

    tables: BitTables
    live: Words
    active: Words
    size: Words
    need: Ints
    compatible: Words  # a cache of the rows that each row leaves live
    cached: Ints

    @method
    def reset(self) -> None:
        tables = self.tables
        for word in range(len(tables.everything)):
            self.live[0, word] = tables.everything[word]
            self.active[0, word] = word
        self.size[0] = len(tables.everything)
        for column in range(len(tables.fewest)):
            self.need[0, column] = tables.fewest[column]

    @method
    def is_live(self, depth: int, row: int) -> bool:
        for slot in range(self.size[depth]):
            if self.active[depth, slot] == row >> 5:
                return bool(self.live[depth, row >> 5] >> (row & 31) & 1)
        return False

    @method
    def ban(self, depth: int, row: int) -> None:
        self.live[np.uint64(depth), np.uint64(row >> 5)] &= ~(1 << (row & 31))

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        """The needy item with the fewest branches, and how many; or -1, and every live row."""
        level, width = np.uint64(depth), self.need.shape[1]
        size = self.size[level]
        best = lanes.spread(_SATISFIED)
        for block in range(0, width, LANES):
            need = lanes.load(self.need, depth * width + block)
            if not lanes.positive_bits(need):
                continue
            spare = lanes.minus(lanes.spread(0), need)
            for slot in range(size):
                word = self.active[level, slot]
                rows = lanes.load(self.tables.columns, word * width + block)
                spare = lanes.plus(spare, lanes.shared_bits(rows, self.live[level, word]))
            rank = lanes.plus(lanes.shifted(spare, COLUMN_BITS), lanes.numbered(block))
            best = lanes.lesser(best, lanes.where_positive(need, rank, best))
        winner = lanes.least(best)
        if winner != _SATISFIED:
            return winner & MOST_COLUMNS, (winner >> COLUMN_BITS) + 1
        rows = 0
        for slot in range(size):
            rows += popcount(np.int64(self.live[level, self.active[level, slot]]))
        return -1, rows

    @method
    def pick(self, depth: int, item: int, cursor: int) -> tuple[int, int]:
        """The item's first live row, and where to look for the next. There must be one."""
        level, column = np.uint64(depth), np.uint64(item if item >= 0 else self.tables.free)
        while True:
            word = self.active[level, np.uint64(cursor)]
            rows = np.int64(self.live[level, word] & self.tables.columns[word, column])
            if rows:
                return word * WORD + trailing_zeros(rows), cursor
            cursor += 1

    @method
    def take(self, depth: int, row: int) -> None:
        """Make the next depth. The row is banned at this one, so no later branch meets it again."""
        tables, width = self.tables, self.need.shape[1]
        self.ban(depth, row)
        for block in range(0, width, LANES):
            covered = lanes.shared_bits(
                lanes.load(tables.columns, (row >> 5) * width + block), 1 << (row & 31)
            )
            need = lanes.minus(lanes.load(self.need, depth * width + block), covered)
            lanes.store(self.need, (depth + 1) * width + block, need)
        line = np.uint64(row & (len(self.cached) - 1))
        if self.cached[line] != row:
            self.load_compatible(line, row)
        self.narrow(depth, depth + 1, self.compatible, line)
        for entry in range(tables.shared_starts[np.uint64(row)], tables.shared_starts[np.uint64(row + 1)]):
            column = tables.shared_columns[entry]
            if self.need[depth + 1, column] == tables.full[column]:
                self.narrow(depth + 1, depth + 1, tables.spared, np.uint64(tables.shared_masks[entry]))

    @method
    def undo(self, depth: int, row: int) -> None:
        """Each depth has its own copy of the state, so there is nothing to put back."""

    @method
    def describe(self, depth: int, keys: Words) -> int:
        """Write down all that the search below this node depends on, and return its length."""
        level, width = np.uint64(depth), self.need.shape[1]
        length = np.uint64(0)
        for slot in range(self.size[level]):
            word = self.active[level, slot]
            keys[level, length] = word
            keys[level, length + _ONE] = self.live[level, word]
            length += _ONE + _ONE
        for block in range(0, width, LANES):
            keys[level, length] = lanes.positive_bits(lanes.load(self.need, depth * width + block))
            length += _ONE
        for column in self.tables.multiples:
            keys[level, length] = self.need[level, column]
            length += _ONE
        return np.int64(length)  # type: ignore[return-value]

    @method
    def narrow(self, source: int, target: int, masks: Words, line: Any) -> None:
        above, below, size = np.uint64(source), np.uint64(target), np.uint64(0)
        for slot in range(self.size[above]):
            word = self.active[above, slot]
            rows = self.live[above, word] & masks[line, word]
            self.live[below, word] = rows
            self.active[below, size] = word
            size += np.uint64(rows != 0)
        self.size[below] = size

    @method
    def load_compatible(self, line: Any, row: int) -> None:
        tables = self.tables
        self.cached[line] = row
        for word in range(len(tables.everything)):
            self.compatible[line, word] = tables.everything[word]
        for entry in range(tables.clash_starts[row], tables.clash_starts[row + 1]):
            mask = np.uint64(tables.clash_masks[entry])
            for word in range(len(tables.everything)):
                self.compatible[line, word] &= tables.spared[mask, word]
