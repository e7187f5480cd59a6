"""Solid pieces drawn from one corner, without perspective."""

import math
from collections.abc import Callable, Sequence
from operator import itemgetter, sub
from typing import NamedTuple

from puzzles.packing import Cell, Lattice
from puzzles.packing.space_lattices import SPHERE, SpaceLattice
from puzzles.packing.values import extents
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.palette import blend
from puzzles.render.pictures.space import (
    RADIUS,
    Face,
    Vector,
    bounds,
    box_surface,
    centre,
    corners,
    creases,
    dot,
    surface,
)
from puzzles.render.pictures.svg import INK, PAPER, Picture, Point, element, polygon, polyline, stroke

_TURN, _TILT = math.radians(24), math.radians(32)
_RIGHT = (math.cos(_TURN), math.sin(_TURN), 0.0)
_DOWN = (math.sin(_TURN) * math.sin(_TILT), -math.cos(_TURN) * math.sin(_TILT), -math.cos(_TILT))
TOWARDS_EYE = (math.sin(_TURN) * math.cos(_TILT), -math.cos(_TURN) * math.cos(_TILT), math.sin(_TILT))
_BORDER = 2
_SHADOW = "#1c1a22"
# How much of the light one face of a box stops.
_GLASS = 0.16


class Body(NamedTuple):
    """A piece's faces. `placed` carries their points to where the piece is to be drawn.

    `shading` is how dark a face that is turned right away from the light would be.
    """

    faces: Sequence[Face]
    colour: str
    outline: str = INK
    is_glass: bool = False
    shading: float = 0.62
    placed: Callable[[Vector], Vector] = lambda point: point


class Patch(NamedTuple):
    """One face that is turned to the eye, as it falls on the paper. `edges` has those that are creases."""

    body: int
    cell: Cell
    outline: list[Point]
    edges: list[list[Point]]
    shade: float


def solid_picture(lattice: Lattice, regions: Sequence[Region], side: float = 40) -> Picture:
    """A region that is a box is seen through."""
    if lattice is SPHERE:
        return _spheres(regions, side)
    bodies = [
        Body(box_surface(region.box), region.colour, region.outline, is_glass=True)
        if region.box
        else Body(surface(lattice, region.cells), region.colour, region.outline)
        for region in regions
    ]
    patches = patches_of(lattice, bodies, side)
    low, high = bounds(point for patch in patches for point in patch.outline)
    width = high[0] - low[0] + 2 * _BORDER
    height = high[1] - low[1] + 2 * _BORDER
    drawing = Picture(width, height, "".join(painted(patch, bodies[patch.body]) for patch in patches))
    return Picture(width, height, drawing.at(_BORDER - low[0], _BORDER - low[1]))


def patches_of(lattice: Lattice, bodies: Sequence[Body], side: float) -> list[Patch]:
    """The farthest first, so that each can be painted over those before it."""
    ranked = []
    for index, body in enumerate(bodies):
        bends = creases(body.faces)
        origin = body.placed((0, 0, 0))
        for face in body.faces:
            normal = tuple(map(sub, body.placed(face.normal), origin))
            if dot(normal, TOWARDS_EYE) <= 0:
                continue
            outline = [projected(body.placed(corner), side) for corner in face.corners]
            sharp = [edge for edge in face.edges if edge in bends]
            edges = [[projected(body.placed(end), side) for end in edge] for edge in sharp]
            patch = Patch(index, face.cell, outline, edges, face._replace(normal=normal).shade)
            ranked.append((_nearness(lattice, face, body), patch))
    return [patch for _, patch in sorted(ranked, key=itemgetter(0))]


def painted(patch: Patch, body: Body, line: float = 1.4) -> str:
    tone = blend(body.colour, _SHADOW, body.shading * patch.shade)
    shape = polygon(patch.outline)
    edges = "".join(map(polyline, patch.edges))
    if body.is_glass:
        fill, line = element("path", d=shape, fill=tone, fill_opacity=_GLASS), line / 2
    else:
        fill = stroke(shape, blend(tone, body.outline, 0.3), 0.57 * line, fill=tone)
    return fill + stroke(edges, body.outline, line) if edges else fill


def projected(point: Vector, side: float) -> Point:
    return side * dot(point, _RIGHT), side * dot(point, _DOWN)


def lying(lattice: Lattice, cells: Sequence[Cell]) -> list[Cell]:
    """A piece turned as if put down on a table: low, lengthwise, with its notches up and in front."""

    def awkwardness(turned: list[Cell]) -> tuple[int, ...]:
        layers, rows, _ = extents(tuple(turned))
        floor = min(cell[0] for cell in turned)
        back = min(cell[1] for cell in turned)
        return layers, rows, sum(cell[0] - floor for cell in turned), sum(cell[1] - back for cell in turned)

    return min((lattice.transformed(cells, rotation) for rotation in lattice.rotations), key=awkwardness)


def turned_over(lattice: Lattice, cells: Sequence[Cell]) -> list[Cell]:
    """A piece rolled half a turn about the east-west line, which shows the sides that were hidden."""
    return lattice.transformed(cells, ((-2, 0, 0), (0, -2, 0), (0, 0, 2)))


def _spheres(regions: Sequence[Region], side: float) -> Picture:
    balls = [(centre(corners(SPHERE, cell)), region) for region in regions for cell in region.cells]
    balls.sort(key=lambda ball: dot(ball[0], TOWARDS_EYE))
    spots = [projected(middle, side) for middle, _ in balls]
    radius = RADIUS * side
    parts = []
    for (x, y), (_, region) in zip(spots, balls, strict=True):
        parts.append(element("circle", cx=x, cy=y, r=radius, fill=region.colour, stroke=region.outline))
        parts.append(
            element("circle", cx=x - radius / 3, cy=y - radius / 3, r=radius / 3, fill=PAPER, opacity=0.3)
        )
    (left, top), (right, bottom) = bounds(spots)
    size = right - left + 2 * (radius + _BORDER), bottom - top + 2 * (radius + _BORDER)
    return Picture(*size, Picture(*size, "".join(parts)).at(radius + _BORDER - left, radius + _BORDER - top))


def _nearness(lattice: Lattice, face: Face, body: Body) -> tuple[float, ...]:
    """Of two cubes, the nearer can hide the other. A prism is hidden by higher ones, then by nearer ones."""
    own = dot(body.placed(centre(face.corners)), TOWARDS_EYE)
    if isinstance(lattice, SpaceLattice):
        block = [along // lattice.block for along in face.cell]
        return block[0], dot((block[2], -block[1], 0), TOWARDS_EYE), own
    middle = body.placed(centre(corners(lattice, face.cell)))
    depth = round(dot(middle, TOWARDS_EYE), 6)
    return (depth, own) if lattice.tile == "square" else (middle[2], depth)
