"""A sheet is the picture that one draws on. Each of its spots is a clear shape that names a place."""

import math
from collections.abc import Iterable
from itertools import product
from typing import Any

from puzzles import limits
from puzzles.garden import Garden
from puzzles.packing import Cell, Lattice
from puzzles.pencil import Pencil
from puzzles.render.pages.solid import shapes_data
from puzzles.render.pictures import garden, pencil
from puzzles.render.pictures.layout import grid, stack
from puzzles.render.pictures.packing import TRAY
from puzzles.render.pictures.palette import blend, entry_colour, ink_on
from puzzles.render.pictures.svg import FAINT_INK, INK, PAPER, Picture, Point, element, label, polygon
from solvers.families import family_of
from solvers.web.drawings import Drawing, key_of, lattice_of, painted, puzzle_of, understanding

_TILE, _GAP = 40, 22


def sheet(drawing: Drawing, shape: int) -> dict[str, Any]:
    """For a packing, that of one of its shapes, with each shape's colour and the data for a 3D view."""
    with understanding("a drawing"):
        if drawing["kind"] != "packing":
            puzzle = puzzle_of(drawing)
            return {"sheet": with_spots(puzzle, family_of(puzzle).picture(puzzle, None))}
        colours = [blend(TRAY, INK, 0.25), *map(entry_colour, range(len(drawing["shapes"]) - 1))]
        lattice, chosen = lattice_of(drawing), drawing["shapes"][shape]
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
    """A garden's or a pencil puzzle's picture, with or without an answer in it."""
    assert picture is not None
    if isinstance(puzzle, Garden):
        places = product(range(puzzle.rows), range(puzzle.columns))
        spots = [_square(cell, cell[1], cell[0], garden.CELL) for cell in places]
        spots += [
            label("sand", ((c + 0.5) * garden.CELL, (r + 0.5) * garden.CELL), 13, FAINT_INK)
            for r, c in puzzle.kept
        ]
        over = Picture(0, 0, "".join(spots)).at(garden.MARGIN, garden.MARGIN)
        return Picture(picture.width, picture.height, picture.body + over, picture.defs).svg()
    assert isinstance(puzzle, Pencil)
    spots = [_square(cell, cell[1], cell[0], pencil.CELL) for cell in puzzle.cells]
    for side in puzzle.genre.sides:
        for place in range(puzzle.length(side)):
            beside = {
                "top": (place, -1),
                "bottom": (place, puzzle.rows),
                "left": (-1, place),
                "right": (puzzle.columns, place),
            }
            spots.append(_square((side, place), *beside[side], pencil.CELL))
    # There is room for a clue on each side, whether or not one stands there.
    own = pencil.margins_of(puzzle)
    sides = ("top", "bottom", "left", "right")
    top, bottom, left, right = (
        max(room, (pencil.CELL + 2) * (side in puzzle.genre.sides))
        for side, room in zip(sides, own, strict=True)
    )
    body = picture.at(left - own[2], top - own[0]) + Picture(0, 0, "".join(spots)).at(left, top)
    return Picture(
        left + puzzle.columns * pencil.CELL + right, top + puzzle.rows * pencil.CELL + bottom, body
    ).svg()


def _square(place: tuple[Any, ...], x: int, y: int, side: float) -> str:
    return _spot(place, [((x + a) * side, (y + b) * side) for a, b in ((0, 0), (1, 0), (1, 1), (0, 1))])


def _spot(place: tuple[Any, ...], corners: Iterable[Point]) -> str:
    return element("path", d=polygon(corners), data_spot=key_of(place))


def _shade(base: str, mark: str, colour: int) -> str:
    shade = blend(entry_colour(colour + 2), INK, 0.2) if colour else base
    return blend(shade, PAPER, 0.6) if mark == "?" else shade


def _layers(lattice: Lattice, shape: Drawing, shades: dict[Cell, str]) -> Picture:
    """Side by side, lowest first, and seen from above."""
    *heights, rows, columns = (
        range(low, low + size) for low, size in zip(shape["corner"], shape["size"], strict=True)
    )
    tiles = {tile: lattice.corners(tile) for tile in product(rows, columns) if lattice.holds(tile)}
    xs, ys = zip(*[corner for corners in tiles.values() for corner in corners] or [(0, 0)], strict=True)
    west, north, paints, pictures = min(xs), min(ys), painted(shape), []
    for layer in product(*heights):
        grounds, spots = [], []
        for tile, outline in tiles.items():
            cell, corners = (
                (*layer, *tile),
                [((x - west) * _TILE + 2, (y - north) * _TILE + 2) for x, y in outline],
            )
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
        name = "".join(f"Layer {each}" + ", at the bottom" * (each == heights[0][0]) for each in layer)
        caption = Picture(picture.width, 18, label(name, (picture.width / 2, 9), 13, FAINT_INK))
        pictures.append(stack([picture, caption], 2) if layer else picture)
    across = max(1, round(math.sqrt(1.3 * len(pictures) * pictures[0].height / pictures[0].width)))
    return grid(pictures, min(across, len(pictures)), _GAP)
