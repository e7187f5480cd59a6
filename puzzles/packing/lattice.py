"""Lattices as data: cells, neighbours, rotations and slide directions.

A cell is its position in a picture: (row, column), or (layer, row, column) with the lowest layer first,
seen from above. That triple is right-handed.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import permutations, product
from operator import add, mul, sub
from typing import Any

Cell = tuple[int, ...]
# A cell that may stand off the grid, as in a box with thin walls. Its coordinates are ints or Fractions.
Point = tuple[Any, ...]
# A linear map of cell centres, with every entry doubled: sixths of a turn need halves.
Transform = tuple[tuple[int, ...], ...]

_STRIP_HEIGHT = math.sqrt(3) / 2


def shifted(cell: Cell, shift: Cell) -> Cell:
    return tuple(map(add, cell, shift))


def difference(cell: Cell, origin: Cell) -> Cell:
    return tuple(map(sub, cell, origin))


def divided(places: Iterable[int], steps: int) -> Point:
    """Coordinates that are counted in `steps` to a cell, in cells. Whole numbers stay ints."""
    return tuple(Fraction(place, steps) if place % steps else place // steps for place in places)


def point_to_json(point: Point) -> list[float]:
    return [round(float(place), 6) if place % 1 else int(place) for place in point]


@dataclass(frozen=True)
class Lattice:
    """`tile` is the shape of a cell seen from above: square, triangle or hex.

    A triangle points up, and a hexagon exists, where row + column + `phase` is even.
    `slides` holds one step along each line of movement; its opposite is a slide too.
    """

    name: str
    tile: str
    rotations: tuple[Transform, ...] = field(repr=False, compare=False)
    reflections: tuple[Transform, ...] = field(repr=False, compare=False)
    slides: tuple[Cell, ...] = field(repr=False, compare=False)
    phase: int = 0

    @property
    def dimension(self) -> int:
        return len(self.slides[0])

    @property
    def solid(self) -> bool:
        return self.dimension == 3

    def with_phase(self, phase: int) -> Lattice:
        return self if self.tile == "square" else replace(self, phase=phase % 2)

    def points_up(self, cell: Cell) -> bool:
        return (cell[-2] + cell[-1] + self.phase) % 2 == 0

    def holds(self, cell: Cell) -> bool:
        """Whether these coordinates are a cell's."""
        return self.tile != "hex" or self.points_up(cell)

    def sort_of(self, cell: Cell) -> object:
        """Equal for two cells just when a shift of the lattice takes one to the other."""
        return self.tile == "square" or self.points_up(cell)

    def twins(self, cells: Sequence[Cell]) -> list[list[Cell]]:
        """The cells, in the same order, after turns that land them on the lattice but do not keep it."""
        return []

    def is_shift(self, shift: Cell) -> bool:
        """Whether moving every cell by `shift` keeps the lattice."""
        return self.tile == "square" or (shift[-2] + shift[-1]) % 2 == 0

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells that share a side, or a face, with `cell`."""
        *layer, row, column = cell
        if self.tile == "square":
            steps = [(0, -1), (0, 1), (-1, 0), (1, 0)]
        elif self.tile == "triangle":
            steps = [(0, -1), (0, 1), (1 if self.points_up(cell) else -1, 0)]
        else:
            steps = [(0, -2), (0, 2), (-1, -1), (-1, 1), (1, -1), (1, 1)]
        beside = [(*layer, row + down, column + across) for down, across in steps]
        return beside + [(height + up, row, column) for height in layer for up in (-1, 1)]

    def corners(self, cell: Cell) -> list[tuple[float, float]]:
        """The cell seen from above, clockwise, with x east and y south. Sides have length 1."""
        row, column = cell[-2:]
        if self.tile == "square":
            return [(column, row), (column + 1, row), (column + 1, row + 1), (column, row + 1)]
        if self.tile == "hex":
            ring = [(0, -1), (1, -0.5), (1, 0.5), (0, 1), (-1, 0.5), (-1, -0.5)]
            return [((column + 1 + x) * _STRIP_HEIGHT, 1.5 * row + 1 + y) for x, y in ring]
        ring = [(1, 0), (2, 1), (0, 1)] if self.points_up(cell) else [(0, 0), (2, 0), (1, 1)]
        return [((column + x) / 2, (row + y) * _STRIP_HEIGHT) for x, y in ring]

    def transformed(self, cells: Iterable[Cell], transform: Transform) -> list[Cell]:
        """The image of each cell, in the same order."""
        centres = map(self._centre, cells)
        return [self._cell([sum(map(mul, row, centre)) // 2 for row in transform]) for centre in centres]

    def normalised(self, cells: Sequence[Cell]) -> list[Cell]:
        """The cells, in the same order, shifted so that the least is as near the origin as it can be."""
        origin = min(cells)
        if not self.is_shift(origin):
            origin = (*origin[:-1], origin[-1] - 1)
        return [difference(cell, origin) for cell in cells]

    def _centre(self, cell: Cell) -> Cell:
        if self.tile == "square":
            return cell
        *layer, row, column = cell
        thirds = 0
        if self.tile == "triangle":
            thirds = 2 if self.points_up(cell) else 1
        return (*layer, 3 * row + thirds, column + self.phase)

    def _cell(self, centre: list[int]) -> Cell:
        if self.tile == "square":
            return tuple(centre)
        *layer, thirds, across = centre
        return (*layer, thirds // 3, across - self.phase)


def _after(second: Transform, first: Transform) -> Transform:
    columns = list(zip(*first, strict=True))
    return tuple(tuple(sum(map(mul, row, column)) // 2 for column in columns) for row in second)


def _flat(name: str, turn: Transform, order: int, slides: tuple[Cell, ...]) -> Lattice:
    """Orientation k is k clockwise turns; orientation `order` + k mirrors east and west first."""
    rotations: list[Transform] = [((2, 0), (0, 2))]
    while len(rotations) < order:
        rotations.append(_after(turn, rotations[-1]))
    reflections = tuple(_after(rotation, ((2, 0), (0, -2))) for rotation in rotations)
    return Lattice(name, name, tuple(rotations), reflections, slides)


def _cube() -> Lattice:
    """Orientations are the signed permutations of the axes that keep handedness, in lexical order."""
    by_handedness: dict[int, list[Transform]] = {1: [], -1: []}
    for axes, signs in product(permutations(range(3)), product((1, -1), repeat=3)):
        handedness = math.prod(signs) * (1 if (axes[1] - axes[0]) % 3 == 1 else -1)
        rows = zip(axes, signs, strict=True)
        by_handedness[handedness].append(
            tuple(tuple(2 * sign if axis == source else 0 for axis in range(3)) for source, sign in rows)
        )
    slides = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
    return Lattice("cube", "square", tuple(by_handedness[1]), tuple(by_handedness[-1]), slides)


def _prism(base: Lattice) -> Lattice:
    def stacked(transforms: tuple[Transform, ...], up: int) -> tuple[Transform, ...]:
        return tuple(((2 * up, 0, 0), *((0, *row) for row in transform)) for transform in transforms)

    rotations = stacked(base.rotations, 1) + stacked(base.reflections, -1)
    reflections = stacked(base.reflections, 1) + stacked(base.rotations, -1)
    slides = ((1, 0, 0), *((0, *slide) for slide in base.slides))
    return Lattice("prism", base.tile, rotations, reflections, slides)


SQUARE = _flat("square", ((0, 2), (-2, 0)), 4, ((1, 0), (0, 1)))
TRIANGLE = _flat("triangle", ((1, 3), (-1, 1)), 6, ((0, 2), (1, 1), (1, -1)))
HEX = replace(TRIANGLE, name="hex", tile="hex")
CUBE = _cube()
PRISM = _prism(TRIANGLE)
LATTICES = {lattice.name: lattice for lattice in (SQUARE, TRIANGLE, HEX, CUBE, PRISM)}
