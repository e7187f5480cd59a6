"""A shape of a packing, drawn layer by layer: to paint on, or to show a change."""

import math
from collections.abc import Mapping
from itertools import product

from puzzles.packing import Cell, Lattice
from puzzles.render.pictures.layout import grid
from puzzles.render.pictures.palette import blend, entry_colour, ink_on
from puzzles.render.pictures.svg import (
    FAINT_INK,
    INK,
    PAPER,
    Picture,
    Point,
    element,
    label,
    polygon,
    polyline,
    stroke,
)
from solvers.web.kinds.kind import Drawing
from solvers.web.spots import LEAST_TEXT, captioned, cell_of, key_of, spot

# Each cell's mark and colour.
Paints = dict[Cell, tuple[str, int]]
Outlines = dict[Cell, list[Point]]

_TILE, _GAP = 40, 22
_SMALL_TILE = 14
_SMALL_WIDTH = 270
_SIGNS = {"x": (((-1, -1), (1, 1)), ((-1, 1), (1, -1))), "+": (((-1, 0), (1, 0)), ((0, -1), (0, 1)))}


def painted(shape: Drawing) -> Paints:
    return dict(sorted((cell_of(key), (mark, colour)) for key, (mark, colour) in shape["cells"].items()))


def shade_of(base: str, mark: str, colour: int) -> str:
    shade = blend(entry_colour(colour + 2), INK, 0.2) if colour else base
    return blend(shade, PAPER, 0.6) if mark == "?" else shade


def layers_sheet(lattice: Lattice, shape: Drawing, colour: str) -> Picture:
    """The layers side by side, lowest first, each seen from above."""
    paints = painted(shape)
    shades = {cell: shade_of(colour, *paint) for cell, paint in paints.items()}
    pictures = []
    for layer, outlines in _layers(lattice, shape, _TILE).items():
        # A hexagon is wider than its side.
        xs = [x for x, _ in next(iter(outlines.values()), [(0, 0), (_TILE, 0)])]
        width = max(xs) - min(xs)
        over = []
        for cell, corners in outlines.items():
            mark, number = paints.get(cell, ("", 0))
            if text := f"{number or ''}{mark.strip('#')}":
                over.append(label(text, _middle(corners), LEAST_TEXT * width, ink_on(shades[cell])))
            over.append(spot(key_of(cell), corners))
        picture = _tiles(outlines, shades, "".join(over))
        pictures.append(captioned(picture, f"Layer {layer[0]}", width) if layer else picture)
    across = max(1, round(math.sqrt(1.3 * len(pictures) * pictures[0].height / pictures[0].width)))
    return grid(pictures, min(across, len(pictures)), _GAP)


def changes_picture(lattice: Lattice, shape: Drawing, colour: str, signs: Mapping[Cell, str]) -> Picture:
    """A small picture of the layers, with an x or a + on some cells."""
    shades = {cell: colour for cell in painted(shape) if signs.get(cell) != "x"}
    pictures = []
    for outlines in _layers(lattice, shape, _SMALL_TILE).values():
        lines = []
        for cell in signs.keys() & outlines.keys():
            x, y = _middle(outlines[cell])
            lines += [polyline((x + 4 * a, y + 4 * b) for a, b in line) for line in _SIGNS[signs[cell]]]
        path = "".join(lines)
        pictures.append(_tiles(outlines, shades, stroke(path, PAPER, 4) + stroke(path, INK, 2)))
    return grid(pictures, max(1, int(_SMALL_WIDTH / (pictures[0].width + 6))), 6)


def _layers(lattice: Lattice, shape: Drawing, side: float) -> dict[Cell, Outlines]:
    """The corners of each cell, by layer. A flat shape has one layer, `()`."""
    *heights, rows, columns = (
        range(low, low + size) for low, size in zip(shape["corner"], shape["size"], strict=True)
    )
    tiles = {tile: lattice.corners(tile) for tile in product(rows, columns) if lattice.holds(tile)}
    points = [corner for corners in tiles.values() for corner in corners] or [(0, 0)]
    west, north = map(min, zip(*points, strict=True))
    outlines = {
        tile: [((x - west) * side + 2, (y - north) * side + 2) for x, y in corners]
        for tile, corners in tiles.items()
    }
    return {layer: {(*layer, *tile): outlines[tile] for tile in tiles} for layer in product(*heights)}


def _tiles(outlines: Outlines, shades: Mapping[Cell, str], over: str) -> Picture:
    paths: dict[str, list[str]] = {}
    for cell, corners in outlines.items():
        paths.setdefault(shades.get(cell, PAPER), []).append(polygon(corners))
    grounds = "".join(
        element("path", d="".join(each), fill=fill, stroke=FAINT_INK) for fill, each in paths.items()
    )
    xs, ys = zip((2, 2), *(corner for corners in outlines.values() for corner in corners), strict=True)
    return Picture(max(xs) + 2, max(ys) + 2, grounds + over)


def _middle(corners: list[Point]) -> Point:
    x, y = (sum(axis) / len(axis) for axis in zip(*corners, strict=True))
    return x, y
