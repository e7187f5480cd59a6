"""Packings. The first of the `shapes` is the target, and the rest are the pieces. A `box` is no shape."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from puzzles import limits
from puzzles.errors import PuzzleError, Unsupported
from puzzles.packing import CUBE, SQUARE, Cell, Lattice, Packing, Piece
from puzzles.packing.boxes import BOX, boxed, closed_box, unboxed
from puzzles.packing.burr import burr
from puzzles.packing.lattice import LATTICES
from puzzles.packing.values import STICKS, PieceSet, require_whole
from puzzles.render.pages.solid import shapes_data
from puzzles.render.pictures.flat import Region
from puzzles.render.pictures.packing import TRAY
from puzzles.render.pictures.palette import blend, entry_colour
from puzzles.render.pictures.svg import INK
from solvers.web.kinds.box import BOX_COLOUR, NEW_BOX, box_drawing, box_sheet, drawn_box
from solvers.web.kinds.kind import Drawing, Kind, Part
from solvers.web.kinds.layers import Paints, layers_sheet, painted, shade_of
from solvers.web.spots import key_of

_PACKING_SETTINGS = ("name", "flip", "max_holes", "merge_equal", "stick_length")
_PIECE_SETTINGS = ("name", "fewest", "most", "groups", "weight")
_TARGET_COLOUR = blend(TRAY, INK, 0.25)


def _drawing(packing: Packing) -> Drawing:
    if packing.lattice.name not in LATTICES:
        raise Unsupported(f"the editor cannot paint on the {packing.lattice.name} lattice")
    require_whole(packing, "it cannot be edited")
    packing, box = unboxed(packing) or (packing, None)
    target = shape_drawing(packing.target, packing.optional, packing.target_colours)
    if isinstance(packing, PieceSet):
        target["cells"] = {}
    shapes = [target]
    for piece in packing.pieces:
        colours = dict(zip(piece.cells, piece.colours, strict=False))
        shape = shape_drawing(piece.cells, piece.changeable, colours)
        shapes.append(shape | {name: getattr(piece, name) for name in _PIECE_SETTINGS})
    return {
        "kind": "packing",
        "lattice": packing.lattice.name,
        "phase": packing.lattice.phase,
        "shapes": shapes,
        "colour_pairs": sorted(packing.colour_pairs),
        "box": box and box_drawing(box),
        **{name: getattr(packing, name) for name in _PACKING_SETTINGS},
    }


def shape_drawing(cells: tuple[Cell, ...], marked: frozenset[Cell], colours: Any) -> Drawing:
    """Each cell has its mark and its colour. The space to paint in has a `corner` and a `size`."""
    corner = [min(axis) for axis in zip(*cells, strict=True)]
    size = [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]
    limits.enforce(math.prod(size), limits.EDITOR_CELLS, "cells in the box round a shape to edit")
    paints = {key_of(cell): ["?" if cell in marked else "#", colours.get(cell, 0)] for cell in cells}
    return {"cells": paints, "corner": corner, "size": size}


def _blank(lattice: Lattice) -> Drawing:
    shape = {"cells": {}, "size": _blank_size(lattice)}
    origin = (0,) * lattice.dimension
    one = _drawing(Packing(lattice, (origin,), (Piece("A", (origin,)),)))
    return one | {"shapes": [each | shape for each in one["shapes"]]}


def _blank_size(lattice: Lattice) -> list[int]:
    if lattice == CUBE:
        return [3, 3, 3]
    if lattice == SQUARE:
        return [5, 6]
    return [2, 5, 9] if lattice.dimension == 3 else [5, 9]


def _blank_box() -> Drawing:
    """Its inside may stay empty anywhere, and its top is open."""
    drawing = _blank(CUBE)
    inside = tuple((layer, row, column) for layer in range(2) for row in range(3) for column in range(3))
    drawing["shapes"][0] = shape_drawing(inside, frozenset(inside), {})
    return drawing | {"box": NEW_BOX | {"open": ["top"]}}


def _lattice(drawing: Drawing) -> Lattice:
    return LATTICES[drawing["lattice"]].with_phase(drawing["phase"])


def _packing(drawing: Drawing) -> Packing:
    target, *shapes = map(painted, drawing["shapes"])
    if not shapes:
        raise PuzzleError("there are no pieces")
    pieces = []
    for shape, cells in zip(drawing["shapes"][1:], shapes, strict=True):
        colours = tuple(colour for _, colour in cells.values())
        piece = Piece(cells=tuple(cells), **{name: shape[name] for name in _PIECE_SETTINGS})
        pieces.append(replace(piece, colours=colours if any(colours) else (), changeable=_marked(cells)))
    packing = Packing(
        _lattice(drawing),
        tuple(target),
        tuple(pieces),
        _marked(target),
        target_colours={cell: colour for cell, (_, colour) in target.items() if colour},
        colour_pairs=drawing["colour_pairs"],
        **{name: drawing[name] for name in _PACKING_SETTINGS},
    )
    if not drawing.get("box"):
        return packing
    return boxed(packing, drawn_box(drawing["box"], closed_box(packing.lattice, packing.target)))


def _marked(cells: Paints) -> frozenset[Cell]:
    return frozenset(cell for cell, (mark, _) in cells.items() if mark == "?")


def colour_of(drawing: Drawing, index: int) -> str:
    """As the piece has it in an assembly, in which a box comes first."""
    if index == 0:
        return _TARGET_COLOUR
    return entry_colour(index if drawing.get("box") else index - 1)


def _sheet(drawing: Drawing, part: Part) -> dict[str, Any]:
    parts: list[dict[str, Any]] = [
        {"part": index, "name": shape.get("name", "Target"), "colour": colour_of(drawing, index)}
        for index, shape in enumerate(drawing["shapes"])
    ]
    if drawing.get("box"):
        parts.insert(1, {"part": BOX, "name": "Box", "colour": BOX_COLOUR})
    shown = _box_part(drawing) if part == BOX else _shape_part(drawing, int(part))
    return shown | {"parts": parts}


def _shape_part(drawing: Drawing, index: int) -> dict[str, Any]:
    lattice, shape = _lattice(drawing), drawing["shapes"][index]
    limits.enforce(max(len(shape["cells"]), math.prod(shape["size"])), limits.EDITOR_CELLS, "cells to edit")
    colour = colour_of(drawing, index)
    by_shade: dict[str, list[Cell]] = {}
    for cell, paint in painted(shape).items():
        by_shade.setdefault(shade_of(colour, *paint), []).append(cell)
    regions = [Region(cells, shade) for shade, cells in by_shade.items()]
    solid = shapes_data(lattice, regions) if lattice.solid else None
    return {"sheet": layers_sheet(lattice, shape, colour).svg(), "solid": solid}


def _box_part(drawing: Drawing) -> dict[str, Any]:
    """Until the target has cells, the box goes round the space that it is painted in."""
    lattice, target = _lattice(drawing), drawing["shapes"][0]
    space = (0,) * lattice.dimension, tuple(side - 1 for side in target["size"])
    closed = closed_box(lattice, tuple(painted(target)) or space)
    regions = []
    # The verdict says what is wrong with a box that cannot be built.
    with suppress(PuzzleError):
        box = drawn_box(drawing["box"], closed)
        regions.append(Region(box.cells, BOX_COLOUR, box=box))
    solid = shapes_data(lattice, regions) if lattice.solid else None
    return box_sheet(drawing["box"], closed) | {"solid": solid}


_BLANKS: dict[str, Callable[[], Drawing]] = {
    "burr": lambda: _drawing(burr([("1111",) * 4] * STICKS)),
    "boxed": _blank_box,
    **{name: partial(_blank, lattice) for name, lattice in LATTICES.items()},
}
PACKING = Kind("packing", Packing, _BLANKS, _drawing, _packing, _sheet)
