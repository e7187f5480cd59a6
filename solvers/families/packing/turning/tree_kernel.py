"""Kernels: the poses that a body can reach, as a tree.

Space is cut into bins, and the first pose to reach a bin stands for it. From each such pose the body is
pushed in some random directions, and slips along whatever it meets. Only a push that reaches a new bin is
proved clear, and kept.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.families.packing.turning.contact_kernel import (
    SAMPLES,
    Floats,
    Pair,
    arm_of,
    is_clear,
    settle,
    variable,
)
from solvers.runtime.kernel import inlined, lean_kernel

# Why `grow` returned. After ON_GRID and FREE, the last node is where a turn can end.
PAUSED, DONE, ON_GRID, FREE = range(4)
LONGEST_PUSH = 14
ORIENTATIONS = 2**12
_DRAWS = 24
_SAMPLES_A_STEP = 30
_MIXER = 0x2545F4914F6CDD1D
# A rotation vector stops short of a whole turn, where it would lose two degrees of freedom.
_MOST_ANGLE = 3.6
_NEAR_SHIFT, _NEAR_ANGLE = 0.3, 0.2

CURSOR = np.dtype(
    [(name, np.int64) for name in ("nodes", "bins", "pushed", "pushes", "fuel", "chance")]
    + [(name, np.float64) for name in ("limit", "slack", "shift_bin", "angle_bin")],
    align=True,
)


class Tree(NamedTuple):
    """`heads` has the node for each bin, and `keys` is a hash set of the bins and the grid's poses.

    `tries` counts the pushes from each bin, and `crowds` those from each orientation. A root is its own
    parent. `upright` has the rotation vectors that keep a cube on the grid.
    """

    poses: Floats
    parents: NDArray[np.int64]
    heads: NDArray[np.int64]
    tries: NDArray[np.int64]
    crowds: NDArray[np.int64]
    keys: NDArray[np.int64]
    upright: Floats
    heading: Floats


@inlined
def _uniform(cursor: Any) -> float:
    cursor.chance = cursor.chance * 6364136223846793005 + 1442695040888963407
    return float((cursor.chance >> 33 & 2**30 - 1) / 2**30)


@lean_kernel
def is_new(tree: Tree, pose: Floats, shift_bin: float, angle_bin: float, keep: int) -> bool:
    """Whether no pose has been kept in this bin."""
    key = round(1000 * angle_bin)
    for number in range(6):
        key = (key + round(pose[number] / (shift_bin if number < 3 else angle_bin))) * _MIXER
        key ^= key >> 29
    key |= 1
    slot = key >> 32 & len(tree.keys) - 1
    while tree.keys[slot] and tree.keys[slot] != key:
        slot = slot + 1 & len(tree.keys) - 1
    new = not tree.keys[slot]
    if keep:
        tree.keys[slot] = key
    return new


@inlined
def _is_free(pair: Pair, pose: Floats) -> bool:
    """Whether the boxes around the two bodies are apart, at the pose that was last looked at."""
    # A bit for each of the six sides of the still body, which stays set while every cube is beyond it.
    bounds = pair.still.bounds
    apart = 0b111111
    for cube in range(len(pair.cubes)):
        arm = arm_of(pair, cube)
        for axis in range(3):
            at = arm[axis] + pair.pivot[axis] + pose[axis]
            reach = pair.axes[axis, 3] + 0.01
            if at > bounds[0, axis] - reach:
                apart &= ~(1 << 2 * axis)
            if at < bounds[1, axis] + reach:
                apart &= ~(2 << 2 * axis)
    return apart != 0


@inlined
def _lands(pair: Pair, tree: Tree, cursor: Any) -> bool:
    """Add the grid's nearest pose after the last node, if that is near, new, and can be reached."""
    last, pose = tree.poses[cursor.nodes - 1], tree.poses[cursor.nodes]
    for row in range(len(tree.upright)):
        near = True
        for axis in range(3):
            pose[axis] = round(last[axis])
            pose[axis + 3] = tree.upright[row, axis]
            near &= (
                abs(pose[axis] - last[axis]) < _NEAR_SHIFT
                and abs(pose[axis + 3] - last[axis + 3]) < _NEAR_ANGLE
            )
        if near:
            if is_new(tree, pose, 1.0, 0.01, variable(0)) and is_clear(
                pair, last, pose, cursor.limit, cursor.slack
            ):
                return is_new(tree, pose, 1.0, 0.01, variable(1))
            break
    return False


@inlined
def _aim(pair: Pair, heading: Floats, cursor: Any) -> None:
    """A random direction. Passages tend to lie along the grid, so half of its numbers are left at 0."""
    size = 0.0
    while not size:
        for number in range(6):
            heading[number] = _uniform(cursor) - 0.5
            if _uniform(cursor) >= 0.5 or not pair.ease[number]:
                heading[number] = 0.0
            size += heading[number] ** 2
    stride = (0.04 + 0.12 * _uniform(cursor)) / math.sqrt(size)
    for number in range(6):
        heading[number] *= stride * math.sqrt(pair.ease[number])


@inlined
def _orientation(pose: Floats, angle_bin: float) -> int:
    key = 0
    for number in range(3, 6):
        key = key * 47 + round(pose[number] / angle_bin)
    return key & ORIENTATIONS - 1


@inlined
def _least_tried(tree: Tree, cursor: Any) -> int:
    """The node to push from next: that of the least tried among a few random bins, new ones more often.

    Pushes from the same orientation count too, or the body would mostly slide about.
    """
    best = 0
    least = math.inf
    for _ in range(_DRAWS):
        drawn = cursor.bins - 1 - int(cursor.bins * _uniform(cursor) ** 2)
        node = tree.heads[drawn]
        tries = (1 + tree.tries[drawn]) * (1 + tree.crowds[_orientation(tree.poses[node], cursor.angle_bin)])
        if tries < least:
            best, least = drawn, tries
    tree.tries[best] += 1
    tree.crowds[_orientation(tree.poses[tree.heads[best]], cursor.angle_bin)] += 1
    return int(tree.heads[best])


@inlined
def _step(pair: Pair, tree: Tree, cursor: Any, node: int, into: int) -> bool:
    """One stride of a push. It fails if the body is held to under a fifth of it."""
    before = tree.poses[node]
    pose = tree.poses[into]
    gained = 0.0
    wanted = 0.0
    for number in range(6):
        pose[number] = before[number] + tree.heading[number]
    cursor.fuel -= 1
    if not settle(pair, pose, cursor.limit):
        return False
    for number in range(6):
        weight = tree.heading[number] / (pair.ease[number] + 1e-9)
        gained += weight * (pose[number] - before[number])
        wanted += weight * tree.heading[number]
    tree.parents[into] = node
    return gained > 0.04 * wanted and pose[3] ** 2 + pose[4] ** 2 + pose[5] ** 2 < _MOST_ANGLE**2


@lean_kernel
def grow(pair: Pair, tree: Tree, cursor: Any) -> int:
    """Push until there have been `cursor.pushes` for each bin, or the tree is full."""
    poses, parents = tree.poses, tree.parents
    while cursor.pushed < cursor.pushes * cursor.bins:
        cursor.fuel -= int(pair.between[SAMPLES]) // _SAMPLES_A_STEP
        pair.between[SAMPLES] = 0
        if cursor.fuel < 0:
            return PAUSED
        node = _least_tried(tree, cursor)
        pending = 0
        cursor.pushed += 1
        _aim(pair, tree.heading, cursor)
        while pending < LONGEST_PUSH:
            if cursor.nodes + LONGEST_PUSH >= len(poses):
                return DONE
            if not _step(pair, tree, cursor, node, cursor.nodes + pending):
                break
            node, pending = cursor.nodes + pending, pending + 1
            if not is_new(tree, poses[node], cursor.shift_bin, cursor.angle_bin, variable(0)):
                continue
            free = _is_free(pair, poses[node])
            while pending and is_clear(
                pair,
                poses[parents[node - pending + 1]],
                poses[node - pending + 1],
                cursor.limit,
                cursor.slack,
            ):
                pending -= 1
            if pending:
                break
            is_new(tree, poses[node], cursor.shift_bin, cursor.angle_bin, variable(1))
            tree.heads[cursor.bins] = node
            cursor.nodes, cursor.bins = node + 1, cursor.bins + 1
            if free:
                return FREE
            if _lands(pair, tree, cursor):
                parents[node + 1], cursor.nodes = node, node + 2
                return ON_GRID
    return DONE


@lean_kernel
def quarter_turns(
    pair: Pair, start: Floats, end: Floats, pivots: Floats, clear: NDArray[np.bool_], cursor: Any
) -> None:
    """Whether the leg is clear about each of the pivots."""
    for row in range(len(pivots)):
        for axis in range(3):
            pair.pivot[axis] = pivots[row, axis]
        clear[row] = is_clear(pair, start, end, cursor.limit, cursor.slack)
