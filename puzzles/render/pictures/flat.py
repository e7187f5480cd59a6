"""Cells on a flat lattice, or in one layer of a solid one, as outlined regions."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from puzzles.packing import Cell, Lattice
from puzzles.render.pictures.layout import legible
from puzzles.render.pictures.palette import blend, ink_on
from puzzles.render.pictures.svg import (
    INK,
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
    cells: Collection[Cell]
    colour: str
    name: str = ""
    outline: str = INK


def regions_picture(
    lattice: Lattice, regions: Sequence[Region], frame: Iterable[Cell], scale: float = 1
) -> Picture:
    """The regions, later ones on top, in the box around the cells of `frame`."""
    xs, ys = zip(*(corner for cell in frame for corner in _corners(lattice, cell)), strict=True)
    shown = [region for region in regions if region.cells]
    width, height = max(xs) - min(xs) + 2 * _BORDER, max(ys) - min(ys) + 2 * _BORDER
    least = legible(width * scale) / scale
    # Outlines come after all the fills, so that no neighbour paints over half of one.
    fills, outlines = (
        zip(*(_region(lattice, region, least) for region in shown), strict=True) if shown else ((), ())
    )
    drawing = Picture(width, height, "".join([*fills, *outlines]))
    return Picture(width, height, drawing.at(_BORDER - min(xs), _BORDER - min(ys))).scaled(scale)


def _region(lattice: Lattice, region: Region, least: float) -> tuple[str, str]:
    shapes = [_corners(lattice, cell) for cell in sorted(region.cells)]
    sides = Counter(
        (min(side), max(side)) for shape in shapes for side in zip(shape, [*shape[1:], shape[0]], strict=True)
    )
    seams = blend(region.colour, ink_on(region.colour), 0.14)
    fill = stroke("".join(map(polygon, shapes)), seams, 1, fill=region.colour)
    outline = stroke(
        "".join(polyline(side) for side, cells in sides.items() if cells == 1), region.outline, 2.2
    )
    if region.name:
        fill = element("g", element("title", escaped(region.name)), fill, _name(lattice, region, least))
    return fill, outline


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
