"""The count, par and count at par of a small garden, in one call of a kernel.

The generator and surveys count very many gardens, so this avoids the full sweep's overhead for each layer.
"""

from typing import Any, NamedTuple

import numpy as np

from puzzles.garden import RULES, Garden
from solvers.families.garden.sweep import steps as table
from solvers.families.garden.sweep.frontier import MOST_ARCS, TARGET_SHIFT, TURN_SHIFT, VACANT, advance
from solvers.families.garden.sweep.layout import TooWide
from solvers.families.garden.sweep.steps import MARGIN, Array
from solvers.runtime.kernel import inlined, kernel, leading_zeros

# A sweep cannot be interrupted, and past this width it would take more than a moment.
WIDEST = 12
CAP = 2**62 - 1
OUT_OF_ROOM = -1
COUNT, PAR, AT_PAR = range(3)


class Counts(NamedTuple):
    """Counts stop at 2**62 - 1. With no raking, `par` is None."""

    rakings: int
    par: int | None
    at_par: int


class QuickCounter:
    """Scratch space for gardens of one size, on one thread."""

    def __init__(self, rows: int, columns: int) -> None:
        if min(rows, columns) > WIDEST:
            raise TooWide(f"the shorter side of these gardens can be at most {WIDEST} cells")
        self._turned = columns > rows
        self._ground = np.full(
            (max(rows, columns) + 2 * MARGIN, min(rows, columns) + 2 * MARGIN), table.STONE, np.uint8
        )
        self._cells = (self._ground.T if self._turned else self._ground)[MARGIN:-MARGIN, MARGIN:-MARGIN]
        self._steps = np.empty(rows * columns, table.STEP)
        self._free = np.empty(table.STATE_BITS, np.int64)
        self._make_room(2**10)

    def _make_room(self, room: int) -> None:
        self._room = room
        self._scratch = (
            np.empty((2, room), np.int64),
            np.empty((3, room), np.int32),
            np.empty((2, room, 3), np.int64),
        )

    def read(self, garden: Garden) -> Counts:
        cells = self._cells
        if self._turned and 2 * garden.gate[1] < garden.columns:
            cells = cells[:, ::-1]  # Sweep towards the gate, which gives fewer states.
        cells.fill(table.SAND)
        for stone in garden.stones:
            cells[stone] = table.STONE
        for stone in garden.ripples:
            cells[stone] = table.RIPPLE
        cells[garden.gate] = table.GATE
        entry = table.RIGHT if self._turned else table.DOWN
        sand = table.lay_steps(self._ground, RULES.index(garden.rule), entry, self._steps, self._free)
        while sand > 0:
            count, par, at_par = sweep_whole(self._steps, sand, *self._scratch)
            if count != OUT_OF_ROOM:
                return Counts(count, par if count else None, at_par)
            self._make_room(2 * self._room)
        return Counts(0, None, 0)


@inlined
def _carry(sources: Array, arcs: Array, before: Array, after: Array, found: int, linked: int) -> None:
    """Carry each state's count, par and count at par along the arcs of one layer."""
    for state in range(found):
        after[state, COUNT] = 0
        after[state, PAR] = CAP
    for index in range(linked):
        source = np.uint32(sources[index])
        target = np.uint32(arcs[index] >> TARGET_SHIFT)
        turns = before[source, PAR] + ((arcs[index] >> TURN_SHIFT) & 1)
        least = after[target, PAR]
        # Count the ways of whichever has fewer turns, or of both in a tie. Multiplying avoids a branch.
        at_par = after[target, AT_PAR] * (least <= turns) + before[source, AT_PAR] * (turns <= least)
        after[target, COUNT] = min(CAP, after[target, COUNT] + before[source, COUNT])
        after[target, PAR] = min(turns, least)
        after[target, AT_PAR] = min(CAP, at_par)


@kernel
def sweep_whole(steps: Array, sand: int, states: Array, links: Array, values: Array) -> tuple[int, int, int]:
    """The count, par and the count at par. The count is OUT_OF_ROOM if the scratch arrays are too short."""
    sources, arcs, slots = links[0], links[1], links[2]
    zero: Any = np.int64(0)  # For a plain 0, numba would compile `advance` a second time.
    found = 1
    states[0, 0] = 0
    values[0, 0, COUNT], values[0, 0, PAR], values[0, 0, AT_PAR] = 1, 0, 1
    for index in range(sand):
        size = 1 << (64 - leading_zeros(MOST_ARCS * found))
        if size > len(slots):
            return OUT_OF_ROOM, 0, 0
        for slot in range(size):
            slots[slot] = VACANT
        old, new = index & 1, ~index & 1
        before = states[old][:found]
        found, linked = advance(
            steps, index, before, zero, slots[:size], states[new], sources, arcs, zero, zero
        )
        if not found:
            return 0, 0, 0
        _carry(sources, arcs, values[old], values[new], found, linked)
    last = sand & 1
    return values[last, 0, COUNT], values[last, 0, PAR], values[last, 0, AT_PAR]
