"""Placed pieces as the kernels see them: a few shapes, cut into runs of cells along each line of movement."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice, difference
from puzzles.packing.moves import flanks
from puzzles.packing.placements import Ints
from puzzles.packing.shapes import Shape, shape_of
from solvers.families.packing.disassembly import records
from solvers.families.packing.disassembly.records import Integers, Records, Shapes

_LINE_BITS = 24
_FARTHEST = 2**18
_PLACE_VALUES = np.array([1 << 2 * records.COORDINATE_BITS, 1 << records.COORDINATE_BITS, 1])


def bodies_of(
    lattice: Lattice, target: Sequence[Cell], poses: Sequence[Ints], numbers: Sequence[Ints], most: int
) -> tuple[Shapes, Records]:
    """A shape for each pose, and a body for each of its positions. An assembly has up to `most` of them.

    Row r of `poses[p]` has rising indices into the target, and becomes body `numbers[p][r]`.
    """
    cells = _solid([difference(cell, target[0]) for cell in target])
    upward = np.array([lattice.tile != "square" and lattice.points_up(cell) for cell in target])
    widest = max(int(np.ptp(cells[pose[0]], axis=0).max()) + 1 for pose in poses)
    if np.abs(cells).max() + most * widest > _FARTHEST:
        raise Unsupported(f"pieces that may stand over {_FARTHEST:,} cells apart cannot be taken apart")
    owners = np.repeat(np.arange(len(poses)), [pose.shape[1] for pose in poses])
    members = np.concatenate([pose[0] for pose in poses])
    codes = cells @ _PLACE_VALUES
    bodies = records.new_records(sum(map(len, poses)), records.BODY)
    for shape, (pose, places) in enumerate(zip(poses, numbers, strict=True)):
        bodies["shape"][places], bodies["offset"][places] = shape, codes[pose[:, 0]] - codes[pose[0, 0]]
    return _shapes(lattice, owners, cells[members], upward[members]), bodies


def bodies_at(lattice: Lattice, pieces: Sequence[Sequence[Cell]]) -> tuple[Shapes, Records]:
    """A body for each piece, wherever it stands."""
    cells = sorted({cell for piece in pieces for cell in piece})
    index, alike = {cell: place for place, cell in enumerate(cells)}, dict[Shape, list[int]]()
    for number, piece in enumerate(pieces):
        alike.setdefault(shape_of(lattice, piece), []).append(number)
    poses = [
        np.array([sorted(map(index.__getitem__, pieces[number])) for number in numbers], np.int32)
        for numbers in alike.values()
    ]
    return bodies_of(lattice, cells, poses, [np.array(numbers) for numbers in alike.values()], len(pieces))


def shifts_of(codes: Integers) -> Integers:
    """The three coordinates of the shift that each integer stands for."""
    half = 1 << records.COORDINATE_BITS - 1
    return np.asarray((codes[..., None] + half * _PLACE_VALUES.sum()) // _PLACE_VALUES % (2 * half) - half)


def decoded(lattice: Lattice, code: int) -> Cell:
    return tuple(shifts_of(np.array(code))[-lattice.dimension :].tolist())


def _solid(cells: Sequence[Cell]) -> Integers:
    """Flat cells are given a layer."""
    return np.pad(np.array(cells, np.int64), ((0, 0), (3 - len(cells[0]), 0)))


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
    firsts, lasts = np.append(0, breaks + 1), np.append(breaks, len(order) - 1)
    return np.column_stack([lists[firsts], lines[firsts], places[firsts], places[lasts]])


def _indexed(parts: list[Integers], lists: int) -> tuple[Integers, Integers]:
    rows = np.concatenate(parts)
    rows = rows[np.lexsort((rows[:, 1], rows[:, 0]))]
    return rows[:, 1:], np.searchsorted(rows[:, 0], np.arange(lists + 1))
