"""A packing's box. It is built round the target, so its drawing has only the walls' thickness and their gaps.

`gaps` has a spot, "wall:row,column", for each patch that is cut out, and `open` the walls that are all gap.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from puzzles.errors import PuzzleError
from puzzles.packing import Cell
from puzzles.packing.openings import (
    OPEN,
    joined,
    openings_of,
    patches_of,
    pictures_of,
    walls_of,
    with_cuts,
    with_openings,
)
from puzzles.packing.toml_writer import thickness_as_written
from puzzles.packing.walls import Box
from puzzles.render.pictures.layout import grid
from puzzles.render.pictures.svg import FAINT_INK, INK, PAPER, Picture, element, polygon
from solvers.web.kinds.kind import Drawing
from solvers.web.spots import captioned, cell_of, key_of, require_editable, spot, square

BOX_COLOUR = "#c9a26b"
NEW_BOX = {"wall": "0.25", "fineness": 1, "open": [], "gaps": [], "bars": False, "tilts": True, "cut": ""}
_PAIRED_WALLS = ("top", "bottom", "north", "south", "west", "east")
_PATCH, _GAP = 40, 22
_THICKNESS = re.compile(r"\d{0,9}\.?\d{1,20}(e-\d{1,2})?|\d{1,18}/[1-9]\d{0,17}")


def box_drawing(box: Box) -> Drawing:
    openings = openings_of(box)
    whole = [name for name, picture in openings.pictures.items() if picture == OPEN]
    thicknesses = box.wall if len(set(box.wall)) > 1 else box.wall[:1]
    return {
        "wall": ", ".join(str(thickness_as_written(each)) for each in thicknesses),
        "fineness": box.fineness,
        "open": whole,
        "gaps": [key for name, key, patch in _spots(box) if patch in box.gaps and name not in whole],
        "bars": openings.has_bars,
        "tilts": box.tilts,
        "cut": " ".join(map(key_of, openings.cuts)),
    }


def drawn_box(drawing: Drawing, closed: Box) -> Box:
    """`closed` is the box round the target, with no opening."""
    if not drawing["tilts"] and closed.size[:-2] != (1,):
        raise PuzzleError("only in a box of one layer can pieces be kept from tilting")
    box = replace(closed, wall=_thicknesses(drawing["wall"], len(closed.size)), tilts=drawing["tilts"])
    box = with_openings(box, pictures_of(_as_drawn(drawing, closed)))
    return with_cuts(box if drawing["bars"] else joined(box), _cuts(drawing["cut"], len(closed.size)))


def _thicknesses(typed: str, axes: int) -> tuple[Fraction, ...]:
    words = typed.replace(", ", " ").split()
    if len(words) not in (1, axes) or not all(map(_THICKNESS.fullmatch, words)):
        raise PuzzleError(
            f"the walls' thickness is a number such as 0.25 or 1/3, or one for each of the {axes} axes"
        )
    return tuple(map(Fraction, words * axes if len(words) == 1 else words))


def _cuts(typed: str, axes: int) -> list[Cell]:
    words = typed.split()
    if not all(re.fullmatch(",".join([r"\d{1,4}"] * axes), word) for word in words):
        raise PuzzleError(f"each cell to cut from the box is {axes} numbers, with only commas between them")
    return list(map(cell_of, words))


def _spots(box: Box) -> Iterator[tuple[str, str, Cell]]:
    """Each patch that lies against the inside, after its wall's name and its spot."""
    for name in walls_of(box):
        for row, patches in enumerate(patches_of(box, name)):
            yield from ((name, f"{name}:{row},{column}", patch) for column, patch in enumerate(patches))


def _as_drawn(drawing: Drawing, closed: Box) -> Box:
    """The gaps in the faces alone, as fine as they were drawn."""
    fine = replace(closed, fineness=drawing["fineness"])
    require_editable(*sorted(side * fine.fineness for side in fine.size)[-2:])
    keys = set(drawing["gaps"])
    gaps = (patch for name, key, patch in _spots(fine) if name in drawing["open"] or key in keys)
    return replace(fine, gaps=frozenset(gaps))


def box_sheet(drawing: Drawing, closed: Box) -> dict[str, Any]:
    """With the `walls`' sizes in cells. Opposite walls stand side by side or one over the other."""
    box = _as_drawn(drawing, closed)
    sizes = {name: patches_of(closed, name) for name in walls_of(box)}
    walls = {
        name: {"rows": len(rows), "columns": len(rows[0]), "is_flat": len(box.size) == 2}
        for name, rows in sizes.items()
    }
    pictures = [_wall(box, name) for name in _PAIRED_WALLS if name in walls]
    layouts = grid(pictures, 2, _GAP), grid([*pictures[::2], *pictures[1::2]], len(pictures) // 2, _GAP)
    squarest = min(*layouts, grid(pictures, 1, _GAP), key=lambda each: max(each.width, each.height))
    return {"sheet": squarest.svg(), "walls": walls}


def _wall(box: Box, name: str) -> Picture:
    rows = patches_of(box, name)
    grounds, spots, cells = [], [], []
    for row, patches in enumerate(rows):
        for column, patch in enumerate(patches):
            corners = square(row, column, _PATCH)
            fill = PAPER if patch in box.gaps else BOX_COLOUR
            grounds.append(element("path", d=polygon(corners), fill=fill, stroke=FAINT_INK, stroke_width=0.5))
            spots.append(spot(f"{name}:{row},{column}", corners))
    cell_width = box.fineness * _PATCH
    cell_height = min(box.fineness, len(rows)) * _PATCH
    width, height = len(rows[0]) * _PATCH, len(rows) * _PATCH
    for top in range(0, height, cell_height):
        for left in range(0, width, cell_width):
            size = {"width": cell_width, "height": cell_height}
            cells.append(element("rect", x=left, y=top, fill="none", stroke=INK, stroke_width=1.5, **size))
    body = Picture(0, 0, "".join(grounds + cells + spots)).at(2, 2)
    return captioned(Picture(width + 4, height + 4, body), name.capitalize(), _PATCH)
