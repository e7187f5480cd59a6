"""Move the frontier past one cell.

Each edge that the frontier cuts has a plug. Strands cannot cross, so the two plugs of one strand match
like brackets. A lone plug leads back to the gate or to the stroke's free end.
"""

from typing import Any

import numpy as np

from solvers.families.garden.sweep.steps import FORBIDDEN, Array
from solvers.runtime.kernel import inlined, leading_zeros, lean_kernel, prefetch

INTERPRETABLE = True

OPEN, CLOSE, LONE = 1, 2, 3
DEAD = -1
VACANT = -1
MOST_ARCS = 3
# An arc holds its target state, then whether the cell turns, then the sides by which the stroke leaves.
TURN_SHIFT = 2
TARGET_SHIFT = 3
LEAVES_DOWN = 1
LEAVES_RIGHT = 2
_BLOCK = 128
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


@inlined
def _partner(state: int, at: int, plug: int) -> int:
    """Where the bracket lies that matches one taken from the cell's own two places."""
    stride = 2 if plug == OPEN else -2
    depth = 1
    while depth:
        at += stride
        other = state >> at & 3
        # One deeper for a bracket of the same kind, and one shallower for its opposite, without branching.
        depth += (other == plug) - (other == OPEN + CLOSE - plug)
    return at


@inlined
def _joined(state: int, at: int, left: int, up: int, is_last: bool) -> int:
    """The other plugs, once the cell has joined the strands from its left and from above."""
    if left == LONE and up == LONE:  # The stroke is whole, so there must be no sand left.
        return state if is_last else DEAD
    if left == LONE or up == LONE:  # The other strand's far end becomes the lone plug.
        return state | (LONE << _partner(state, at, min(left, up)))
    if left == up:  # Of two nested strands, the inner one's far end turns round.
        return state ^ (OPEN ^ CLOSE) << _partner(state, at, left)
    return state if left == CLOSE else DEAD  # To join the two ends of one strand would close a loop.


@inlined
def _rewired(state: int, at: int, left: int, up: int, leaving: int, is_last: bool) -> int:
    """The plugs after a cell. Where the stroke ends, its strand is as if joined to a lone one."""
    if leaving == LEAVES_DOWN | LEAVES_RIGHT:
        return state | (OPEN | CLOSE << 2) << at
    if leaving:
        plug = (left | up) or LONE  # With nothing entering, the stroke starts here.
        return state | (plug << (at if leaving == LEAVES_DOWN else at + 2))
    return _joined(state, at, left or LONE, up or LONE, is_last)


@inlined
def _home(table: Array, state: int) -> Any:
    """The slot of the hash table at which the search for a state begins."""
    return np.uint64(np.uint64(state) * _SPREAD) >> np.uint64(leading_zeros(len(table)) + 1)


@inlined
def _propose(step: Any, before: Array, start: int, targets: Array, sources: Array, arcs: Array) -> Any:
    """List the arcs out of `before[start:]`, with the state that each leads to. Returns their number."""
    at = 2 * step.column
    is_last = step.is_last
    shift = 2 * step.ends_line  # At the end of a line, every plug moves up one place.
    untouched = step.plugs & ~(15 << at)  # the plugs that are not this cell's
    lasting = ~step.plugs & ~step.spent  # the flags that outlive this step
    markable = ~step.freed
    listed = np.uint32(0)
    for source in range(start, len(before)):
        state = before[np.uint32(source)]
        if state == DEAD:
            continue
        left = (state >> at) & 3
        up = (state >> (at + 2)) & 3
        entering = (left != 0) | (up != 0) << 1  # the LEFT and UP bits of a pattern
        for leaving in range(4):
            pattern = entering | leaving << 2
            if step.turns[pattern] == FORBIDDEN or state & step.clash[pattern]:
                continue
            target = _rewired(state & untouched, at, left, up, leaving, is_last)
            if target != DEAD:
                flags = (state & lasting) | (step.mark[pattern] & markable)
                targets[listed] = 0 if is_last else (target << shift) | flags
                sources[listed] = source
                arcs[listed] = (step.turns[pattern] << TURN_SHIFT) | leaving
                listed = np.uint32(listed + 1)
    return np.int64(listed)


@inlined
def _number(table: Array, states: Array, found: int, listed: int, arcs: Array) -> int:
    """Merge the `listed` states that follow the `found` ones into those, and point their arcs at them.

    Returns the new number of distinct states. `table` is a hash table of their indices.
    """
    targets = states[found:]
    for index in range(listed):
        prefetch(table, _home(table, targets[index]))
    for index in range(listed):
        # A vacant slot is read as leading to this copy of the state, which saves a branch.
        state = states[np.uint32(found)] = targets[index]
        slot = _home(table, state)
        while True:
            number = min(np.uint32(table[slot]), np.uint32(found))
            if states[number] == state:
                break
            slot = (slot + np.uint64(1)) & np.uint64(len(table) - 1)
        table[slot] = number
        arcs[index] |= number << TARGET_SHIFT
        found += number == found  # Keeps the copy if the state is new, again without a branch.
    return found


@lean_kernel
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
    """Add the successors of `before[start:]` to the `found` states and `linked` arcs; count both.

    States are looked up a block at a time, so that their waits for memory overlap.
    """
    for first in range(start, len(before), _BLOCK):
        block = before[: first + _BLOCK]
        listed = _propose(steps[index], block, first, after[found:], sources[linked:], arcs[linked:])
        found = _number(table, after, found, listed, arcs[linked:])
        linked += listed
    return found, linked
