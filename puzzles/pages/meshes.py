"""Solid pieces as triangles and lines for the 3D viewer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from operator import sub
from typing import Any

from puzzles.packing import Cell, Lattice
from puzzles.pictures.space import Vector, bounds, corners, creases, surface

# Faces are drawn this far inside a piece, so that its edges show and pieces that touch do not flicker.
_INSET = 0.01


class Meshes:
    """A page's shapes, each stored once however many assemblies use it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.shapes: list[dict[str, Any]] = []
        self._indices: dict[frozenset[Cell], int] = {}

    def place(self, cells: Sequence[Cell]) -> tuple[int, Vector]:
        """Which shape the cells have, and how far it must move to lie on them."""
        near_origin = self.lattice.normalised(cells)
        shape = frozenset(near_origin)
        if shape not in self._indices:
            self._indices[shape] = len(self.shapes)
            self.shapes.append(_mesh(self.lattice, near_origin))
        here, there = corners(self.lattice, near_origin[0]), corners(self.lattice, cells[0])
        return self._indices[shape], tuple(map(sub, there[0], here[0]))


def rounded(vector: Vector) -> Vector:
    return tuple(round(value, 3) for value in vector)


def middle(points: Sequence[Vector]) -> Vector:
    return tuple((low + high) / 2 for low, high in zip(*bounds(points), strict=True))


def _mesh(lattice: Lattice, cells: Sequence[Cell]) -> dict[str, Any]:
    faces = surface(lattice, cells)
    normals: dict[Vector, set[Vector]] = {}
    for face in faces:
        for corner in face.corners:
            normals.setdefault(corner, set()).add(face.normal)
    index = {point: place for place, point in enumerate(normals)}
    bends = creases(faces)
    seams = {edge for face in faces for edge in face.edges} - bends
    return {
        "points": list(index),
        "skin": [_inset(point, facing) for point, facing in normals.items()],
        "box": list(product(*zip(*bounds(index), strict=True))),
        "centre": rounded(middle(list(index))),
        "triangles": [
            (index[face.corners[0]], index[second], index[third], round(face.shade, 2))
            for face in faces
            for second, third in zip(face.corners[1:], face.corners[2:], strict=False)
        ],
        "creases": sorted((index[start], index[end]) for start, end in bends),
        "seams": sorted((index[start], index[end]) for start, end in seams),
    }


def _inset(point: Vector, normals: set[Vector]) -> Vector:
    return rounded(
        tuple(value - _INSET * sum(outward) for value, *outward in zip(point, *normals, strict=True))
    )
