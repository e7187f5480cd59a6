"""Carry the fewest turns, and the numbers of strokes, along one layer's arcs."""

from __future__ import annotations

import numpy as np

from solvers.gardens.kernels.frontier import TARGET_SHIFT, TURN_SHIFT
from solvers.gardens.kernels.steps import Array
from solvers.runtime.kernel import kernel


@kernel
def relax(sources: Array, arcs: Array, before: Array, after: Array, slacks: Array) -> None:
    """Find the fewest turns into each state, and by how many each arc exceeds them."""
    for index in range(len(arcs)):
        target = np.uint32(arcs[index] >> TARGET_SHIFT)
        slacks[index] = before[np.uint32(sources[index])] + (arcs[index] >> TURN_SHIFT & 1)
        after[target] = min(after[target], slacks[index])
    for index in range(len(arcs)):
        slacks[index] -= after[np.uint32(arcs[index] >> TARGET_SHIFT)]


@kernel
def add_along(sources: Array, arcs: Array, slacks: Array, limbs: int, before: Array, after: Array) -> None:
    """Add each source's row to its target's, moved up by the arc's slack if there are slacks."""
    for index in range(len(arcs)):
        source, target = np.uint32(sources[index]), np.uint32(arcs[index] >> TARGET_SHIFT)
        offset = slacks[index] * limbs if len(slacks) else 0
        for place in range(min(before.shape[1], after.shape[1] - offset)):
            after[target, np.uint64(place + offset)] += before[source, np.uint64(place)]
