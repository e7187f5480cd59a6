"""Move the frontier past one cell.

Each edge that the frontier cuts has a plug. Strands cannot cross, so the two plugs of one strand match
like brackets. A lone plug leads back to the gate or to the stroke's free end.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from solvers.gardens.kernels.steps import FORBIDDEN, Array
from solvers.runtime.kernel import inlined, kernel

OPEN, CLOSE, LONE = 1, 2, 3
DEAD = -1
VACANT = -1
MOST_ARCS = 3
# An arc holds its target state, then whether the cell turns, then the sides by which the stroke leaves.
TURN_SHIFT, TARGET_SHIFT = 2, 3
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _partner(state: int, at: int, plug: int) -> int:
    """Where the bracket lies that matches one taken from the cell's own two places."""
    stride = 2 if plug == OPEN else -2
    depth = 1
    while depth:
        at += stride
        other = state >> at & 3
        depth += (other == plug) - (other == plug ^ 3)
    return at


@inlined
def _joined(state: int, at: int, left: int, up: int, is_last: bool) -> int:
    if left == LONE and up == LONE:
        return state if is_last else DEAD
    if left in (LONE, up) or up == LONE:
        place = _partner(state, at, left & up)
        return state ^ 3 << place if left == up else state | LONE << place
    return state if left == CLOSE else DEAD


@inlined
def _rewired(state: int, at: int, left: int, up: int, leaving: int, is_last: bool) -> int:
    """The plugs after a cell. Where the stroke ends, its strand is as if joined to a lone one."""
    if leaving == 3:
        return state | (OPEN | CLOSE << 2) << at
    if leaving:
        return state | (left | up or LONE) << at + 2 * leaving - 2
    return _joined(state, at, left or LONE, up or LONE, is_last)


@inlined
def _slot(table: Array, states: Array, state: int) -> Any:
    mask = np.uint64(len(table) - 1)
    slot = np.uint64(state) * _SPREAD >> np.uint64(33) & mask
    while table[slot] != VACANT and states[np.uint32(table[slot])] != state:
        slot = slot + np.uint64(1) & mask
    return slot


@kernel
def advance(
    steps: Array,
    index: int,
    before: Array,
    start: int,
    table: Array,
    after: Array,
    sources: Array,
    arcs: Array,
    found: int,
    linked: int,
) -> tuple[int, int]:
    """Add the successors of `before[start:]` to the `found` states and `linked` arcs; count both."""
    step = steps[index]
    at, plugs, spent, is_last = 2 * step.column, step.plugs, step.spent, step.is_last
    shift = 2 * step.ends_line
    for source in range(start, len(before)):
        state = before[source]
        if state == DEAD:
            continue
        left, up = state >> at & 3, state >> at + 2 & 3
        entering = (left != 0) | (up != 0) << 1
        for leaving in range(4):
            pattern = entering | leaving << 2
            if step.turns[pattern] == FORBIDDEN or state & step.clash[pattern]:
                continue
            target = _rewired(state & plugs & ~(15 << at), at, left, up, leaving, is_last)
            if target == DEAD:
                continue
            target = target << shift | (0 if is_last else state & ~plugs & ~spent | step.mark[pattern])
            slot = _slot(table, after, target)
            if table[slot] == VACANT:
                table[slot] = found
                after[found] = target
                found += 1
            sources[linked] = source
            arcs[linked] = table[slot] << TARGET_SHIFT | step.turns[pattern] << TURN_SHIFT | leaving
            linked += 1
    return found, linked
