"""A turn: any rigid motion of some cubes against others, and whether it is clear. This knows no search.

Two cubes overlap by the shortest shift that would part them. That changes no faster than their points move,
so a sample vouches for the motion on both sides of it.
"""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.packing.lattice import Cell

Floats = NDArray[np.float64]
Pose = tuple[float, ...]

# A sample may pass the play by this much, and the motion between samples by twice as much.
TOLERANCE = 1e-4
_OFF_THE_GRID = 1e-3
_HALF_DIAGONAL = math.sqrt(3) / 2
_NEARBY = np.array(list(product(range(-2, 3), repeat=3)))
_ROWS_AT_ONCE = 20_000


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

    def carried(self, cells: Collection[Cell], pose: Pose) -> Floats:
        """The centres of some cells at a pose."""
        turned = (in_space(cells) - self.pivot) @ rotations(np.array([pose]))[0].T
        return np.asarray(turned + self.pivot + pose[:3])

    def landed(self, cells: Collection[Cell]) -> list[Cell] | None:
        """Where some cells are at the end, unless that is off the grid."""
        centres, matrix = self.carried(cells, self.path[-1]), rotations(np.array(self.path[-1:]))
        if max(np.abs(each - np.rint(each)).max() for each in (centres, matrix)) > _OFF_THE_GRID:
            return None
        dimension = len(next(iter(cells)))
        return [tuple(cell[-dimension:]) for cell in np.rint(centres).astype(int).tolist()]

    def box(self, cells: Collection[Cell], pose: Pose) -> tuple[Floats, Floats]:
        """The two corners of the box around some cubes at a pose."""
        centres, reach = self.carried(cells, pose), np.abs(rotations(np.array([pose]))[0]).sum(axis=1) / 2
        return centres.min(axis=0) - reach, centres.max(axis=0) + reach

    def ends_clear(self, moving: Collection[Cell], still: Collection[Cell]) -> bool:
        (low, high), others = self.box(moving, self.path[-1]), in_space(still)
        gaps = np.maximum(low - others.max(axis=0), others.min(axis=0) - high) - 0.5
        return bool(gaps.max() >= -TOLERANCE)

    def travel(self, cells: Collection[Cell]) -> list[float]:
        """For each leg of the path, a bound on how far any point of the cubes goes."""
        radius = np.linalg.norm(in_space(cells) - self.pivot, axis=1).max() + _HALF_DIAGONAL
        return [
            math.dist(start[:3], end[:3]) + radius * math.radians(math.dist(start[3:], end[3:]))
            for start, end in pairwise(self.path)
        ]


class Overlap(NamedTuple):
    depth: float
    moving: Cell | None = None
    still: Cell | None = None


def in_space(cells: Collection[Cell]) -> Floats:
    return np.array([(0, *cell)[-3:] for cell in cells], float)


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
    moving: Collection[Cell],
    still: Collection[Cell],
    floor: float,
    enough: float,
    tolerance: float,
) -> Overlap:
    """The deepest along the path, to within `tolerance`; or `floor`; or the first that is past `enough`."""
    moving, still = list(moving), list(still)
    centres, others = in_space(moving), in_space(still)
    worst = Overlap(floor)
    for leg, length in zip(pairwise(np.array(turn.path, float)), turn.travel(moving), strict=True):
        # Along an axis that the whole leg turns about, two cubes keep their faces parallel.
        level = [axis for axis in range(3) if not np.delete(np.array(leg)[:, 3:], axis, axis=1).any()]
        # Each row is a moving cube, a still one, and the middle and the half-width of a stretch of the leg.
        for rows in _near_pairs(turn, leg, length, moving, others):
            waiting = [rows]
            while waiting:
                rows = waiting.pop()
                movers, standers = rows[:, :2].astype(int).T
                poses = leg[0] + rows[:, 2:3] * (leg[1] - leg[0])
                matrices = rotations(poses)
                arms = np.einsum("nij,nj->ni", matrices, centres[movers] - turn.pivot)
                depths = _depths(matrices, offsets := arms + turn.pivot + poses[:, :3] - others[standers])
                if depths[first := int(depths.argmax())] > worst.depth:
                    worst = Overlap(float(depths[first]), moving[movers[first]], still[standers[first]])
                if worst.depth > enough:
                    return worst
                faces = 1 - np.abs(offsets[:, level]) + np.abs(leg[1] - leg[0])[level] * rows[:, 3:]
                bounds = np.minimum(depths + length * rows[:, 3], faces.min(axis=1, initial=1))
                doubtful = rows[bounds > worst.depth + tolerance] * (1, 1, 1, 0.5)
                step = doubtful[:, 3:] * (0, 0, 1, 0)
                halves = np.concatenate([doubtful - step, doubtful + step])
                waiting += [
                    halves[start : start + _ROWS_AT_ONCE] for start in range(0, len(halves), _ROWS_AT_ONCE)
                ]
    return worst


def _near_pairs(
    turn: Turn, leg: tuple[Floats, Floats], length: float, moving: Collection[Cell], others: Floats
) -> Iterator[Floats]:
    """A point moves at most half a cell from the middle of its stretch, so no other cubes can meet."""
    index = {cell: place for place, cell in enumerate(map(tuple, others.astype(int).tolist()))}
    low, high, stretches = others.min(axis=0) - 3, others.max(axis=0) + 3, 1 + int(length)
    for middle in (np.arange(stretches) + 0.5) / stretches:
        centres = turn.carried(moving, tuple(leg[0] + middle * (leg[1] - leg[0])))
        rows = [
            (mover, index[cell], middle, 0.5 / stretches)
            for mover in np.flatnonzero(((low < centres) & (centres < high)).all(axis=1))
            for cell in map(tuple, (np.rint(centres[mover]).astype(int) + _NEARBY).tolist())
            if cell in index
        ]
        yield from (
            np.array(rows[start : start + _ROWS_AT_ONCE]) for start in range(0, len(rows), _ROWS_AT_ONCE)
        )


def _depths(matrices: Floats, offsets: Floats) -> Floats:
    """Along the best of the fifteen separating axes. It is negative for cubes that are apart."""
    edges, fixed = matrices.transpose(0, 2, 1), np.broadcast_to(np.eye(3), matrices.shape)
    axes = np.concatenate(
        [fixed, edges, np.cross(fixed[:, :, None], edges[:, None]).reshape(-1, 9, 3)], axis=1
    )
    lengths = np.linalg.norm(axes, axis=2)
    widths = (np.abs(axes).sum(axis=2) + np.abs(axes @ matrices).sum(axis=2)) / 2
    overlaps = widths - np.abs(np.einsum("nkj,nj->nk", axes, offsets))
    return np.asarray(np.where(lengths > 1e-7, overlaps / np.maximum(lengths, 1e-7), np.inf).min(axis=1))
