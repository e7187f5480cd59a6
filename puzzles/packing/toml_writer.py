"""Writing packings as `.toml`, with nothing lost."""

import json
from collections.abc import Collection, Sequence
from fractions import Fraction

from puzzles.packing.boxes import unboxed
from puzzles.packing.lattice import Cell, Lattice
from puzzles.packing.openings import OPEN, openings_of
from puzzles.packing.picture_text import mark_of, write_picture
from puzzles.packing.values import Packing, Piece, PieceSet
from puzzles.packing.walls import Box

_LARGEST_COORDINATE_DRAWN = 100


def write_packing(packing: Packing) -> str:
    lattice = packing.lattice
    packing, box = unboxed(packing) or (packing, None)
    colours = [packing.target_colours.get(cell, 0) for cell in packing.target]
    lines = [
        *_setting("name", packing.name, ""),
        f'lattice = "{lattice.name}"',
        *_setting("phase", lattice.phase, 0),
        *_setting("flip", packing.flip, True),
        *_setting("merge_equal", packing.merge_equal, True),
        *_setting("max_holes", packing.max_holes, None),
        *_setting("colour_pairs", sorted(packing.colour_pairs), []),
    ]
    if not isinstance(packing, PieceSet):
        lines += _shape("target", lattice, packing.target, colours, packing.optional)
    if box:
        lines += ["", "[box]", *_box(box)]
    for piece in packing.pieces:
        lines += ["", "[[piece]]", *_piece(lattice, piece)]
    return "\n".join([*lines, ""])


def _box(box: Box) -> list[str]:
    pictures, openings_meet, has_bars, cuts = openings_of(box)
    lines = []
    if not box.is_plain or (openings_meet and not has_bars):
        thicknesses = [thickness_as_written(each) for each in box.wall]
        lines += _setting("wall", thicknesses if len(set(box.wall)) > 1 else thicknesses[0], None)
    lines += _setting("bars", has_bars, False)
    lines += _setting("cut", cuts, [])
    lines += _setting("tilts", box.tilts, True)
    for name, picture in pictures.items():
        lines.append(f'{name} = "{OPEN}"' if picture == OPEN else f'{name} = """\n{picture}"""')
    return lines


def thickness_as_written(thickness: Fraction) -> float | str:
    """A number where one says it exactly, and otherwise a fraction."""
    if thickness.denominator == 1:
        return int(thickness)
    return float(thickness) if Fraction(str(float(thickness))) == thickness else str(thickness)


def _piece(lattice: Lattice, piece: Piece) -> list[str]:
    return [
        *_setting("name", piece.name, None),
        *_setting("count", piece.most if piece.fewest == piece.most else [piece.fewest, piece.most], 1),
        *_setting("groups", piece.groups, ()),
        *_setting("weight", piece.weight, 1),
        *_shape("shape", lattice, piece.cells, piece.colours, piece.changeable),
    ]


def _shape(
    key: str, lattice: Lattice, cells: Sequence[Cell], colours: Sequence[int], optional: Collection[Cell] = ()
) -> list[str]:
    """A picture where one reads back as the same cells, and otherwise a list."""
    coloured = dict(sorted(zip(cells, colours or [0] * len(cells), strict=True)))
    in_view = all(0 <= place <= _LARGEST_COORDINATE_DRAWN for cell in cells for place in cell)
    if in_view and (lattice.tile != "triangle" or len(optional) < len(cells)):
        marks = {cell: "?" if cell in optional else mark_of(lattice, cell) for cell in cells}
        lines = [f'{key} = """\n{write_picture(marks)}"""']
    else:
        lines = [
            *_setting("cells", list(coloured), None),
            *_setting("optional" if key == "target" else "changeable", sorted(optional), []),
        ]
    return lines + _setting("colours", list(coloured.values()), [0] * len(cells))


def _setting(key: str, value: object, default: object) -> list[str]:
    """JSON's strings, numbers and lists are TOML's too, except that TOML bars a bare DEL."""
    written = json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return [] if value == default else [f"{key} = {written}"]
