"""The openings of a box as pictures of its walls, as `[box]` has them."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from puzzles.errors import PuzzleError
from puzzles.packing.lattice import Cell
from puzzles.packing.walls import Box
from puzzles.wording import plural

OPEN = "open"
# For each wall: the axis that crosses it, and which end of that; then the axes down and along its picture,
# each with its sense. A side wall is seen from outside, and the top and the bottom from above.
WALLS = {
    "bottom": (0, 0, (1, 1), (2, 1)),
    "top": (0, 1, (1, 1), (2, 1)),
    "north": (1, 0, (0, -1), (2, -1)),
    "south": (1, 1, (0, -1), (2, 1)),
    "west": (2, 0, (0, -1), (1, 1)),
    "east": (2, 1, (0, -1), (1, -1)),
}
_SCALES = (1, 2, 3)


class Openings(NamedTuple):
    """A box's gaps as `[box]` gives them. Openings that `meet` at an edge may have bars between them."""

    pictures: dict[str, str]
    meet: bool
    has_bars: bool
    cuts: list[Cell]


def with_openings(box: Box, pictures: Mapping[str, str]) -> Box:
    """Cut openings in a closed box. Each picture is "open", or has # for wall and . for a gap."""
    drawn = {name: _rows(box, name, picture) for name, picture in pictures.items()}
    # An opening of whole cells stays one, however finely it is drawn.
    drawn = {name: _coarsest(box, name, rows) for name, rows in drawn.items()}
    scales = {name: len(rows[0]) // len(patches_of(box, name)[0]) for name, rows in drawn.items()}
    box = replace(box, fineness=math.lcm(*scales.values()))
    gaps = set()
    for name, rows in drawn.items():
        times = box.fineness // scales[name]
        for row, patches in enumerate(patches_of(box, name)):
            marks = rows[row // times]
            gaps |= {patch for column, patch in enumerate(patches) if marks[column // times] == "."}
    return replace(box, gaps=frozenset(gaps))


def joined(box: Box) -> Box:
    """Take away each part of an edge that has openings on both its sides, and then such corners."""
    gaps = set(box.gaps)
    last = box.last_patch

    def beside(patch: Cell, axis: int) -> Cell:
        return (*patch[:axis], 1 if patch[axis] == 0 else last[axis] - 1, *patch[axis + 1 :])

    rim = [patch for patch in box.patches() if len(box.walls_at(patch)) > 1]
    for patch in sorted(rim, key=lambda patch: len(box.walls_at(patch))):
        if all(beside(patch, axis) in gaps for axis in box.walls_at(patch)):
            gaps.add(patch)
    return replace(box, gaps=frozenset(gaps))


def with_cuts(box: Box, cells: Collection[Cell]) -> Box:
    """Take away whole cells of the walls, such as those of an edge."""
    gaps = set(box.gaps)
    for cell in cells:
        is_near = all(0 <= place <= side + 1 for place, side in zip(cell, box.size, strict=True))
        is_inside = all(1 <= place <= side for place, side in zip(cell, box.size, strict=True))
        if is_inside or not is_near:
            far = [side + 1 for side in box.size]
            raise PuzzleError(f"{list(cell)} is in no wall; the corners of this box are at 0 and {far}")
        gaps.update(_patches_in(box, cell))
    return replace(box, gaps=frozenset(gaps))


def pictures_of(box: Box) -> dict[str, str]:
    """A picture of each wall that has an opening. They do not show the edges."""
    pictures = {}
    for name in walls_of(box):
        rows = ["".join("." if patch in box.gaps else "#" for patch in row) for row in patches_of(box, name)]
        marks = set("".join(rows))
        if marks == {"."}:
            pictures[name] = OPEN
        elif "." in marks:
            pictures[name] = "\n".join([*_coarsest(box, name, rows), ""])
    return pictures


def walls_of(box: Box) -> list[str]:
    """A flat box has no top and no bottom."""
    return [name for name, (axis, *_) in WALLS.items() if axis > 0 or len(box.size) == 3]


def openings_of(box: Box) -> Openings:
    pictures = pictures_of(box)
    drawn = with_openings(replace(box, gaps=frozenset(), fineness=1), pictures)
    has_bars = not joined(drawn).gaps <= box.gaps
    fuller = drawn if has_bars else joined(drawn)
    cuts = sorted({box.cell_of(patch) for patch in box.gaps - fuller.gaps})
    return Openings(pictures, joined(drawn) != drawn, has_bars, cuts)


def _patches_in(box: Box, cell: Cell) -> list[Cell]:
    spans = (
        range(max(0, (place - 1) * box.fineness + 1), min(place * box.fineness, last) + 1)
        for place, last in zip(cell, box.last_patch, strict=True)
    )
    return list(product(*spans))


def patches_of(box: Box, name: str) -> list[list[Cell]]:
    """The patches of a wall that lie against the inside, as the rows of its picture."""
    axis, end, down, along = WALLS[name]
    is_flat = len(box.size) == 2
    if is_flat and axis == 0:
        raise PuzzleError(f"a flat box has no {name}; open its north, south, west or east")
    last = (2, *box.last_patch) if is_flat else box.last_patch

    def patch(row: int, column: int) -> Cell:
        place = {axis: end * last[axis], down[0]: row, along[0]: column}
        return (place[0], place[1], place[2])[-len(box.size) :]

    rows, columns = (range(1, last[each])[::sense] for each, sense in (down, along))
    return [[patch(row, column) for column in columns] for row in rows]


def _size(box: Box, name: str, scale: int) -> tuple[int, int]:
    """The rows and columns in a picture of a wall. That of a flat box is one row at any scale."""
    cells = patches_of(replace(box, fineness=1), name)
    return 1 if len(box.size) == 2 else scale * len(cells), scale * len(cells[0])


def _rows(box: Box, name: str, picture: str) -> list[str]:
    height, width = _size(box, name, 1)
    if picture.strip().lower() == OPEN:
        return ["." * width] * height
    rows = picture.split()
    sizes = [_size(box, name, scale) for scale in _SCALES]
    is_oblong = len(set(map(len, rows))) == 1
    if not is_oblong or (len(rows), len(rows[0])) not in sizes or not set("".join(rows)) <= set("#."):
        raise PuzzleError(
            f'the {name} of this box is "open", or {plural(height, "row")} of {width}, with # for wall and . '
            "for a gap. It may be drawn two or three times as fine, and no other opening can be held"
        )
    return rows


def _coarsest(box: Box, name: str, rows: list[str]) -> list[str]:
    """The same picture at the least scale that shows it."""
    for scale in _SCALES:
        times, spare = divmod(len(rows[0]), _size(box, name, scale)[1])
        if spare:
            continue
        coarse = [row[::times] for row in rows[::times]]
        again = ["".join(mark * times for mark in coarse[number // times]) for number in range(len(rows))]
        if again == rows:
            return coarse
    raise PuzzleError(f"the {name} of this box has an opening in sixths of a cell, which cannot be drawn")
