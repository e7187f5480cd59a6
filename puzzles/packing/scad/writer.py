"""A packing's pieces as a file for puzzlecad, which splits them for printing by itself."""

import json
from collections.abc import Sequence

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.scad.reader import NAMES
from puzzles.packing.values import PlacedPiece


def write_scad(
    lattice: Lattice,
    pieces: Sequence[PlacedPiece],
    title: str,
    cell_size: float,
    clearance: float,
    bevel: float,
) -> str:
    """Names go in one remark, as JSON in ASCII, where they cannot end the line."""
    if lattice.tile != "square":
        raise Unsupported(f"puzzlecad's pieces are cubes, and these are on the {lattice.name} lattice")
    settings = {"$burr_scale": cell_size, "$burr_inset": clearance / 2, "$burr_bevel": bevel}
    lines = [
        "include <puzzlecad.scad>",
        "",
        NAMES + json.dumps([title, *(piece.name for piece in pieces)]),
        *(f"{name} = {value:g};" for name, value in settings.items()),
        "$auto_layout = true;",
        "",
        "burr_plate([",
        *(f"    {json.dumps(_layers(piece.cells))}," for piece in pieces),
        "]);",
    ]
    return "\n".join([*lines, ""])


def _layers(cells: Sequence[Cell]) -> list[str]:
    solid = {(0, *cell)[-3:] for cell in cells}
    layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*solid, strict=True))
    return [
        "|".join("".join(".x"[(layer, row, column) in solid] for column in columns) for row in reversed(rows))
        for layer in layers
    ]
