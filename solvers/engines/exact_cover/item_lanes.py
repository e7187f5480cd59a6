"""Search state for items that have few rows: each item's live rows are the bits of one lane of a vector.

A row has a bit in each of its items' lanes, and a line is the lanes of all the items. So one AND takes a row,
and one population count finds the item with the fewest rows.

Listing and counting go in waves: many nodes of one depth are made before any is expanded. They do not depend
on each other, and no jump depends on what is found, so the processor's pipeline stays full.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from solvers.engines.exact_cover import bits
from solvers.engines.exact_cover.bits import Longs
from solvers.engines.exact_cover.matrix import Ints, Matrix, Subproblem
from solvers.engines.exact_cover.sampling import Sampler
from solvers.engines.exact_cover.walker import FINISHED, SOLVED, Purpose, Walker
from solvers.runtime import lanes
from solvers.runtime.budget import Budget
from solvers.runtime.kernel import inlined, lean_kernel, method, trailing_zeros
from solvers.runtime.lanes import COUNT_SHIFT, FULL, QUADS

INTERPRETABLE = True

Lines = NDArray[np.uint32]

# A lane's top bit stays set until its item is covered.
_BITS = 32
_ROWS = 2 ** (_BITS - 1) - 1
_MOST_ITEMS = 8 * QUADS
# How many nodes one depth holds at a time. Short slices use fewer, so that a first solution comes early.
_SLOTS = 128
_EFFORT_A_SLOT = 40_000
# Each depth's wave has three arrays: the open nodes, and each slot's parent slot and the row that made it. An
# open node is one word: its slot, the lane that it branches on, and the bits of the rows still to try.
_OPEN, _PARENT, _ROW = _WAVE = range(3)
_LANE_SHIFT = 32
_SLOT_SHIFT = 40
# `effort` is the cost of a node in a wave. Sampling goes one node at a time, which is this much slower.
_SAMPLING_SLOWER = 4


def lanes_suit(matrix: Matrix) -> bool:
    """Whether this state applies: few items, each with few rows, no multiplicities, and no optional rows.

    A row is optional if it has no item that must be covered exactly once.
    """
    return bool(
        0 < np.count_nonzero(matrix.exact) <= _MOST_ITEMS
        and matrix.sizes[matrix.exact].max() < _BITS
        and matrix.most.max() <= 1
        and (matrix.fewest <= matrix.most).all()
        and matrix.rows_with(matrix.exact).all()
    )


class LaneTables:
    """What every thread's search shares. `rows[lane, bit]` is a row, or `len(matrix)` for an unused bit."""

    def __init__(self, matrix: Matrix, budget: Budget) -> None:
        self.matrix = matrix
        self.items = np.flatnonzero(matrix.exact)
        size = len(matrix)
        self.rows = np.full((bits.round_up(len(self.items), QUADS), _BITS), size, np.int32)
        covers = np.zeros((size, len(self.rows)), np.bool_)
        for lane, item in enumerate(self.items.tolist()):
            rows = matrix.rows_of(item)
            self.rows[lane, : len(rows)] = rows
            covers[rows, lane] = True
        agreeing = bits.agreeing_rows(matrix, bits.masks(matrix, np.arange(size), size // 64 + 1), budget)
        self.leaves = bits.aligned(size, len(self.rows), np.uint32)
        self.leaves[:] = self.lines(bits.unpacked(agreeing, size + 1), ~covers)

    def lines(self, live: NDArray[np.bool_], uncovered: NDArray[np.bool_]) -> Lines:
        """Pack flags for the live rows and the uncovered items into lines."""
        flags = live[..., self.rows] & (self.rows < len(self.matrix))
        flags[..., -1] = uncovered
        return np.ascontiguousarray(np.packbits(flags, -1, "little")).view("<u4")[..., 0]

    def walker(self, budget: Budget) -> Walker:
        return _LaneWalker(self)


class _LaneWalker(Walker):
    state: "ItemLanes"

    def __init__(self, tables: LaneTables) -> None:
        depth = min(tables.matrix.depth, len(tables.items))
        super().__init__(tables.matrix.options, depth)
        self._tables = tables
        levels = depth + 1
        self._in_waves = False
        lines = bits.aligned(levels * _SLOTS, len(tables.rows), np.uint32)
        self.state = ItemLanes(tables.rows.ravel(), tables.leaves, lines)
        self._waves = np.zeros((levels, len(_WAVE), _SLOTS), np.int64)
        self._sizes = np.zeros(levels, np.int64)

    def load(self, subproblem: Subproblem, purpose: Purpose) -> None:
        tables = self._tables
        uncovered = np.zeros(len(tables.rows), np.bool_)
        uncovered[: len(tables.items)] = subproblem.uses[tables.items] == 0
        self.state.lines[0] = tables.lines(np.append(subproblem.live, False), uncovered)
        self._in_waves = purpose != "sample"
        self._sizes[:] = 0

    def advance(self, sampler: Sampler, depth: int, effort: int, batch: Ints) -> tuple[int, int, int, int]:
        if self._in_waves:
            return _explore_in_waves(self.state, self._waves, self._sizes, depth, effort, batch)
        depth, nodes, spent, found = super().advance(sampler, depth, effort, batch)
        return depth, nodes, _SAMPLING_SLOWER * spent, found


class ItemLanes(NamedTuple):
    rows: Ints  # [lane * _BITS + bit]
    leaves: Lines  # [row]: the mask that taking it applies to a line
    lines: Lines  # [depth], or in waves [depth * _SLOTS + slot]

    @method
    def choose(self, depth: int) -> tuple[int, int]:
        width = self.lines.shape[1]
        scores = lanes.spread(FULL)
        block = 0
        while block < width:
            scores = lanes.sparser(scores, lanes.load(self.lines, depth * width + block), block)
            block += QUADS
        best = lanes.least_quad(scores)
        if best >> COUNT_SHIFT == FULL:
            return SOLVED, 0
        return best & FULL, best >> COUNT_SHIFT

    @method
    def pick(self, depth: int, lane: int, cursor: int) -> tuple[int, int]:
        """The cursor holds the bits that are still to be tried."""
        left = cursor or self.lines[uint64(depth), uint64(lane)] & _ROWS
        row = self.rows[uint64(lane * _BITS + trailing_zeros(left))]
        return int(row), left & (left - 1)

    @method
    def take(self, depth: int, row: int) -> None:
        width = self.lines.shape[1]
        block = 0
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
        return int(9 + self.lines.shape[1] // 6)


@lean_kernel
def _explore_in_waves(
    state: ItemLanes, waves: Longs, sizes: Longs, depth: int, effort: int, solutions: Ints
) -> tuple[int, int, int, int]:
    """Like `explore`, but in waves. `sizes` holds the number of open nodes at each depth."""
    wanted = min(effort // _EFFORT_A_SLOT, _SLOTS)
    nodes = 0
    found = 0
    if not sizes[depth]:  # This is the first slice, so open the root.
        lane, left = state.choose(depth)
        if not left:
            if len(solutions):
                for level in range(solutions.shape[1]):
                    solutions[0, level] = -1
            return FINISHED, 1, 0, int(lane == SOLVED)
        waves[0, _OPEN, 0] = lane << _LANE_SHIFT | state.lines[0, lane] & _ROWS
        sizes[0] = 1
        nodes = 1
    while nodes * state.effort(depth) < effort:
        if 0 < len(solutions) < found + _SLOTS:  # Another wave might overflow the batch.
            break
        here = waves[uint64(depth), _OPEN]
        below = waves[uint64(depth + 1)]
        made = 0
        while made < wanted and sizes[depth]:
            first = max(0, sizes[depth] - wanted + made)
            for index in range(uint64(first), uint64(sizes[depth])):
                solved = _make_child(state, depth, here[index], below, made)
                if len(solutions) and solved:
                    _trace(waves, depth + 1, made, solutions[found])
                here[index] &= here[index] - 1
                found += solved
                made += 1
            sizes[depth] = _still_open(here, first, sizes[depth])
        nodes += made
        depth += 1
        zero = made - made  # A literal zero would make numba compile `_still_open` twice.
        sizes[depth] = _still_open(below[_OPEN], zero, made)
        while not sizes[depth]:
            if not depth:
                return FINISHED, nodes, nodes * state.effort(depth), found
            depth -= 1
    return depth, nodes, nodes * state.effort(depth), found


@inlined
def _make_child(state: ItemLanes, depth: int, node: int, below: Longs, slot: int) -> bool:
    """Put an open node's next child into a slot of the next depth. Returns whether it is a solution."""
    lines = state.lines
    width = state.lines.shape[1]
    parent = node >> _SLOT_SHIFT
    row = state.rows[uint64((node >> _LANE_SHIFT & FULL) * _BITS + trailing_zeros(node))]
    source = depth * _SLOTS + parent
    target = (depth + 1) * _SLOTS + slot
    scores = lanes.spread(FULL)
    block = 0
    while block < width:
        line = lanes.both(
            lanes.load(lines, source * width + block), lanes.load(state.leaves, row * width + block)
        )
        lanes.store(lines, target * width + block, line)
        scores = lanes.sparser(scores, line, block)
        block += QUADS
    best = lanes.least_quad(scores)
    left = lines[uint64(target), uint64(best & FULL)] & _ROWS
    below[_OPEN, uint64(slot)] = slot << _SLOT_SHIFT | (best & FULL) << _LANE_SHIFT | left
    below[_PARENT, uint64(slot)], below[_ROW, uint64(slot)] = parent, row
    return bool(best >> COUNT_SHIFT == FULL)


@inlined
def _trace(waves: Longs, depth: int, slot: int, solution: Ints) -> None:
    """Write the rows that lead to a slot into `solution`, by following its parents."""
    for level in range(depth, len(solution)):
        solution[level] = -1
    for level in range(depth, 0, -1):
        solution[level - 1] = waves[level, _ROW, slot]
        slot = waves[level, _PARENT, slot]


@inlined
def _still_open(nodes: Longs, first: int, end: int) -> int:
    """Drop the nodes from `first` to `end` that have no row left to try, and return the new end."""
    for index in range(uint64(first), uint64(end)):
        node = nodes[uint64(first)] = nodes[index]
        first += (node & _ROWS) != 0  # Keeps the node without a branch to mispredict.
    return first
