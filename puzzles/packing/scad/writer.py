"""A packing's pieces as a file for puzzlecad, which splits them for printing by itself."""

import json
from collections.abc import Sequence

from puzzles.errors import Unsupported
from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.scad.box import box_layers
from puzzles.packing.scad.reader import NAMES
from puzzles.packing.values import PlacedPiece
from puzzles.packing.walls import Box


def write_scad(
    lattice: Lattice,
    pieces: Sequence[PlacedPiece],
    title: str,
    cell_size: float,
    clearance: float,
    bevel: float,
    box: Box | None = None,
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
    if box:
        lines += ["", *_box(box, cell_size, clearance)]
    return "\n".join([*lines, ""])


def _box(box: Box, cell_size: float, clearance: float) -> list[str]:
    """It stands to the left of the pieces, whose plate starts at the origin."""
    across = [float(thickness) * cell_size for thickness in reversed((box.wall[0], *box.wall)[-3:])]
    written = [f"{thickness:.12f}".rstrip("0").rstrip(".") for thickness in across]
    thickness = written[0] if len(set(written)) == 1 else f"[{', '.join(written)}]"
    width = (box.size[-1] + 1) * cell_size + 2 * across[0]
    return [
        f"translate([{-width:g}, 0, 0]) packing_box([",
        *(f"    {json.dumps(layer)}," for layer in box_layers(box)),
        f"], $box_wall_thickness = {thickness}, $box_inset = {clearance / 2:g}, $plate_width = {width:g});",
    ]


def _layers(cells: Sequence[Cell]) -> list[str]:
    solid = {(0, *cell)[-3:] for cell in cells}
    layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*solid, strict=True))
    return [
        "|".join(
            "".join("x" if (layer, row, column) in solid else "." for column in columns)
            for row in reversed(rows)
        )
        for layer in layers
    ]
