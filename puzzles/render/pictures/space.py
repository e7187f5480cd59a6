"""Solid cells in space, with x east, y north and z up: their faces and the edges worth drawing."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import combinations, product
from operator import add, itemgetter, mul, sub
from typing import NamedTuple

from puzzles.packing import CUBE, Cell, Lattice
from puzzles.packing.box_grid import grid_of
from puzzles.packing.space_lattices import SpaceLattice
from puzzles.packing.walls import Box

Vector = tuple[float, ...]
Edge = tuple[Vector, Vector]

_LIGHT = (-0.2, -0.25, 0.95)
RADIUS = math.sqrt(0.5)
# A sphere as rings of points, which stop just short of its poles.
_RINGS, _AROUND = 9, 16
_GLOBE = [
    tuple(
        round(RADIUS * along, 3)
        for along in (math.sin(down) * math.cos(turn), math.sin(down) * math.sin(turn), math.cos(down))
    )
    for down in (0.03 + (math.pi - 0.06) * ring / (_RINGS - 1) for ring in range(_RINGS))
    for turn in (math.tau * step / _AROUND for step in range(_AROUND))
]
_GLOBE_FACES = [
    itemgetter(
        *((ring + down) * _AROUND + (step + on) % _AROUND for down, on in ((0, 0), (0, 1), (1, 1), (1, 0)))
    )
    for ring, step in product(range(_RINGS - 1), range(_AROUND))
]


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
    """The corners of the cell's floor, and then of its ceiling; or a tetrahedron's; or points on a sphere."""
    if isinstance(lattice, SpaceLattice):
        points: list[Vector] = [(column, -row, layer) for layer, row, column in lattice.vertices(cell)]
        return points if len(points) > 1 else [tuple(map(add, points[0], way)) for way in _GLOBE]
    plan = [(round(float(x), 4), round(float(-y), 4)) for x, y in lattice.corners(cell)]
    return [(x, y, float(z)) for z in (cell[0], cell[0] + 1) for x, y in plan]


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
    beside_crust = {other for cell in crust for other in lattice.neighbours(cell)}
    under = (filled & beside_crust).difference(crust)
    faces = [face for cell in [*crust, *under] for face in _faces(lattice, cell)]
    uses = Counter(frozenset(face.corners) for face in faces)
    return [face for face in faces if uses[frozenset(face.corners)] == 1 and face.cell not in under]


def box_surface(box: Box) -> list[Face]:
    """The faces of a box's real walls. Each has the cell that it lies in."""
    grid = grid_of(box.blocks)
    faces = []
    for face in surface(CUBE, grid.cells):
        points = (grid.corner((int(z), int(-y), int(x))) for x, y, z in face.corners)
        cell = tuple(math.floor(place) for place in grid.corner(face.cell))
        faces.append(Face(cell, tuple(as_vector(point) for point in points), face.normal))
    return faces


def as_vector(place: Iterable[float]) -> Vector:
    """From layer, row and column to x, y and z."""
    layer, row, column = map(float, place)
    return column, -row, layer


def creases(faces: Iterable[Face]) -> set[Edge]:
    """The edges at which a surface bends."""
    uses = Counter((edge, face.normal) for face in faces for edge in face.edges)
    return {edge for (edge, _), count in uses.items() if count == 1}


def centre(points: Collection[Vector]) -> Vector:
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def _normal(face: tuple[Vector, ...], inside: Vector) -> Vector:
    a, b = (tuple(map(sub, corner, face[0])) for corner in face[1:3])
    normal = tuple(a[axis - 2] * b[axis - 1] - a[axis - 1] * b[axis - 2] for axis in range(3))
    length = math.copysign(math.hypot(*normal), dot(normal, tuple(map(sub, face[0], inside))))
    return tuple(round(along / length, 2) for along in normal)


def _faces(lattice: Lattice, cell: Cell) -> Iterator[Face]:
    points = corners(lattice, cell)
    if isinstance(lattice, SpaceLattice):
        middle = centre(points)
        is_tetrahedron = len(points) == 4
        faces = list(combinations(points, 3)) if is_tetrahedron else [pick(points) for pick in _GLOBE_FACES]
        for face in faces:
            yield Face(cell, face, _normal(face, middle))
        return
    floor, ceiling = points[: len(points) // 2], points[len(points) // 2 :]
    yield Face(cell, tuple(floor), (0, 0, -1))
    yield Face(cell, tuple(ceiling), (0, 0, 1))
    for index in range(len(floor)):
        east, north, _ = map(sub, floor[index], floor[index - 1])
        length = math.hypot(east, north)
        outward = (round(-north / length, 2), round(east / length, 2), 0)
        yield Face(cell, (floor[index - 1], floor[index], ceiling[index], ceiling[index - 1]), outward)
