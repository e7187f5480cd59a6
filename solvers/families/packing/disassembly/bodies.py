"""Placed pieces as the kernels see them: a few shapes, cut into runs of cells along each line of movement."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice, Point, difference, divided, shifted
from puzzles.packing.moves import box_in, flanks, scaled
from puzzles.packing.placements import Ints, Placements
from puzzles.packing.shapes import Shape, shape_of
from puzzles.packing.values import Assembly, Packing, extents
from puzzles.packing.walls import Box
from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.records import Integers, Records, Shapes

_LINE_BITS = 24
_FARTHEST = 2**18
_PLACE_VALUES = np.array([1 << 2 * records.COORDINATE_BITS, 1 << records.COORDINATE_BITS, 1])


class Grid(NamedTuple):
    """The grid on which some pieces slide: their lattice's own, or a finer one that their `box` needs.

    `box_piece` is the one among them that stands for that box, unless they have left it.
    """

    lattice: Lattice
    box: Box | None = None
    box_piece: int | None = None

    @classmethod
    def of(cls, packing: Packing, assembly: Assembly) -> "Grid":
        if packing.walls is None:
            return cls(packing.lattice)
        return cls(packing.lattice, packing.walls, box_in(packing, assembly))

    @property
    def steps(self) -> int:
        """How many steps make a cell."""
        return self.box.steps if self.box else 1

    def among(self, pieces: Sequence[int]) -> "Grid":
        """For some of the pieces, numbered in this order."""
        return self._replace(box_piece=pieces.index(self.box_piece) if self.box_piece in pieces else None)

    def cells(self, piece: int, places: Sequence[Point]) -> Sequence[Cell]:
        """The cells of this grid that a piece fills when its own cells are at `places`."""
        if self.box is None:
            return places
        if piece == self.box_piece:
            shift = self._in_steps(difference(min(places), self.box.cells[0]))
            return [shifted(cell, shift) for cell in self.box.fine_cells]
        parts = list(product(range(self.steps), repeat=self.lattice.dimension))
        return [shifted(corner, part) for corner in map(self._in_steps, places) for part in parts]

    def shift(self, steps: Integers) -> Point:
        """A shift along this grid's three axes, in cells of the lattice."""
        return divided(steps[-self.lattice.dimension :].tolist(), self.steps)

    def _in_steps(self, point: Point) -> Cell:
        return tuple(map(int, scaled(point, self.steps)))


def bodies_of(placements: Placements, most: int) -> tuple[Shapes, Records]:
    """A shape for each pose, and a body for each placement. An assembly has up to `most` of them."""
    packing = placements.packing
    # The box is the first kind of piece, and has one pose.
    grid = Grid(packing.lattice, packing.walls, box_piece=0)
    shapes = [
        grid.cells(pose.kind, [packing.target[cell] for cell in pose.cells[0].tolist()])
        for pose in placements.poses
    ]
    cells = grid.steps * _solid([difference(cell, packing.target[0]) for cell in packing.target])
    shifts = [cells[pose.cells[:, 0]] - cells[pose.cells[0, 0]] for pose in placements.poses]
    return _bodies(packing.lattice, shapes, shifts, placements.numbers, most)


def bodies_at(grid: Grid, pieces: Sequence[Sequence[Point]]) -> tuple[Shapes, Records]:
    """A body for each piece, wherever it stands."""
    cells = [grid.cells(piece, places) for piece, places in enumerate(pieces)]
    alike: dict[Shape, list[int]] = {}
    for piece, own in enumerate(cells):
        alike.setdefault(shape_of(grid.lattice, own), []).append(piece)
    shapes = [cells[copies[0]] for copies in alike.values()]
    shifts = [
        _solid([difference(min(cells[piece]), min(cells[copies[0]])) for piece in copies])
        for copies in alike.values()
    ]
    return _bodies(grid.lattice, shapes, shifts, [np.array(copies) for copies in alike.values()], len(pieces))


def _bodies(
    lattice: Lattice,
    shapes: Sequence[Sequence[Cell]],
    shifts: Sequence[Integers],
    numbers: Sequence[Ints],
    most: int,
) -> tuple[Shapes, Records]:
    """Shape s, moved by `shifts[s][r]`, becomes body `numbers[s][r]`."""
    members = [cell for shape in shapes for cell in shape]
    cells = _solid([difference(cell, members[0]) for cell in members])
    owners = np.repeat(np.arange(len(shapes)), [len(shape) for shape in shapes])
    widest = max(max(extents(tuple(shape))) for shape in shapes)
    farthest = np.abs(cells).max() + max(np.abs(each).max() for each in shifts)
    if farthest + most * widest > _FARTHEST:
        raise Unsupported(f"pieces that may stand over {_FARTHEST:,} cells apart cannot be taken apart")
    upward = np.array([lattice.tile != "square" and lattice.points_up(cell) for cell in members])
    bodies = records.new_records(sum(map(len, shifts)), records.BODY)
    for shape, (moved, places) in enumerate(zip(shifts, numbers, strict=True)):
        bodies["shape"][places] = shape
        bodies["offset"][places] = moved @ _PLACE_VALUES
    return _shapes(lattice, owners, cells, upward), bodies


def shifts_of(codes: Integers) -> Integers:
    """The three coordinates of the shift that each integer stands for."""
    half = 1 << records.COORDINATE_BITS - 1
    return np.asarray((codes[..., None] + half * _PLACE_VALUES.sum()) // _PLACE_VALUES % (2 * half) - half)


def _solid(cells: Sequence[Cell]) -> Integers:
    """Flat cells are given a layer."""
    solid = np.zeros((len(cells), 3), np.int64)
    solid[:, -len(cells[0]) :] = cells
    return solid


def _shapes(lattice: Lattice, owners: Integers, cells: Integers, upward: NDArray[np.bool_]) -> Shapes:
    """A step forwards touches all of a shadow but its first cell, and a step back all but its last."""
    slides = _solid(lattice.slides)
    frames = np.array([_frame(slide) for slide in slides])
    strides = (frames[:, 1] * slides).sum(axis=1)
    runs, shadows = [], []
    for axis, (frame, stride) in enumerate(zip(frames, strides, strict=True)):
        lines, places = frame @ cells.T
        own = _runs(owners * len(slides) + axis, lines + upward, places, stride)
        runs.append(own)
        shadows.append(own + np.array([0, 0, -stride, stride]))
        for up, beside, beside_up in _flanks(lattice, lattice.slides[axis]):
            line, place = frame @ beside
            shadows.append(own[own[:, 1] % 2 == up] + [0, line + beside_up - up, place - stride, place])
    lists = (int(owners[-1]) + 1) * len(slides)
    run_rows, run_starts = _indexed(runs, lists)
    shadow_rows, shadow_starts = _indexed(shadows, lists)
    return Shapes(
        runs=records.as_records(np.concatenate([run_rows, shadow_rows]), records.RUN),
        spans=records.as_records(np.column_stack([run_starts, len(run_rows) + shadow_starts]), records.SPAN),
        axes=records.as_records(
            np.column_stack([slides @ _PLACE_VALUES, frames.reshape(len(slides), -1)]), records.AXIS
        ),
    )


def _frame(slide: Integers) -> Integers:
    """Two linear maps: an even number for the line along `slide` that holds a cell, and its place on it."""
    along = int(np.flatnonzero(slide)[0])
    axes = np.eye(3, dtype=np.int64)
    first, second = (slide[along] * axes[q] - slide[q] * axes[along] for q in range(3) if q != along)
    return np.array([2 * ((first << _LINE_BITS) + second), axes[along]])


@cache
def _flanks(lattice: Lattice, slide: Cell) -> list[tuple[int, Integers, int]]:
    """Whether a cell points up, the way to a cell that it crosses in a step, and whether that one does."""
    samples = [(0,) * (lattice.dimension - 1) + (column,) for column in (0, 1)]
    return [
        (int(lattice.points_up(cell)), _solid([difference(flank, cell)])[0], int(lattice.points_up(flank)))
        for cell in samples
        for flank in flanks(lattice, cell, slide)
    ]


def _runs(lists: Integers, lines: Integers, places: Integers, stride: int) -> Integers:
    """Rows of (list, line, first, last) for cells that follow each other at one step."""
    order = np.lexsort((places, lines, lists))
    lists, lines, places = lists[order], lines[order], places[order]
    breaks = np.flatnonzero((np.diff(lists) != 0) | (np.diff(lines) != 0) | (np.diff(places) != stride))
    firsts = np.append(0, breaks + 1)
    lasts = np.append(breaks, len(order) - 1)
    return np.column_stack([lists[firsts], lines[firsts], places[firsts], places[lasts]])


def _indexed(parts: list[Integers], lists: int) -> tuple[Integers, Integers]:
    rows = np.concatenate(parts)
    rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
    return rows[:, 1:], np.searchsorted(rows[:, 0], np.arange(lists + 1))
