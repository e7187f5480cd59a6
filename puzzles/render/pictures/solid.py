"""Solid pieces drawn from one corner, without perspective."""

import math
from collections.abc import Sequence

from puzzles.packing import Cell, Lattice
from puzzles.packing.space_lattices import SPHERE, SpaceLattice
from puzzles.packing.values import extents
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.palette import blend
from puzzles.render.pictures.space import (
    RADIUS,
    Edge,
    Face,
    Vector,
    bounds,
    centre,
    corners,
    creases,
    dot,
    surface,
)
from puzzles.render.pictures.svg import PAPER, Picture, Point, element, polygon, polyline, stroke

_TURN, _TILT = math.radians(24), math.radians(32)
_RIGHT = (math.cos(_TURN), math.sin(_TURN), 0.0)
_DOWN = (math.sin(_TURN) * math.sin(_TILT), -math.cos(_TURN) * math.sin(_TILT), -math.cos(_TILT))
_TOWARDS_EYE = (math.sin(_TURN) * math.cos(_TILT), -math.cos(_TURN) * math.cos(_TILT), math.sin(_TILT))
_BORDER = 2


def solid_picture(lattice: Lattice, regions: Sequence[Region], side: float = 40) -> Picture:
    if lattice is SPHERE:
        return _spheres(regions, side)
    faces: list[tuple[Face, Region, set[Edge]]] = []
    for region in regions:
        skin = surface(lattice, region.cells)
        bends = creases(skin)
        faces += [(face, region, bends) for face in skin if dot(face.normal, _TOWARDS_EYE) > 0]
    faces.sort(key=lambda entry: _nearness(lattice, entry[0]))
    low, high = bounds(_projected(corner, side) for face, _, _ in faces for corner in face.corners)
    width, height = high[0] - low[0] + 2 * _BORDER, high[1] - low[1] + 2 * _BORDER
    drawing = Picture(width, height, "".join(_face(*entry, side) for entry in faces))
    return Picture(width, height, drawing.at(_BORDER - low[0], _BORDER - low[1]))


def lying(lattice: Lattice, cells: Sequence[Cell]) -> list[Cell]:
    """A piece turned as if put down on a table: low, lengthwise, with its notches up and in front."""

    def awkwardness(turned: list[Cell]) -> tuple[int, ...]:
        layers, rows, _ = extents(tuple(turned))
        floor, back = min(cell[0] for cell in turned), min(cell[1] for cell in turned)
        return layers, rows, sum(cell[0] - floor for cell in turned), sum(cell[1] - back for cell in turned)

    return min((lattice.transformed(cells, rotation) for rotation in lattice.rotations), key=awkwardness)


def turned_over(lattice: Lattice, cells: Sequence[Cell]) -> list[Cell]:
    """A piece rolled half a turn about the east-west line, which shows the sides that were hidden."""
    return lattice.transformed(cells, ((-2, 0, 0), (0, -2, 0), (0, 0, 2)))


def _spheres(regions: Sequence[Region], side: float) -> Picture:
    balls = [(centre(corners(SPHERE, cell)), region) for region in regions for cell in region.cells]
    balls.sort(key=lambda ball: dot(ball[0], _TOWARDS_EYE))
    spots, radius, parts = [_projected(middle, side) for middle, _ in balls], RADIUS * side, []
    for (x, y), (_, region) in zip(spots, balls, strict=True):
        parts.append(element("circle", cx=x, cy=y, r=radius, fill=region.colour, stroke=region.outline))
        parts.append(
            element("circle", cx=x - radius / 3, cy=y - radius / 3, r=radius / 3, fill=PAPER, opacity=0.3)
        )
    (left, top), (right, bottom) = bounds(spots)
    size = right - left + 2 * (radius + _BORDER), bottom - top + 2 * (radius + _BORDER)
    return Picture(*size, Picture(*size, "".join(parts)).at(radius + _BORDER - left, radius + _BORDER - top))


def _nearness(lattice: Lattice, face: Face) -> tuple[float, ...]:
    """Seen from above, a cell can be hidden only by a higher one, or by a nearer one of its own layer."""
    if isinstance(lattice, SpaceLattice):
        block = [along // lattice.block for along in face.cell]
        return block[0], dot((block[2], -block[1], 0), _TOWARDS_EYE), dot(centre(face.corners), _TOWARDS_EYE)
    return face.cell[0], sum(dot(corner, _TOWARDS_EYE) for corner in corners(lattice, face.cell))


def _face(face: Face, region: Region, bends: set[Edge], side: float) -> str:
    tone = blend(region.colour, "#1c1a22", 0.62 * face.shade)
    shape = polygon(_projected(corner, side) for corner in face.corners)
    edges = "".join(polyline(_projected(end, side) for end in edge) for edge in face.edges if edge in bends)
    patch = stroke(shape, blend(tone, region.outline, 0.3), 0.8, fill=tone)
    return patch + (stroke(edges, region.outline, 1.4) if edges else "")


def _projected(point: Vector, side: float) -> Point:
    return side * dot(point, _RIGHT), side * dot(point, _DOWN)
