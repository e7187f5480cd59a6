"""A search's state for branching on the first uncovered item in a fixed order: one line of bits a depth.

It meets more nodes than branching on the fewest rows does, but each costs a few instructions, and the same
state comes up so often that it pays to remember counts.
"""

from __future__ import annotations

from typing import NamedTuple

from numpy import uint64

from solvers.covers import lanes
from solvers.covers.compiled import method
from solvers.covers.explore_kernel import RECALLED, SOLVED
from solvers.covers.lanes import WORDS
from solvers.covers.matrix import Ints
from solvers.covers.memo import CLOCK, TOTAL, Longs, Memo
from solvers.runtime.kernel import inlined, trailing_zeros

# For each column: the first and last words of its group, and the group's bits in the last.
FIRST_WORD, LAST_WORD, LAST_BITS = range(3)
# Where the parts of a line start, and where the key starts and ends.
UNCOVERED, ROOM, KEY, END = range(4)


class Sweeps(NamedTuple):
    """A column is an item that is covered exactly once. Its group is the rows that have no earlier column.

    A line has a bit for each live row, group by group; then a bit for each uncovered column, and one that is
    always set; then a word for each item that may be covered more than once, which holds the room left in it.
    """

    parts: Longs
    groups: Longs
    leaves: Longs  # [row]: the line that it leaves live and uncovered
    shared_starts: Ints  # [row]: where its entries start in `shared`
    shared: Ints  # items that may be covered more than once, numbered from 0
    spared: Longs  # [such an item]: the line that it leaves once it is full
    slack: Longs  # [such an item]: the room that may be left in it at the end

    lines: Longs  # [depth]
    tries: Ints  # [depth]: the rows to branch on
    memo: Memo

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        """The first uncovered column. Its branches are the rows after which the next one has a row too."""
        parts, groups, memo = self.parts, self.groups, self.memo
        line, tries = self.lines[uint64(depth)], self.tries[uint64(depth)]
        start = parts[UNCOVERED]
        memo.ledger[CLOCK] += 1
        column = _first_bit(line, line, start)
        if column == len(groups) - 1:
            for item in range(len(self.slack)):
                if line[parts[ROOM] + item] > self.slack[item]:
                    return column, 0
            memo.ledger[TOTAL] += 1
            return SOLVED, 0
        group, left = groups[uint64(column)], 0
        word = group[FIRST_WORD]
        while word <= group[LAST_WORD]:
            rows = line[uint64(word)] & (group[LAST_BITS] if word == group[LAST_WORD] else -1)
            while rows:
                row = tries[uint64(left)] = 64 * word + trailing_zeros(rows)
                rows &= rows - 1
                leaves = self.leaves[uint64(row)]
                left += _has_row(groups[uint64(_first_bit(line, leaves, start))], line, leaves)
            word += 1
        if left > 1 and memo.recalls(depth, line[parts[KEY] : parts[END]]):
            return RECALLED, 0
        return column, left

    @method
    def pick(self, depth: int, column: int, cursor: int) -> tuple[int, int]:
        return int(self.tries[uint64(depth), uint64(cursor)]), cursor + 1

    @method
    def take(self, depth: int, row: int) -> None:
        line, below, leaves = (
            self.lines[uint64(depth)],
            self.lines[uint64(depth + 1)],
            self.leaves[uint64(row)],
        )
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
    word = start
    while line[uint64(word)] & mask[uint64(word)] == 0:
        word += 1
    return 64 * (word - start) + trailing_zeros(line[uint64(word)] & mask[uint64(word)])


@inlined
def _has_row(group: Longs, line: Longs, mask: Longs) -> bool:
    word = group[LAST_WORD]
    rows = line[uint64(word)] & mask[uint64(word)] & group[LAST_BITS]
    while word > group[FIRST_WORD]:
        word -= 1
        rows |= line[uint64(word)] & mask[uint64(word)]
    return bool(rows)


@inlined
def _and_into(target: Longs, line: Longs, mask: Longs, first_word: int) -> None:
    """Lines are a whole number of vectors long."""
    word = first_word & -WORDS
    while word < len(line):
        lanes.store(target, word, lanes.both(lanes.load(line, word), lanes.load(mask, word)))
        word += WORDS
