"""Placed pieces as the kernels see them: a few shapes, cut into runs of cells along each line of movement."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice, difference
from puzzles.packing.moves import flanks

Integers = NDArray[np.int64]

# A shift is one integer, with this many bits for each coordinate, so that shifts add and subtract at once.
COORDINATE_BITS = 21
_LINE_BITS = 24
_FARTHEST = 2**18
_PLACE_VALUES = np.array([1 << 2 * COORDINATE_BITS, 1 << COORDINATE_BITS, 1])


class Shapes(NamedTuple):
    """Rows of (line, first, last) for shape s along axis a start at `starts[s * axes + a]`, sorted by line.

    `runs` are its cells. `shadows` are what it touches in a step either way: forwards all but the first
    of each, and backwards all but the last. `frames[a]` times a shift is the change of line and of place
    on it, where a step is `strides[a]` long. `steps` has a shift for each direction: 2a, and back 2a + 1.
    """

    runs: Integers
    run_starts: Integers
    shadows: Integers
    shadow_starts: Integers
    frames: Integers
    strides: Integers
    steps: Integers


class Bodies(NamedTuple):
    """Body b is shape `shape[b]` shifted by `offset[b]`."""

    shapes: Shapes
    shape: Integers
    offset: Integers


def bodies_of(lattice: Lattice, target: Sequence[Cell], placed: Sequence[Sequence[int]], most: int) -> Bodies:
    """`placed` holds rising indices into the sorted `target`. An assembly has at most `most` of them."""
    cells = _solid([difference(cell, target[0]) for cell in target])
    upward = np.array([lattice.tile != "square" and lattice.points_up(cell) for cell in target])
    codes = cells @ _PLACE_VALUES
    numbers: dict[tuple[bool, bytes], int] = {}
    models: list[Integers] = []
    shape, offset = np.empty((2, len(placed)), np.int64)
    for body, listed in enumerate(placed):
        indices = np.array(listed)
        own = codes[indices]
        shape[body] = number = numbers.setdefault((upward[listed[0]], (own - own[0]).tobytes()), len(models))
        if number == len(models):
            models.append(indices)
        offset[body] = own[0] - codes[models[number][0]]
    owners = np.repeat(np.arange(len(models)), [len(model) for model in models])
    members = np.concatenate(models)
    widest = max(int(np.ptp(cells[model], axis=0).max()) + 1 for model in models)
    if np.abs(cells).max() + most * widest > _FARTHEST:
        raise Unsupported(f"pieces that may stand over {_FARTHEST:,} cells apart cannot be taken apart")
    return Bodies(_shapes(lattice, owners, cells[members], upward[members]), shape, offset)


def decoded(lattice: Lattice, code: int) -> Cell:
    """The shift that an integer stands for."""
    half = 1 << COORDINATE_BITS - 1
    coordinates: list[int] = []
    for _ in range(lattice.dimension):
        code, biased = divmod(code + half, 2 * half)
        coordinates.insert(0, biased - half)
    return tuple(coordinates)


def _solid(cells: Sequence[Cell]) -> Integers:
    """Flat cells are given a layer."""
    return np.pad(np.array(cells, np.int64), ((0, 0), (3 - len(cells[0]), 0)))


def _shapes(lattice: Lattice, owners: Integers, cells: Integers, upward: NDArray[np.bool_]) -> Shapes:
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
    steps = np.outer(slides @ _PLACE_VALUES, [1, -1]).ravel()
    return Shapes(*_indexed(runs, lists), *_indexed(shadows, lists), frames, strides, steps)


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
    return np.ascontiguousarray(rows[:, 1:]), np.searchsorted(rows[:, 0], np.arange(lists + 1))
