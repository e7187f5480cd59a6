"""Solid packings in the 3D viewer."""

import json
import math
from collections.abc import Sequence
from itertools import accumulate, product
from operator import itemgetter, sub
from typing import Any, NamedTuple

from puzzles.packing import Assembly, Cell, Lattice, Packing
from puzzles.packing.moves import labels
from puzzles.packing.space_lattices import SPHERE
from puzzles.packing.values import PieceSet
from puzzles.packing.walls import Box
from puzzles.render.pages.motion import Step
from puzzles.render.pages.page import fill, title_of
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.packing import TRAY, box_of, caption, loose_pictures, regions_of
from puzzles.render.pictures.palette import entry_colour, piece_colours
from puzzles.render.pictures.solid import lying
from puzzles.render.pictures.space import Face, Vector, bounds, box_surface, corners, creases, surface
from puzzles.wording import printable

_MOST_BYTES_OF_STEPS = 150_000
_TABLE_GAP = 2.0
_OPTIONAL = "#9fc4bc"


class Meshes:
    """A page's shapes, each stored once however many assemblies use it."""

    def __init__(self, lattice: Lattice) -> None:
        self.lattice = lattice
        self.shapes: list[dict[str, Any]] = []
        self._indices: dict[frozenset[Cell] | Box, int] = {}

    def place(self, cells: Sequence[Cell], box: Box | None) -> tuple[int, Vector]:
        """Which shape the cells have, and how far it must move to lie on them. A box has its real walls."""
        own = cells if box else self.lattice.normalised(cells)
        shape = box or frozenset(own)
        if shape not in self._indices:
            self._indices[shape] = len(self.shapes)
            self.shapes.append(_mesh(self.lattice, box_surface(box) if box else surface(self.lattice, own)))
        here = corners(self.lattice, own[0])
        there = corners(self.lattice, cells[0])
        return self._indices[shape], tuple(map(sub, there[0], here[0]))


def rounded(vector: Vector) -> Vector:
    return tuple(round(value, 3) for value in vector)


def middle(points: Sequence[Vector]) -> Vector:
    return tuple((low + high) / 2 for low, high in zip(*bounds(points), strict=True))


def _mesh(lattice: Lattice, faces: Sequence[Face]) -> dict[str, Any]:
    """`centre` may lie in a notch. `heart` is the nearest point to it that is sure to be on the piece."""
    points = dict.fromkeys(corner for face in faces for corner in face.corners)
    index = {point: place for place, point in enumerate(points)}
    edged = [] if lattice is SPHERE else faces
    bends = creases(edged)
    seams = {edge for face in edged for edge in face.edges} - bends if lattice.slides else set()
    centre = middle(list(index))
    heart = min((middle(face.corners) for face in faces), key=lambda point: math.dist(point, centre))
    return {
        "points": list(index),
        "box": list(product(*zip(*bounds(index), strict=True))),
        "centre": rounded(centre),
        "heart": rounded(heart),
        "triangles": [
            (index[face.corners[0]], index[second], index[third])
            for face in faces
            for second, third in zip(face.corners[1:], face.corners[2:], strict=False)
        ],
        "creases": sorted((index[start], index[end]) for start, end in bends),
        "seams": sorted((index[start], index[end]) for start, end in seams),
    }


class Scene(NamedTuple):
    """An assembly and the steps on its slider. They can be played backwards if they take it wholly apart."""

    assembly: Assembly
    label: str
    note: str = ""
    steps: Sequence[Step] = ()
    # What is said once all the steps are made, if they take it apart.
    apart: str = ""


class Showcase(NamedTuple):
    packing: Packing
    title: str
    note: str = ""
    scenes: Sequence[Scene] = ()


def first_that_fit(scenes: Sequence[Scene]) -> list[Scene]:
    """As many as keep a page small, and at least one."""
    sizes = accumulate(len(json.dumps(scene.steps)) for scene in scenes)
    return list(scenes[: max(1, sum(size <= _MOST_BYTES_OF_STEPS for size in sizes))])


def solid_page(showcases: Sequence[Showcase]) -> str:
    title = title_of([showcase.title for showcase in showcases], "puzzle")
    return fill("solid.html", title, [showcase_data(showcase) for showcase in showcases])


def showcase_data(showcase: Showcase) -> dict[str, Any]:
    packing = showcase.packing
    meshes = Meshes(packing.lattice)
    origin = _middle_of_target(packing)
    scenes = [_assembled(packing, scene, meshes, origin) for scene in showcase.scenes]
    scenes.append(_loose(packing, meshes))
    if not isinstance(packing, PieceSet):
        scenes.append(_target(packing, meshes, origin))
    return {
        "title": printable(showcase.title),
        "note": printable(showcase.note),
        "scenes": scenes,
        "shapes": meshes.shapes,
        "loose": "".join(picture.svg() for picture in loose_pictures(packing)),
    }


def shapes_data(lattice: Lattice, regions: Sequence[Region]) -> dict[str, Any]:
    """Some sets of cells as they stand."""
    meshes = Meshes(lattice)
    pieces = [_piece(meshes, region, (0, 0, 0)) for region in regions if region.cells]
    return {"pieces": pieces, "shapes": meshes.shapes}


def _assembled(packing: Packing, scene: Scene, meshes: Meshes, origin: Vector) -> dict[str, Any]:
    assembly = scene.assembly
    regions = regions_of(packing, assembly, piece_colours(packing.lattice, assembly), labels(assembly))
    return {
        "label": scene.label,
        "note": printable(scene.note),
        "pieces": [_piece(meshes, region, origin) for region in regions],
        "origin": origin,
        "steps": [step._asdict() for step in scene.steps],
        "apart": scene.apart,
    }


def _loose(packing: Packing, meshes: Meshes) -> dict[str, Any]:
    """The pieces laid out in rows on a table."""
    lattice = packing.lattice
    shapes = [lying(lattice, piece.cells) for piece in packing.pieces]
    if packing.box:
        shapes[0] = list(packing.box.cells)
    boxes = [bounds(point for cell in cells for point in corners(lattice, cell)) for cells in shapes]
    width, depth, height = (
        max((high[axis] - low[axis] for low, high in boxes), default=1) for axis in range(3)
    )
    width, depth = width + _TABLE_GAP, depth + height + _TABLE_GAP
    columns = max(round(math.sqrt(len(shapes) * depth / width)), 1)
    pieces = []
    for index, (piece, cells, box) in enumerate(zip(packing.pieces, shapes, boxes, strict=True)):
        row, column = divmod(index, columns)
        x, y, _ = middle(box)
        origin = (x - column * width, y + row * depth, box[0][2])
        region = Region(cells, entry_colour(index), caption(piece), box=box_of(packing, index))
        pieces.append(_piece(meshes, region, origin))
    note = "Each piece as it was typed, turned to lie flat."
    return {"label": "Loose pieces", "note": note, "pieces": pieces, "steps": [], "labelled": True}


def _target(packing: Packing, meshes: Meshes, origin: Vector) -> dict[str, Any]:
    walls = packing.box.cells if packing.box else ()
    regions = [
        Region(sorted(packing.required.difference(walls)), TRAY, "must be filled"),
        Region(sorted(packing.optional), _OPTIONAL, "may stay empty"),
        Region(walls, entry_colour(0), "box", box=packing.box),
    ]
    pieces = [_piece(meshes, region, origin) for region in regions if region.cells]
    return {"label": "Target", "note": "The shape that the pieces must make.", "pieces": pieces, "steps": []}


def _middle_of_target(packing: Packing) -> Vector:
    extremes = [pick(packing.target, key=itemgetter(axis)) for axis in range(3) for pick in (min, max)]
    return middle([point for cell in extremes for point in corners(packing.lattice, cell)])


def _piece(meshes: Meshes, region: Region, origin: Vector) -> dict[str, Any]:
    shape, at = meshes.place(list(region.cells), region.box)
    return {
        "name": printable(region.name),
        "colour": region.colour,
        "glass": region.box is not None,
        "shape": shape,
        "at": rounded(tuple(map(sub, at, origin))),
    }
