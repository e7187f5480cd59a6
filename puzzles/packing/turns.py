"""A turn: any rigid motion of some cubes against others, and whether it is clear. This knows no search.

A cube overlaps another, or a block of a box's wall, by the shortest shift that would part them. That changes
no faster than their points move, so a sample vouches for the motion on both sides of it.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.lattice import Point, divided
from puzzles.packing.walls import Block

Floats = NDArray[np.float64]
Pose = tuple[float, ...]
# A cube, as its cell, or a block of a wall.
Solid = Point | Block

# A sample may pass the play by this much, and the motion between samples by twice as much.
TOLERANCE = 1e-4
_OFF_THE_GRID = 1e-3
# The grid of every box's slides is part of the one with this many steps to a cell.
_FINEST_GRID = 12
_HALF_DIAGONAL = math.sqrt(3) / 2
_NEARBY = np.array(list(product(range(-2, 3), repeat=3)))
_ROWS_AT_ONCE = 20_000
_UPRIGHT = np.eye(3)


@dataclass(frozen=True)
class Turn:
    """A pose is a shift and a rotation vector in degrees: p goes to R(p - pivot) + pivot + shift.

    All six numbers change linearly along `path`, which starts at zero. Flat cells lie in layer 0. A turn
    ends on the grid, or else it `separates`, and both sides go on from where they stood before it.
    """

    pieces: tuple[int, ...]
    pivot: tuple[float, ...]
    path: tuple[Pose, ...]
    separates: bool = False

    def undone(self) -> Turn:
        """The same poses in reverse, so that it ends at zero."""
        return replace(self, path=self.path[::-1])

    def to_json(self) -> dict[str, Any]:
        poses = [list(pose) for pose in self.path]
        return {
            "pieces": list(self.pieces),
            "pivot": list(self.pivot),
            "path": poses,
            "separates": self.separates,
        }

    def carried(self, cells: Collection[Point], pose: Pose) -> Floats:
        """The centres of some cells at a pose."""
        turned = (in_space(cells) - self.pivot) @ rotations(np.array([pose]))[0].T
        return np.asarray(turned + self.pivot + pose[:3])

    def landed(self, cells: Collection[Point]) -> list[Point] | None:
        """Where some cells are at the end, unless that is off the grid of whole cells and their parts."""
        steps = self.carried(cells, self.path[-1]) * _FINEST_GRID
        matrix = rotations(np.array(self.path[-1:]))
        misses = np.abs(steps - np.rint(steps)).max() / _FINEST_GRID, np.abs(matrix - np.rint(matrix)).max()
        if max(misses) > _OFF_THE_GRID:
            return None
        dimension = len(next(iter(cells)))
        return [divided(place[-dimension:], _FINEST_GRID) for place in np.rint(steps).astype(int).tolist()]

    def box(self, cells: Collection[Point], pose: Pose) -> tuple[Floats, Floats]:
        """The two corners of the box around some cubes at a pose."""
        centres = self.carried(cells, pose)
        reach = np.abs(rotations(np.array([pose]))[0]).sum(axis=1) / 2
        return centres.min(axis=0) - reach, centres.max(axis=0) + reach

    def ends_clear(self, moving: Collection[Point], still: Collection[Solid]) -> bool:
        return are_apart(*self.box(moving, self.path[-1]), still)

    def travel(self, cells: Collection[Point]) -> list[float]:
        """For each leg of the path, a bound on how far any point of the cubes goes."""
        radius = np.linalg.norm(in_space(cells) - self.pivot, axis=1).max() + _HALF_DIAGONAL
        return [
            math.dist(start[:3], end[:3]) + radius * math.radians(math.dist(start[3:], end[3:]))
            for start, end in pairwise(self.path)
        ]


class Overlap(NamedTuple):
    depth: float
    moving: Point | None = None
    still: Solid | None = None


def in_space(cells: Collection[Point]) -> Floats:
    return np.array([(0, *cell)[-3:] for cell in cells], float)


def as_block(solid: Solid) -> Block:
    return solid if isinstance(solid, Block) else Block.of(solid)


def centres_and_halves(solids: Collection[Solid]) -> tuple[Floats, Floats]:
    """The centre of each solid, in a turn's coordinates, and half of each of its sides."""
    blocks = [as_block(solid) for solid in solids]
    lows = np.array([(0, *block.low)[-3:] for block in blocks], float)
    highs = np.array([(1, *block.high)[-3:] for block in blocks], float)
    return (lows + highs - 1) / 2, (highs - lows) / 2


def are_apart(low: Floats, high: Floats, solids: Collection[Solid]) -> bool:
    """Whether the box between two corners is clear of the box around some solids."""
    centres, halves = centres_and_halves(solids)
    gaps = np.maximum(low - (centres + halves).max(axis=0), (centres - halves).min(axis=0) - high)
    return bool(gaps.max() >= -TOLERANCE)


def rotations(poses: Floats) -> Floats:
    """The matrix of each pose, by Rodrigues' formula."""
    vectors = np.radians(poses[:, 3:])
    angles = np.linalg.norm(vectors, axis=1)[:, None, None]
    skew = np.cross(np.eye(3), vectors[:, None, :])
    return np.asarray(
        np.eye(3) + np.sinc(angles / np.pi) * skew + np.sinc(angles / (2 * np.pi)) ** 2 / 2 * skew @ skew
    )


def deepest_overlap(
    turn: Turn,
    moving: Collection[Point],
    still: Collection[Solid],
    floor: float,
    enough: float,
    tolerance: float,
    tilt: Floats = _UPRIGHT,
) -> Overlap:
    """The deepest along the path, to within `tolerance`; or `floor`; or the first that is past `enough`.

    `tilt` is how each moving cube is turned about its own centre before the path starts.
    """
    moving, still = list(moving), list(still)
    centres = in_space(moving)
    others, halves = centres_and_halves(still)
    worst = Overlap(floor)
    square = [axis for axis in range(3) if np.abs(tilt[axis]).max() > 1 - 1e-12]
    for leg, length in zip(pairwise(np.array(turn.path, float)), turn.travel(moving), strict=True):
        # Along an axis that the whole leg turns about, two cubes keep their faces parallel.
        level = [axis for axis in square if not np.delete(np.array(leg)[:, 3:], axis, axis=1).any()]
        # Each row is a moving cube, a still one, and the middle and the half-width of a stretch of the leg.
        for rows in _near_pairs(turn, leg, length, moving, others):
            waiting = [rows]
            while waiting:
                rows = waiting.pop()
                movers, standers = rows[:, :2].astype(int).T
                poses = leg[0] + rows[:, 2:3] * (leg[1] - leg[0])
                matrices = rotations(poses)
                arms = np.einsum("nij,nj->ni", matrices, centres[movers] - turn.pivot)
                offsets = arms + turn.pivot + poses[:, :3] - others[standers]
                depths = _depths(matrices @ tilt, offsets, halves[standers])
                if depths[first := int(depths.argmax())] > worst.depth:
                    worst = Overlap(float(depths[first]), moving[movers[first]], still[standers[first]])
                if worst.depth > enough:
                    return worst
                across = 0.5 + halves[standers] - np.abs(offsets)
                faces = across[:, level] + np.abs(leg[1] - leg[0])[level] * rows[:, 3:]
                bounds = np.minimum(depths + length * rows[:, 3], faces.min(axis=1, initial=1))
                doubtful = rows[bounds > worst.depth + tolerance] * (1, 1, 1, 0.5)
                step = doubtful[:, 3:] * (0, 0, 1, 0)
                split = np.concatenate([doubtful - step, doubtful + step])
                waiting += [
                    split[start : start + _ROWS_AT_ONCE] for start in range(0, len(split), _ROWS_AT_ONCE)
                ]
    return worst


def _near_pairs(
    turn: Turn, leg: tuple[Floats, Floats], length: float, moving: Collection[Point], others: Floats
) -> Iterator[Floats]:
    """A point moves at most half a cell from the middle of its stretch, so no other cubes can meet."""
    index: dict[Point, list[int]] = {}
    for stander, cell in enumerate(np.rint(others).astype(int).tolist()):
        index.setdefault(tuple(cell), []).append(stander)
    low = others.min(axis=0) - 3
    high = others.max(axis=0) + 3
    stretches = 1 + int(length)
    for middle in (np.arange(stretches) + 0.5) / stretches:
        centres = turn.carried(moving, tuple(leg[0] + middle * (leg[1] - leg[0])))
        rows = [
            (mover, stander, middle, 0.5 / stretches)
            for mover in np.flatnonzero(((low < centres) & (centres < high)).all(axis=1))
            for cell in map(tuple, (np.rint(centres[mover]).astype(int) + _NEARBY).tolist())
            for stander in index.get(cell, ())
        ]
        yield from (
            np.array(rows[start : start + _ROWS_AT_ONCE]) for start in range(0, len(rows), _ROWS_AT_ONCE)
        )


def _depths(matrices: Floats, offsets: Floats, halves: Floats) -> Floats:
    """Along the best of the fifteen separating axes. It is negative for cubes that are apart."""
    edges = matrices.transpose(0, 2, 1)
    fixed = np.broadcast_to(np.eye(3), matrices.shape)
    axes = np.concatenate(
        [fixed, edges, np.cross(fixed[:, :, None], edges[:, None]).reshape(-1, 9, 3)], axis=1
    )
    lengths = np.linalg.norm(axes, axis=2)
    widths = np.einsum("nkj,nj->nk", np.abs(axes), halves) + np.abs(axes @ matrices).sum(axis=2) / 2
    overlaps = widths - np.abs(np.einsum("nkj,nj->nk", axes, offsets))
    return np.asarray(np.where(lengths > 1e-7, overlaps / np.maximum(lengths, 1e-7), np.inf).min(axis=1))
