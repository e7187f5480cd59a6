"""Cells on a flat lattice, or in one layer of a solid one, as outlined regions."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzles.packing import Cell, Lattice
from puzzles.packing.box_grid import grid_of
from puzzles.packing.walls import Box
from puzzles.render.pictures.layout import legible
from puzzles.render.pictures.palette import blend, ink_on
from puzzles.render.pictures.svg import (
    INK,
    PAPER,
    Picture,
    Point,
    element,
    escaped,
    label,
    polygon,
    polyline,
    stroke,
    text_width,
)

# The length of a side, and the room for a name inside one cell.
_SIDES = {"square": 40, "triangle": 44, "hex": 24}
_NAME_SIZES = {"square": 15, "triangle": 12, "hex": 15}
_NAME_WIDTHS = {"square": 31, "triangle": 21, "hex": 32}
_BORDER = 2


class Region(NamedTuple):
    """If it has a `box`, it is drawn as that box's real walls: those in the layer of its cells."""

    cells: Collection[Cell]
    colour: str
    name: str = ""
    outline: str = INK
    box: Box | None = None


def regions_picture(
    lattice: Lattice, regions: Sequence[Region], frame: Iterable[Cell], scale: float = 1
) -> Picture:
    """The regions, later ones on top, in the box around the cells of `frame`."""
    shown = [region for region in regions if region.cells]
    tiles: list[Sequence[Point]] = [_corners(lattice, cell) for cell in frame]
    tiles += [tile for region in shown if region.box for tile in _wall_tiles(region, region.box)]
    xs, ys = zip(*(corner for tile in tiles for corner in tile), strict=True)
    width = max(xs) - min(xs) + 2 * _BORDER
    height = max(ys) - min(ys) + 2 * _BORDER
    least = legible(width * scale) / scale
    # Outlines come after all the fills, so that no neighbour paints over half of one.
    drawn = [_region(lattice, region, least) for region in shown]
    fills = "".join(fill for fill, _ in drawn)
    outlines = "".join(outline for _, outline in drawn)
    drawing = Picture(width, height, fills + outlines)
    return Picture(width, height, drawing.at(_BORDER - min(xs), _BORDER - min(ys))).scaled(scale)


def _region(lattice: Lattice, region: Region, least: float) -> tuple[str, str]:
    """Its fill, and its outline."""
    if region.box:
        return _walls(region, region.box)
    shapes = [_corners(lattice, cell) for cell in sorted(region.cells)]
    seams = blend(region.colour, ink_on(region.colour), 0.14)
    fill = stroke("".join(map(polygon, shapes)), seams, 1, fill=region.colour)
    if region.name:
        fill = element("g", element("title", escaped(region.name)), fill, _name(lattice, region, least))
    return fill, stroke(_boundary(shapes), region.outline, 2.2)


def _walls(region: Region, box: Box) -> tuple[str, str]:
    """A wall that has an opening in part of the layer's height is paler."""
    tiles = _wall_tiles(region, box)
    fills = []
    for tile, is_whole in tiles.items():
        colour = region.colour if is_whole else blend(region.colour, PAPER, 0.65)
        fills.append(stroke(polygon(tile), colour, 0.5, fill=colour))
    fill = element("g", element("title", escaped(region.name)), *fills)
    return fill, stroke(_boundary(tiles), region.outline, 1.4)


def _wall_tiles(region: Region, box: Box) -> dict[tuple[Point, ...], bool]:
    """The rectangles that the walls cover in a layer, each with whether they fill its height."""
    grid = grid_of(box.blocks)
    side = _SIDES["square"]
    levels: list[Cell] = [()]
    if len(box.size) == 3:
        # All of a thick floor or lid counts as the layer next to the inside.
        layers = [min(max(math.floor(plane), 0), box.size[0] + 1) for plane in grid.planes[0][:-1]]
        levels = [(level,) for level, layer in enumerate(layers) if layer == min(region.cells)[0]]
    tiles: dict[tuple[Point, ...], bool] = {}
    for cell in sorted(grid.cells):
        if cell[:-2] in levels:
            top, left = (side * place for place in grid.corner(cell)[-2:])
            bottom, right = (side * place for place in grid.far_corner(cell)[-2:])
            is_whole = all((*level, *cell[-2:]) in grid.cells for level in levels)
            tiles[(left, top), (right, top), (right, bottom), (left, bottom)] = is_whole
    return tiles


def _boundary(shapes: Iterable[Sequence[Point]]) -> str:
    """The sides that only one of some polygons has."""
    sides = Counter((min(side), max(side)) for shape in shapes for side in pairwise([*shape, shape[0]]))
    return "".join(polyline(side) for side, uses in sides.items() if uses == 1)


def _name(lattice: Lattice, region: Region, least: float) -> str:
    """The name in the region's most central cell. It is left out if it does not fit at the `least` size."""
    fitting = _NAME_WIDTHS[lattice.tile] / text_width(region.name, 1)
    size = max(least, min(_NAME_SIZES[lattice.tile], fitting))
    if size > min(1.25 * fitting, 0.8 * _NAME_WIDTHS[lattice.tile]):
        return ""
    centres = [_mean(_corners(lattice, cell)) for cell in sorted(region.cells)]
    x, y = _mean(centres)
    spot = min(centres, key=lambda centre: round((centre[0] - x) ** 2 + (centre[1] - y) ** 2))
    return label(region.name, spot, size, ink_on(region.colour), 600)


def _corners(lattice: Lattice, cell: Cell) -> list[Point]:
    side = _SIDES[lattice.tile]
    return [(round(x * side, 2), round(y * side, 2)) for x, y in lattice.corners(cell)]


def _mean(points: Sequence[Point]) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
