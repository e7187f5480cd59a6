"""Sheets: the pictures that the user draws on. Each has spots, invisible shapes that take the clicks."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any

from puzzles import limits
from puzzles.garden import Garden
from puzzles.packing import Cell, Lattice
from puzzles.pencil import Pencil
from puzzles.render.pages.solid import shapes_data
from puzzles.render.pictures import garden
from puzzles.render.pictures.layout import grid, stack
from puzzles.render.pictures.packing import TRAY
from puzzles.render.pictures.palette import blend, entry_colour, ink_on
from puzzles.render.pictures.svg import FAINT_INK, INK, PAPER, Picture, Point, element, label, polygon
from solvers.families import family_of
from solvers.web.drawings import Drawing, key_of, lattice_of, painted, puzzle_of, understanding
from solvers.web.pencils import pencil_sheet

_TILE, _GAP = 40, 22


def sheet(drawing: Drawing, shape: int) -> dict[str, Any]:
    """A drawing's sheet. For a packing it shows one shape, and comes with colours and data for a 3D view."""
    with understanding("a drawing"):
        if drawing["kind"] != "packing":
            puzzle = puzzle_of(drawing)
            return {"sheet": with_spots(puzzle, family_of(puzzle).picture(puzzle, None))}
        colours = [blend(TRAY, INK, 0.25), *map(entry_colour, range(len(drawing["shapes"]) - 1))]
        lattice = lattice_of(drawing)
        chosen = drawing["shapes"][shape]
        limits.enforce(
            max(len(chosen["cells"]), math.prod(chosen["size"])), limits.EDITOR_CELLS, "cells to edit"
        )
        shades = {cell: _shade(colours[shape], *paint) for cell, paint in painted(chosen).items()}
        parts = [
            ([cell for cell in shades if shades[cell] == shade], shade)
            for shade in sorted(set(shades.values()))
        ]
        solid = shapes_data(lattice, parts) if lattice.solid else None
        return {"sheet": _layers(lattice, chosen, shades).svg(), "colours": colours, "solid": solid}


def with_spots(puzzle: object, picture: Picture | None) -> str:
    """The SVG of a garden's or a pencil puzzle's picture, with its spots added."""
    assert picture is not None
    if isinstance(puzzle, Garden):
        return _garden_with_spots(puzzle, picture).svg()
    assert isinstance(puzzle, Pencil)
    return pencil_sheet(puzzle, picture).svg()


def _garden_with_spots(puzzle: Garden, picture: Picture) -> Picture:
    cells = product(range(puzzle.rows), range(puzzle.columns))
    spots = [_square(cell, cell[1], cell[0], garden.CELL) for cell in cells]
    for row, column in puzzle.kept:
        centre = (column + 0.5) * garden.CELL, (row + 0.5) * garden.CELL
        spots.append(label("sand", centre, 13, FAINT_INK))
    over = Picture(0, 0, "".join(spots)).at(garden.MARGIN, garden.MARGIN)
    return Picture(picture.width, picture.height, picture.body + over, picture.defs)


def _square(place: tuple[Any, ...], x: int, y: int, side: float) -> str:
    return _spot(place, [((x + a) * side, (y + b) * side) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))])


def _spot(place: tuple[Any, ...], corners: Iterable[Point]) -> str:
    return element("path", d=polygon(corners), data_spot=key_of(place))


def _shade(base: str, mark: str, colour: int) -> str:
    shade = blend(entry_colour(colour + 2), INK, 0.2) if colour else base
    return blend(shade, PAPER, 0.6) if mark == "?" else shade


def _layers(lattice: Lattice, shape: Drawing, shades: dict[Cell, str]) -> Picture:
    """A shape's layers side by side, lowest first, each seen from above."""
    *heights, rows, columns = (
        range(low, low + size) for low, size in zip(shape["corner"], shape["size"], strict=True)
    )
    tiles = {tile: lattice.corners(tile) for tile in product(rows, columns) if lattice.holds(tile)}
    points = [corner for corners in tiles.values() for corner in corners] or [(0, 0)]
    xs, ys = zip(*points, strict=True)
    west = min(xs)
    north = min(ys)
    paints = painted(shape)
    pictures = []
    # A flat shape has no heights, and so one layer, `()`.
    for layer in product(*heights):
        grounds, spots = [], []
        for tile, outline in tiles.items():
            cell = (*layer, *tile)
            corners = [((x - west) * _TILE + 2, (y - north) * _TILE + 2) for x, y in outline]
            grounds.append(
                element("path", d=polygon(corners), fill=shades.get(cell, PAPER), stroke=FAINT_INK)
            )
            if cell in paints:
                mark, colour = paints[cell]
                x, y = (sum(axis) / len(axis) for axis in zip(*corners, strict=True))
                grounds.append(label(f"{colour or ''}{mark.strip('#')}", (x, y), 15, ink_on(shades[cell])))
            spots.append(_spot(cell, corners))
        picture = Picture(
            (max(xs) - west) * _TILE + 4, (max(ys) - north) * _TILE + 4, "".join(grounds + spots)
        )
        if layer:
            name = f"Layer {layer[0]}"
            if layer[0] == heights[0][0]:
                name += ", at the bottom"
            caption = Picture(picture.width, 18, label(name, (picture.width / 2, 9), 13, FAINT_INK))
            picture = stack([picture, caption], 2)
        pictures.append(picture)
    across = max(1, round(math.sqrt(1.3 * len(pictures) * pictures[0].height / pictures[0].width)))
    return grid(pictures, min(across, len(pictures)), _GAP)
