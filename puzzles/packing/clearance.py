"""The gap that printed pieces need for their turns, found by moving the solids themselves."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from puzzles.packing.lattice import Lattice
from puzzles.packing.meshes import TO_PRINT, solid_of, union
from puzzles.packing.moves import AnyMove, replay
from puzzles.packing.turns import Floats, Turn, rotations
from puzzles.packing.values import Assembly

# In cells: how far a point moves between two samples, and the shared volume that counts as none.
_STRIDE, _TOUCHING = 0.04, 1e-9


def least_gap(
    lattice: Lattice,
    assembly: Assembly,
    moves: Sequence[AnyMove],
    bevel: float,
    gaps: Sequence[float],
    check: Callable[[], None],
) -> float | None:
    """The first of some rising gaps at which no sample of a turn has the pieces meet."""

    def is_clear(gap: float) -> bool:
        for move, (cells, standing) in zip(moves, replay(assembly, moves), strict=False):
            if isinstance(move, Turn):
                moving, still = (
                    union(solid_of(lattice, cells[piece], gap, bevel) for piece in part)
                    for part in (move.pieces, standing)
                )
                travel = move.travel([cell for piece in move.pieces for cell in cells[piece]])
                for matrix in _samples(move, travel):
                    check()
                    if (moving.transform(matrix) ^ still).volume() > _TOUCHING:
                        return False
        return True

    index = bisect_left(gaps, True, key=is_clear)
    return gaps[index] if index < len(gaps) else None


def _samples(turn: Turn, travel: Sequence[float]) -> Iterator[Floats]:
    """A turn's cells are their centres, and a solid's are their corners."""
    pivot = TO_PRINT @ np.add(turn.pivot, 0.5)
    for (start, end), length in zip(pairwise(turn.path), travel, strict=True):
        poses = np.linspace(start, end, 2 + int(length / _STRIDE))
        for pose, matrix in zip(poses, TO_PRINT @ rotations(poses) @ TO_PRINT.T, strict=True):
            yield np.column_stack([matrix, pivot - matrix @ pivot + TO_PRINT @ pose[:3]])
