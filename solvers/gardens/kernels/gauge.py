"""A whole sweep in one call, for gardens so small that returning to Python after each cell would show."""

from __future__ import annotations

from typing import Any

import numpy as np

from solvers.gardens.kernels.frontier import MOST_ARCS, TARGET_SHIFT, TURN_SHIFT, VACANT, advance
from solvers.gardens.kernels.steps import Array
from solvers.runtime.kernel import inlined, kernel, leading_zeros

CAP = 2**62 - 1
OUT_OF_ROOM = -1
COUNT, PAR, AT_PAR = range(3)


@inlined
def _carry(sources: Array, arcs: Array, before: Array, after: Array, found: int, linked: int) -> None:
    for state in range(found):
        after[state, COUNT], after[state, PAR] = 0, CAP
    for index in range(linked):
        source, target = np.uint32(sources[index]), np.uint32(arcs[index] >> TARGET_SHIFT)
        turns, least = before[source, PAR] + (arcs[index] >> TURN_SHIFT & 1), after[target, PAR]
        at_par = after[target, AT_PAR] * (least <= turns) + before[source, AT_PAR] * (turns <= least)
        after[target, COUNT] = min(CAP, after[target, COUNT] + before[source, COUNT])
        after[target, PAR], after[target, AT_PAR] = min(turns, least), min(CAP, at_par)


@kernel
def sweep_whole(steps: Array, sand: int, states: Array, links: Array, values: Array) -> tuple[int, int, int]:
    """The count, par and the count at par. The count is OUT_OF_ROOM if the scratch arrays are too short."""
    sources, arcs, slots = links[0], links[1], links[2]
    zero: Any = np.int64(0)  # For a plain 0, numba would compile `advance` a second time.
    found = 1
    states[0, 0] = 0
    values[0, 0, COUNT], values[0, 0, PAR], values[0, 0, AT_PAR] = 1, 0, 1
    for index in range(sand):
        size = 1 << 64 - leading_zeros(MOST_ARCS * found)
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
    return values[sand & 1, 0, COUNT], values[sand & 1, 0, PAR], values[sand & 1, 0, AT_PAR]
