"""Solid cells in space, with x east, y north and z up: their faces and the edges worth drawing."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from operator import mul, sub
from typing import NamedTuple

from puzzles.packing import Cell, Lattice

Vector = tuple[float, ...]
Edge = tuple[Vector, Vector]

_LIGHT = (-0.2, -0.25, 0.95)


class Face(NamedTuple):
    cell: Cell
    corners: tuple[Vector, ...]
    normal: Vector

    @property
    def edges(self) -> list[Edge]:
        sides = zip(self.corners, (*self.corners[1:], self.corners[0]), strict=True)
        return [(min(side), max(side)) for side in sides]

    @property
    def shade(self) -> float:
        """From 0, facing the light, to 1, facing away from it."""
        return (1 - dot(self.normal, _LIGHT)) / 2


def dot(first: Vector, second: Vector) -> float:
    return float(sum(map(mul, first, second)))


def corners(lattice: Lattice, cell: Cell) -> list[Vector]:
    """The corners of the cell's floor, and then of its ceiling."""
    plan = [(round(x, 4), round(-y, 4)) for x, y in lattice.corners(cell)]
    return [(x, y, z) for z in (cell[0], cell[0] + 1) for x, y in plan]


def displacement(lattice: Lattice, shift: Cell) -> Vector:
    """How far in space a shift of the lattice carries a cell."""
    return tuple(map(sub, corners(lattice, shift)[0], corners(lattice, (0, 0, 0))[0]))


def bounds(points: Iterable[Vector]) -> tuple[Vector, Vector]:
    axes = list(zip(*points, strict=True))
    return tuple(map(min, axes)), tuple(map(max, axes))


def surface(lattice: Lattice, cells: Collection[Cell]) -> list[Face]:
    """The faces that no two of the cells share. Cells deep inside are never looked at."""
    filled = set(cells)
    crust = [cell for cell in sorted(filled) if not filled.issuperset(lattice.neighbours(cell))]
    under = filled.intersection(other for cell in crust for other in lattice.neighbours(cell)).difference(
        crust
    )
    faces = [face for cell in [*crust, *under] for face in _faces(lattice, cell)]
    uses = Counter(frozenset(face.corners) for face in faces)
    return [face for face in faces if uses[frozenset(face.corners)] == 1 and face.cell not in under]


def creases(faces: Iterable[Face]) -> set[Edge]:
    """The edges at which a surface bends."""
    uses = Counter((edge, face.normal) for face in faces for edge in face.edges)
    return {edge for (edge, _), count in uses.items() if count == 1}


def _faces(lattice: Lattice, cell: Cell) -> Iterator[Face]:
    points = corners(lattice, cell)
    floor, ceiling = points[: len(points) // 2], points[len(points) // 2 :]
    yield Face(cell, tuple(floor), (0, 0, -1))
    yield Face(cell, tuple(ceiling), (0, 0, 1))
    for index in range(len(floor)):
        east, north, _ = map(sub, floor[index], floor[index - 1])
        length = math.hypot(east, north)
        outward = (round(-north / length, 2), round(east / length, 2), 0)
        yield Face(cell, (floor[index - 1], floor[index], ceiling[index], ceiling[index - 1]), outward)
