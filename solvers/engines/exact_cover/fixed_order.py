"""Search state for branching on the first uncovered item in a fixed order.

This visits more nodes than branching on the item with the fewest rows, but each node costs only a few
instructions, and the same state recurs so often that it pays to memoise counts.

A column is an item that must be covered exactly once. Its group is the rows whose first column it is. All
earlier columns are covered when we branch on it, so its live rows are all in its group. Each depth has one
bit set, its line, and taking a row ANDs that with a precomputed line. A line has three parts:

- a bit for each live row, group by group;
- a bit for each uncovered column, and then a sentinel bit that is always set;
- a word for each item that may be covered more than once, which holds the room left in it.
"""

from functools import partial
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from solvers.engines.exact_cover import bits
from solvers.engines.exact_cover.matrix import Ints, Matrix, Subproblem, offsets
from solvers.engines.exact_cover.memo import CLOCK, TOTAL, WRITTEN, Longs, Memo, new_memo
from solvers.engines.exact_cover.walker import RECALLED, SOLVED, Purpose, Tally, Walker
from solvers.runtime import lanes, machine
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, method, trailing_zeros
from solvers.runtime.lanes import WORDS

# For each column: the first and last words of its group, and the group's bits in the last.
FIRST_WORD, LAST_WORD, LAST_BITS = range(3)
# Indices into `parts`: the words at which a line's second and third parts start, and its memo key's range.
UNCOVERED, ROOM, KEY, END = range(4)


class FixedOrder(NamedTuple):
    """The `State` that the kernel works on. The fields up to `slack` are constant tables."""

    parts: Longs
    groups: Longs
    leaves: Longs  # [row]: the mask that taking it applies to a line
    shared_starts: Ints  # [row]: where its entries start in `shared`
    shared: Ints  # items that may be covered more than once, numbered from 0
    spared: Longs  # [such an item]: the mask to apply once it is full
    slack: Longs  # [such an item]: the room that may be left in it at the end

    lines: Longs  # [depth]
    tries: Ints  # [depth]: the rows to branch on
    memo: Memo

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        """Choose the first uncovered column.

        Skip those of its rows that would leave the next column with none.
        """
        parts, groups, memo = self.parts, self.groups, self.memo
        line, tries = self.lines[uint64(depth)], self.tries[uint64(depth)]
        start = parts[UNCOVERED]
        memo.counters[CLOCK] += 1
        column = _first_bit(line, line, start)
        if column == len(groups) - 1:  # The sentinel: every column is covered.
            for item in range(len(self.slack)):
                if line[parts[ROOM] + item] > self.slack[item]:
                    return column, 0
            memo.counters[TOTAL] += 1
            return SOLVED, 0
        group = groups[uint64(column)]
        left = 0
        word = group[FIRST_WORD]
        while word <= group[LAST_WORD]:
            rows = line[uint64(word)] & (group[LAST_BITS] if word == group[LAST_WORD] else -1)
            while rows:
                row = tries[uint64(left)] = 64 * word + trailing_zeros(rows)
                rows &= rows - 1
                leaves = self.leaves[uint64(row)]
                next_column = _first_bit(line, leaves, start)
                # Adding the truth value keeps or drops the row without a branch to mispredict.
                left += _has_row(groups[uint64(next_column)], line, leaves)
            word += 1
        if left > 1 and memo.recalls(depth, line[parts[KEY] : parts[END]]):
            return RECALLED, 0
        return column, left

    @method
    def pick(self, depth: int, column: int, cursor: int) -> tuple[int, int]:
        return int(self.tries[uint64(depth), uint64(cursor)]), cursor + 1

    @method
    def take(self, depth: int, row: int) -> None:
        line = self.lines[uint64(depth)]
        below = self.lines[uint64(depth + 1)]
        leaves = self.leaves[uint64(row)]
        # Earlier words hold only dead rows, and are never read unless they are in the key.
        _and_into(below, line, leaves, min(row >> 6, self.parts[KEY]))
        if len(self.slack):
            for entry in range(self.shared_starts[uint64(row)], self.shared_starts[uint64(row + 1)]):
                item = self.shared[uint64(entry)]
                room = uint64(self.parts[ROOM] + item)
                below[room] -= 1
                if not below[room]:
                    _and_into(below, below, self.spared[uint64(item)], row >> 6)

    @method
    def undo(self, depth: int, row: int, last: bool) -> None:
        if last:
            self.memo.close(depth, self.lines[uint64(depth), self.parts[KEY] : self.parts[END]])

    @method
    def rewind(self) -> None:
        """Nothing at depth 0 has changed."""

    @method
    def effort(self, depth: int) -> int:
        return int(55 + self.lines.shape[1] // 2)


@inlined
def _first_bit(line: Longs, mask: Longs, start: int) -> int:
    """The first bit that is set in both `line` and `mask`, counting from the word `start`."""
    word = start
    while line[uint64(word)] & mask[uint64(word)] == 0:
        word += 1
    return 64 * (word - start) + trailing_zeros(line[uint64(word)] & mask[uint64(word)])


@inlined
def _has_row(group: Longs, line: Longs, mask: Longs) -> bool:
    """Whether some row of the group is in both `line` and `mask`."""
    word = group[LAST_WORD]
    rows = line[uint64(word)] & mask[uint64(word)] & group[LAST_BITS]
    while word > group[FIRST_WORD]:
        word -= 1
        rows |= line[uint64(word)] & mask[uint64(word)]
    return bool(rows)


@inlined
def _and_into(target: Longs, line: Longs, mask: Longs, first_word: int) -> None:
    """Set `target` to `line & mask`, from the vector that holds `first_word`.

    Lines are whole vectors long.
    """
    word = first_word & -WORDS
    while word < len(line):
        lanes.store(target, word, lanes.both(lanes.load(line, word), lanes.load(mask, word)))
        word += WORDS


_MOST_BYTES = 2**27
_FIRST_SLOTS = 2**12
_LISTING_BYTES = 2**25
_COUNTING_BYTES = 2**31


def fixed_order_fits(matrix: Matrix) -> bool:
    """Whether the table fits in memory.

    It has a bit for each pair of rows, and padding may double each side.
    """
    rows = len(matrix) + int(np.count_nonzero(~matrix.rows_with(matrix.exact)))
    line_bits = 2 * rows + 2 * len(matrix.most) + 64 * int((matrix.most > 1).sum())
    return 2 * rows * line_bits // 8 <= _MOST_BYTES


class FixedOrderTables:
    """What every thread's search shares. `order` lists the items that are covered exactly once."""

    def __init__(self, problem: Matrix, order: Ints, budget: Budget) -> None:
        # A loose row has no column, so branching on columns alone would never choose it.
        self.loose = np.flatnonzero(~problem.rows_with(problem.exact))
        self.matrix = matrix = _with_choices(problem, self.loose)
        self.columns: NDArray[np.intp] = np.append(order, np.arange(len(problem.most), len(matrix.most)))
        self.multiples = np.flatnonzero(matrix.most > 1)
        self.bits, self.groups, sizes = _grouped(matrix, self.columns)
        self.depth = min(matrix.depth, len(self.columns))
        self.widest = int(sizes.max(initial=0))
        # No count exceeds the product of the largest groups' sizes, one for each depth.
        largest = np.sort(sizes.astype(np.float64))[::-1][: self.depth]
        self.count_bits = 2 + int(np.log2(largest.clip(1)).sum())

        uncovered = int(self.groups[-1, 0]) + 1
        room = uncovered + len(self.columns) // 64 + 1
        self.words = bits.round_up(room + len(self.multiples), WORDS)
        # The uncovered columns determine the live rows, and so suffice as the memo's key, unless rows can
        # also clash on other items.
        others = ~matrix.exact & (matrix.most <= 1) & (matrix.sizes > 1)
        key_start = 0 if others.any() else uncovered
        self.parts = np.array([uncovered, room, key_start], np.int64)

        budget.reserve(8 * self.words * (64 * uncovered + len(matrix)), "the search's tables")
        masks = bits.masks(matrix, self.bits, self.words)
        # Covering a column also clears its own "uncovered" bit.
        own_bits = 64 * uncovered + np.arange(len(self.columns))
        masks.spared[self.columns, own_bits >> 6] ^= np.int64(1) << (own_bits & 63)
        self.leaves = bits.aligned(64 * uncovered, self.words, np.int64)
        self.leaves[self.bits] = bits.agreeing_rows(matrix, masks, budget)
        self.spared = masks.spared[self.multiples]

        shares = matrix.most[matrix.items] > 1
        sharers = self.bits[matrix.rows[shares]]
        self.shared_starts = offsets(np.bincount(sharers, minlength=len(self.leaves)))
        self.shared = self.multiples.searchsorted(matrix.items[shares]).astype(np.int32)[np.argsort(sharers)]

    def walker(self, budget: Budget) -> Walker:
        return _FixedOrderWalker(self)


class _FixedOrderWalker(Walker):
    """A count keeps its memo from task to task, for as long as the same rows are banned."""

    state: FixedOrder

    def __init__(self, tables: FixedOrderTables) -> None:
        matrix, levels = tables.matrix, tables.depth + 1
        options = np.full(len(tables.leaves), -1, np.int32)
        options[tables.bits] = matrix.options
        super().__init__(options, tables.depth)
        self._tables = tables
        key_length = int(tables.parts[ROOM] + len(tables.multiples) - tables.parts[KEY])
        self._new_memo = partial(new_memo, levels=levels, key_length=key_length, count_bits=tables.count_bits)
        self._purpose: Purpose = "sample"
        self._kept: dict[tuple[int, ...], Memo] = {}
        self._banned: tuple[int, ...] = ()
        self.state = FixedOrder(
            parts=np.append(tables.parts, tables.parts[KEY] + key_length),
            groups=tables.groups,
            leaves=tables.leaves,
            shared_starts=tables.shared_starts,
            shared=tables.shared,
            spared=tables.spared,
            slack=(matrix.most - matrix.fewest)[tables.multiples].astype(np.int64),
            lines=bits.aligned(levels, tables.words, np.int64),
            tries=np.zeros((levels, tables.widest + 1), np.int32),
            memo=self._new_memo(0),
        )

    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        tables, line = self._tables, self.state.lines[0]
        matrix, undecided = tables.matrix, subproblem.live[tables.loose]
        uses: Ints = np.append(subproblem.uses, ~undecided)
        rows = tables.bits[np.append(subproblem.live, undecided)]
        columns = np.flatnonzero(np.append(uses[tables.columns] == 0, True))
        first_column_bit = 64 * tables.parts[UNCOVERED]
        sentinel_row = first_column_bit - 1
        set_bits = np.concatenate([rows, [sentinel_row], first_column_bit + columns])
        line[:] = bits.bit_lines(np.zeros_like(set_bits), set_bits, 1, tables.words)
        room = tables.parts[ROOM]
        line[room : room + len(tables.multiples)] = (matrix.most - uses)[tables.multiples]
        self._purpose, self._banned = purpose, subproblem.banned
        kept = self._kept.get(subproblem.banned) if purpose == "count" else None
        memo = kept or self._new_memo(0 if purpose == "sample" else _FIRST_SLOTS)
        memo.restart(dead_ends_only=purpose == "list")
        self._remember_in(memo)

    def tend(self, budget: Budget) -> None:
        """Grow the memo as it fills.

        For a listing the cap ignores free memory, so that runs are repeatable.
        """
        memo = self.state.memo
        if memo.counters[WRITTEN] > len(memo.records):
            most = _LISTING_BYTES
            if self._purpose == "count":
                most = min(_COUNTING_BYTES, budget.bytes_left // (2 * machine.cores()))
            if 4 * memo.records.nbytes <= most:
                self._remember_in(memo.resized(4 * len(memo.records)))

    def tally(self, met: int, nodes: int) -> Tally:
        return Tally(self.state.memo.counted(), nodes, int(self.state.memo.counters[CLOCK]) - nodes)

    def _remember_in(self, memo: Memo) -> None:
        self.state = self.state._replace(memo=memo)
        if self._purpose == "count":
            self._kept = {self._banned: memo}


def _with_choices(matrix: Matrix, loose: NDArray[np.intp]) -> Matrix:
    """Give each loose row a column of its own, and a dummy row for that column which means "leave it out"."""
    columns = np.arange(len(matrix.most), len(matrix.most) + len(loose), dtype=np.int32)
    lengths = np.diff(matrix.starts)
    lengths[loose] += 1
    ones = np.ones_like(columns)
    ends = matrix.starts[loose + 1]
    return Matrix(
        options=np.append(matrix.options, -ones),
        starts=offsets(np.append(lengths, ones)),
        items=np.append(np.insert(matrix.items, ends, columns), columns),
        colours=np.append(np.insert(matrix.colours, ends, 0), np.zeros_like(columns)),
        fewest=np.append(matrix.fewest, ones),
        most=np.append(matrix.most, ones),
    )


def _grouped(matrix: Matrix, columns: NDArray[np.integer]) -> tuple[bits.Longs, bits.Longs, bits.Longs]:
    """Lay out the rows by group. Returns each row's bit, each column's group, and the groups' sizes.

    An extra last group, for the sentinel column, has one row that is always live.
    """
    place = np.full(len(matrix.most), len(columns))
    place[columns] = np.arange(len(columns))
    first_column = np.full(len(matrix), len(columns))
    np.minimum.at(first_column, matrix.rows, place[matrix.items])
    sizes = np.bincount(first_column, minlength=len(columns))
    starts = []
    groups = []
    bit = 0
    for size in sizes.tolist():
        # Start a new word if the group would otherwise span more words than it needs.
        if (bit % 64 + size - 1) // 64 > (size - 1) // 64:
            bit += -bit % 64
        starts.append(bit)
        last = max(bit + size - 1, bit)
        groups.append((bit // 64, last // 64, (2 << last % 64) - 1 if size else 0))
        bit += size
    groups.append((bit // 64, bit // 64, 1 << 63))
    in_order = np.argsort(first_column, kind="stable")
    row_bits = np.empty(len(matrix), np.int64)
    padding = np.array(starts, np.int64) - offsets(sizes)[:-1]
    row_bits[in_order] = np.arange(len(matrix)) + np.repeat(padding, sizes)
    return row_bits, np.array(groups, np.uint64).view(np.int64), sizes
