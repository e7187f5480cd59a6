"""The fewest turns still to come if loops were allowed, which depends only on the edges that are in use."""

from __future__ import annotations

import numpy as np

from solvers.gardens.kernels.steps import FORBIDDEN, Array
from solvers.runtime.kernel import inlined, kernel

# More turns than a garden has cells, with room to add to it in 16 bits.
HOPELESS = 60_000
_HOPELESS_BYTE = 255


@kernel
def step_back(steps: Array, index: int, after: Array, before: Array) -> None:
    """Lower `before`, which starts HOPELESS. Both tables are indexed by one bit for each plug."""
    step = steps[index]
    low = np.uint64(1 << step.column)
    blocks = np.uint64(len(before) >> step.column + 2)
    for pattern in range(16):
        if step.turns[pattern] == FORBIDDEN:
            continue
        turns = np.uint16(step.turns[pattern])
        entering, leaving = low * np.uint64(pattern & 3), low * np.uint64(pattern >> 2)
        for block in range(blocks):
            base = np.uint64(block) * low * np.uint64(4)
            for place in range(low):
                at = base + np.uint64(place)
                before[at + entering] = min(before[at + entering], np.uint16(after[at + leaving] + turns))


@inlined
def _edges_in_use(state: int) -> int:
    bits = (state | state >> 1) & 0x5555555555555555
    bits = (bits | bits >> 1) & 0x3333333333333333
    bits = (bits | bits >> 2) & 0x0F0F0F0F0F0F0F0F
    bits = (bits | bits >> 4) & 0x00FF00FF00FF00FF
    bits = (bits | bits >> 8) & 0x0000FFFF0000FFFF
    return (bits | bits >> 16) & 0xFFFFFFFF


@kernel
def pack(turns: Array, extra: Array) -> int:
    """Keep a byte of each entry: by how much it exceeds the least, which is returned."""
    base = np.uint16(HOPELESS)
    for index in range(len(turns)):
        base = min(base, turns[index])
    for index in range(len(turns)):
        above = min(np.uint16(turns[index] - base), np.uint16(_HOPELESS_BYTE - 1))
        extra[index] = np.uint8(above) if turns[index] < HOPELESS else np.uint8(_HOPELESS_BYTE)
    return int(base)


@kernel
def look_up(states: Array, base: int, extra: Array, turns: Array) -> None:
    """The fewest turns that can still come after each state."""
    for index in range(len(states)):
        above = extra[_edges_in_use(states[index]) & len(extra) - 1]
        turns[index] = HOPELESS if above == _HOPELESS_BYTE else base + above
