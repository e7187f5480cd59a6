"""The gap and the bevel that printed pieces need for their turns, found by moving the solids themselves."""

import random
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from puzzles.packing.box_parts import whole_box
from puzzles.packing.lattice import Point, difference
from puzzles.packing.meshes import TO_PRINT, Solid, solid_of, union
from puzzles.packing.moves import AnyMove, box_in, replay
from puzzles.packing.turns import Floats, Turn, in_space, rotations
from puzzles.packing.values import Assembly, Packing

# In cells: how far a point moves between two samples, and the shared volume that counts as none.
_STRIDE, _TOUCHING = 0.03, 1e-9


class Fit(NamedTuple):
    """In cells."""

    gap: float
    bevel: float


class Rehearsal:
    """The turns among some moves, made with the solids that would be printed."""

    def __init__(
        self, packing: Packing, assembly: Assembly, moves: Sequence[AnyMove], check: Callable[[], None]
    ) -> None:
        self._packing, self._assembly, self._check = packing, assembly, check
        self._sides: list[list[dict[int, Sequence[Point]]]] = []
        self._samples: list[tuple[int, Floats]] = []
        for move, (cells, standing) in zip(moves, replay(assembly, moves), strict=False):
            if isinstance(move, Turn):
                travel = move.travel([cell for piece in move.pieces for cell in cells[piece]])
                self._samples += [(len(self._sides), matrix) for matrix in _poses(move, travel)]
                self._sides.append(
                    [{piece: cells[piece] for piece in side} for side in (move.pieces, standing)]
                )
        # In a shuffled order the tightest places are met early, and few fits have to be built.
        random.Random(0).shuffle(self._samples)
        self._solids = cache(self._solids_in)

    def first_clear(self, fits: Sequence[Fit]) -> Fit | None:
        """The first of some ever looser fits at which no sample of a turn has the pieces meet."""
        index = 0
        for turn, matrix in self._samples:
            is_clear = partial(self._is_clear, turn, matrix)
            if not is_clear(fits[index]):
                index = bisect_left(fits, True, lo=index + 1, key=is_clear)
            if index == len(fits):
                return None
        return fits[index]

    def _is_clear(self, turn: int, matrix: Floats, fit: Fit) -> bool:
        self._check()
        moving, still = self._solids(turn, fit)
        return bool((moving.transform(matrix) ^ still).volume() <= _TOUCHING)

    def _solids_in(self, turn: int, fit: Fit) -> list[Solid]:
        return [union(self._solid(*each, fit) for each in side.items()) for side in self._sides[turn]]

    def _solid(self, piece: int, cells: Sequence[Point], fit: Fit) -> Solid:
        """A piece may stand off the grid, so it is built at a whole cell and moved from there."""
        box = self._packing.box
        if box and piece == box_in(self._packing, self._assembly):
            solid = whole_box(box, *fit)
            shift = difference(cells[0], box.cells[0])
        else:
            shift = cells[0]
            whole_cells = [tuple(map(int, difference(cell, shift))) for cell in cells]
            solid = solid_of(self._packing.lattice, whole_cells, *fit)
        return solid.translate(TO_PRINT @ in_space([shift])[0])


def _poses(turn: Turn, travel: Sequence[float]) -> Iterator[Floats]:
    """A turn's cells are their centres, and a solid's are their corners."""
    pivot = TO_PRINT @ np.add(turn.pivot, 0.5)
    for (start, end), length in zip(pairwise(turn.path), travel, strict=True):
        poses = np.linspace(start, end, 2 + int(length / _STRIDE))
        for pose, matrix in zip(poses, TO_PRINT @ rotations(poses) @ TO_PRINT.T, strict=True):
            yield np.column_stack([matrix, pivot - matrix @ pivot + TO_PRINT @ pose[:3]])
