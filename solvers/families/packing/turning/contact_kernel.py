"""Kernels: how deeply a moving body overlaps a still one, and the nearest pose at which it does so less.

A pose is a shift and a rotation vector in radians. The still body is made of blocks no larger than a
cell, and the moving one of cubes. Overlap is measured along the 15 separating axes of a block and a cube:
3 faces of each, and 9 pairs of edges.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solvers.runtime.kernel import inlined, lean_kernel

Floats = NDArray[np.float64]
Vector = tuple[float, float, float]

# numba would compile a kernel again for each constant that is passed to it.
variable: Any = np.int64

AXES = 15
MOST_CONTACTS = 96
# After its pose, `Pair.between` counts the samples that have been taken.
SAMPLES = 6
# The columns of `Pair.contacts`, after the six of a gradient.
_BOUND, _FORCE, _WEIGHT = 6, 7, 8
# Contacts this near to the limit are kept from passing it while others are mended.
_BAND = 0.04
_FARTHEST_LOOK = 0.15
_ROUNDS, _SWEEPS = 5, 12


class Still(NamedTuple):
    """Each of `blocks` has a centre, and then how far each pair of its faces lies inside a cube's.

    `first` is a grid with a block for each cell that holds the centre of any, and `following` has the next
    in the same cell. Both end with -1. No block reaches more than `overhang` out of its cell. `bounds` has
    the least and the greatest centre of a cube inside the box around them all.
    """

    blocks: Floats
    first: NDArray[np.int32]
    following: NDArray[np.int32]
    overhang: float
    bounds: Floats


class Pair(NamedTuple):
    """The centres of the moving `cubes`, and the `still` body.

    `ease` has how readily each number of a pose changes, or 0 if it may not. The rest is scratch: `axes`
    has rows of a direction and two cubes' reach along it, and its rows 3 to 5 are the moving cubes' own axes.
    """

    cubes: Floats
    still: Still
    pivot: Floats
    ease: Floats
    axes: Floats
    contacts: Floats
    between: Floats


@inlined
def _row(table: Floats, row: int) -> Vector:
    return table[row, 0], table[row, 1], table[row, 2]


@inlined
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def _plus(a: Vector, times: float, b: Vector) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@inlined
def _unit(axis: int) -> Vector:
    if axis == 0:
        return 1.0, 0.0, 0.0
    return (0.0, 1.0, 0.0) if axis == 1 else (0.0, 0.0, 1.0)


@inlined
def _orient(axes: Floats, pose: Floats) -> None:
    spin = pose[3], pose[4], pose[5]
    angle = math.sqrt(_dot(spin, spin)) + 1e-30
    first = math.sin(angle) / angle
    second = 2 * (math.sin(angle / 2) / angle) ** 2
    for row in range(AXES):
        if row < 3:
            way = _unit(row)
        elif row < 6:
            turned = _cross(spin, _unit(row - 3))
            way = _plus(_plus(_unit(row - 3), first, turned), second, _cross(spin, turned))
        else:
            way = _cross(_unit(row // 3 - 2), _row(axes, 3 + row % 3))
        length = math.sqrt(_dot(way, way))
        scale = 1 / length if length > 1e-7 else 0.0
        axes[row, 0] = scale * way[0]
        axes[row, 1] = scale * way[1]
        axes[row, 2] = scale * way[2]
    for row in range(AXES):
        way = _row(axes, row)
        width = 0.0
        for edge in range(3):
            width += abs(axes[row, edge]) + abs(_dot(way, _row(axes, 3 + edge)))
        axes[row, 3] = width / 2 if width else 9.0


@inlined
def arm_of(pair: Pair, cube: int) -> Vector:
    """From the pivot to a cube, as last turned."""
    arm = 0.0, 0.0, 0.0
    for axis in range(3):
        arm = _plus(arm, pair.cubes[cube, axis] - pair.pivot[axis], _row(pair.axes, 3 + axis))
    return arm


@inlined
def _overlap(axes: Floats, offset: Vector, inset: Vector, floor: float) -> tuple[float, int]:
    """The depth and its axis. It stops as soon as that is at most `floor`."""
    depth, least = 9.0, 0
    is_cube = inset[0] + inset[1] + inset[2] == 0
    for row in range(AXES):
        along = axes[row, 3] - abs(_dot(_row(axes, row), offset))
        if not is_cube:
            along -= _dot((abs(axes[row, 0]), abs(axes[row, 1]), abs(axes[row, 2])), inset)
        if along < depth:
            depth, least = along, row
            if depth <= floor:
                break
    return depth, least


@inlined
def _record(
    pair: Pair, pose: Floats, row: int, arm: Vector, offset: Vector, inset: Vector, depth: float, axis: int
) -> None:
    """The depth as a linear function of the pose."""
    axes = pair.axes
    zero = (0.0, 0.0, 0.0)
    sign = math.copysign(1.0, _dot(_row(axes, axis), offset))
    normal = _plus(zero, sign, _row(axes, axis))
    corner = zero
    gap = _plus(zero, -1.0, offset)
    for edge in range(3):
        own = _row(axes, 3 + edge)
        corner = _plus(corner, math.copysign(0.5, _dot(normal, own)), own)
        gap = _plus(
            gap, math.copysign(0.5 - _dot(inset, _unit(edge)), _dot(normal, _unit(edge))), _unit(edge)
        )
    gap = _plus(_plus(gap, 1.0, corner), -depth, normal)
    torque = _cross(_plus(corner, -1.0, arm), normal)
    # Any axis but a still face's turns with the body.
    if axis >= 6:
        fixed = _unit(axis // 3 - 2)
        own = _row(axes, 3 + axis % 3)
        torque = _plus(torque, 1 / _dot(_cross(fixed, own), normal), _cross(own, _cross(gap, fixed)))
    elif axis >= 3:
        torque = _plus(torque, 1.0, _cross(normal, gap))
    spin = pose[3], pose[4], pose[5]
    angle = math.sqrt(_dot(spin, spin)) + 1e-4
    once = _cross(spin, torque)
    torque = _plus(torque, (math.cos(angle) - 1) / angle**2, once)
    torque = _plus(torque, (angle - math.sin(angle)) / angle**3, _cross(spin, once))
    contact = pair.contacts[row]
    contact[0], contact[1], contact[2] = -normal[0], -normal[1], -normal[2]
    contact[3], contact[4], contact[5] = torque
    contact[_BOUND] = depth
    contact[_FORCE] = 0.0
    contact[_WEIGHT] = 1e-9
    for number in range(6):
        contact[_BOUND] -= contact[number] * pose[number]
        contact[_WEIGHT] += contact[number] ** 2 * pair.ease[number]


@lean_kernel
def deepest(pair: Pair, pose: Floats, floor: float, row: int) -> tuple[float, int]:
    """The deepest overlap, or `floor` if that is more; and the next free row of the contacts.

    While there is room from `row` on, each overlap past `floor` is recorded. After that, one that is far past
    it ends the search.
    """
    axes, worst = pair.axes, floor
    blocks, first, following, overhang, _ = pair.still
    _orient(axes, pose)
    for cube in range(len(pair.cubes)):
        arm = arm_of(pair, cube)
        at = _plus(
            _plus(arm, 1.0, (pose[0], pose[1], pose[2])), 1.0, (pair.pivot[0], pair.pivot[1], pair.pivot[2])
        )
        least = floor if row < MOST_CONTACTS else worst
        for layer in _nearby(at[0], axes[0, 3] + overhang - least, first.shape[0]):
            for line in _nearby(at[1], axes[1, 3] + overhang - least, first.shape[1]):
                for column in _nearby(at[2], axes[2, 3] + overhang - least, first.shape[2]):
                    block = first[layer, line, column]
                    while block >= 0:
                        offset = _plus(at, -1.0, _row(blocks, block))
                        inset = blocks[block, 3], blocks[block, 4], blocks[block, 5]
                        depth, axis = _overlap(axes, offset, inset, least)
                        worst = max(worst, depth)
                        if depth > least and row < MOST_CONTACTS:
                            _record(pair, pose, row, arm, offset, inset, depth, axis)
                            row += 1
                        block = following[block]
        if row == MOST_CONTACTS and worst > floor + _FARTHEST_LOOK:
            break
    return worst, row


@inlined
def _nearby(centre: float, reach: float, size: int) -> range:
    return range(max(0, math.ceil(centre - reach)), min(size, math.floor(centre + reach) + 1))


@lean_kernel
def settle(pair: Pair, pose: Floats, limit: float) -> bool:
    """Move a pose as little as it takes to overlap by at most `limit` (Hildreth's method). This may fail."""
    contacts = pair.contacts
    rows = variable(0)
    aim = limit - min(0.004, limit / 2)
    for _ in range(_ROUNDS):
        worst, rows = deepest(pair, pose, limit - _BAND, rows)
        if worst <= limit:
            return True
        for _ in range(_SWEEPS):
            for row in range(rows):
                excess = contacts[row, _BOUND] - aim
                for number in range(6):
                    excess += contacts[row, number] * pose[number]
                push = max(excess / contacts[row, _WEIGHT], -contacts[row, _FORCE])
                if abs(push) > 1:
                    return False
                contacts[row, _FORCE] += push
                if push:
                    for number in range(6):
                        pose[number] -= push * pair.ease[number] * contacts[row, number]
    return False


@lean_kernel
def is_clear(pair: Pair, start: Floats, end: Floats, limit: float, slack: float) -> bool:
    """Whether no sample of a leg passes `limit`. Between them, nothing can then pass it by `slack`."""
    radius = shift = spin = 0.0
    for cube in range(len(pair.cubes)):
        arm = _plus(_row(pair.cubes, cube), -1.0, (pair.pivot[0], pair.pivot[1], pair.pivot[2]))
        radius = max(radius, _dot(arm, arm))
    for axis in range(3):
        shift += (end[axis] - start[axis]) ** 2
        spin += (end[axis + 3] - start[axis + 3]) ** 2
    length = math.sqrt(shift) + math.sqrt(spin) * (math.sqrt(radius) + 0.867) + 1e-12
    # A leg that is blocked is most often blocked in its middle, so that goes first.
    share, is_probe = 0.5, True
    while True:
        for number in range(6):
            pair.between[number] = start[number] + min(share, 1.0) * (end[number] - start[number])
        depth, _ = deepest(pair, pair.between, limit - _FARTHEST_LOOK, variable(MOST_CONTACTS))
        pair.between[SAMPLES] += 1
        if depth > limit or share >= 1:
            return depth <= limit
        if is_probe:
            share, is_probe = 0.0, False
        else:
            share += (limit + slack - depth) / length
